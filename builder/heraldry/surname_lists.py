"""Reading a list of surnames and their clans from CSV or XLSX, as people really save one."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import field
from functools import cache
from itertools import takewhile
from pathlib import Path

from builder.core.errors import KarabelaError, errors_within
from builder.core.frozen import frozen
from builder.core.io.delimited import Row, quoted_cells, read_rows
from builder.core.io.files import MEGABYTE, decode, read_bytes
from builder.core.io.workbooks import is_workbook, read_workbook
from builder.core.text.folding import squash
from builder.core.text.messages import Text, joined, msg
from builder.heraldry.armorial import Armorial, SurnameList
from builder.heraldry.clan import MAX_NAME

_MAX_FILE = 20 * MEGABYTE
_HEADING_ROWS = 30
_SAMPLE_ROWS = 300
_MAX_COLUMNS = 64
# Squashed headings. Of those for surnames, the surest comes first: "name" may be a given name.
_SURNAME_HEADINGS = (
    re.compile(r"surnames?|nazwisk[oa]|lastnames?|familynames?|nazwiskorodowe"),
    re.compile(r"family|families|rodzin[ay]|herbowni|rod|rody"),
    re.compile(r"names?|nazwa"),
)
_CLAN_HEADING = re.compile(r"(?:clans?(?:name)?|herb[yus]?|nazwaherbu|arms|coats?ofarms|rodherbowy)\d*")
_PLURAL_HEADING = re.compile(r"surnames|nazwiska|lastnames|familynames|families|rodziny|herbowni|rody|names")
_NO_COLUMNS = msg("found no column of surnames beside a column of known clans; head them Surname and Clan")
_SEVERAL = re.compile(r"[,;/|\n]|\s(?:and|or|i|oraz|lub|albo|vel)\s")
_WRAPPED = re.compile(r"([–-])[ ]?\n[ ]*")
_IN_ONE_CELL = re.compile(r"(.+?)(?:\s(?:herbu\s|h\.|[-–—]\s)|[:(])(.+?)\)?", re.IGNORECASE)
_SURNAME = re.compile(r"[^\W\d_](?:[^\W\d_]|[ .'’()–-])*")


@frozen
class UnreadRow:
    """A row that was not understood, or only in part. `sheet` is named if the workbook has several."""

    line: int
    text: str
    reason: Text
    sheet: str = ""

    @property
    def place(self) -> Text:
        if self.sheet:
            return msg("{sheet}, row {line}", sheet=self.sheet, line=self.line)
        return msg("line {line}", line=self.line)

    @property
    def report(self) -> Text:
        return msg("{place}: {reason}: {text}", place=self.place, reason=self.reason, text=self.text)


@frozen
class SurnameImport:
    """What a file holds: the clans of each surname in the file's order, and the rows that were not understood."""

    name: str
    clans: dict[str, list[str]]
    unread: list[UnreadRow]
    notices: list[Text] = field(default_factory=list)
    """What was left out on purpose."""

    def as_list(self) -> SurnameList:
        families = defaultdict(list)
        for surname, clans in self.clans.items():
            for clan in clans:
                families[clan].append(surname)
        return SurnameList(self.name, dict(families))


@frozen
class _Columns:
    surname: int
    clans: tuple[int, ...]
    heading: Row | None = None

    def title(self, column: int) -> str:
        return self.heading.cell(column) if self.heading else ""


def read_surname_list(path: Path, armorial: Armorial) -> SurnameImport:
    """Read a file, changing nothing. One without a single usable row is an error."""
    data = read_bytes(path, _MAX_FILE)
    with errors_within(path):
        sheets, hidden = read_workbook(data) if is_workbook(data) else ({"": read_rows(decode(data))}, [])
        if not any(sheets.values()):
            raise KarabelaError(msg("the file is empty"))
        reader = _SurnameReader(armorial)
        for title, rows in sheets.items():
            reader.read(rows, title if len(sheets) > 1 else "")
        if not reader.clans:
            raise KarabelaError(_why_nothing(reader.unread))
    notices: list[Text] = []
    if skipped := [*(row.sheet for row in reader.unread if row.reason is _NO_COLUMNS), *hidden]:
        notices.append(msg("Sheets that were not read: {sheets}.", sheets=quoted_cells(skipped)))
    if reader.ignored:
        notices.append(msg("Ignored, as neither a surname nor a clan: {words}.", words=quoted_cells(reader.ignored)))
    unread = [row for row in reader.unread if row.reason is not _NO_COLUMNS]
    return SurnameImport(path.name, reader.clans, unread, notices)


def _why_nothing(unread: Sequence[UnreadRow]) -> Text:
    if not unread:
        return msg("it has headings, but no rows under them")
    return msg("no row gives a surname and a known clan; line {line}: {why}", line=unread[0].line, why=unread[0].reason)


