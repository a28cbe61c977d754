"""Long work that needs the UI thread, done a little at a time between the user's events."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from math import inf
from time import perf_counter

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

_SLICE_SECONDS = 0.008
_BREATH_MS = 25
"""After a long step, so that what it leaves to lay out and paint does not share a turn with the next."""
_OURS = ("builder.", "exports.")


class Slices(QObject):
    """Runs a generator, which yields wherever it can be interrupted. It ends with its parent."""

    def __init__(self, parent: QObject, pause_ms: int = 0) -> None:
        super().__init__(parent)
        self._work: Iterator[object] | None = None
        self._starts, self._pause_ms = 0, pause_ms
        self._timer = QTimer(self)
        self._timer.timeout.connect(self.advance)

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    def start(self, work: Iterator[object]) -> None:
        """In place of any that is under way."""
        self._work, self._starts = work, self._starts + 1
        self._timer.start(self._pause_ms)

    def begin(self, work: Iterator[object]) -> None:
        """As `start`, with the first slice at once, so that short work is done on return."""
        self.start(work)
        self.advance()

    def follow(self, work: Iterator[object]) -> None:
        """As `start`, once what has been changed so far has been painted."""
        self.start(work)
        self._timer.start(max(self._pause_ms, _BREATH_MS))

    def advance(self) -> None:
        self._run(perf_counter() + _SLICE_SECONDS)

    def finish(self) -> None:
        self._run(inf)

    def stop(self) -> None:
        self.begin(iter(()))

    def _run(self, until: float) -> None:
        """The work may itself call any of these methods."""
        work, self._work = self._work, None
        self._timer.stop()
        started = self._starts
        for _ in work or ():
            if self._starts != started:
                return
            if (over := perf_counter() - until) > 0 and work is not None:
                (self.follow if over > _SLICE_SECONDS else self.start)(work)
                return


def paint_later(widget: QWidget) -> None:
    """Leave its painting to a later turn of the event loop, when this one has enough to do."""
    if widget.updatesEnabled():
        widget.setUpdatesEnabled(False)
        QTimer.singleShot(_BREATH_MS, widget, partial(widget.setUpdatesEnabled, True))


def importing(name: str) -> Iterator[None]:
    """Import one of our modules, after those that it imports, each in a step of its own."""
    seen: set[str] = set()

    def visit(module: str) -> Iterator[None]:
        if module in seen or module in sys.modules or not module.startswith(_OURS):
            return
        seen.add(module)
        yield from visit(module.rpartition(".")[0])
        spec = find_spec(module)
        code = getattr(spec and spec.loader, "get_code", lambda _: None)(module)
        for other in code.co_names if code else ():
            yield from visit(other)
        import_module(module)
        yield

    return visit(name.partition(":")[0])
