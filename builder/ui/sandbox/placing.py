"""The arena of a set-up: its size, its walls, and where everyone starts."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter

from builder.core.errors import KarabelaError
from builder.core.text.messages import Text, msg
from builder.engine.grids import HexGrid
from builder.engine.setup import Place, Setup
from builder.ui.sandbox.arena import Arena
from builder.ui.sandbox.tokens import Token, tokens_of
from builder.ui.widgets.buttons import button
from builder.ui.widgets.fields import Stepper
from builder.ui.widgets.labels import Label, hint
from builder.ui.widgets.layout import Flow, Panel, row
from builder.workspace.sandbox.seating import Seating
from builder.workspace.sandbox.terrain import TERRAINS, Terrain


class PlacingArena(Arena):
    """Picking a fighter lifts it, and picking a free cell then sets it down. Any other cell gains or loses a wall."""

    edited = Signal(object)

    def __init__(self) -> None:
        super().__init__(HexGrid.of(Setup()), msg("Arena"))
        self._seating: Seating
        self._tokens: list[Token] = []
        self._places: list[Place] = []
        self._lifted: int | None = None
        self._walling: bool | None = None
        """While the mouse is dragged, whether it builds walls or clears them."""
        self.chosen.connect(self._choose)

    def show_seating(self, seating: Seating, names: Sequence[str]) -> None:
        assert seating.grid is not None
        self._seating, self.grid, self._lifted = seating.with_own_arena(), seating.grid, None
        self._tokens = tokens_of(names, seating.line_up)
        try:
            self._places = [self.grid.place[cell] for cell in self.grid.deploy(seating.line_up.setup)]
        except KarabelaError:
            self._places = []  # The room says why, beside its Start button.
        self.home = next(iter(self._places), self.grid.outline[0])
        if self.pointed not in self.grid.outline:
            self.pointed = None
        self.update()

    def may_choose(self, place: Place) -> bool:
        return True

    def describe(self, place: Place) -> Text:
        if self._lifted is not None:
            return msg("Start here") if self._is_free(place) else ""
        return self._tokens[self._places.index(place)].name if place in self._places else ""

    def paint_pieces(self, painter: QPainter) -> None:
        for seat, place in enumerate(self._places):
            lifted = seat == self._lifted
            shown = self.pointed if lifted and self.pointed and self._is_free(self.pointed) else place
            self._tokens[seat].paint(painter, self.ground.centre(shown), self.ground.unit * 0.42, active=lifted)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = self.ground.place_at(event.position())
        on_ground = self._lifted is None and place not in self._places and event.button() == Qt.MouseButton.LeftButton
        self._walling = place not in self.grid.walls if on_ground else None
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        place = self.pointed
        if self._walling is not None and place and place not in self._places:
            self._wall(place, self._walling)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._walling, place = None, self.ground.place_at(event.position())
        if self._lifted is not None and place is not None and self._is_free(place):
            self._choose(place)

    def _is_free(self, place: Place) -> bool:
        return place in self.grid.cell_at and place not in self._places

    def _choose(self, place: Place) -> None:
        if place in self._places:
            seat = self._places.index(place)
            self._lifted = None if seat == self._lifted else seat
            self.update()
        elif self._lifted is None:
            self._wall(place, place not in self.grid.walls)
        elif self._is_free(place):
            self.edited.emit(self._seating.changing(self._lifted, place=place))

    def _wall(self, place: Place, built: bool) -> None:
        if built != (place in self.grid.walls):
            self.edited.emit(self._seating.with_setup(walls=tuple(self.grid.walls ^ {place})))


class ArenaPanel(Panel):
    """Hidden for a game that has no arena."""

    edited = Signal(object)

    def __init__(self) -> None:
        super().__init__(msg("Arena"))
        self._seating: Seating
        self.arena, self._size = PlacingArena(), Stepper(msg("Size"))
        self.arena.edited.connect(self.edited)
        self._size.edited.connect(lambda size: self.edited.emit(self._seating.with_setup(size=size)))
        self._usual = button(msg("Usual arena"), self._reset, "backup-restore", "flat")
        self.header.addLayout(row(self._usual, Label(msg("Size"), "muted"), self._size))
        chips = (button(terrain.label, partial(self._lay, terrain), kind="chip") for terrain in TERRAINS.values())
        self.body.addWidget(Flow(*chips))
        self.body.addWidget(self.arena, 1)
        self.body.addWidget(hint(msg("Drag a fighter to its starting place. Click or drag elsewhere to build walls.")))

    def show_seating(self, seating: Seating, names: Sequence[str]) -> None:
        self._seating, grid = seating, seating.grid
        self.setVisible(grid is not None)
        if grid is not None:
            self._size.set_limits(grid.sizes[0], grid.sizes[-1])
            self._size.show_value(grid.size)
            self._usual.setEnabled(seating != seating.with_usual_arena())
            self.arena.show_seating(seating, names)

    def _lay(self, terrain: Terrain) -> None:
        self.edited.emit(terrain.laid(self._seating))

    def _reset(self) -> None:
        self.edited.emit(self._seating.with_usual_arena())
