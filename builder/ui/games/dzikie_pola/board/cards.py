"""A fighter in figures: its arms, combat points, Fortune, weapon and wounds. In a crowd, each also has a small card."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QPoint, QPointF, QRect, QSize, QSizeF
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPixmap, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from builder.core.text.messages import joined, msg, number, signed
from builder.systems.dzikie_pola.fight.compile import NO_FOE
from builder.systems.dzikie_pola.fight.state import Fighter
from builder.systems.dzikie_pola.fight.view import DzikiePolaView
from builder.systems.dzikie_pola.table import facts_of, status_of, weapon_in_hand, wounds_in_words
from builder.ui.armorial.arms_view import emblem_pixmap
from builder.ui.games.dzikie_pola.board.duel_picture import DISTANCES
from builder.ui.games.dzikie_pola.board.targeting import Targeting
from builder.ui.sandbox.tokens import PLAYER_NAMES, Token, faded, side_colour
from builder.ui.theme import colour, sans, serif
from builder.ui.widgets.buttons import PaintedButton
from builder.ui.widgets.labels import tooltip
from builder.ui.widgets.painting import RIGHT, blank_pixmap, plate, smooth_painter, write
from builder.workspace.editing.emblems import emblem_for

SMALL_CARD = QSize(112, 52)
_MOST_PIPS = 24


class SeatEmblem:
    """A seat's coat of arms, or its token if it has none."""

    def __init__(self, token: Token, clan: str) -> None:
        self.token, self._emblem = token, emblem_for(clan)
        self._pictures: dict[tuple[int, float], QPixmap] = {}

    def paint(self, painter: QPainter, centre: QPointF, height: int) -> None:
        if self._emblem is None:
            self.token.paint(painter, centre, height * 0.4)
            return
        key = height, painter.device().devicePixelRatioF()
        if key not in self._pictures:
            self._pictures[key] = emblem_pixmap(self._emblem, *key)
        size = self._pictures[key].deviceIndependentSize()
        painter.drawPixmap((centre - QPointF(size.width(), size.height()) / 2).toPoint(), self._pictures[key])


def _describe(card: QWidget, view: DzikiePolaView, seat: int) -> None:
    facts = [fact for fact in facts_of(view, view.fighters[seat]) if fact]
    card.setToolTip(tooltip(*facts, title=view.names[seat]))
    card.setAccessibleDescription(str(joined(facts, "; ")))


def _paint_pips(painter: QPainter, box: QRect, left: int, whole: int, tint: QColor, spending: int = 0) -> None:
    """Those about to be spent are pale, and those spent are hollow."""
    count, ratio = min(max(left, whole), _MOST_PIPS), painter.device().devicePixelRatioF()
    if count and not box.isEmpty():
        inks = tint.rgba(), colour("faint").rgba()
        row = _pips(box.width(), box.height(), ratio, count, left, spending, inks)
        painter.drawPixmap(box.topLeft() - QPoint(1, 1), row)


@lru_cache(maxsize=128)  # A crowd has some hundreds of pips, and few of them change in a turn.
def _pips(
    width: int, height: int, ratio: float, count: int, left: int, spending: int, inks: tuple[int, int]
) -> QPixmap:
    row, (tint, faint) = blank_pixmap(QSizeF(width + 2, height + 2), ratio), map(QColor.fromRgba, inks)
    pitch = min(13.0, width / count)
    across, down = pitch * 0.42, min(6, height / 2)
    with smooth_painter(row) as painter:
        for index in range(count):
            centre = QPointF(1 + (index + 0.5) * pitch, 1 + height / 2)
            painter.setPen(QPen(tint if index < left else faint, 1))
            painter.setBrush(faded(tint, 1 if index < left - spending else 0.25 if index < left else 0))
            corners = ((0, -down), (across, 0), (0, down), (-across, 0))
            painter.drawPolygon(QPolygonF([centre + QPointF(x, y) for x, y in corners]))
    return row


