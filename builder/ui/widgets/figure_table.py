"""A table of figures to be read, which can be refreshed many times a second without losing its place."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QBrush
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from builder.core.frozen import frozen
from builder.core.text.messages import Text
from builder.ui.theme import sans
from builder.ui.widgets.charts import Ink, ink_colour
from builder.ui.widgets.labels import tooltip
from builder.ui.widgets.lists import make_plain


@frozen
class Cell:
    text: Text
    tip: Text = ""
    ink: Ink = "text"
    bold: bool = False
    wash: tuple[Ink, float] | None = None
    """A colour behind the text, and its strength from 0 to 1."""


class FigureTable(QTableWidget):
    """The first column holds words, and takes the spare room. The rest hold figures."""

    def __init__(self, name: Text) -> None:
        super().__init__()
        self._titles: Sequence[Cell] = ()
        self._cells: dict[tuple[int, int], Cell] = {}
        make_plain(self, name, padding=10)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.horizontalHeader().setSectionsClickable(False)

    def show_titles(self, titles: Sequence[Cell], width: int) -> None:
        """`width` is that of a column of figures."""
        if titles == self._titles:
            return
        self._titles = titles
        self.setColumnCount(len(titles))
        self._cells = {place: cell for place, cell in self._cells.items() if place[1] < len(titles)}
        for place, title in enumerate(titles):
            item = self._item(place)
            item.setText(str(title.text))
            item.setToolTip(tooltip(title.tip))
            self.setHorizontalHeaderItem(place, item)
            mode = QHeaderView.ResizeMode.Stretch if place == 0 else QHeaderView.ResizeMode.Fixed
            self.horizontalHeader().setSectionResizeMode(place, mode)
            if place:
                self.setColumnWidth(place, width)

    def show_rows(self, rows: Sequence[Sequence[Cell]]) -> None:
        self.setRowCount(len(rows))
        shown = self._cells
        self._cells = {(line, place): cell for line, cells in enumerate(rows) for place, cell in enumerate(cells)}
        for where, cell in self._cells.items():
            if shown.get(where) != cell:
                self._fill(*where, cell)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            for where, cell in self._cells.items():
                self._fill(*where, cell)

    def _item(self, place: int) -> QTableWidgetItem:
        item = QTableWidgetItem()
        across = Qt.AlignmentFlag.AlignLeft if place == 0 else Qt.AlignmentFlag.AlignHCenter
        item.setTextAlignment(across | Qt.AlignmentFlag.AlignVCenter)
        return item

    def _fill(self, line: int, place: int, cell: Cell) -> None:
        item = self._item(place)
        item.setText(" ".join(str(cell.text).split()))
        item.setToolTip(tooltip(cell.tip))
        item.setForeground(QBrush(ink_colour(cell.ink)))
        if cell.bold:
            item.setFont(sans(bold=True))
        if cell.wash:
            wash = ink_colour(cell.wash[0])
            wash.setAlphaF(0.45 * cell.wash[1])
            item.setBackground(QBrush(wash))
        self.setItem(line, place, item)
