"""The armorial of one window. Nothing is read, indexed or drawn until it is asked for, and never all at once."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QElapsedTimer, QObject, QTimer, Signal
from PySide6.QtGui import QPixmap

from builder.ui.background import Job
from builder.ui.session import Session

if TYPE_CHECKING:
    from builder.core.printable.sheet import Emblem
    from builder.heraldry.search import Search
    from builder.workspace.editing.armorial import ArmorialEditor

# Pictures are drawn in short bursts with a pause before each, so that keys and repaints always go first.
_DRAWING_MS, _PAUSE_MS, _GIVING_WAY_MS = 6, 8, 50
_FIRST_PAUSE_MS = 120
"""The first picture loads the code that draws, so it waits until the window is up."""


class ArmorialCache(QObject):
    indexed = Signal()
    """`search` is there, or is new."""
    drawn = Signal()
    """Pictures that were asked for are ready, or pictures have changed."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.search: Search | None = None
        self._indexing: Job[Search] | None = None
        self._pictures: dict[tuple[str, int, float], QPixmap] = {}
        self._wanted: dict[tuple[str, int, float], None] = {}
        self._timer = QTimer(self, singleShot=True, interval=_FIRST_PAUSE_MS)
        self._timer.timeout.connect(self._draw_some)
        session.records_changed.connect(self._follow_records)

    @staticmethod
    def of(session: Session) -> ArmorialCache:
        return session.findChild(ArmorialCache) or ArmorialCache(session)

    @cached_property
    def editor(self) -> ArmorialEditor:
        from builder.workspace.editing.armorial import ArmorialEditor

        editor = ArmorialEditor(self._session.library)
        editor.listeners.append(self._after_change)
        return editor

    def index(self) -> None:
        """See that `search` is on its way."""
        if self._indexing is None:
            library = self._session.library.path

            def work(_: object) -> Search:
                from builder.heraldry.search import Search
                from builder.workspace.editing.armorial import read_armorial

                search = Search(read_armorial(library))
                search.nearest("")  # Loads its library here, and not between two keystrokes.
                return search

            self._indexing = Job(self, work, self._take_index, self._session.complain)

    def emblem(self, clan: str) -> Emblem | None:
        from builder.workspace.editing.emblems import emblem_for

        return emblem_for(clan, library=self._session.library.path)

    def picture(self, clan: str, height: int, pixel_ratio: float) -> QPixmap | None:
        """A clan's arms, or a null pixmap if there is no such clan. None until `drawn` says that they are ready."""
        key = (clan, height, pixel_ratio)
        if key not in self._pictures:
            self._wanted[key] = None
            if not self._timer.isActive():
                self._timer.start()
        return self._pictures.get(key)

    def give_way(self) -> None:
        """Put off drawing, so that the results of a keystroke show first."""
        self._timer.start(_GIVING_WAY_MS)

    def _draw_some(self) -> None:
        from builder.ui.armorial.arms_view import emblem_pixmap

        self._timer.setInterval(_PAUSE_MS)
        if not self._wanted:
            return
        clock = QElapsedTimer()
        clock.start()
        while self._wanted:
            clan, height, pixel_ratio = key = next(iter(self._wanted))
            del self._wanted[key]
            emblem = self.emblem(clan)
            self._pictures[key] = emblem_pixmap(emblem, height, pixel_ratio) if emblem else QPixmap()
            if clock.hasExpired(_DRAWING_MS):
                self._timer.start()
                break
        self.drawn.emit()

    def _take_index(self, search: Search) -> None:
        self.search = search
        for fault in search.armorial.faults[:1]:
            self._session.complain(fault)
        self.indexed.emit()

    def _follow_records(self, kinds: set[str] | None) -> None:
        from builder.workspace.editing.armorial import RECORD_KINDS

        if kinds is None or kinds & RECORD_KINDS:
            self._after_change()

    def _after_change(self) -> None:
        if self._indexing:
            self._indexing.cancel()
        self._indexing = None
        self.index()
        self._pictures.clear()
        self.drawn.emit()
