"""Writing an XLSX workbook for people to fill in. A cell is a number or a text, and never a formula."""

from __future__ import annotations

import io
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from builder.core.errors import KarabelaError
from builder.core.frozen import frozen
from builder.core.io.workbooks import column_letters
from builder.core.text.messages import msg

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

_LONGEST_CELL, _LONGEST_CHOICES = 32_767, 255
_ROWS_OFFERED = 1_001
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,8}")
_AS_TEXT = "@"


@frozen
class Heading:
    title: str
    help: str = ""
    figures: bool = False
    """Whether its cells are numbers. In any other column, a spreadsheet is told to leave what is typed as it is."""
    choices: tuple[str, ...] = ()
    choices_from: str = ""
    """The title of a sheet whose first column has its choices."""


@frozen
class OutSheet:
    title: str
    headings: Sequence[Heading]
    rows: Sequence[Sequence[str]]
    italic: frozenset[int] = frozenset()
    """The rows, from 0, whose first cell is so."""
    frozen: int = 1
    """How many columns stay in view."""
    hidden: bool = False


def workbook_bytes(sheets: Sequence[OutSheet]) -> bytes:
    from openpyxl import Workbook

    book, content = Workbook(), io.BytesIO()
    book.remove(book.worksheets[0])
    book.properties.creator = "Karabela"
    for each in sheets:
        sheet = book.create_sheet(each.title)
        sheet.sheet_state = "hidden" if each.hidden else "visible"
        _write_cells(sheet, each)
        if each.headings:
            _write_headings(sheet, each)
        else:
            sheet.column_dimensions["A"].width, sheet.column_dimensions["B"].width = 20, 90
    book.save(content)
    return content.getvalue()


def _write_cells(sheet: Worksheet, source: OutSheet) -> None:
    from openpyxl.cell import Cell
    from openpyxl.styles import Font

    italic, bold = Font(italic=True), Font(bold=True)
    for number, row in enumerate(source.rows):
        for place, text in enumerate(row):
            if len(text) > _LONGEST_CELL:
                raise KarabelaError(msg("a cell of “{sheet}” is longer than a spreadsheet allows", sheet=source.title))
            cell = sheet.cell(number + 1 + bool(source.headings), place + 1)
            assert isinstance(cell, Cell)
            figures = bool(source.headings) and source.headings[place].figures
            if figures and _WHOLE.fullmatch(text):
                cell.value = int(text)
            elif text:
                cell.value = text
                cell.data_type = "s"  # openpyxl takes a text that starts with "=" for a formula.
                cell.quotePrefix = text.startswith(("=", "+", "-", "@", "'"))
            if not figures:
                cell.number_format = _AS_TEXT
            if not place and (number in source.italic or (not source.headings and len(row) > 1)):
                cell.font = italic if source.headings else bold


def _write_headings(sheet: Worksheet, source: OutSheet) -> None:
    from openpyxl.comments import Comment
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.utils import quote_sheetname
    from openpyxl.worksheet.datavalidation import DataValidation

    font, fill = Font(bold=True, color="FFFFFF"), PatternFill("solid", fgColor="A31F34")
    for place, heading in enumerate(source.headings):
        letters, cell = column_letters(place), sheet.cell(1, place + 1, heading.title)
        cell.font, cell.fill, cell.alignment = font, fill, Alignment(wrap_text=True, vertical="center")
        if heading.help:
            cell.comment = Comment(heading.help, "Karabela", 110, 320)
        least = max(*map(len, heading.title.split()), len(heading.title) // 2, 5 if heading.figures else 14) + 3
        column = sheet.column_dimensions[letters]
        column.width = max(least, min(max((len(row[place]) for row in source.rows), default=0) + 2, 48))
        column.number_format = "General" if heading.figures else _AS_TEXT
        listed = ",".join(heading.choices)
        choices = (
            f'"{listed}"' if listed.count(",") == len(heading.choices) - 1 and len(listed) < _LONGEST_CHOICES else ""
        )
        if heading.choices_from:
            choices = f"{quote_sheetname(heading.choices_from)}!$A$2:$A${_ROWS_OFFERED}"
        if choices:  # They are offered, and not enforced: another language's name is as good.
            cells = f"{letters}2:{letters}{_ROWS_OFFERED}"
            sheet.add_data_validation(DataValidation("list", choices, allowBlank=True, sqref=cells))
    sheet.row_dimensions[1].height = 34
    sheet.freeze_panes = f"{column_letters(source.frozen)}2"
