"""The main window: the library, a page, and the inspector."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6 import QtWidgets
from PySide6.QtCore import QByteArray, QRect, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QFrame, QMainWindow, QSizePolicy, QStackedWidget, QWidget

import resources
from builder.core.io.images import PICTURE_SUFFIXES
from builder.core.report import Problem
from builder.core.text.language import ENGLISH, current_language
from builder.core.text.messages import Text, joined, msg, tr
from builder.ui import dialogs
from builder.ui.banner import Banner
from builder.ui.build.inspector import Inspector
from builder.ui.build.page import BuildPage
from builder.ui.decks import DECK_SUFFIXES
from builder.ui.fight_in_play import in_play
from builder.ui.icons import icon
from builder.ui.library.backups import BackupsDialog, offer_recovery
from builder.ui.library.maintenance import Maintenance
from builder.ui.library.pane import LibraryPane
from builder.ui.library.transfer import import_files
from builder.ui.measuring.win_rate_panel import WinRatePanel
from builder.ui.menus import Menus, WindowCommands
from builder.ui.pages import PAGES
from builder.ui.pending_input import finish_typing
from builder.ui.session import Session
from builder.ui.slices import Slices, importing
from builder.ui.theme import apply_theme, serif
from builder.ui.widgets.buttons import action, icon_button
from builder.ui.widgets.labels import Label, caption
from builder.ui.widgets.layout import STRETCH, StableLayout, column, frame, row
from builder.ui.widgets.tabbing import leave_hidden_focus, move_focus
from builder.workspace.storage.backups import Displaced, backups_of
from builder.workspace.storage.library import Library

if TYPE_CHECKING:
    from builder.ui.campaigns.tabs import CampaignTabs

_UNDO_AND_REDO = 80
_TITLE_BAR = 32


class MainWindow(QMainWindow):
    def __init__(self, library: Library) -> None:
        super().__init__()
        self.session = session = Session(library, self)
        self.setWindowIcon(QIcon(str(resources.path("art", "karabela.svg"))))
        self.setAcceptDrops(True)
        self.restarting = False
        """Whether it was closed in order to open again."""
        self.banner = Banner(self)
        session.news.connect(self.banner.show_notification)
        if (last := session.setting("open", "")) and not library.has_deleted(last):
            session.open(last)

        self.library, self.inspector, self.saved = LibraryPane(session), Inspector(), Label(tone="muted")
        self.gauge = WinRatePanel(session, self.inspector)
        self.inspector.body.addWidget(self.gauge)
        commands = WindowCommands(
            self.show_backups,
            self.search_library,
            self.arrange_panes,
            self.restart,
            lambda: self.shows_character,
            self.page,
        )
        self.menus = Menus(self, session, self.library, commands)
        self.tabs = QtWidgets.QTabBar()
        self._stack = QStackedWidget()
        self._pages: dict[str, QWidget] = {}
        body = row(self.library, (self._stack, 1), self.inspector, gap=0)
        self.setCentralWidget(StableLayout(frame(column(self._top_bar(), (body, 1), gap=0))))
        self.resize(1280, 720)
        self.restoreGeometry(QByteArray.fromBase64(session.setting("geometry", "").encode()))

        self._turning = Slices(self)
        self.tabs.currentChanged.connect(lambda: self._turning.begin(self._turn_the_page()))
        self.inspector.problems.chosen.connect(self._reveal)
        session.page_wanted.connect(self.show_page)
        session.section_wanted.connect(self._show_section)
        session.name_wanted.connect(self._ask_for_name)
        session.opened.connect(self.arrange_panes)
        session.opened.connect(self._refresh)
        session.edited.connect(self._refresh)
        session.edited.connect(self.banner.let_fade)
        session.news.connect(self._show_saved)
        session.recovery_wanted.connect(self._recover)
        session.comparison_wanted.connect(self._compare_edits)
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._check_focus)
        self._show_current_page()
        self._refresh()
        # Last, since under a style sheet each widget is styled anew whenever it is put into another.
        apply_theme(session.setting("scheme", "system"))
        self.maintenance = Maintenance(session)
        self._resume()
        self.banner.raise_()  # A message may have come before the pages, and would lie under them.
        session.try_writing()
        if library.is_new and backups_of(library.path):
            session.tell(
                msg("The library was missing, but there are backups of it."), msg("Show them"), self.show_backups
            )

    @property
    def desk(self) -> Session:
        """The first release's name for `session`."""
        return self.session

    @property
    def build_page(self) -> BuildPage:
        page = self.page("build")
        assert isinstance(page, BuildPage)
        return page

    def show_whole(self) -> None:
        """Maximised on a low screen, where the title bar would push the window's foot out of sight."""
        if self.height() + _TITLE_BAR > self.screen().availableGeometry().height():
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.show()

    def page(self, page_id: str) -> QWidget:
        if page_id not in self._pages:
            page = self._pages[page_id] = next(plan for plan in PAGES if plan.id == page_id).make(self.session)
            page.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            self._stack.addWidget(page)
        return self._pages[page_id]

    @property
    def shows_character(self) -> bool:
        return PAGES[self.tabs.currentIndex()].about_the_character

    def show_page(self, page_id: str) -> None:
        self.tabs.setCurrentIndex([plan.id for plan in PAGES].index(page_id))
        self._turning.finish()

    def arrange_panes(self) -> None:
        beside = self.shows_character
        self.library.setVisible(beside and self.menus.library_shown.isChecked())
        self.inspector.setVisible(beside and self.session.editor is not None)

    def search_library(self) -> None:
        if not self.library.isVisible():
            self.menus.library_shown.setChecked(True)
            self.show_page("build")
            self.arrange_panes()
        self.library.search.setFocus()
        self.library.search.selectAll()

    def open_files(self, paths: Sequence[Path]) -> None:
        """Import character files. A lone picture becomes the open character's portrait, and a lone list its deck."""
        finish_typing()
        if len(paths) == 1 and paths[0].suffix.lower() in PICTURE_SUFFIXES and self.session.editor:
            self.build_page.header.use_picture(paths[0])
        elif len(paths) == 1 and paths[0].suffix.lower() in DECK_SUFFIXES:
            from builder.ui.decks.transfer import import_deck_file

            import_deck_file(self, self.session, paths[0])
        elif paths:
            import_files(self, self.session, paths)

    def complain(self, cause: Text) -> None:
        self.session.complain(cause)

    def show_backups(self) -> None:
        BackupsDialog(self, self.session).open()

    def restart(self) -> None:
        """Close, to open again on the same character and page."""
        self.restarting = True  # Whoever asks for this has been told what is not kept.
        self.restarting = self.close()
        if self.restarting:
            self.session.remember("resume", PAGES[self.tabs.currentIndex()].id)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.open_files([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])
        event.acceptProposedAction()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return move_focus(self, forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keys that no control wanted: Enter presses the focused button, and Escape closes the message."""
        focused = self.focusWidget()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and isinstance(focused, QAbstractButton):
            if not event.isAutoRepeat():
                focused.click()
        elif event.key() == Qt.Key.Key_Escape:
            self.banner.hide()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        left = self.menus.minimumWidth() + self.tabs.sizeHint().width() + 20
        self.banner.place(QRect(left, 2, self.width() - left - _UNDO_AND_REDO, self.tabs.sizeHint().height() - 4))

    def closeEvent(self, event: QCloseEvent) -> None:
        finish_typing()
        for editor in self.session.unsaved:
            editor.save()
        if names := ", ".join(editor.character.name for editor in self.session.unsaved):
            question = msg("The last edits to {names} could not be saved. Export keeps them in a file.", names=names)
            if not dialogs.confirm(self, question, msg("Quit and lose them")):
                event.ignore()
                return
        if not self.restarting and (unkept := self.session.unkept_work()):
            question = msg("Not kept yet: {work}.", work=joined(unkept))
            if not dialogs.confirm(self, question, msg("Quit anyway")):
                event.ignore()
                return
        self.session.remember("geometry", bytes(self.saveGeometry().toBase64().data()).decode())
        self.session.closing.emit()

    def _check_focus(self) -> None:
        QTimer.singleShot(0, self, lambda: leave_hidden_focus(self))

    def _resume(self) -> None:
        if (page_id := self.session.setting("resume")) in [plan.id for plan in PAGES]:
            self.session.remember("resume", None)
            if current_language() != ENGLISH:
                self.session.tell(msg("Translations are model-made, and may have mistakes"))
            self.show_page(page_id)

    def _top_bar(self) -> QFrame:
        self.tabs.setAccessibleName(tr("Pages"))
        self.tabs.setFont(serif(1.25))
        self.tabs.setExpanding(False)
        self.tabs.setUsesScrollButtons(False)
        for plan in PAGES:
            self.tabs.addTab(icon(plan.icon, "muted"), caption(plan.title))
        undo, redo = icon_button("undo", tr("Undo")), icon_button("redo", tr("Redo"))
        undo.setDefaultAction(self.menus.undo)
        redo.setDefaultAction(self.menus.redo)
        menus = row(self.menus)
        menus.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self.menus.setMinimumWidth(self.library.width() - 6)
        bar = row(menus, self.tabs, STRETCH, self.saved, self._hosting_button(), undo, redo, gap=6, margin=(6, 0, 8, 0))
        return frame(bar, "bar")

    def _hosting_button(self) -> QWidget:
        def host() -> None:
            from builder.ui.hosting.dialog import show_hosting

            show_hosting(self, self.session)

        def show(hosting: str) -> None:
            wanted.setIcon(icon("cellphone-wireless", "accent") if hosting else icon("cellphone"))
            wanted.setToolTip(hosting or tr("Host a table"))

        wanted, made = (
            action(self, tr("Host a ta&ble…"), host, "cellphone"),
            icon_button("cellphone", tr("Host a table")),
        )
        self.menus.file.insertAction(self.menus.close_action, wanted)
        made.setDefaultAction(wanted)
        in_play(self.session).hosting_changed.connect(show)
        return made

    def _turn_the_page(self) -> Iterator[object]:
        """A page's first showing is spread over several turns of the event loop."""
        if (plan := PAGES[self.tabs.currentIndex()]).id not in self._pages:
            yield from importing(plan.widget)
            yield self.page(plan.id)
        self._show_current_page()

    def _show_current_page(self) -> None:
        if not self.shows_character:  # A wide page must not stand beside the panes even for a moment.
            self.arrange_panes()
        current = self.page(PAGES[self.tabs.currentIndex()].id)
        for page in self._pages.values():
            # A wide page that is out of sight must not widen the window beside the library and the inspector.
            policy = QSizePolicy.Policy.Preferred if page is current else QSizePolicy.Policy.Ignored
            page.setSizePolicy(policy, policy)
        self._stack.setCurrentWidget(current)
        self.session.withdraw_undo()
        self.menus.undoing.refresh()
        if current.focusProxy() and not self.tabs.hasFocus():
            current.setFocus()
        self.arrange_panes()

    def _refresh(self) -> None:
        editor = self.session.editor
        # Qt reads "[*]" in a title as the place of a modified mark, unless it is doubled.
        self.setWindowTitle(f"{editor.character.name.replace('[*]', '[*][*]')} — Karabela" if editor else "Karabela")
        if editor is not None:
            self.inspector.show_report(editor.build.report)
        self._show_saved()

    def _show_saved(self) -> None:
        editor = self.session.editor
        if editor and editor.save_error:
            self.saved.say(tr("Not saved"), "error")
        elif self.session.write_error:
            self.saved.say(tr("Cannot save"), "error")
        else:
            self.saved.say(tr("Saved") if editor else "", "muted")

    def _compare_edits(self, displaced: Displaced) -> None:
        from builder.ui.campaigns.conflicts import compare_edits

        compare_edits(self, self.session, displaced)

    def _recover(self) -> None:
        session = self.session
        session.standing_by = True
        with session.reporting():
            session.library.close()  # Windows cannot move a file that is open.
            if restored := offer_recovery(self, session.library.path):
                session.start_afresh()
                session.tell(restored.message)
        session.standing_by = False

    def _show_section(self, page_id: str, section_id: str) -> None:
        self.show_page(page_id)
        cast("CampaignTabs", self.page(page_id)).show_section(section_id)

    def _reveal(self, problem: Problem) -> None:
        if problem.field == "status":
            self._show_section("play", "character")
            return
        self.show_page("build")
        if problem.subject == "campaign" and not problem.field:
            self.build_page.header.campaign.setFocus()
        else:
            self.build_page.form.reveal(problem)

    def _ask_for_name(self) -> None:
        self.show_page("build")
        self.build_page.header.name.setFocus()
        self.build_page.header.name.selectAll()
