"""Starting Qt and the window."""

from __future__ import annotations

import gc
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QEvent, QMessageLogContext, Qt, QTimer, QtMsgType, Signal, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from builder.core.errors import KarabelaError
from builder.ui.error_reporter import ErrorReporter, error_box
from builder.ui.languages import start_again, translate_qt
from builder.ui.library.backups import offer_recovery
from builder.ui.preparing import Preparing
from builder.ui.system_needs import explain_failed_start
from builder.ui.theme import apply_theme
from builder.ui.window import MainWindow
from builder.workspace.installation.error_log import log_crashes, log_error
from builder.workspace.installation.home import library_path
from builder.workspace.storage.backups import DamagedLibraryError, back_up_if_due
from builder.workspace.storage.library import SETTING, Library

THREAD_SLICE = 0.0001
"""Seconds. While a bot thinks, each widget that paints waits this long for the interpreter; the usual 5 ms stutters."""
_COLLECTING_EVERY_MS = 500
_GATHERING_MS = 150
"""Files that are opened together may arrive one by one."""


class Application(QApplication):
    """macOS starts no program for a file that is opened, but tells the one that is running."""

    files_wanted = Signal()

    def __init__(self) -> None:
        super().__init__(["karabela"])
        self.files: list[Path] = []
        """Those that no window has taken yet."""

    def want(self, files: Sequence[Path]) -> None:
        self.files += files
        self.files_wanted.emit()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.want([Path(event.file())])
            return True
        return super().event(event)


def _instead_of_aborting(kind: QtMsgType, context: QMessageLogContext, text: str) -> None:
    """Qt aborts the process when it finds no platform to run on. Say what to install, and leave first."""
    if kind == QtMsgType.QtFatalMsg:
        print("karabela:", explain_failed_start(), file=sys.stderr, flush=True)
        os._exit(2)


def start_qt() -> Application:
    sys.setswitchinterval(THREAD_SLICE)
    qInstallMessageHandler(_instead_of_aborting)
    application = Application()
    qInstallMessageHandler(None)
    application.setApplicationName("Karabela")
    application.setDesktopFileName("karabela")
    translate_qt(application)
    # Python collects on whichever thread happens to be running, and Qt's objects must die on the UI thread.
    gc.disable()
    QTimer.singleShot(0, gc.freeze)  # What is loaded by the time that the window shows is there to stay.
    collector = QTimer(application, interval=_COLLECTING_EVERY_MS)
    collector.timeout.connect(_collect_if_due)
    collector.start()
    return application


def _collect_if_due() -> None:
    counts, thresholds = gc.get_count(), gc.get_threshold()
    if counts[0] > thresholds[0]:
        gc.collect(max(generation for generation in range(3) if counts[generation] > thresholds[generation]))


def run(files: Sequence[Path]) -> int:
    log_crashes()
    application = start_qt()
    # Every edit is saved already, so Ctrl+C in the terminal may simply end the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)

    if files:
        from builder.ui.opening import hand_over

        if hand_over(files):
            return 0
    ErrorReporter(application).install()
    try:
        window = open_main_window()
    except Exception as error:
        _explain(error)
        raise

    with window.session.library as library:
        window.show_whole()
        receive_files(application, window)
        application.want(files)
        Preparing(window)
        status = application.exec()
        with suppress(KarabelaError):  # Nobody is left to tell. The next start tries again, and does.
            back_up_if_due(library.path)
    if window.restarting:
        start_again()
    return status


def receive_files(application: Application, window: MainWindow) -> None:
    def listen() -> None:
        from builder.ui.opening import FileReceiver

        window.session.closing.connect(FileReceiver(window, application.want).close)

    def take() -> None:
        if application.activeModalWidget():  # An import must not change what a dialog is asking about.
            waiting.start()
        elif files := application.files:
            application.files = []
            window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
            window.raise_()
            window.activateWindow()
            window.open_files(files)

    waiting = QTimer(window, singleShot=True, interval=_GATHERING_MS)
    waiting.timeout.connect(take)
    application.files_wanted.connect(waiting.start)
    QTimer.singleShot(_GATHERING_MS, window, listen)


def _explain(error: Exception) -> None:
    """Say why there is no window. Whoever started from a desktop icon sees no terminal."""
    if not isinstance(error, DamagedLibraryError):  # That has had its question.
        error_box(error, None if isinstance(error, KarabelaError) else log_error(error)).exec()


def open_main_window() -> MainWindow:
    """The window on the usual library. If that is damaged, the user is offered its recovery first."""
    try:
        return _window()
    except DamagedLibraryError:
        apply_theme("system")
        restored = offer_recovery(None, library_path())
        if restored is None:
            raise
    window = _window()
    window.session.tell(restored.message)
    return window


def _window() -> MainWindow:
    library = Library()
    try:
        return MainWindow(library)
    except Exception as error:
        with library, suppress(KarabelaError):
            if not isinstance(error, KarabelaError):  # The open character may be the cause: start without it next time.
                library.records.put(SETTING, "open", None)
        raise
