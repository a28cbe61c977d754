"""The library pane: search, filter, the list, and the actions on what is selected."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QItemSelectionModel, QPoint, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QFrame, QListView, QMenu

from builder.core.listing import Listing, Query
from builder.core.text.messages import msg, plural, tr
from builder.systems import all_games, load_game
from builder.ui import dialogs
from builder.ui.icons import icon
from builder.ui.library import transfer
from builder.ui.library.listing import ListingView
from builder.ui.loading import loading
from builder.ui.session import Session
from builder.ui.slices import Slices
from builder.ui.widgets.buttons import action, button, icon_button, menu_button
from builder.ui.widgets.fields import Choice, Option, SearchField
from builder.ui.widgets.labels import caption
from builder.ui.widgets.layout import Notice, column, row, stacked
from builder.workspace.characters.build import AnyBuild

WIDTH = 236


class _Filter(Choice):
    """Everything, a game, a verdict, a tag or the bin. The tags are looked up when the list drops down."""

    def __init__(self, session: Session) -> None:
        super().__init__(tr("Show"), self._options([]))
        self._session = session

    def showPopup(self) -> None:
        chosen = self.value
        assert isinstance(chosen, Query)
        self.set_options(self._options(list(dict.fromkeys([*self._session.library.labels(), chosen.label]))))
        self.show_value(chosen)
        super().showPopup()

    @staticmethod
    def _options(labels: list[str]) -> list[Option]:
        return [
            (Query(), tr("All characters")),
            *((Query(system=about.id), about.name) for about in all_games()),
            (Query(legal=True), tr("Legal")),
            (Query(legal=False), tr("Not legal")),
            *((Query(label=label), tr("Tag: {tag}", tag=label)) for label in labels if label),
            (Query(binned=True), tr("Bin")),
        ]


class LibraryPane(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setObjectName("side")
        self.setFixedWidth(WIDTH)
        self.search = SearchField(tr("Search the library"))
        self.filter = _Filter(session)
        self.view = self._make_view()
        self.model = self.view.listings
        self._empty = Notice("bookshelf", "", "")
        self._stack = stacked(self.view, self._empty)
        self._make_actions()

        new = button(tr("New"), icon_name="plus", kind="primary")
        new.setMenu(self.new_menu)
        self.restore_button = button(tr("Restore"), self.restore_action.trigger, "restore")
        more = menu_button("dots-horizontal", tr("More for the selected characters"), self.selection_menu)
        bring = icon_button("tray-arrow-down", tr("Import character files"), self.import_action.trigger)
        top = row((new, 1), bring, more, gap=2)
        self.setLayout(column(top, self.search, self.filter, (self._stack, 1), self.restore_button, gap=6, margin=8))

        # An import of many files announces each; the list need not follow more often than this.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self.reload)
        self.search.textChanged.connect(self.reload)
        self.search.returnPressed.connect(self._open_first)
        self.filter.edited.connect(self.reload)
        session.library_changed.connect(self._soon.start)
        session.opened.connect(self._follow_session)
        session.edited.connect(self._show_edit)
        self.reload()

    @property
    def selected_ids(self) -> list[str]:
        """The selected characters, or else the open one."""
        places = sorted(index.row() for index in self.view.selectionModel().selectedRows())
        chosen = [self.model.rows[place].id for place in places]
        return chosen or ([self._session.open_id] if self._session.editor and not self.model.query.binned else [])

    def reload(self) -> None:
        chosen = self.filter.value
        assert isinstance(chosen, Query)
        query = replace(chosen, words=self.search.text())
        position = self.view.verticalScrollBar().value() if query == self.model.query else 0
        with self._session.reporting():
            self.model.search(query)
        self.view.verticalScrollBar().setValue(position)
        self._stack.setCurrentWidget(self.view if self.model.rows else self._empty)
        if query == Query():
            self._empty.say(tr("No characters yet"), tr("Those that you make or import are kept here."))
        elif query == Query(binned=True):
            self._empty.say(tr("The bin is empty"), tr("Deleted characters wait here until you restore them."))
        else:
            self._empty.say(tr("Nothing matches"), tr("Try fewer words, or show all characters."))
        self._follow_session()

    def _make_view(self) -> ListingView:
        view = ListingView(tr("Characters"), self._session)
        view.setProperty("kind", "flat")
        view.setMouseTracking(True)
        view.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.customContextMenuRequested.connect(self._show_menu)
        view.selectionModel().selectionChanged.connect(self._selection_changed)
        return view

    def _list_quick_games(self) -> Iterator[object]:
        """Not before it is shown, since asking a game loads it."""
        for about in all_games():
            yield from loading(about)
            title = caption(f"{about.name}…")
            if load_game(about.id).offers("quick_blocks") and title not in map(QAction.text, self.quick_menu.actions()):
                self.quick_menu.addAction(action(self, title, partial(self._add_quick_block, about.id), about.icon))

    def _add_quick_block(self, game_id: str) -> None:
        from builder.ui.quick_block import QuickBlockDialog

        session = self._session

        def keep(build: AnyBuild) -> None:
            session.open_in_builder(session.library.add(build).character.id)

        with session.reporting():
            QuickBlockDialog(self, load_game(game_id), session.campaign_last_used(game_id), keep).open()

    def _make_actions(self) -> None:
        session = self._session
        self.new_menu = QMenu(tr("&New"), self)
        for about in all_games():
            self.new_menu.addAction(action(self, caption(about.name), partial(session.add_new, about.id), about.icon))
        self.new_menu.addSeparator()
        self.quick_menu = self.new_menu.addMenu(icon("lightning-bolt-outline"), tr("Quick stat block"))
        filling = Slices(self)
        self.quick_menu.aboutToShow.connect(lambda: filling.begin(self._list_quick_games()))
        self.new_menu.addAction(action(self, tr("From an example…"), self._show_examples, "account-multiple-outline"))
        bring = partial(transfer.choose_and_import, self, session)
        self.import_action = action(self, tr("&Import…"), bring, "tray-arrow-down", QKeySequence.StandardKey.Open)
        self.export_all_action = action(self, tr("Export the whole &library…"), self._export_all)
        self.export_action = action(self, tr("&Export…"), self._export, "tray-arrow-up", "Ctrl+Shift+E")
        for_players = partial(self._export, for_players=True)
        self.player_export_action = action(
            self, tr("Export for the pla&yer…"), for_players, "account-arrow-right-outline"
        )
        self.rename_action = action(self, tr("&Rename"), session.name_wanted.emit, "pencil-outline", "F2")
        self.duplicate_action = action(self, tr("D&uplicate"), self._duplicate, "content-copy", "Ctrl+D")
        self.history_action = action(self, tr("&History…"), self._show_history, "history", "Ctrl+H")
        self.delete_action = action(self, tr("&Delete"), self._delete, "delete-outline", "Del")
        self.delete_action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.view.addAction(self.delete_action)
        self.restore_action = action(self, tr("Re&store"), self._restore, "restore")
        self.selection_menu = QMenu(self)
        self.selection_menu.addActions([self.restore_action, self.rename_action, self.duplicate_action])
        self.selection_menu.addActions(
            [self.history_action, self.export_action, self.player_export_action, self.delete_action]
        )

    def _follow_session(self) -> None:
        place = self.model.row_of(self._session.open_id)
        selection = self.view.selectionModel()
        if place is None or not selection.isRowSelected(place):
            with QSignalBlocker(selection):
                selection.clearSelection()
                if place is not None:
                    selection.setCurrentIndex(self.model.index(place), QItemSelectionModel.SelectionFlag.Select)
                    self.view.scrollTo(self.model.index(place))
            self.view.viewport().update()
        self._show_edit()
        self._enable_actions()

    def _show_edit(self) -> None:
        if self._session.editor:
            self.model.update(self._session.editor.build.listing)

    def _selection_changed(self) -> None:
        if listing := self._to_open():
            self._session.once_loaded(listing.system, self._open_selected)
        self._enable_actions()

    def _to_open(self) -> Listing | None:
        rows = self.view.selectionModel().selectedRows()
        return self.model.rows[rows[0].row()] if len(rows) == 1 and not self.model.query.binned else None

    def _open_selected(self) -> None:
        if listing := self._to_open():
            self._session.open(listing.id)

    def _enable_actions(self) -> None:
        binned, count = self.model.query.binned, len(self.selected_ids)
        exports = (self.export_action, self.player_export_action)
        for each in (*exports, self.delete_action, self.restore_action, self.restore_button):
            each.setEnabled(count > 0)
        for each in (self.rename_action, self.duplicate_action, self.history_action):
            each.setEnabled(count == 1 and not binned)
        self.restore_action.setVisible(binned)
        self.restore_button.setVisible(binned)
        self.delete_action.setText(tr("&Delete for good…") if binned else tr("&Delete"))

    def _show_menu(self, place: QPoint) -> None:
        self.selection_menu.popup(self.view.viewport().mapToGlobal(place))

    def _show_examples(self) -> None:
        self._session.close()
        self._session.page_wanted.emit("build")

    def _open_first(self) -> None:
        if self.model.rows:
            self.view.setCurrentIndex(self.model.index(0))
            self.view.setFocus()

    def _duplicate(self) -> None:
        with self._session.reporting():
            self._session.open(self._session.library.duplicate(self.selected_ids[0]).character.id)

    def _show_history(self) -> None:
        from builder.ui.library.history import HistoryDialog

        with self._session.reporting():
            HistoryDialog(self, self._session, self.selected_ids[0]).open()

    def _export(self, *, for_players: bool = False) -> None:
        transfer.export_characters(self, self._session, self.selected_ids, for_players=for_players)

    def _export_all(self) -> None:
        transfer.export_characters(self, self._session, [listing.id for listing in self._session.library.find()])

    def _delete(self) -> None:
        session, chosen = self._session, self.selected_ids
        with session.reporting():
            if not self.model.query.binned:
                session.library.delete(chosen)
                if session.open_id in chosen:
                    session.close()
                binned = plural(
                    "Moved {count} character to the bin.", "Moved {count} characters to the bin.", len(chosen)
                )
                session.offer_undo(binned, partial(self._restore, chosen))
                return
            question = plural(
                "Delete {count} character for good? This cannot be undone.",
                "Delete {count} characters for good? This cannot be undone.",
                len(chosen),
            )
            if dialogs.confirm(self, question, msg("Delete for good")):
                session.library.purge(chosen)

    def _restore(self, character_ids: list[str] | None = None) -> None:
        chosen = character_ids or self.selected_ids
        with self._session.reporting():
            self._session.library.restore(chosen)
            if self.model.query.binned and not self._session.library.count(Query(binned=True)):
                self.filter.show_value(Query())
            self._session.open(chosen[0])