class _SurnameReader:
    def __init__(self, armorial: Armorial) -> None:
        self.clans: dict[str, list[str]] = {}
        self.unread: list[UnreadRow] = []
        self.ignored: list[str] = []
        """Title rows, and unused cells. One under a heading is given by its heading."""
        self._armorial = armorial
        self._spellings: dict[str, str] = {}
        # A long list names the same few clans over and over.
        self._clans_in = cache(self._parse_clans)
        self._unknown = cache(self._explain_unknown)

    def read(self, rows: Sequence[Row], sheet: str) -> None:
        columns = _headed_columns(rows)
        if columns is None:
            rows = [_parted(row) for row in rows]
            columns = self._guessed_columns(rows)
        if columns is None:
            self.unread.append(UnreadRow(rows[0].line, rows[0].text, _NO_COLUMNS, sheet))
            return
        heading = columns.heading
        for row in rows:
            if heading and row.line < heading.line:
                self.ignored.append(row.text)
            elif not (heading and row.cells == heading.cells) and (fault := self._take(*self._cells(row, columns))):
                self.unread.append(UnreadRow(row.line, row.text, fault, sheet))

    def _cells(self, row: Row, columns: _Columns) -> tuple[str, str]:
        """A row's surnames and clans. Either may go on in the next cells, if those have no heading."""
        cells, last = _trimmed(row.cells), columns.clans[-1]
        # Clans listed without quotes spill into further cells, and push the rest along.
        spare = len(cells) - (len(_trimmed(columns.heading.cells)) if columns.heading else columns.surname + 1)
        spilt = list(takewhile(lambda cell: self._clans_in(cell)[0], cells[last + 1 : last + 1 + max(spare, 0)]))
        del cells[last + 1 : last + 1 + len(spilt)]
        surnames, clans, owner = [], [], None
        for column, cell in enumerate(cells):
            title = columns.title(column)
            if column == columns.surname or column in columns.clans or title or not columns.heading:
                owner = column
            if owner in columns.clans:
                clans += [cell, *spilt] if column == last else [cell]
            elif owner == columns.surname and (owner == column or _PLURAL_HEADING.match(squash(columns.title(owner)))):
                surnames.append(cell)
            elif cell:
                self.ignored.append(title or cell)
        return ",".join(filter(None, surnames)), "\n".join(filter(None, clans))

    def _take(self, surnames_cell: str, clans_cell: str) -> Text:
        """Note what can be used of a row, and say what cannot."""
        surnames = _several(_WRAPPED.sub(r"\1", surnames_cell))
        clans, unknown = self._clans_in(clans_cell)
        if not surnames:
            return msg("there is no surname")
        if not clans and not unknown:
            return msg("there is no clan")
        if "\n" in surnames_cell and len(surnames) > len(_several(" ".join(surnames_cell.split()))):
            return msg("a line break may part two surnames or wrap one; use a comma or a space")
        faults = [self._unknown(name) for name in unknown]
        for surname in surnames:
            if len(surname) > MAX_NAME or not _SURNAME.fullmatch(surname):
                faults.append(msg("“{text}” does not look like a surname", text=surname[:MAX_NAME]))
            elif clans:
                known = self.clans.setdefault(self._spellings.setdefault(surname.casefold(), surname), [])
                known += [clan for clan in clans if clan not in known]
        return joined(faults, "; ") if faults else ""

    def _parse_clans(self, cell: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The known clans in a cell, and the names in it that are not known."""
        names = [cell] if self._armorial.clan(cell) else _several(cell)
        found = [(name, self._armorial.clan(name)) for name in names]
        known = dict.fromkeys(clan.name for _, clan in found if clan)
        return tuple(known), tuple(name[:MAX_NAME] for name, clan in found if clan is None)

    def _explain_unknown(self, name: str) -> Text:
        from rapidfuzz import fuzz, process

        names = [clan.name for clan in self._armorial.clans]
        if near := process.extractOne(name, names, scorer=fuzz.ratio, processor=_squashed, score_cutoff=75):
            return msg("there is no clan “{name}” (did you mean {near}?)", name=name, near=near[0])
        return msg("there is no clan “{name}”", name=name)

    def _guessed_columns(self, rows: Sequence[Row]) -> _Columns | None:
        """Without headings, the clans are where known clans are, and the surnames in the nearest column of words."""
        naming, worded = Counter[int](), Counter[int]()
        for row in rows[:_SAMPLE_ROWS]:
            for column, cell in enumerate(row.cells[:_MAX_COLUMNS]):
                naming[column] += bool(self._clans_in(cell)[0])
                worded[column] += any(map(_SURNAME.fullmatch, _several(cell)))
        # Some surnames are also the names of clans, so a tie goes to the second column, where clans usually are.
        fullest = max(naming, key=lambda column: (naming[column], column == 1, -column))
        clans = [c for c in naming if c == fullest or (c > fullest and naming[c] * 2 > worded[c])]
        others = [column for column in worded if column not in clans and worded[column] * 2 > naming[fullest]]
        if not naming[fullest] or not others:
            return None
        return _Columns(min(others, key=lambda column: (column > fullest, abs(column - fullest))), tuple(clans))


_squashed = cache(squash)


def _several(cell: str) -> list[str]:
    parts = (" ".join(part.split()) for part in _SEVERAL.split(unicodedata.normalize("NFC", cell)))
    return [part for part in parts if part]


def _headed_columns(rows: Sequence[Row]) -> _Columns | None:
    for row in rows[:_HEADING_ROWS]:
        headings = [squash(cell.partition("(")[0]) for cell in row.cells]
        clans = tuple(column for column, heading in enumerate(headings) if _CLAN_HEADING.fullmatch(heading))
        surnames = [c for pattern in _SURNAME_HEADINGS for c, text in enumerate(headings) if pattern.fullmatch(text)]
        if clans and surnames:
            return _Columns(surnames[0], clans, row)
    return None


def _parted(row: Row) -> Row:
    """A row typed as "Potocki h. Pilawa", parted into its surname and its clans."""
    typed = _IN_ONE_CELL.fullmatch(row.cells[0]) if len(row.cells[0]) <= 4 * MAX_NAME else None
    if typed is None or ("(" in row.cells[0] and row.cells[0].endswith(")") and len(row.cells) > 1):
        return row
    return Row.of(row.line, (typed[1], typed[2], *row.cells[1:]))


def _trimmed(cells: Sequence[str]) -> list[str]:
    """Without the empty cells with which a spreadsheet pads every row to the longest."""
    kept = list(cells)
    while kept and not kept[-1]:
        kept.pop()
    return kept