class FighterCard(QWidget):
    """Of whoever stands on one side of the stage."""

    def __init__(self, aim: Targeting, emblems: Sequence[SeatEmblem], side: int) -> None:
        super().__init__()
        self._aim, self._emblems, self._side = aim, emblems, side
        self.setFixedHeight(4 * (self.fontMetrics().height() + 3) + 16)
        aim.turned.connect(self._describe)
        aim.changed.connect(self.update)

    def _describe(self) -> None:
        view, seat = self._aim.scene.view, self._aim.pair[self._side]
        self.setAccessibleName(view.names[seat])
        _describe(self, view, seat)

    def paintEvent(self, event: QPaintEvent) -> None:
        scene, seat = self._aim.scene, self._aim.pair[self._side]
        view, fighter = scene.view, scene.view.fighters[seat]
        tint, pitch = side_colour(fighter.base.team), (self.height() - 16) // 4
        left, right = (10, 82) if self._side else (82, 10)
        name, points, kit, hurt = (QRect(left, 8 + n * pitch, self.width() - left - right, pitch) for n in range(4))
        with smooth_painter(self) as painter:
            plate(painter, self.rect(), colour("panel"), tint if scene.deciding == seat else colour("border"), 8)
            if scene.deciding == seat:
                plate(painter, self.rect().adjusted(1, 1, -1, -1), None, tint, 7)
            centre = QPointF(self.width() - 42 if self._side else 42, self.height() / 2)
            self._emblems[seat].paint(painter, centre, 72)
            status = status_of(view, fighter)
            aside = status or PLAYER_NAMES[scene.players[seat]]
            used = write(painter, name, aside, sans(0.9, bold=bool(status)), "muted", RIGHT)
            write(painter, name.adjusted(0, -3, -used - 8, 1), view.names[seat], serif(1.25))
            self._paint_points(painter, points, fighter)
            fortune = msg("Fortune {figure}", figure=fighter.fortune) if fighter.base.fortune else ""
            used = write(painter, kit, fortune, sans(bold=True), "warning" if fighter.fortune else "muted", RIGHT)
            held = msg("{weapon} · skill {skill}", weapon=weapon_in_hand(fighter), skill=number(fighter.skill))
            write(painter, kit.adjusted(0, 0, -used - 8, 0), held, sans(0.95))
            wounded = bool(fighter.wounds)
            if wounded or not fighter.out:
                write(
                    painter,
                    hurt,
                    wounds_in_words(view, fighter),
                    sans(0.95, bold=wounded),
                    "error" if wounded else "muted",
                )

    def _paint_points(self, painter: QPainter, line: QRect, fighter: Fighter) -> None:
        view, action = self._aim.scene.view, self._aim.pointed
        if view.terms.quick:
            write(painter, line, msg("Quick combat: no combat points"), sans(0.95), "muted")
            return
        whole, spending = view.full_cp(fighter), view.cost(action) if action and view.me is fighter else 0
        used = write(painter, line, msg("{cp} of {all} CP", cp=fighter.cp, all=whole), sans(bold=True), align=RIGHT)
        pips = line.adjusted(0, 0, -used - 8, 0)
        _paint_pips(painter, pips, fighter.cp, whole, side_colour(fighter.base.team), spending)


class SmallCard(PaintedButton):
    """Pressing it brings its fighter on to the stage."""

    def __init__(self, aim: Targeting, emblem: SeatEmblem, seat: int) -> None:
        super().__init__(emblem.token.name)
        self._aim, self._emblem, self._seat = aim, emblem, seat
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Maximum)
        self.clicked.connect(lambda: aim.look_at(seat))
        aim.turned.connect(self._describe)
        aim.changed.connect(self.update)

    def sizeHint(self) -> QSize:
        return SMALL_CARD

    def _describe(self) -> None:
        _describe(self, self._aim.scene.view, self._seat)

    def paintEvent(self, event: QPaintEvent) -> None:
        view, shown = self._aim.scene.view, self._seat in self._aim.pair
        fighter, pitch = view.fighters[self._seat], (self.height() - 6) // 3
        tint, gap = side_colour(fighter.base.team), view.me.gaps[self._seat]
        name, points, state = (QRect(5, 3 + n * pitch, self.width() - 10, pitch) for n in range(3))
        with smooth_painter(self) as painter:
            edge = colour("accent") if self.hasFocus() else tint if shown else colour("border")
            plate(painter, self.rect(), faded(colour("panel"), 1 if shown else 0.8), edge, 6)
            if shown:
                plate(painter, self.rect().adjusted(1, 1, -1, -1), None, edge, 5)
            painter.setOpacity(0.6 if fighter.out else 1)
            self._emblem.paint(painter, QPointF(16, 4 + pitch), 2 * pitch - 4)
            write(painter, name.adjusted(25, 0, 0, 0), view.names[self._seat], sans(0.85, bold=True))
            if not (view.terms.quick or fighter.out):
                _paint_pips(painter, points.adjusted(25, 3, 0, -3), fighter.cp, view.full_cp(fighter), tint)
            penalty = signed(fighter.penalty) if fighter.penalty else ""
            used = write(painter, state, penalty, sans(0.85, bold=True), "error", RIGHT)
            where = "" if gap == NO_FOE or view.terms.quick or fighter.out else DISTANCES[gap]
            words = where or status_of(view, fighter) or fighter.arm.label
            write(painter, state.adjusted(0, 0, -used, 0), words, sans(0.8), "muted")
