"""Bar charts in which every bar carries its name and its figure."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from PySide6.QtCore import QEvent, QRect
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from builder.core.frozen import frozen
from builder.core.text.messages import Text, joined
from builder.ui.theme import colour, sans
from builder.ui.widgets.labels import tooltip
from builder.ui.widgets.painting import CENTRE, RIGHT, family_colour, plate, smooth_painter, write

Ink: TypeAlias = str | Callable[[], QColor]
"""A colour of the palette by name, a card family's as #rrggbb, or a function that is asked while painting."""


def ink_colour(ink: Ink) -> QColor:
    if callable(ink):
        return ink()
    return family_colour(ink) if ink.startswith("#") else colour(ink)


@frozen
class Bar:
    name: Text
    share: float
    """Its length, from 0 to 1."""
    figure: str
    ink: Ink = "fill"
    working: Text = ""

    @property
    def colour(self) -> QColor:
        return ink_colour(self.ink)


class Chart(QWidget):
    def __init__(self, name: Text) -> None:
        super().__init__()
        self.setAccessibleName(str(name))
        self.bars: Sequence[Bar] = ()
        self._line = self.fontMetrics().height()

    def show_bars(self, bars: Sequence[Bar]) -> None:
        self.bars = bars
        self.setAccessibleDescription(str(joined(f"{bar.name}: {bar.figure}" for bar in bars)))
        self.setMinimumHeight(self.least_height())
        self.update()

    def least_height(self) -> int:
        raise NotImplementedError

    def place(self, number: int) -> QRect:
        """All the room that one bar and its words have."""
        raise NotImplementedError

    def paint_bar(self, painter: QPainter, box: QRect, bar: Bar) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            for number, bar in enumerate(self.bars):
                self.paint_bar(painter, self.place(number), bar)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        bar = next((bar for number, bar in enumerate(self.bars) if self.place(number).contains(event.pos())), None)
        QToolTip.showText(event.globalPos(), tooltip(bar.working) if bar else "", self)
        return True


class RowChart(Chart):
    def least_height(self) -> int:
        return len(self.bars) * (self._line + 6)

    def place(self, number: int) -> QRect:
        height = min(self.height() // len(self.bars), self._line + 18)
        return QRect(0, number * height, self.width(), height)

    def paint_bar(self, painter: QPainter, box: QRect, bar: Bar) -> None:
        longest = max(self.fontMetrics().horizontalAdvance(str(each.name)) for each in self.bars)
        names = min(longest + 10, max(130, 2 * box.width() // 5))
        write(painter, QRect(0, box.top(), names, box.height()), bar.name, sans(), "text" if bar.share else "muted")
        figures = max(max(self.fontMetrics().horizontalAdvance(each.figure) for each in self.bars) + 14, 30)
        track = QRect(names, box.center().y() - 6, box.width() - names - figures, 13)
        plate(painter, track, colour("window"), radius=3)
        if bar.share:
            plate(
                painter, QRect(names, track.top(), max(round(track.width() * bar.share), 4), 13), bar.colour, radius=3
            )
        write(painter, box, bar.figure, sans(bold=bool(bar.share)), "text" if bar.share else "muted", RIGHT)


class ColumnChart(Chart):
    def least_height(self) -> int:
        return 8 * self._line

    def place(self, number: int) -> QRect:
        width = self.width() // len(self.bars)
        return QRect(number * width, 0, width, self.height())

    def paint_bar(self, painter: QPainter, box: QRect, bar: Bar) -> None:
        line = self._line + 4
        track = box.adjusted(box.width() // 5, line, -(box.width() // 5), -line)
        plate(painter, track, colour("window"), radius=4)
        if bar.share:
            filled = max(round(track.height() * bar.share), 3)
            plate(painter, track.adjusted(0, track.height() - filled, 0, 0), bar.colour, radius=4)
        write(painter, QRect(box.left(), 0, box.width(), line), bar.figure, sans(0.95, bold=True), "text", CENTRE)
        write(painter, QRect(box.left(), track.bottom() + 2, box.width(), line), bar.name, sans(0.9), "muted", CENTRE)


class SplitChart(Chart):
    """One bar, divided among the parts, over a key."""

    def least_height(self) -> int:
        return self._line + 28

    def place(self, number: int) -> QRect:
        start = round(sum(bar.share for bar in self.bars[:number]) * self.width())
        return QRect(start, 0, round(self.bars[number].share * self.width()), 20)

    def paint_bar(self, painter: QPainter, box: QRect, bar: Bar) -> None:
        if bar.share:
            plate(painter, box.adjusted(0, 0, -1, 0), bar.colour, radius=4)
        keys = [f"{each.name} {each.figure}" for each in self.bars]
        number = self.bars.index(bar)
        left = sum(self.fontMetrics().horizontalAdvance(key) + 26 for key in keys[:number])
        plate(painter, QRect(left, 26 + self._line // 2 - 5, 11, 11), bar.colour, radius=3)
        write(painter, QRect(left + 14, 26, self.width() - left - 14, self._line), keys[number], sans())
