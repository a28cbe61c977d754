"""A place on the table's keypad. Its words change from one decision to the next, but never its key or its size."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from builder.core.frozen import frozen
from builder.core.text.messages import Text, joined, tr
from builder.ui.sandbox.tokens import faded
from builder.ui.theme import colour, sans
from builder.ui.widgets.buttons import PaintedButton
from builder.ui.widgets.labels import tooltip
from builder.ui.widgets.painting import CENTRE, RIGHT, plate, smooth_painter, write


@frozen
class Legend:
    """What a key says and does. One that does nothing is greyed, and its `tip` says why."""

    label: Text
    pressed: Callable[[], object] | None
    detail: Text = ""
    tip: Text = ""
    chosen: bool = False


class Key(PaintedButton):
    def __init__(self, cap: str, lines: int, *, primary: bool = False) -> None:
        super().__init__(cap)
        self.cap, self._lines, self._primary = cap, lines, primary
        self.legend: Legend | None = None
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.clicked.connect(self._press)
        self.show_legend(None)

    def sizeHint(self) -> QSize:
        return QSize(60, self._lines * self.fontMetrics().height() + 10)

    def show_legend(self, legend: Legend | None) -> None:
        self.legend = legend
        self.setEnabled(bool(legend and legend.pressed))
        self.setAccessibleName(str(legend.label) if legend else tr("Key {key}, unused", key=self.cap))
        words = [self.cap, legend.detail, legend.tip] if legend else []
        self.setAccessibleDescription(str(joined(filter(str, words), "; ")))
        self.setToolTip(tooltip(legend.detail, legend.tip, title=legend.label) if legend else "")
        self.update()

    def _press(self) -> None:
        if self.legend and self.legend.pressed:
            self.legend.pressed()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignored: the first click has given the key another meaning."""

    def paintEvent(self, event: QPaintEvent) -> None:
        legend, able, box = self.legend, self.isEnabled(), self.rect()
        with smooth_painter(self) as painter:
            if legend is None:
                plate(painter, box, None, faded(colour("border"), 0.45), 6)
                return
            filled, lit = self._primary and able, able and (legend.chosen or self.underMouse() or self.hasFocus())
            fill = colour("fill" if filled else "soft" if legend.chosen else "field") if able else None
            plate(painter, box, fill, colour("accent" if lit else "border"), 6)
            tone, quiet = ("on_fill", "on_fill") if filled else ("text", "muted") if able else ("faint", "faint")
            height = self.fontMetrics().height()
            top = (box.height() - self._lines * height) // 2
            cap = QRect(5, top, max(self.fontMetrics().horizontalAdvance(self.cap) + 4, height), height)
            plate(painter, cap, faded(colour("on_fill"), 0.22) if filled else colour("hover"), radius=4)
            write(painter, cap, self.cap, sans(0.85), quiet, CENTRE)
            line = QRect(cap.right() + 6, top, box.width() - cap.right() - 11, height)
            if self._lines == 1:
                line.setRight(line.right() - write(painter, line, legend.detail, sans(0.9, bold=True), tone, RIGHT) - 2)
            else:
                below = QRect(6, top + height, box.width() - 10, height)
                write(painter, below, legend.detail, sans(0.85), quiet, Qt.AlignmentFlag.AlignVCenter)
            write(painter, line, legend.label, sans(0.92, bold=self._lines > 1), tone)
