"""The figure of a person or a beast: how it is painted, and which hit location lies under a point of it."""

from collections import Counter
from functools import cache
from typing import Any, NamedTuple
from zlib import crc32

from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QTransform

import resources
from builder.core.frozen import frozen
from builder.core.printable.curves import clockwise, parse
from builder.systems.dzikie_pola.character import Noble
from builder.systems.dzikie_pola.estates import is_beast
from builder.systems.dzikie_pola.fight.state import Fighter
from builder.systems.dzikie_pola.lineage import is_a_womans
from builder.systems.dzikie_pola.rules import NobleRules
from builder.systems.dzikie_pola.weapons import bare_hands
from builder.systems.genders import FEMALE
from builder.ui.sandbox.tokens import faded
from builder.ui.widgets.card_painter import curve_path
from builder.ui.widgets.painting import round_pen

HEIGHT = 400
_INK, _BLOOD, _GLOW = "#2b1d16", "#c4101f", "#ffd84a"
_BACK = 100
_PLATE_FROM = 3
"""Body armour of this figure or more is drawn as steel."""
_LONG_GUN_SKILL = "musket"


class _Layer(NamedTuple):
    path: QPainterPath
    fill: str
    part: str = ""
    when: str = ""
    swings: bool = False
    flat: bool = False


class FigureArt:
    """resources/art/noble.toml, or one beast of beast.toml, ready to paint."""

    def __init__(self, beast: str = "") -> None:
        data = _art("noble") | (_beast_art(beast) if beast else {})
        self.layers = [_Layer(**layer | {"path": _outline(layer["path"])}) for layer in data["layers"]]
        self.back = -min(layer.path.boundingRect().left() for layer in self.layers) if beast else _BACK
        """How far it reaches behind its middle."""
        self.scenery = [_outline(path) for path in data["scenery"]]
        self.shoulder = QPointF(*data["shoulder"])
        self.spots = {part: QPointF(*spot["at"]) for part, spot in data["spots"].items()}
        self.radii: dict[str, int] = {part: spot["radius"] for part, spot in data["spots"].items() if "radius" in spot}
        self.tints = {name: QColor(tint) for name, tint in data["tints"].items()}
        self.hair = [QColor(tint) for tint in data["hair"]]
        self.whiskers: list[str] = data["whiskers"]


_drawings = cache(FigureArt)


def drawing(beast: str = "") -> FigureArt:
    return _drawings(beast)


@cache
def _art(name: str) -> dict[str, Any]:
    return resources.table(resources.path("art", f"{name}.toml"))


def _beast_art(beast: str) -> dict[str, Any]:
    art, person = _art("beast"), _art("noble")
    own = art["beasts"][beast]
    return {
        "layers": [layer | {"when": ""} for layer in art["layers"] if beast in layer["when"].split()],
        "spots": {part: person["spots"][part] | {"at": at} for part, at in own["spots"].items()},
        "tints": person["tints"] | art["tints"] | own["tints"],
        "scenery": [],
    }


def beast_of(noble: Noble, rules: NobleRules) -> str:
    """The drawing that shows a beast: its own, or else the first with its weapon. Empty for a person."""
    if not is_beast(noble):
        return ""
    beasts, weapon = _art("beast")["beasts"], bare_hands(noble, rules)
    alike = (key for key, each in beasts.items() if each["weapon"] == weapon)
    return noble.type if noble.type in beasts else next(alike, next(iter(beasts)))


def _outline(written: str) -> QPainterPath:
    # Merging flattens the curves, so it is done at a size where that cannot be seen.
    merged, larger = QPainterPath(), QTransform.fromScale(8, 8)
    paths = [curve_path(clockwise(curve)) for curve in parse(written)]
    for path in paths:
        merged = merged.united(larger.map(path))
    return paths[0] if len(paths) == 1 else larger.inverted()[0].map(merged)


def outfit(fighter: Fighter, rules: NobleRules) -> frozenset[str]:
    """The layers' `when` that hold for a fighter. A homebrew weapon looks like its group."""
    weapon, armor = rules.weapons[fighter.arm.id], fighter.base.armor
    shapes = {layer.when for layer in drawing().layers}
    held = next((group for group in weapon.groups if group in shapes), "sabre")
    if fighter.out or fighter.arm is fighter.base.bare_hands:
        held = ""
    elif weapon.skill == _LONG_GUN_SKILL:
        held = "long-gun"
    body = armor.get("body", 0)
    worn = "plate" if body >= _PLATE_FROM else "jerkin" if body else ""
    return frozenset(("", held, worn, "helmet" if armor.get("head") else "cap"))


