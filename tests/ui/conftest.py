import gc
import sys
import threading

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from builder.ui import slices
from builder.ui.application import THREAD_SLICE
from builder.ui.background import THREAD_NAME
from builder.ui.window import MainWindow
from builder.workspace.storage.library import Library


@pytest.fixture(autouse=True)
def jobs_end_with_their_test():
    """As in the application, no job's thread collects garbage, which may hold Qt's objects."""
    gc.disable()
    yield
    for thread in threading.enumerate():
        if thread.name == THREAD_NAME:
            thread.join(10)
    gc.enable()


@pytest.fixture
def open_window(qtbot, request, monkeypatch):
    """Opens the window on the test's library. Call it again to start the application afresh."""
    if not request.node.get_closest_marker("sliced"):  # Or what a key finds would depend on the machine's speed.
        monkeypatch.setattr(slices, "_SLICE_SECONDS", 3_600)
        monkeypatch.setattr(slices, "_BREATH_MS", 0)
    sys.setswitchinterval(THREAD_SLICE)  # As `start_qt` does.
    opened = []

    def close_all():
        while opened:
            window = opened.pop()
            library = window.session.library
            window.session.workbenches.clear()  # Or a test that leaves a draft would be asked about it.
            window.close()
            window.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            library.close()

    def start():
        close_all()
        window = MainWindow(Library())
        opened.append(window)
        window.show()
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        return window

    yield start
    close_all()


@pytest.fixture
def window(open_window):
    return open_window()
