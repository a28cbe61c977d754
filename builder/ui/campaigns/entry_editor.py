"""One homebrew entry being composed: its form, and beside it the result and whom it would make illegal."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from builder.core.errors import KarabelaError
from builder.core.text.messages import Text, joined, msg, tr
from builder.systems.homebrew import Preview, Record
from builder.systems.packs import text_of
from builder.ui.campaigns.changes import ConsequenceList, ask_before, save_change
from builder.ui.campaigns.power_line import PowerLine
from builder.ui.campaigns.record_form import RecordForm
from builder.ui.session import Session
from builder.ui.slices import Slices
from builder.ui.undoing import PaneSteps
from builder.ui.widgets.buttons import button
from builder.ui.widgets.card_painter import card_pixmap
from builder.ui.widgets.fields import run_of
from builder.ui.widgets.labels import Label, heading, hint
from builder.ui.widgets.layout import MARGIN, STRETCH, Panel, clear, column, frame, row, scrolling
from builder.ui.widgets.tabbing import tab_stops
from builder.workspace.campaigns.consequences import consequences
from builder.workspace.campaigns.entries import Entries, EntryStatus
from builder.workspace.characters.build import AnyBuild, Build
from builder.workspace.editing.undo import UndoStack
from builder.workspace.rules.campaign import Campaign

_UNDO_STEPS = 200
_CARD_WIDTH = 220
_PAUSE = 120
"""Milliseconds after the last keystroke, before the draft is judged."""


@dataclass
class Draft:
    key: str
    """Empty until a new entry is saved."""
    record: Record
    wording: str = ""
    """What the game last made of it. While the entry's text is this, the text follows the form."""

    def __post_init__(self) -> None:
        self.steps = UndoStack(self._swap, _UNDO_STEPS)
        self.note_start()

    def note_start(self) -> None:
        """Take the draft as it stands for what the next undo step leads back to."""
        self._noted = deepcopy(self.record), self.wording

    def note_edit(self, what: Text, run: str | None) -> None:
        """Make an undo step of what the form has just done to the record."""
        if self.record != self._noted[0]:
            self.steps.change((deepcopy(self.record), self.wording), what, run)

    def _swap(self, state: tuple[Record, str]) -> tuple[Record, str]:
        before, self._noted = self._noted, state
        if self.record != state[0]:
            self.record, self.wording = deepcopy(state[0]), state[1]
        return before


