"""The three ways in which a list paints its cards: as tiles, as rows of a table, and as lines of the deck."""

from __future__ import annotations

from time import perf_counter

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPixmap
from PySide6.QtWidgets import QStyle, QStyleOptionViewItem, QWidget

from builder.core.text.messages import joined, tr
from builder.ui.games.deck_combat.card_info import CardInfo
from builder.ui.icons import icon
from builder.ui.theme import colour, sans, serif
from builder.ui.widgets.card_painter import card_pixmap, card_size
from builder.ui.widgets.lists import Index, PaintedRows
from builder.ui.widgets.painting import CENTRE, family_colour, plate, write

HEADING = "\0"
"""Begins a list's entry that is a heading, and no card."""

_PAD = 4


class CardLayout(PaintedRows):
    def __init__(self, view: QWidget, info: CardInfo) -> None:
        super().__init__(view)
        self._view, self._info = view, info
        self._line = view.fontMetrics().height()
        self._plain, self._small, self._bold = sans(), sans(0.9), sans(bold=True)
        self.room = 0
        """The width that the list has for its entries."""
        self.pointer = QPoint(-1, -1)

    def size(self) -> QSize:
        raise NotImplementedError

    def buttons(self, box: QRect) -> tuple[QRect, QRect]:
        """Where an entry's minus and plus are."""
        raise NotImplementedError

    def paint_entry(self, painter: QPainter, box: QRect, key: str) -> None:
        raise NotImplementedError

    def begin_frame(self) -> None:
        """Called before the list is painted."""

    def prepare(self, key: str) -> bool:
        """Do ahead of time whatever is slow in painting an entry. False if there was nothing to do."""
        return False

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self.size()

    def paint_row(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        key, box = index.data(), option.rect
        if key.startswith(HEADING):
            write(painter, box.adjusted(_PAD, _PAD, 0, 0), key[1:], self._small, "muted")
        else:
            if option.state & QStyle.StateFlag.State_Selected:
                plate(painter, box, colour("soft"), colour("accent") if self._view.hasFocus() else None, 7)
            elif box.contains(self.pointer):
                plate(painter, box, colour("hover"), radius=7)
            self.paint_entry(painter, box, key)

    def _paint_buttons(self, painter: QPainter, box: QRect, key: str, *, framed: bool = True) -> None:
        count = self._info.count(key)
        usable = (count > 0, count < self._info.allowed(key))
        for place, name, enabled in zip(self.buttons(box), ("minus", "plus"), usable, strict=True):
            hot = enabled and place.contains(self.pointer)
            if hot or (enabled and framed):
                plate(painter, place, colour("fill" if hot else "panel"), colour("fill" if hot else "border"))
            # Two rectangles, since an icon each would cost a list most of its frame.
            ink = colour("on_fill" if hot else "text" if enabled else "faint")
            x, y = place.center().x(), place.center().y()
            painter.fillRect(x - 4, y, 9, 1, ink)
            if name == "plus":
                painter.fillRect(x, y - 4, 1, 9, ink)

    def _paint_stepper(self, painter: QPainter, box: QRect, key: str) -> None:
        """ "2 of 3" between the buttons."""
        info, (minus, plus) = self._info, self.buttons(box)
        count, allowed = info.count(key), info.allowed(key)
        middle = QRect(minus.topRight(), plus.bottomLeft()).adjusted(4, 0, -4, 0)
        if not count and not allowed:
            write(painter, minus.united(plus), tr("Can't be taken"), self._plain, "muted", CENTRE)
            return
        amounts = tr("{count} of {allowed}", count=count, allowed=allowed)
        if info.illegal(key):
            plate(painter, middle, None, colour("error"))
            write(painter, middle, amounts, self._bold, "error", CENTRE)
        elif count:
            plate(painter, middle, colour("fill"))
            write(painter, middle, amounts, self._bold, "on_fill", CENTRE)
        else:
            write(painter, middle, amounts, self._plain, "muted", CENTRE)
        self._paint_buttons(painter, box, key)

    def _paint_name(self, painter: QPainter, box: QRect, key: str, font: QFont) -> int:
        """A card's name, and its house badge. Returns their width."""
        info, face = self._info, self._info.face(key)
        tone = "error" if info.illegal(key) else "text" if info.allowed(key) else "muted"
        badge = self._view.fontMetrics().horizontalAdvance(tr("house")) + 4 if face.house else 0
        width = write(painter, box.adjusted(0, 0, -badge - 4 * face.house, 0), face.name, font, tone)
        if face.house:
            self._paint_badge(painter, QRect(box.left() + width + 4, box.center().y() - 7, badge, 15))
        return width + badge + 4

    def _paint_badge(self, painter: QPainter, box: QRect) -> None:
        plate(painter, box, colour("panel"), colour("border"), 6)
        write(painter, box, tr("house"), sans(0.8), "muted", CENTRE)


class CardTiles(CardLayout):
    """Whole cards, as many across as can be read. Those that a frame has no time to draw follow just after it."""

    _NARROWEST = 164
    _KEPT = 150
    _SECONDS_A_FRAME = 0.018

    def __init__(self, view: QWidget, info: CardInfo) -> None:
        super().__init__(view, info)
        self._pictures: dict[str, QPixmap] = {}
        self._scale = (0, 0.0)
        self._deadline = 0.0

    def begin_frame(self) -> None:
        # The first frame of all has the rest of the step to paint, and its first card loads the typeface.
        self._deadline = perf_counter() + (self._SECONDS_A_FRAME if self._scale[0] else 0)
        if (scale := (self.size().width() - 2 * _PAD, self._view.devicePixelRatioF())) != self._scale:
            self._scale, self._pictures = scale, {}

    def prepare(self, key: str) -> bool:
        kept = self._pictures.pop(key, None)
        self._pictures[key] = kept or card_pixmap(self._info.face(key), *self._scale)
        if len(self._pictures) > self._KEPT:
            del self._pictures[next(iter(self._pictures))]
        return kept is None

    def size(self) -> QSize:
        width = max(self.room // max(self.room // self._NARROWEST, 1), 100)
        return QSize(width, card_size(width - 2 * _PAD).height() + 3 * self._line + 22)

    def buttons(self, box: QRect) -> tuple[QRect, QRect]:
        top = box.top() + card_size(box.width() - 2 * _PAD).height() + 2 * _PAD
        minus = QRect(box.center().x() - 66, top, 30, self._line + 8)
        return minus, minus.translated(103, 0)

    def paint_entry(self, painter: QPainter, box: QRect, key: str) -> None:
        info, face = self._info, self._info.face(key)
        card = QRect(box.topLeft() + QPoint(_PAD, _PAD), card_size(box.width() - 2 * _PAD))
        painter.setOpacity(1 if info.allowed(key) else 0.62)
        if perf_counter() < self._deadline:
            self.prepare(key)
        if key in self._pictures:
            painter.drawPixmap(card.topLeft(), self._pictures[key])
        else:
            plate(painter, card, QColor(face.family.colour).darker(160), radius=8)
            write(painter, card.adjusted(8, 0, -8, -card.height() * 4 // 5), face.name, self._bold, "on_fill", CENTRE)
        painter.setOpacity(1)
        if face.house:
            self._paint_badge(painter, QRect(card.left() + 6, card.bottom() - 16, 44, 15))
        self._paint_stepper(painter, box, key)
        words = QRect(QPoint(box.left() + 2, self.buttons(box)[0].bottom() + 3), box.bottomRight() - QPoint(2, 0))
        painter.setFont(self._small)
        painter.setPen(colour("error" if info.illegal(key) else "muted"))
        explanation, wrapped = str(info.explanation(key)), Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
        if painter.fontMetrics().boundingRect(words, wrapped, explanation).height() > words.height():
            explanation = painter.fontMetrics().elidedText(
                explanation, Qt.TextElideMode.ElideRight, words.width() * 5 // 3
            )
        painter.drawText(words, wrapped, explanation)


class CardRows(CardLayout):
    """Name, effect and limit, for seeing many cards at once."""

    def size(self) -> QSize:
        return QSize(self.room, 3 * self._line + 12)

    def buttons(self, box: QRect) -> tuple[QRect, QRect]:
        minus = QRect(box.right() - 118, box.top() + 3, 24, self._line + 5)
        return minus, minus.translated(90, 0)

    def paint_entry(self, painter: QPainter, box: QRect, key: str) -> None:
        info, face = self._info, self._info.face(key)
        plate(painter, QRect(box.left() + 3, box.top() + 5, 5, box.height() - 10), family_colour(face.family.colour))
        title = QRect(box.left() + 14, box.top() + 3, box.width() - 138, self._line + 5)
        taken = self._paint_name(painter, title, key, serif(1.2))
        write(painter, title.adjusted(taken + 4, 0, 0, 0), joined(face.descriptors, " · "), self._small, "muted")
        line = QRect(title.left(), title.bottom() + 2, box.width() - 18, self._line)
        write(painter, line, face.text, self._small, "text" if info.allowed(key) else "muted")
        tone = "error" if info.illegal(key) else "muted"
        write(painter, line.translated(0, self._line), info.explanation(key), self._small, tone)
        self._paint_stepper(painter, box, key)


class CardLines(CardLayout):
    """A count and a name."""

    def size(self) -> QSize:
        return QSize(self.room, self._line + 8)

    def buttons(self, box: QRect) -> tuple[QRect, QRect]:
        minus = QRect(box.right() - 41, box.top() + 1, 20, box.height() - 2)
        return minus, minus.translated(20, 0)

    def paint_entry(self, painter: QPainter, box: QRect, key: str) -> None:
        info = self._info
        count = QRect(box.left() + 3, box.top() + 2, 24, box.height() - 4)
        plate(painter, count, QColor(info.face(key).family.colour).darker(115))
        write(painter, count, str(info.count(key)), self._bold, "on_fill", CENTRE)
        name = box.adjusted(32, 0, -43, 0)
        if info.illegal(key) or key in info.cautions:
            name.adjust(0, 0, -16, 0)
            mark = icon("close-octagon", "error") if info.illegal(key) else icon("lightbulb-on-outline", "warning")
            mark.paint(painter, QRect(name.right() + 2, box.center().y() - 7, 15, 15))
        self._paint_name(painter, name, key, self._plain)
        self._paint_buttons(painter, box, key, framed=False)
