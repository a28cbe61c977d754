"""An arena's shape on the screen, and the painting of its floor and walls. It serves squares and hexes alike."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from math import atan2, cos, dist, hypot, pi, sin, sqrt
from random import Random

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPen, QPolygonF

from builder.engine.grids import Grid, HexGrid
from builder.engine.setup import Place
from builder.ui.theme import is_dark
from builder.workspace.sandbox.terrain import Point, ground_point

# In the light palette, and in the dark one.
_KERB = ("#b9a57f", "#57493c")
_JOINT = ("#d3c29d", "#221f1f")
_FLOOR = ("#f3e8cd", "#47403b")
_STONE = ("#8d8577", "#7b746e")
_MARGIN = 0.85
"""From the middle of an outermost cell to the edge of the picture, in cells."""


@dataclass(frozen=True)
class GridGeometry:
    """A grid fitted into an area."""

    grid: Grid
    area: QRectF

    @cached_property
    def unit(self) -> float:
        """How many pixels lie between the middles of adjacent cells."""
        across, down = (2 * (max(point[axis] for point in self._points.values()) + _MARGIN) for axis in (0, 1))
        return max(min(self.area.width() / across, self.area.height() / down), 1)

    def centre(self, place: Place) -> QPointF:
        return self.area.center() + QPointF(*ground_point(self.grid, place)) * self.unit

    def shape(self, place: Place, scale: float = 1) -> QPolygonF:
        """A cell's outline."""
        centre = self.centre(place)
        return QPolygonF([centre + corner * scale for corner in self._corners])

    def place_at(self, point: QPointF) -> Place | None:
        """The cell or wall under a point."""
        offset = (point - self.area.center()) / self.unit
        target = (offset.x(), offset.y())
        nearest = min(self._points, key=lambda place: dist(self._points[place], target))
        return nearest if self.shape(nearest, 1.05).containsPoint(point, Qt.FillRule.OddEvenFill) else None

    def border(self, places: Collection[Place]) -> list[QLineF]:
        """The edges round some cells."""
        ways = self.grid.directions[:: 1 if isinstance(self.grid, HexGrid) else 2]
        lines = []
        for x, y in places:
            centre = self.centre((x, y))
            for side, (across, down) in enumerate(ways):
                if (x + across, y + down) not in places:
                    lines.append(QLineF(centre + self._corners[side - 1], centre + self._corners[side]))
        return lines

    def paint(self, painter: QPainter) -> None:
        """Flagstones inside a kerb, and the walls standing on them."""
        dark, places = is_dark(), self.grid.outline
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        ways, cells = self.grid.directions, set(places)
        rim = {(x, y) for x, y in places if any((x + across, y + down) not in cells for across, down in ways)}
        painter.setPen(Qt.PenStyle.NoPen)
        centres = {place: self.centre(place) for place in places}
        for shade, width in ((_KERB, 0.3), (_JOINT, 0.14)):
            painter.setBrush(QColor(shade[dark]))
            stone = self._rounded(1, width)
            for place in rim:
                painter.drawPolygon(stone.translated(centres[place]))
        overlapping = QPolygonF([corner * 1.15 for corner in self._corners])
        for place in cells - rim:
            painter.drawPolygon(overlapping.translated(centres[place]))
        distances = {place: hypot(*point) for place, point in self._points.items()}
        farthest, stone, floor = max(distances.values()), self._rounded(0.885, 0.07), QColor(_FLOOR[dark])
        wear = Random(1)
        for place in places:
            worn = wear.uniform(0, 4) + 5 * (distances[place] / farthest) ** 2
            painter.setBrush(floor.darker(round(100 + worn * (2.5 if dark else 1))))
            painter.drawPolygon(stone.translated(centres[place]))
        for place in sorted(self.grid.walls, key=lambda wall: wall[::-1]):
            self._paint_wall(painter, place, QColor(_STONE[dark]).darker(Random(hash(place)).randint(96, 108)))

    @cached_property
    def _points(self) -> dict[Place, Point]:
        return {place: ground_point(self.grid, place) for place in self.grid.outline}

    @cached_property
    def _corners(self) -> list[QPointF]:
        """Clockwise, from the lower end of the eastern edge."""
        count, radius = (6, 1 / sqrt(3)) if isinstance(self.grid, HexGrid) else (4, 1 / sqrt(2))
        angles = [(2 * corner + 1) * pi / count for corner in range(count)]
        return [QPointF(cos(angle), sin(angle)) * radius * self.unit for angle in angles]

    def _rounded(self, scale: float, rounding: float) -> QPolygonF:
        """A cell about the origin, as a round pen would grow it. Filling this is far quicker than stroking each."""
        reach, spread = self.unit * rounding / 2, pi / len(self._corners)
        points = []
        for corner in self._corners:
            angles = (atan2(corner.y(), corner.x()) + spread * part for part in (-1, -0.5, 0, 0.5, 1))
            points += [corner * scale + QPointF(cos(angle), sin(angle)) * reach for angle in angles]
        return QPolygonF(points)

    def _fill(self, painter: QPainter, tint: QColor, rounding: float) -> None:
        painter.setPen(QPen(tint, self.unit * rounding, j=Qt.PenJoinStyle.RoundJoin))
        painter.setBrush(tint)

    def _paint_wall(self, painter: QPainter, place: Place, stone: QColor) -> None:
        block, rise = self.shape(place, 0.86), self.unit * 0.13
        for lift in (-0.3, 0.35):
            self._fill(painter, stone.darker(165), 0.08)
            painter.drawPolygon(block.translated(0, -rise * lift))
        top = block.translated(0, -rise)
        self._fill(painter, stone.lighter(118), 0.08)
        light = QLinearGradient(top.boundingRect().topLeft(), top.boundingRect().bottomRight())
        light.setStops([(0, stone.lighter(114)), (1, stone.darker(108))])
        painter.setBrush(light)
        painter.drawPolygon(top)