class EntryEditor(QWidget):
    touched = Signal()
    """The draft was edited."""
    settled = Signal(str)
    """The draft was saved under this key."""
    discarded = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._draft = Draft("", {})
        session.undo_in(self, PaneSteps(lambda: self._draft.steps, self._travel))
        self._form = RecordForm()
        self._form.edited.connect(self._edited)
        self._showing = Slices(self)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._pause.timeout.connect(self._judge)
        self._shown, self._touched = column(gap=6), ConsequenceList()
        self.power = PowerLine(session)
        self._fault = Label(tone="warning", wrap=True)
        self._fault.setAccessibleName(tr("What is still wrong"))
        self._save = button(tr("Save"), self._keep, "check", "primary")
        self._discard = button(tr("Discard"), self.discarded.emit)
        self._restore = button(tr("Restore the original"), self._bring_back, "restore", "flat")
        self._remove = button(tr("Remove…"), self._take_out, "delete-outline", "flat")

        self._panel = Panel(tr("Compose"), (scrolling(frame(column(self._form, STRETCH))), 1))
        for each in (self._restore, self._remove):
            self._panel.header.addWidget(each)
        result = scrolling(frame(column(self._shown, self.power, self._touched, STRETCH, gap=MARGIN)))
        side = Panel(tr("Preview"), (result, 1), self._fault, row(self._discard, (self._save, 1)))
        side.setFixedWidth(290)
        self.setLayout(row((self._panel, 1), side, gap=MARGIN))

    def show_draft(self, entries: Entries, draft: Draft, members: Sequence[AnyBuild]) -> None:
        self._entries, self._draft, self._members = entries, draft, members
        self._showing.begin(self._form_then_preview(entries, draft))

    def _form_then_preview(self, entries: Entries, draft: Draft) -> Iterator[None]:
        standing = entries.standing(draft.key)
        self._panel.aside.say(_explanation(standing))
        self._restore.setVisible(standing in (EntryStatus.CHANGED, EntryStatus.REMOVED))
        removable = standing is EntryStatus.NEW or (entries.kind.removable and standing is not EntryStatus.REMOVED)
        self._remove.setVisible(bool(draft.key) and removable)
        draft.wording = draft.wording or entries.wording(self._key, draft.record)
        draft.note_start()
        focus = QApplication.focusWidget()
        for _ in self._form.showing(entries.drafting(), entries.model, draft.record):
            if not (focus and self.isAncestorOf(focus)):  # Or a key could still reach the last record.
                yield
        self._form.setEnabled(standing is not EntryStatus.REMOVED)
        yield
        self._judge()

    def _travel(self, step: Callable[[], object]) -> None:
        step()
        self.show_draft(self._entries, self._draft, self._members)
        self.touched.emit()

    def focus_name(self) -> None:
        self._showing.finish()
        next(tab_stops(self._form), self._form).setFocus()

    @property
    def _key(self) -> str:
        return self._draft.key or self._entries.new_key(self._draft.record["name"])

    @property
    def _changed(self) -> bool:
        return not self._draft.key or self._draft.record != self._entries.record(self._draft.key)

    def _edited(self) -> None:
        field = QApplication.focusWidget()
        self._draft.note_edit((field and field.accessibleName()) or msg("Homebrew"), run_of(field))
        self._session.withdraw_undo()
        self._save.setEnabled(True)
        self._pause.start()
        self.touched.emit()

    def _judge(self) -> Campaign | None:
        """Show the draft as it stands. Returns the campaign with it, if it is fit to save."""
        self._pause.stop()
        self._follow_wording()
        entries, record, changed = self._entries, self._draft.record, None
        fault: Text = ""
        try:
            changed = entries.putting(self._key, record)
            fault = entries.warning(self._key, record)
        except KarabelaError as error:
            fault = error.message
        self._fault.say_or_hide(fault)
        self._save.setEnabled(changed is not None and self._changed)
        self._discard.setEnabled(self._changed)
        self._touched.show_consequences(consequences(self._members, changed) if changed and self._changed else None)
        self._show_result()
        return changed

    def _follow_wording(self) -> None:
        draft, text = self._draft, self._form.text
        wording = self._entries.wording(self._key, draft.record)
        untouched = draft.record["text"] == draft.wording or (not draft.record["text"] and not draft.key)
        if wording and untouched and not (text and text.hasFocus()):
            self._use_wording(wording)
        draft.wording = wording or draft.wording

    def _use_wording(self, wording: str) -> None:
        self._draft.record["text"] = wording
        if self._form.text:
            self._form.text.show_value(wording)

    def _reword(self) -> None:
        self._use_wording(self._draft.wording)
        self._edited()

    def _show_result(self) -> None:
        entries, record = self._entries, self._draft.record
        named = {**record, "name": record["name"] or tr("No name yet")}
        own = not self._draft.key or self._changed
        rules = entries.rules_with(self._key, {**named, "origin": "homebrew"} if own else named)
        preview = entries.game.homebrew().preview(entries.kind.table, self._key, rules) if rules else Preview()
        standing, game = entries.standing(self._draft.key), entries.game
        host = (
            Build(game, rules, game.new_character("", rules)) if rules and standing is not EntryStatus.REMOVED else None
        )
        self.power.show_entry(host, entries.kind.table, self._key, unasked=own or standing is not EntryStatus.BUILT_IN)
        clear(self._shown)
        if preview.face:
            card = Label()
            card.setPixmap(card_pixmap(preview.face, _CARD_WIDTH, self.devicePixelRatioF()))
            card.setAlignment(Qt.AlignmentFlag.AlignCenter)
            card.setAccessibleName(tr("The card as it prints"))
            card.setAccessibleDescription(str(preview.face.text))
            self._shown.addWidget(card)
        else:
            self._shown.addWidget(heading(entries.label(named), 1.5, wrap=True))
            self._shown.addWidget(Label(text_of(entries.model, record["text"]), wrap=True)) if record["text"] else None
        for line in filter(str, preview.lines or (() if preview.face else entries.outline(record))):
            self._shown.addWidget(hint(line))
        if rules and self._draft.wording not in ("", record["text"]) and self._changed:
            self._shown.addWidget(hint(tr("In a fight it does this: {wording}", wording=self._draft.wording)))
            self._shown.addWidget(button(tr("Use that as its text"), self._reword))

    def _keep(self) -> None:
        key = self._key
        if changed := self._judge():
            entries, record = self._entries, self._draft.record
            told = (msg("Saved {name}.", name=entries.label(record)), entries.warning(key, record))
            with self._session.reporting():
                self._apply(changed, joined(filter(None, told), " "), key)

    def _apply(self, changed: Campaign, done: Text, key: str) -> None:
        save_change(self._session, changed, done)
        self.settled.emit(key)

    def _take_out(self) -> None:
        key = self._draft.key
        name = self._entries.names()[key]
        with self._session.reporting():
            changed, done = self._entries.removing(key), msg("Removed {name}.", name=name)
            title = msg("Remove {name} from this campaign?", name=name)
            ask_before(self, self._session, changed, title, msg("Remove it"), lambda: self._apply(changed, done, key))

    def _bring_back(self) -> None:
        key = self._draft.key
        name = self._entries.names()[key]
        with self._session.reporting():
            changed, done = self._entries.restoring(key), msg("Restored {name}.", name=name)
            title = msg("Restore the original {name}?", name=name)
            ask_before(self, self._session, changed, title, msg("Restore it"), lambda: self._apply(changed, done, key))


def _explanation(standing: EntryStatus) -> Text:
    return {
        EntryStatus.BUILT_IN: msg("Built in. What you save overrides it in this campaign."),
        EntryStatus.NEW: msg("This campaign's own."),
        EntryStatus.CHANGED: msg("Overrides the built-in one."),
        EntryStatus.REMOVED: msg("Removed from this campaign."),
    }[standing]