@cache
def looks(name: str, gender: str | None = None) -> tuple[frozenset[str], QColor]:
    """The layers of a face, and its hair: the same in every fight. With no gender given, the name suggests one."""
    art, lot = drawing(), crc32(name.encode(errors="replace"))
    woman = gender == FEMALE if gender else is_a_womans(name)
    face = ("woman",) if woman else ("man", art.whiskers[lot % len(art.whiskers)])
    return frozenset(face), art.hair[lot % len(art.hair)]


@frozen
class PosedFigure:
    """One fighter, posed. All points that go in and out are the widget's."""

    fighter: Fighter
    outfit: frozenset[str]
    coat: QColor
    hair: QColor
    place: QTransform
    swing: float = 0
    """How many degrees the sword arm is lowered."""
    beast: str = ""

    @property
    def art(self) -> FigureArt:
        return drawing(self.beast)

    def spot(self, part: str) -> QPointF:
        """A homebrew location is shown on the body."""
        spots = self.art.spots
        return self._placed(part in ("arm", "hand")).map(spots.get(part, spots["body"]))

    def part_at(self, point: QPointF) -> str | None:
        for part, radius in self.art.radii.items():
            if QLineF(point, self.spot(part)).length() <= radius * abs(self.place.m22()):
                return part
        for layer in reversed(self._layers()):
            if layer.part and self._placed(layer.swings).map(layer.path).contains(point):
                return layer.part
        return None

    def paint(self, painter: QPainter, lit: frozenset[str] = frozenset()) -> None:
        """With the `lit` locations glowing."""
        tints = self.art.tints | {"coat": self.coat, "lining": self.coat.darker(150), "hair": self.hair}
        painter.save()
        for layer in self._layers():
            painter.setTransform(self._placed(layer.swings))
            tint, box = tints[layer.fill], layer.path.boundingRect()
            if layer.flat:
                painter.fillPath(layer.path, tint)
                continue
            shading = QLinearGradient(box.topRight(), box.bottomLeft())
            shading.setStops([(0, tint.lighter(114)), (1, tint.darker(122))])
            painter.setBrush(shading)
            painter.setPen(round_pen(QColor(_INK), 1.1))
            painter.drawPath(layer.path)
            if layer.part in lit:
                painter.setBrush(faded(QColor(_GLOW), 0.3))
                painter.setPen(round_pen(QColor(_GLOW), 2.2))
                painter.drawPath(layer.path)
        painter.restore()
        self._paint_wounds(painter)

    def _paint_wounds(self, painter: QPainter) -> None:
        """A gash for each, with a drop of blood for each grade."""
        earlier: Counter[str] = Counter()
        for wound in self.fighter.wounds:
            nth = earlier[wound.location]
            earlier[wound.location] += 1
            size, scale = 5 + 2.5 * min(wound.grade, 4), abs(self.place.determinant()) ** 0.5
            gash = QPainterPath(QPointF(-size, -size * 0.6))
            gash.quadTo(QPointF(size * 0.4, -size * 0.5), QPointF(size, size * 0.6))
            gash.quadTo(QPointF(-size * 0.4, size * 0.5), QPointF(-size, -size * 0.6))
            for drop in range(min(wound.grade, 4)):
                gash.addEllipse(QPointF(5 * drop - size * 0.7, size * 0.5 + 3 + 2.5 * drop), 1.9, 3)
            painter.save()
            painter.translate(self.spot(wound.location))
            painter.scale(scale, scale)
            painter.translate(5 * (nth % 2), (nth + 1) // 2 * (-9 if nth % 2 else 9))
            painter.strokePath(gash, round_pen(drawing().tints["ivory"], 2.4))
            painter.fillPath(gash, QColor(_BLOOD))
            painter.restore()

    def _layers(self) -> list[_Layer]:
        return [layer for layer in self.art.layers if layer.when in self.outfit]

    def _placed(self, swings: bool) -> QTransform:
        if self.beast or not swings:
            return self.place
        x, y = drawing().shoulder.x(), drawing().shoulder.y()
        return QTransform(self.place).translate(x, y).rotate(self.swing).translate(-x, -y)
