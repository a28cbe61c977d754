"""Boxes, text and pens for the widgets that paint themselves."""

from PySide6.QtCore import QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QPaintDevice, QPainter, QPen, QPixmap

from builder.core.text.messages import Text
from builder.ui.theme import colour, is_dark

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter


def smooth_painter(device: QPaintDevice) -> QPainter:
    painter = QPainter(device)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    return painter


def blank_pixmap(size: QSizeF, pixel_ratio: float = 1) -> QPixmap:
    """Transparent, and of this size on a screen of that pixel ratio."""
    pixmap = QPixmap((size * pixel_ratio).toSize())
    pixmap.setDevicePixelRatio(pixel_ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


def round_pen(tint: QColor, width: float) -> QPen:
    return QPen(tint, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def fill_rounded(painter: QPainter, box: QRect | QRectF, fill: QColor, radius: float, edge: QPen | None = None) -> None:
    painter.setPen(Qt.PenStyle.NoPen if edge is None else edge)
    painter.setBrush(fill)
    painter.drawRoundedRect(box, radius, radius)


def family_colour(written: str) -> QColor:
    """A card family's colour, lightened enough to show on the dark palette."""
    return QColor(written).lighter(135 if is_dark() else 100)


def plate(painter: QPainter, box: QRect, fill: QColor | None, edge: QColor | None = None, radius: int = 5) -> None:
    painter.setPen(QPen(edge, 1) if edge else Qt.PenStyle.NoPen)
    painter.setBrush(fill or Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)


def draw_text(painter: QPainter, box: QRect | QRectF, text: Text, font: QFont, tone: str, flags: int = CENTRE) -> None:
    """The whole text, in a colour of the palette."""
    painter.setFont(font)
    painter.setPen(colour(tone))
    painter.drawText(box, flags, str(text))


def write(
    painter: QPainter, box: QRect, text: Text, font: QFont, tone: str = "text", align: Qt.AlignmentFlag = _LEFT
) -> int:
    """One line, shortened to fit. Returns its width."""
    painter.setFont(font)
    painter.setPen(colour(tone))
    metrics, shown = painter.fontMetrics(), " ".join(str(text).split())
    if (width := metrics.horizontalAdvance(shown)) >= box.width():
        width = metrics.horizontalAdvance(shown := metrics.elidedText(shown, Qt.TextElideMode.ElideRight, box.width()))
    painter.drawText(box, align, shown)
    return width
