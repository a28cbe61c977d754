"""One side of a fight at the table. Everyone is in view at once, and keeps their row."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRect, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QActionGroup, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy, QStyleOptionViewItem, QWidget

from builder.core.frozen import frozen
from builder.core.text.messages import Text, joined, msg, tr
from builder.engine.real_dice import APP, SOURCES
from builder.systems.table import Brief
from builder.ui.icons import icon
from builder.ui.sandbox.tokens import side_colour
from builder.ui.theme import colour, sans, serif
from builder.ui.widgets.buttons import action, button
from builder.ui.widgets.labels import caption, tooltip
from builder.ui.widgets.layout import column
from builder.ui.widgets.lists import Index, NarrowList, PaintedRows
from builder.ui.widgets.painting import CENTRE, RIGHT, plate, smooth_painter, write
from builder.workspace.sandbox.seating import USUAL_BOT, Player

PLAYERS: dict[Player, Text] = {None: msg("Played by hand"), USUAL_BOT: msg("A bot proposes")}
_FIGURE, _MARK = 25, 22


@frozen
class Row:
    seat: int
    name: str
    brief: Brief
    out: str
    player: Player
    dice: str


class Roster(QFrame):
    picked = Signal(int)
    opened = Signal(int)
    """With the seat of a row that was double-clicked."""
    player_wanted = Signal(object)
    dice_wanted = Signal(str)
    """Both are for the whole side."""
    newcomer_wanted = Signal()

    def __init__(self, team: int, title: Text, columns: Sequence[tuple[Text, Text]]) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.list = _Rows(team, title, columns)
        self.settings, self._groups = button("", icon_name="menu-up"), [QActionGroup(self), QActionGroup(self)]
        self.settings.setAccessibleName(tr("Who plays and who rolls: {side}", side=title))
        self.settings.setFont(sans(0.85))
        self.settings.setStyleSheet("QPushButton { padding: 4px 2px; }")
        self.settings.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.settings.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.settings.setMenu(self._menu())
        self.setLayout(column(_Heading(team, title, columns), (self.list, 1), self.settings, gap=0, margin=4))
        self.list.currentRowChanged.connect(lambda place: self.picked.emit(self.list.rows[place].seat))
        self.list.doubleClicked.connect(lambda index: self.opened.emit(self.list.rows[index.row()].seat))

    def show_rows(self, rows: Sequence[Row]) -> None:
        self.list.show_rows(rows)
        players, dice = {each.player and USUAL_BOT for each in rows}, {each.dice for each in rows}
        for group, keys, chosen in zip(self._groups, (list(PLAYERS), list(SOURCES)), (players, dice), strict=True):
            for entry, key in zip(group.actions(), keys, strict=True):  # type: ignore[call-overload]
                entry.setChecked({key} == chosen)
        who = msg("side::mixed") if len(players) != 1 else msg("side::bots") if any(players) else msg("side::by hand")
        words = joined([who, SOURCES[dice.pop()] if len(dice) == 1 else msg("Mixed dice")], " · ")
        self.settings.setText(caption(words))
        self.settings.setToolTip(tooltip(words, title=self.settings.accessibleName()))

    def _menu(self) -> QMenu:
        menu = QMenu(self)
        players = [(label, partial(self.player_wanted.emit, key)) for key, label in PLAYERS.items()]
        dice = [(label, partial(self.dice_wanted.emit, key)) for key, label in SOURCES.items()]
        for group, entries in zip(self._groups, (players, dice), strict=True):
            group.setExclusionPolicy(QActionGroup.ExclusionPolicy.ExclusiveOptional)
            for label, chosen in entries:
                entry = action(group, caption(label), chosen)
                entry.setCheckable(True)
                menu.addAction(group.addAction(entry))
            menu.addSeparator()
        menu.addAction(action(menu, tr("Someone &joins…"), self.newcomer_wanted.emit, "account-plus-outline"))
        return menu


def _figure_boxes(line: QRect, count: int) -> list[QRect]:
    return [QRect(line.right() - _FIGURE * (count - n), line.top(), _FIGURE, line.height()) for n in range(count)]


class _Heading(QWidget):
    def __init__(self, team: int, title: Text, columns: Sequence[tuple[Text, Text]]) -> None:
        super().__init__()
        self._team, self._title, self._columns = team, title, columns
        self.setFixedHeight(self.fontMetrics().height() + 10)
        self.setToolTip(tooltip(*(msg("{field}: {part}", field=short, part=name) for short, name in columns)))

    def paintEvent(self, event: QPaintEvent) -> None:
        box = self.rect().adjusted(6, 0, -2, 0)
        with smooth_painter(self) as painter:
            painter.setFont(serif(1.25))
            painter.setPen(side_colour(self._team))
            painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, str(self._title))
            for place, (short, _) in zip(_figure_boxes(box, len(self._columns)), self._columns, strict=True):
                write(painter, place.adjusted(-2, 3, 2, 0), short, sans(0.8), "muted", CENTRE)


class _Rows(NarrowList):
    def __init__(self, team: int, title: Text, columns: Sequence[tuple[Text, Text]]) -> None:
        super().__init__(title, "flat")
        self.team, self._columns = team, columns
        self.rows: list[Row] = []
        self.marks: dict[int, str] = {}
        """By seat, an icon in place of its number."""
        self.chosen: int | None = None
        self.setItemDelegate(_Delegate(self))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The arrows work from the keypad.
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setStyleSheet("QListWidget { padding: 0; border: none; background: transparent; }")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    @property
    def pitch(self) -> int:
        line = self.fontMetrics().height()
        return min(max(self.viewport().height() // max(len(self.rows), 1), line + 2), 3 * line + 14)

    def show_rows(self, rows: Sequence[Row]) -> None:
        before, self.rows = self.rows, list(rows)
        with QSignalBlocker(self):
            if len(before) != len(rows):
                self.clear()
                self.addItems([""] * len(rows))
                before = []
            for place, row in enumerate(rows):
                if row not in before[place : place + 1]:
                    named = zip(self._columns, row.brief.figures, strict=True)
                    figures = (msg("{source} {amount}", source=name, amount=figure) for (_, name), figure in named)
                    self.item(place).setText(str(joined([row.name, *figures, row.brief.line])))
                    seat = joined([PLAYERS[row.player and USUAL_BOT], SOURCES[row.dice]], " · ")
                    self.item(place).setToolTip(tooltip(*row.brief.facts, seat, title=row.name))

    def mark(self, marks: dict[int, str], chosen: int | None) -> None:
        self.marks, self.chosen, seats = marks, chosen, [row.seat for row in self.rows]
        with QSignalBlocker(self):
            self.setCurrentRow(seats.index(chosen) if chosen in seats else -1)
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.doItemsLayout()


class _Delegate(PaintedRows):
    def __init__(self, view: _Rows) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, self._view.pitch)

    def paint_row(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, row = self._view, self._view.rows[index.row()]
        box, height, mark = option.rect.adjusted(0, 0, 0, -1), view.fontMetrics().height(), view.marks.get(row.seat)
        if mark == "play" or row.seat == view.chosen:
            edge = colour("accent") if row.seat == view.chosen else None
            plate(painter, box, colour("soft") if mark == "play" else None, edge, 5)
        count = max(min(box.height() // height, 3), 1)
        top = box.top() + (box.height() - count * height) // 2
        lines = [QRect(box.left() + _MARK, top + n * height, box.width() - _MARK - 2, height) for n in range(count)]
        margin = QRect(box.left() + 2, top, _MARK - 4, height)
        if mark := mark or ("skull-outline" if row.out == "death" else None):
            icon(mark, "muted" if row.out else "accent").paint(painter, margin)
        else:
            write(painter, margin, str(index.row() + 1), sans(0.85), "muted", CENTRE)
        figures = lines[1 if count == 3 else 0]
        places = _figure_boxes(figures, len(row.brief.figures))
        for place, figure in zip(places, row.brief.figures, strict=True) if not row.out else ():
            write(painter, place, figure, sans(1, bold=not row.brief.resting), _tone(row), CENTRE)
        left = figures.adjusted(0, 0, 0 if row.out else places[0].left() - figures.right(), 0)
        harm = write(painter, left, row.brief.harm, sans(0.85, bold=True), "error", RIGHT)
        font = sans(1 if count == 3 else 0.9, bold=count > 1)
        font.setStrikeOut(bool(row.out))
        write(painter, lines[0] if count == 3 else left.adjusted(0, 0, -harm - 2, 0), row.name, font, _tone(row))
        if count > 1:
            write(painter, lines[-1], row.brief.line, sans(0.85), "muted")
        if count == 3:
            badges = [*(["robot-outline"] if row.player else []), *(["dice-d20-outline"] if row.dice != APP else [])]
            for number, badge in enumerate(badges):
                icon(badge, "muted").paint(painter, QRect(left.left() + 17 * number, left.top() + 1, 14, height - 2))


def _tone(row: Row) -> str:
    return "muted" if row.out or row.brief.resting else "text"
