"""The tracker's list of everyone in the order in which they act."""

from PySide6.QtCore import QRect, QSignalBlocker, QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle, QStyleOptionViewItem

from builder.core.frozen import frozen
from builder.core.text.messages import Text, joined, msg, tr
from builder.systems.refereeing import Fate
from builder.ui.icons import icon
from builder.ui.theme import colour, sans, serif
from builder.ui.widgets.labels import tooltip
from builder.ui.widgets.lists import Index, NarrowList, PaintedRows
from builder.ui.widgets.painting import draw_text, plate, write
from builder.workspace.encounters.encounter import FOES
from builder.workspace.encounters.tracker import Tracker

FATES: dict[Fate, Text] = {"": msg("Fighting"), "out": msg("Out of the fight"), "dead": msg("Dead")}


@frozen
class _Row:
    who: int
    name: str
    team: int
    figure: str
    words: str
    share: float
    fate: Fate
    acting: bool
    acted: bool


class TurnOrder(NarrowList):
    def __init__(self) -> None:
        super().__init__(tr("Turn order"))
        self.rows: list[_Row] = []
        self.setItemDelegate(_Delegate(self))

    @property
    def who(self) -> int:
        return self.rows[max(self.currentRow(), 0)].who

    def show_tracker(self, tracker: Tracker, chosen: int) -> None:
        state, names, scrolled = tracker.now, tracker.names, self.verticalScrollBar().value()
        with QSignalBlocker(self):
            self.clear()
            self.rows = []
            for each in state.order:
                who = each.who
                fate = each.health.fate
                standing = tracker.standing(each.who)
                value = tracker.precedence(each)
                effects = (msg("{name} ({turns})", name=one.name, turns=one.turns) for one in each.effects)
                words = str(joined([*([FATES[fate]] if fate else []), *effects, standing.summary], " · "))
                team = tracker.cast[who].team
                acting, acted = who == state.turn, who in state.done and not fate
                self.rows.append(_Row(who, names[who], team, value.shown, words, standing.share, fate, acting, acted))
                self.addItem(str(joined([names[who], words, *([msg("has acted")] if acted else [])])))
                side = msg("Foes") if team == FOES else msg("Party")
                precedence = msg("{field}: {part}", field=value.label, part=value.breakdown)
                self.item(self.count() - 1).setToolTip(tooltip(side, words, precedence, title=names[who]))
            self.doItemsLayout()
            self.verticalScrollBar().setValue(scrolled)
            self.setCurrentRow(state.place_of(chosen))


class _Delegate(PaintedRows):
    def __init__(self, view: TurnOrder) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, 2 * self._view.fontMetrics().height() + 19)

    def paint_row(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row = self._view.rows[index.row()]
        box = option.rect.adjusted(2, 1, -2, -1)
        line = self._view.fontMetrics().height()
        if option.state & QStyle.StateFlag.State_Selected:
            plate(painter, box, colour("soft"), radius=6)
        if row.acting or row.acted:
            turn = icon("play", "accent") if row.acting else icon("check", "muted")
            turn.paint(painter, QRect(box.left(), box.top(), 18, box.height()))
        figure = QRect(box.left() + 16, box.top(), 34, box.height())
        draw_text(painter, figure, row.figure, serif(1.4), "faint" if row.fate else "text")
        text = QRect(box.left() + 54, box.top() + 3, box.width() - 62, line)
        mark = "skull-outline" if row.fate == "dead" else "sword" if row.team == FOES else "shield-account-outline"
        icon(mark, "muted").paint(painter, QRect(text.right() - 16, text.top(), 16, line))
        font = sans(bold=True)
        font.setStrikeOut(bool(row.fate))
        tone = "muted" if row.fate else "accent" if row.team == FOES else "text"
        write(painter, text.adjusted(0, 0, -20, 0), row.name, font, tone)
        write(painter, text.translated(0, line), row.words, sans(0.92), "muted")
        bar = QRect(text.left(), text.top() + 2 * line + 3, text.width(), 4)
        plate(painter, bar, colour("border"), radius=2)
        if length := 0 if row.fate else round(bar.width() * row.share):
            bar.setWidth(length)
            plate(
                painter, bar, colour("good" if row.share > 0.6 else "warning" if row.share > 0.3 else "error"), radius=2
            )
