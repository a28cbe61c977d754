"""What every page of the window shares: the library, the open character, and a way to tell the user things."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from builder.core.errors import KarabelaError
from builder.core.frozen import frozen
from builder.core.text.messages import Text, msg
from builder.systems import all_games
from builder.systems.game import C, GameSystem, R
from builder.ui.background import relayed
from builder.ui.loading import loading
from builder.ui.pending_input import finish_typing
from builder.ui.slices import Slices
from builder.workspace.characters.build import AnyBuild, new_build
from builder.workspace.editing.editor import AnyEditor, Editor
from builder.workspace.editing.undo import Undoable
from builder.workspace.storage.backups import DamagedLibraryError, Displaced
from builder.workspace.storage.library import SETTING, Imported, ImportResult, Library

if TYPE_CHECKING:
    from builder.workspace.rules.campaign import Campaign

_ELSEWHERE = msg("Change from elsewhere")


@frozen
class Notification:
    """A message for the user, perhaps with an `offer` such as "Undo" that calls `accept`."""

    text: Text
    error: bool = False
    offer: Text = ""
    accept: Callable[[], object] | None = None


class Session(QObject):
    changed = Signal()
    """Anything that a page might show has changed: once for each change, whichever of the signals below it raised.

    Pages hear it through a `Follower`.
    """
    opened = Signal()
    """Another character is open, or none is."""
    edited = Signal()
    """The open character has changed."""
    library_changed = Signal()
    """Characters came or went. Delivered on the UI thread, whichever thread did it."""
    campaign_changed = Signal()
    """The GM has another campaign in hand, or a campaign has come, gone or changed."""
    records_changed = Signal(object)
    """With the kinds of records that have changed behind the pages' backs; None if any may have."""
    recovery_wanted = Signal()
    """The library is damaged, and the user would like that mended."""
    comparison_wanted = Signal(object)
    """The user would like to choose between a record and the `Displaced` version that it conflicted with."""
    news = Signal(Notification)
    page_wanted = Signal(str)
    section_wanted = Signal(str, str)
    """With a page that has tabs, and one of those."""
    name_wanted = Signal()
    """The open character is to be named or renamed."""
    closing = Signal()
    """The window closes: whatever works in the background must stop."""
    _displaced = Signal(object)

    def __init__(self, library: Library, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.library = library
        self.editor: AnyEditor | None = None
        self.standing_by = False
        """While the library is being replaced, nothing is caught up with."""
        self.workbenches: list[Callable[[], Text | None]] = []
        """Each names work in progress that closing the window would lose, if it has any."""
        self.undo_panes: list[tuple[QWidget, Undoable]] = []
        self.offered_undo: Notification | None = None
        """The latest message that offered to undo a change, for as long as Undo means that change."""
        self.write_error: KarabelaError | None = None
        """Why the library could not be written, when that was last tried."""
        # Kept after closing, so that a character's undo steps and unsaved edits are there on coming back.
        self._editors: dict[str, AnyEditor] = {}
        # Another window's choices, such as its campaign in hand, must not become this one's halfway.
        self._settings: dict[str, Any] = {}
        self._told_of = ""
        """The key of the last version of ours that the user was told another window had overwritten."""
        self._announced: tuple[object, ...] = ()
        self._loading, self._unloaded = Slices(self), {about.id: about for about in all_games()}
        self.closing.connect(self._loading.stop)
        library.listeners.append(relayed(self, self.library_changed.emit))
        library.campaign_listeners.append(relayed(self, self.campaign_changed.emit))
        self.campaign_changed.connect(self._reload)
        self.library_changed.connect(self._reload)  # An import may have replaced the open character.
        for signal in (self.opened, self.edited, self.library_changed, self.campaign_changed, self.records_changed):
            signal.connect(self._announce_change)
        library.records.listeners.append(relayed(self, self._displaced.emit))
        # Queued, so that it comes after whatever the edit itself has to say.
        self._displaced.connect(self._tell_displaced, Qt.ConnectionType.QueuedConnection)

    @property
    def campaign(self) -> Campaign | None:
        """The campaign that the GM page has in hand, as it is now."""
        return self.library.find_campaign(self.setting("campaign", ""))

    def take_campaign(self, campaign_id: str) -> None:
        """Put a campaign in the GM's hand, or none for ""."""
        self.remember("campaign", campaign_id or None)
        self.use_campaign(campaign_id)
        self.campaign_changed.emit()

    def use_campaign(self, campaign_id: str) -> None:
        """Note the campaign that was last used, or "" for a choice of none."""
        if campaign_id != self.setting("last_campaign"):
            self.remember("last_campaign", campaign_id)

    def campaign_last_used(self, game_id: str) -> Campaign | None:
        """The one that a new character of a game starts in: none, if that campaign plays only other games."""
        campaign = self.library.find_campaign(self.setting("last_campaign", self.setting("campaign", "")))
        plays = campaign is not None and (campaign.system in ("", game_id) or game_id in campaign.packs)
        return campaign if plays else None

    def rules_for(self, game: GameSystem[C, R]) -> R:
        """A game's rules in the campaign in hand."""
        campaign = self.campaign
        return campaign.rules(game) if campaign else game.built_in_rules

    @property
    def open_id(self) -> str:
        return str(self.editor.character.id) if self.editor else ""

    @property
    def unsaved(self) -> list[AnyEditor]:
        return [editor for editor in self._editors.values() if editor.save_error]

    def unkept_work(self) -> list[Text]:
        return [work for describe in self.workbenches if (work := describe())]

    def build(self, character_id: str) -> AnyBuild:
        """A character of the library, with any edits that could not be saved."""
        editor = self._editors.get(character_id)
        return editor.build if editor and editor.save_error else self.library.get(character_id)

    def once_loaded(self, game_id: str, deed: Callable[[], object]) -> None:
        """At once, unless the game has to be loaded first. A later wish takes the place of one that still waits."""

        def work() -> Iterator[object]:
            with self.reporting():
                if game_id in self._unloaded:
                    yield from loading(self._unloaded[game_id])
                    del self._unloaded[game_id]
                deed()

        self._loading.begin(work())

    def open(self, character_id: str) -> None:
        finish_typing()
        with self.reporting():
            if editor := self._editors.get(character_id):
                editor.reload(_ELSEWHERE)
            else:
                editor = self._editors[character_id] = Editor(self.library, character_id)
                editor.listeners.append(self._after_edit)
            if editor is not self.editor:
                self.editor = editor
                self.withdraw_undo()
                self.opened.emit()
                self.remember("open", character_id)
                if editor.build.campaign:
                    self.use_campaign(editor.build.campaign.id)

    def open_in_builder(self, character_id: str) -> None:
        self.open(character_id)
        self.page_wanted.emit("build")

    def open_imported(self, imported: Imported) -> None:
        """As `open_in_builder`, with Undo calling an update what it was."""
        self.open_in_builder(imported.build.character.id)
        if imported.arrival is not ImportResult.UNCHANGED and self.editor and self.editor.undoes is _ELSEWHERE:
            self.editor.rename_last_edit(msg("noun::Import"))

    def close(self) -> None:
        finish_typing()
        self.editor = None
        self.opened.emit()
        self.remember("open", None)

    def add(self, build: AnyBuild) -> None:
        """Put a new character in the library, and open it in the builder."""
        with self.reporting():
            self.open_in_builder(self.library.add(build).character.id)

    def add_new(self, game_id: str) -> None:
        def add() -> None:
            self.add(new_build(game_id, self.campaign_last_used(game_id)))
            self.name_wanted.emit()

        self.once_loaded(game_id, add)

    def tell(self, text: Text, offer: Text = "", accept: Callable[[], object] | None = None) -> None:
        self.news.emit(Notification(text, False, offer, accept))

    def offer_undo(self, done: Text, undo: Callable[[], object]) -> None:
        """Tell of a change that no undo stack holds. The message's button takes it back, and so does Edit → Undo."""

        def accept() -> None:
            if self.offered_undo is notification:
                self.withdraw_undo()
            with self.reporting():
                undo()

        self.offered_undo = notification = Notification(done, False, msg("Undo"), accept)
        self.news.emit(notification)

    def withdraw_undo(self) -> None:
        """Undo no longer means the change that was offered: there has been another, or it is out of sight."""
        self.offered_undo = None

    def undo_in(self, pane: QWidget, steps: Undoable) -> None:
        """Have Undo and Redo act on `steps` while `pane` is in view."""
        self.undo_panes = [*(each for each in self.undo_panes if isValid(each[0])), (pane, steps)]

    def complain(self, cause: object) -> None:
        if isinstance(cause, DamagedLibraryError):
            self.news.emit(Notification(str(cause), True, msg("Recover…"), self.recovery_wanted.emit))
        else:
            self.news.emit(Notification(str(cause), error=True))

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """End the block at an error that is the user's to mend, and show it."""
        try:
            yield
        except KarabelaError as error:
            self.complain(error)

    def setting(self, name: str, default: Any = None) -> Any:
        if name not in self._settings:
            self._settings[name] = self.library.records.get(SETTING, name)
        value = self._settings[name]
        return value if value is not None and (default is None or isinstance(value, type(default))) else default

    def remember(self, name: str, value: object) -> None:
        self._settings[name] = value
        with self.reporting():
            self.library.records.put(SETTING, name, value)

    def try_writing(self) -> None:
        """Find out whether edits could be saved before the user makes any, and say so when that changes."""
        before, self.write_error = self.write_error, None
        try:
            self.library.records.put(SETTING, "tried", time.time())
        except DamagedLibraryError as error:
            self.write_error = error
            if before is None:
                self.complain(error)
        except KarabelaError as error:
            self.write_error = error
            if before is None:
                self.complain(msg("Nothing can be saved for now. {cause}", cause=error.message))
        if before and not self.write_error:
            self.tell(msg("The library can be saved again."))
            for editor in self.unsaved:
                editor.save()

    def catch_up(self) -> None:
        """Show what another window or command has changed, if anything."""
        with suppress(KarabelaError):  # Whatever is wrong will be said by the next thing that the user does.
            if not (self.standing_by or self.library.in_conflict()) and (kinds := self.library.catch_up()):
                self._reload()
                self._close_if_deleted()
                self.records_changed.emit(kinds)
                if (ours := self.library.records.overwritten()) and ours.key != self._told_of:
                    self._told_of = ours.key
                    self._tell_displaced(ours, ours=True)

    def start_afresh(self) -> None:
        """Show a library that has just been restored. Edits that could not be saved are saved into it."""
        with self.reporting():
            self.library.start_afresh()
            self._settings.clear()
            for editor in self.unsaved:
                editor.save()
            if self.library.has_deleted(self.open_id):
                self.close()
            self._show_everything_anew()

    def bring_back(self, displaced: Displaced) -> None:
        """Put back an earlier version of some records."""
        with self.reporting():
            self.library.bring_back(displaced)
            self._show_everything_anew()

    def _show_everything_anew(self) -> None:
        self.campaign_changed.emit()
        self.library_changed.emit()
        self.records_changed.emit(None)

    def _announce_change(self) -> None:
        editor = self.editor
        unsaved = editor.build if editor and editor.save_error else None
        if (state := (self.library.changes, self._settings.get("campaign"), editor, unsaved)) != self._announced:
            self._announced = state
            self.changed.emit()

    def _tell_displaced(self, displaced: Displaced, *, ours: bool = False) -> None:
        name = displaced.name or msg("Unnamed")
        if displaced.rival is not None:
            clash = msg("“{name}” was also changed in another window, and the two edits conflict.", name=name)
            self.news.emit(Notification(clash, True, msg("Compare…"), partial(self.comparison_wanted.emit, displaced)))
            return
        text = (
            msg("“{name}” was also changed in another window. Your version is kept under File → Backups.", name=name)
            if ours
            else msg(
                "“{name}” was also changed in another window. That version is kept under File → Backups.", name=name
            )
        )
        self.news.emit(Notification(text, True, msg("Bring it back"), partial(self.bring_back, displaced)))

    def _reload(self) -> None:
        """The other editors catch up when they are opened again."""
        if self.editor and self.library.holds(self.open_id):
            with self.reporting():
                self.editor.reload(_ELSEWHERE)

    def _close_if_deleted(self) -> None:
        """Or the user would go on editing a character that is in the bin."""
        editor = self.editor
        if editor is None or editor.save_error or not self.library.has_deleted(editor.character.id):
            return

        def bring_back() -> None:
            key = editor.character.id
            with self.reporting():
                self.library.restore([key]) if self.library.holds(key) else editor.save()
                self.open_in_builder(key)

        self.close()
        deleted = msg("“{name}” was deleted in another window.", name=editor.character.name)
        self.news.emit(Notification(deleted, True, msg("Bring it back"), bring_back))

    def _after_edit(self) -> None:
        if editor := self.editor:
            self.withdraw_undo()
            self.edited.emit()
            if isinstance(editor.save_error, DamagedLibraryError):
                self.complain(editor.save_error)
            elif editor.save_error:
                cause = msg("This edit is not saved. {cause}", cause=editor.save_error.message)
                self.news.emit(Notification(cause, True, msg("Try again"), editor.save))
            elif editor.rescued:
                self.tell(msg("This character was also changed elsewhere. That version is now a copy in the library."))
            elif editor.copied:
                self.tell(msg("This character was also changed elsewhere. Your version is now a copy in the library."))
