"""A fight in words. A double click on a line goes back to it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from builder.core.text.messages import Text, tr
from builder.engine.events import Event
from builder.ui.sandbox.board import Stress
from builder.ui.sandbox.tokens import side_colour
from builder.ui.slices import Slices
from builder.ui.theme import colour, is_dark, sans, serif
from builder.ui.widgets.buttons import action

Line: TypeAlias = tuple[Text, Stress, int | None]
"""An event's words, how they stand out, and the side whose event it is."""

_LINES_AT_ONCE = 80
_TONES = {"harm": "error", "good": "good", "quiet": "muted"}


class Log(QTextEdit):
    wound_back = Signal(int)
    """With the index of an event."""

    def __init__(self, line_of: Callable[[Event], Line], *, rewinds: bool = True) -> None:
        super().__init__()
        self.setAccessibleName(tr("Log"))
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setTabChangesFocus(True)
        self.setMinimumHeight(90)
        self._line_of, self._rewinds = line_of, rewinds
        self._events: list[Event] = []
        """Those that have been written, of the `_wanted`."""
        self._wanted: list[Event] = []
        self._writing, self._dark = Slices(self), is_dark()
        self._following = rewinds
        """Whether the latest line stays in view. Scrolling up to read stops that."""
        self.verticalScrollBar().rangeChanged.connect(self._show_latest)
        self.verticalScrollBar().actionTriggered.connect(self._scrolled)

    def show_events(self, events: Sequence[Event]) -> None:
        """Only what differs from the events now shown is written again. A long stretch takes a few turns."""
        pairs = enumerate(zip(self._events, events, strict=False))
        kept = next((index for index, (old, new) in pairs if old != new), min(len(self._events), len(events)))
        if kept < len(self._events):
            cursor = QTextCursor(self.document())
            cursor.setPosition(max(self.document().findBlockByNumber(kept).position() - 1, 0))
            cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
            cursor.removeSelectedText()
            del self._events[kept:]
        self._wanted = list(events)
        self._writing.begin(self._write_the_rest())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and vars(self).get("_dark") == (not is_dark()):
            self._dark, events = is_dark(), self._wanted
            self.show_events(())
            self.show_events(events)

    def _write_the_rest(self) -> Iterator[None]:
        while batch := self._wanted[len(self._events) : len(self._events) + _LINES_AT_ONCE]:
            cursor = QTextCursor(self.document())
            cursor.beginEditBlock()
            cursor.movePosition(QTextCursor.MoveOperation.End)
            for event in batch:
                if self._events:
                    cursor.insertBlock()
                self._write(cursor, *self._line_of(event))
                self._events.append(event)
            cursor.endEditBlock()
            if len(self._events) < len(self._wanted):
                yield

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._rewinds:
            self._rewind_to(event.position().toPoint())
        else:
            super().mouseDoubleClickEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu, point = self.createStandardContextMenu(), event.pos()
        if self._rewinds:
            back = action(menu, tr("&Go back to before this"), lambda: self._rewind_to(point), "history")
            menu.insertAction(menu.actions()[0], back)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(event.globalPos())

    def _rewind_to(self, point: QPoint) -> None:
        self.wound_back.emit(self.cursorForPosition(point).blockNumber())

    def _show_latest(self, _least: int, most: int) -> None:
        if self._following or (self._rewinds and self.verticalScrollBar().value() >= most):
            self._following = True
            self.verticalScrollBar().setValue(most)

    def _scrolled(self) -> None:
        bar = self.verticalScrollBar()
        self._following = self._rewinds and bar.sliderPosition() >= bar.maximum()

    def _write(self, cursor: QTextCursor, words: Text, stress: Stress, team: int | None) -> None:
        block, letters = QTextBlockFormat(), QTextCharFormat()
        block.setTopMargin({"heading": 9, "turn": 5}.get(stress, 2))
        block.setLeftMargin(0 if stress in ("heading", "turn") else 9)
        letters.setFont(serif(1.2) if stress == "heading" else sans(0.95, bold=stress in ("turn", "harm")))
        by_side = stress == "turn" and team is not None
        letters.setForeground(side_colour(team or 0) if by_side else colour(_TONES.get(stress, "text")))
        cursor.setBlockFormat(block)
        cursor.insertText(" ".join(str(words).split()), letters)
