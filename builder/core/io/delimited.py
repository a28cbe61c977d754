"""Delimited text as people save or paste it: CSV, TSV and cells copied from a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from builder.core.errors import KarabelaError
from builder.core.frozen import frozen
from builder.core.text.messages import Text, joined, msg, plural

MAX_ROWS = 300_000
"""That are not empty."""
MAX_LINES = 4_000_000
MAX_CELLS = 16_384
"""In one row: as many as a spreadsheet has columns."""

_DELIMITERS = "\t;,|"  # Rarest in prose first, since a tie goes to the first.
_SAMPLE_ROWS = 200
_MOST_QUOTED, _LONGEST_QUOTED = 8, 40
_DECLARATION = re.compile(r'\s*"?sep=(.)"?[^\w\n]*?(\n|$)', re.IGNORECASE)
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]")
_FORMULA_STARTS = ("=", "+", "-", "@", "'", "\t", "\r")
_WHOLE = re.compile(r"-?\d+")
_END = "\uffff"


@frozen
class Row:
    """A row that is not empty. `line` is where it starts, from 1. Its cells are trimmed."""

    line: int
    cells: tuple[str, ...]

    @classmethod
    def of(cls, line: int, cells: Iterable[str]) -> "Row":
        """A row of these cells, without their padding and invisible marks."""
        return cls(line, tuple((cell if cell.isascii() else _INVISIBLE.sub("", cell)).strip() for cell in cells))

    def cell(self, column: int) -> str:
        """The cell in a column, from 0; empty if the row is too short."""
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def text(self) -> str:
        """The row on one line, for a report."""
        return ", ".join(" ".join(cell.split()) for cell in self.cells if cell)


def read_rows(text: str, delimiter: str | None = None) -> list[Row]:
    """The rows of decoded text, empty ones left out. The delimiter is found unless it is given."""
    if text.count("\n") > MAX_LINES:
        raise too_many_rows()
    text = _CODE_FENCE.sub("", text) if "```" in text else text  # As copied from a chat.
    delimiter = delimiter or delimiter_of(text) or ","
    if declared := _DECLARATION.match(text):
        text = "\n" * declared[0].count("\n") + text[declared.end() :]
    rows = list(islice(_rows(text, delimiter), MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise too_many_rows()
    return rows


def read_block(text: str) -> list[tuple[str, ...]]:
    """Cells copied from a spreadsheet or by `write_block`, with the empty rows among them."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n")
    if text.count("\n") > MAX_ROWS:
        raise too_many_rows()
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter="\t", strict=True))
    except csv.Error:  # Some spreadsheets leave a cell's own quotation marks as they are.
        rows = [line.split("\t") for line in text.split("\n")]
    return [Row.of(0, map(_unguarded, cells or [""])).cells for cells in rows or [[]]]


def write_block(rows: Iterable[Iterable[str]]) -> str:
    """Cells for a spreadsheet to paste, none of which it will run as a formula."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerows([cell if _WHOLE.fullmatch(cell) else _guarded(cell) for cell in row] for row in rows)
    return text.getvalue()


def too_many_rows() -> KarabelaError:
    return KarabelaError(msg("it has too many rows: at most {limit} can be read", limit=MAX_ROWS))


def delimiter_of(text: str) -> str | None:
    """What a `sep=` line declares, or else what parts the most rows. None if nothing parts any."""
    if (declared := _DECLARATION.match(text)) and declared[1] != '"':
        return declared[1]
    parted = {delimiter: _rows_parted(text, delimiter) for delimiter in _DELIMITERS if delimiter in text}
    return max(parted, key=parted.__getitem__) if any(parted.values()) else None


def quoted_cells(cells: Iterable[str]) -> Text:
    """The first few different cells or words, for a notice."""
    different = list(dict.fromkeys(cells))
    shown: list[Text] = [
        msg("“{text}”", text=cell if len(cell) <= _LONGEST_QUOTED else cell[:_LONGEST_QUOTED] + "…")
        for cell in different[:_MOST_QUOTED]
    ]
    if rest := len(different) - len(shown):
        shown.append(plural("and {count} more", "and {count} more", rest))
    return joined(shown)


def write_rows(rows: Iterable[Iterable[object]]) -> str:
    """CSV in which numbers are numbers, and no text is ever run as a formula."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [cell if isinstance(cell, int | float) else _guarded(str(cell)) for cell in row] for row in rows
    )
    return text.getvalue()


def _guarded(cell: str) -> str:
    """A spreadsheet shows a cell that starts with an apostrophe as text, and never runs it."""
    return f"'{cell}" if cell.lstrip(" \n").startswith(_FORMULA_STARTS) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _guarded(cell[1:]) == cell else cell


def _rows_parted(text: str, delimiter: str) -> int:
    count = 0
    with suppress(KarabelaError):
        for row in islice(_rows(text, delimiter), _SAMPLE_ROWS):
            count += sum(map(bool, row.cells)) > 1
    return count


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    # An open quotation mark swallows the rest of the text without a word. It is caught by swallowing _END too.
    lines = [f"{line}\n" for line in (*text.split("\n"), _END)]
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            if start == len(lines):
                return
            if reader.line_num == len(lines):
                break
            if len(cells) > MAX_CELLS:
                raise KarabelaError(msg("line {line} has too many cells", line=start))
            row = Row.of(start, cells)
            if any(row.cells):
                yield row
            start = reader.line_num + 1
    except csv.Error as error:
        cause = msg("line {line} has a cell that is too long, or a quotation mark that is never closed", line=start)
        raise KarabelaError(cause) from error
    raise KarabelaError(msg("line {line} opens a quotation mark that is never closed", line=start))
