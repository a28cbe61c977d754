"""What moves on a painted widget."""

from typing import cast

from PySide6.QtCore import QEasingCurve, QVariantAnimation
from PySide6.QtWidgets import QWidget


class Transition(QVariantAnimation):
    """Runs from 0 to 1, and has its widget repainted at every frame."""

    def __init__(self, widget: QWidget, easing: QEasingCurve.Type = QEasingCurve.Type.Linear) -> None:
        super().__init__(widget)
        self.setStartValue(0.0)
        self.setEndValue(1.0)
        self.setEasingCurve(easing)
        self.valueChanged.connect(self._repaint)

    @property
    def progress(self) -> float:
        """1 while it is at rest."""
        return float(self.currentValue()) if self.state() == QVariantAnimation.State.Running else 1.0

    def play(self, milliseconds: int) -> None:
        """Start from the beginning; for 0, come to rest."""
        self.stop()
        if milliseconds:
            self.setDuration(milliseconds)
            self.start()

    def _repaint(self) -> None:
        # Not a reference of our own: that cycle would keep a closed board's whole fight until a full collection.
        cast(QWidget, self.parent()).update()
