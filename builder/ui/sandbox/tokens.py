"""How a seat looks on any board: its side's colour, its token, and the name of whoever plays it."""

from __future__ import annotations

from base64 import b64decode
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import ceil

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QImage,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QPixmap,
    QRadialGradient,
)
from PySide6.QtWidgets import QWidget

from builder.core.frozen import frozen
from builder.core.text.messages import Text, msg
from builder.systems.tabletop import SIDE_COLOURS
from builder.ui.theme import colour, is_dark, sans, serif
from builder.ui.widgets.painting import blank_pixmap, fill_rounded
from builder.ui.widgets.portraits import portrait_image
from builder.workspace.sandbox.fights import LineUp
from builder.workspace.sandbox.seating import Player

PLAYER_NAMES: Mapping[Player, Text] = {
    None: msg("Person"),
    "standard": msg("Bot"),
    "search": msg("Strong bot"),
    "casual": msg("Casual bot"),
    "random": msg("Random bot"),
}

_IVORY, _GOLD = "#fdf6e6", "#e0a526"
_PORTRAIT = 192


def side_colour(team: int) -> QColor:
    """Readable as text on the palette in force. Ask while painting."""
    return QColor(SIDE_COLOURS[team % len(SIDE_COLOURS)][is_dark()])


def faded(tint: QColor, opacity: float) -> QColor:
    return QColor(tint.red(), tint.green(), tint.blue(), round(255 * opacity))


@frozen
class Token:
    name: str
    team: int
    letters: str
    portrait: QImage

    def paint(self, painter: QPainter, centre: QPointF, radius: float, *, active: bool = False) -> None:
        """A disc with the portrait or the initials. The `active` one has a golden halo."""
        if painter.transform().isScaling():
            self._draw(painter, centre, radius, active)
            return
        picture = _picture(self, radius, active, painter.device().devicePixelRatioF())
        half = picture.deviceIndependentSize().width() / 2
        painter.drawPixmap(centre - QPointF(half, half), picture)

    def __hash__(self) -> int:
        return hash((self.letters, self.team))

    def _draw(self, painter: QPainter, centre: QPointF, radius: float, active: bool) -> None:
        tint = QColor(SIDE_COLOURS[self.team % len(SIDE_COLOURS)][0])
        painter.save()
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(faded(QColor(_GOLD), 0.85) if active else QColor(0, 0, 0, 60))
        painter.drawEllipse(
            centre + QPointF(0, 0 if active else radius * 0.12), *[radius * (1.18 if active else 1.04)] * 2
        )
        sheen = QRadialGradient(centre - QPointF(radius * 0.3, radius * 0.4), radius * 1.5)
        sheen.setStops([(0, tint.lighter(140)), (1, tint.darker(125))])
        painter.setBrush(sheen)
        painter.setPen(QPen(tint.darker(160), 1))
        painter.drawEllipse(centre, radius, radius)
        face = QRectF(centre - QPointF(radius, radius) * 0.82, centre + QPointF(radius, radius) * 0.82)
        self._paint_face(painter, face)
        rim = QPen(faded(QColor(_IVORY), 0.85), radius * (0.09 if self.team % 2 else 0.05))
        if self.team % 2:
            rim.setCapStyle(Qt.PenCapStyle.RoundCap)
            rim.setDashPattern([0.01, 2.37])
        painter.setPen(rim)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(face)
        painter.restore()

    def _paint_face(self, painter: QPainter, face: QRectF) -> None:
        if self.portrait.isNull():
            font = serif()
            font.setPixelSize(max(round(face.height() * 0.52), 1))
            painter.setFont(font)
            painter.setPen(QColor(_IVORY))
            painter.drawText(face, Qt.AlignmentFlag.AlignCenter, self.letters)
            return
        outline = QPainterPath()
        outline.addEllipse(face)
        painter.save()
        painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
        painter.drawImage(face, self.portrait)
        painter.restore()


@lru_cache(maxsize=128)  # A crowd's tokens are on several widgets, and in every frame.
def _picture(token: Token, radius: float, active: bool, pixel_ratio: float) -> QPixmap:
    half = ceil(radius * 1.2) + 1
    picture = blank_pixmap(QSizeF(2 * half, 2 * half), pixel_ratio)
    with QPainter(picture) as painter:
        token._draw(painter, QPointF(half, half), radius, active)
    return picture


def tokens_of(names: Sequence[str], line_up: LineUp) -> list[Token]:
    """A token for each seat. Those with the same initials are numbered."""
    words = [[word for word in name.split() if word[0].isalnum()] or ["?"] for name in names]
    initials = [(each[0][0] + (each[-1][0] if len(each) > 1 else "")).upper() for each in words]
    tokens = []
    for seat, build in enumerate(line_up.builds):
        letters = initials[seat]
        if initials.count(letters) > 1:
            shared = [other for other in initials[: seat + 1] if initials.count(other) > 1]
            letters = f"{letters[0]}{sum(other[0] == letters[0] for other in shared)}"
        tokens.append(Token(names[seat], line_up.setup.teams[seat], letters, _square(build.character.portrait)))
    return tokens


@lru_cache(maxsize=16)
def _square(portrait: str) -> QImage:
    return portrait_image(b64decode(portrait), QSize(_PORTRAIT, _PORTRAIT)) if portrait else QImage()


class TokenIcon(QWidget):
    """A token on its own, beside a name."""

    def __init__(self, token: Token | None = None, side: int = 36) -> None:
        super().__init__()
        self.setFixedSize(QSize(side, side))
        self._token, self._active = token, False

    def show_token(self, token: Token, *, active: bool = False) -> None:
        self._token, self._active = token, active
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._token is not None:
            with QPainter(self) as painter:
                self._token.paint(painter, QRectF(self.rect()).center(), self.width() * 0.41, active=self._active)


def paint_tag(painter: QPainter, centre: QPointF, text: Text, tint: QColor | None = None, scale: float = 0.9) -> None:
    """A few words on a pill, kept inside what is being painted."""
    font = sans(scale, bold=True)
    metrics = QFontMetricsF(font)
    words = metrics.elidedText(" ".join(str(text).split()), Qt.TextElideMode.ElideRight, 320)
    box = QRectF(0, 0, metrics.horizontalAdvance(words) + 14, metrics.height() + 3)
    box.moveCenter(centre)
    box.moveLeft(max(min(box.left(), painter.window().width() - box.width() - 1), 1))
    box.moveTop(max(min(box.top(), painter.window().height() - box.height() - 1), 1))
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    fill_rounded(painter, box, faded(colour("panel"), 0.94), box.height() / 2, QPen(tint or colour("border"), 1))
    painter.setFont(font)
    painter.setPen(tint or colour("text"))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, words)
    painter.restore()
