"""Deck lists in cells: CSV, TSV, workbooks and what is pasted from a spreadsheet."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from builder.core.deck_lists import DeckList, LineStatus
from builder.core.frozen import frozen
from builder.core.io.delimited import Row, write_rows
from builder.core.printable.cards import Pile
from builder.core.printable.typeface import one_line
from builder.core.text.folding import squash
from builder.core.text.messages import msg
from exports.decks.card_lines import COMMENT, CardMention, copies, mentions
from exports.decks.headings import zone_of
from exports.decks.list_structure import ListEntry, classify_entries
from exports.decks.names import CardNames
from exports.decks.typed_lists import typed_entry

# The titles that each column goes by, the surest first.
_NAME_TITLES = ("cardname", "name", "card", "title", "nazwakarty", "nazwa", "karta", "cardid", "cards", "id")
_COUNT_TITLES = (
    *("count", "quantity", "qty", "copies", "cardcount", "amount", "howmany", "numberofcopies", "indeck"),
    *("ilosc", "liczba", "sztuk", "szt", "ile", "number", "num", "n", "x", "#"),
)
_ZONE_TITLES = ("zone", "board", "section")
# "3.000" is left out: it may be three thousand.
_NUMBER = re.compile(r"""['="]*[x×+]? ?(\d{1,9})(?:[.,]0{1,2})? ?[x×]?"?""", re.IGNORECASE)
_FORMULA_ERROR = re.compile(r"#(N/[AD]|[^\W_]+(/0)?(?=[!?]))[!?]?")
_SCIENTIFIC = re.compile(r"\d(\.\d{1,9})?[eE]\+?0?\d")
_NUMERIC = re.compile(r"(?=.*\d)[\W\dxe]+", re.IGNORECASE)
_SAMPLE = 200


def write_csv(pile: Pile, names: CardNames) -> str:
    return write_rows([("count", "name"), *((count, names.spelling(face.id)) for face, count in pile.cards)])


def _card(cell: str, names: CardNames) -> str:
    return names.exactly(cell.removeprefix("'")) or names.loosely(cell)


def _is_comment(cell: str) -> bool:
    return bool(COMMENT.match(cell)) and cell != "#" and not _FORMULA_ERROR.fullmatch(cell)


def count_in(cell: str) -> int | None:
    """The whole number in a cell, however the spreadsheet has dressed it."""
    if _SCIENTIFIC.fullmatch(cell) and float(cell).is_integer():
        return copies(str(int(float(cell))))
    return copies(found[1]) if (found := _NUMBER.fullmatch(cell.strip())) else None


@frozen
class _DeckHeader:
    name: int
    count: int | None
    zone: int | None
    titles: Sequence[str]

    @classmethod
    def of(cls, cells: Sequence[str], names: CardNames) -> _DeckHeader | None:
        titles = [squash(cell) or cell for cell in cells]
        name, count, zone = (
            next((titles.index(title) for title in known if title in titles), None)
            for known in (_NAME_TITLES, _COUNT_TITLES, _ZONE_TITLES)
        )
        if name is None or any(count_in(cell) is not None for cell in cells):
            return None
        if count is None and any(map(names.exactly, cells)):
            return None
        return cls(name, count, zone, cells)

    def title(self, column: int) -> str:
        return self.titles[column] if column < len(self.titles) else ""

    def with_other_cells(self, entry: ListEntry, cells: Sequence[str], names: CardNames) -> ListEntry:
        """A row's entry, with the cells that it does not use. A card in a second table alongside is reported."""
        ignored, alongside = [], []
        for column, cell in enumerate(cells):
            if not cell or column in (self.name, self.count) or (column == self.zone and zone_of(cell)):
                continue
            if self.title(column) in ("", self.title(self.name)) and (card := _card(cell, names)):
                alongside.append(CardMention(cell, None, "cells", card))
            else:
                ignored.append(self.title(column) or cell)
        own = [replace(mention, ignored=(*mention.ignored, *ignored)) for mention in entry.mentions]
        return replace(entry, mentions=own + alongside)


def delimiter_in(text: str, names: CardNames) -> str | None:
    """What parts cards from their counts, if this is a table. A comma in a title or a card's name is not that."""
    lines = list(islice(filter(None, text.split("\n")), _SAMPLE))

    def is_row(line: str, delimiter: str) -> bool:
        cells = [one_line(cell).strip('"') for cell in line.split(delimiter)]
        if len(cells) < 2 or _is_comment(cells[0]):
            return False
        if delimiter != "\t" and any(m.understood and m.form == "before" for m in mentions(one_line(line), names)):
            return False
        header = _DeckHeader.of(cells, names)
        return bool(header) or any(count_in(cell) is not None or names.loosely(cell) for cell in cells)

    rows = {delimiter: sum(is_row(line, delimiter) for line in lines) for delimiter in "\t;,|"}
    return max(rows, key=rows.__getitem__) if any(rows.values()) else None


def read_table(rows: Sequence[Row], names: CardNames, source: Sequence[str] = ()) -> DeckList:
    """`source` has the lines that the rows came from, if they came from text."""
    listed = classify_entries(_entries(rows, names, source), names)
    if title := _unsure_count_title(rows, names):
        return replace(listed, remarks=(msg("The column “{title}” was taken for the number of copies.", title=title),))
    return listed


def _unsure_count_title(rows: Sequence[Row], names: CardNames) -> str:
    """If the header names no column of counts, the title over the numbers that stand in for them."""
    header = next(filter(None, (_DeckHeader.of(row.cells, names) for row in rows[:20])), None)
    if header is None or header.count is not None:
        return ""
    numbered = (column for row in rows for column, cell in enumerate(row.cells) if count_in(cell) is not None)
    return next(map(header.title, numbered), "")


def _entries(rows: Sequence[Row], names: CardNames, source: Sequence[str]) -> Iterator[ListEntry]:
    header = None
    titles = _rows_above_header(rows, names)
    counted = any(count_in(cell) is not None for row in rows[titles:] for cell in row.cells)
    seen: dict[tuple[str, ...], ListEntry | None] = {}
    for place, row in enumerate(rows):
        if entry := seen.get(row.cells):
            yield ListEntry(row.line, entry.text, entry.mentions, entry.verdict)
            continue
        cells = [one_line(cell) for cell in row.cells]
        text = one_line(source[row.line - 1]) if source and "\n" not in "".join(row.cells) else row.text
        filled = [cell for cell in cells if cell]
        if not filled:
            continue
        if _is_comment(filled[0]) and not names.exactly(filled[0]):
            entry = typed_entry(row.line, text, names)
        elif place < titles:
            entry = ListEntry(row.line, row.text, verdict=LineStatus.TITLE)
        elif titled := _DeckHeader.of(cells, names):
            header, seen = titled if len(filled) > 1 else header, {}
            entry = ListEntry(row.line, text, verdict=LineStatus.HEADING)
        else:
            entry = seen[row.cells] = _entry(row, text, header, counted, names)
        if entry:
            yield entry


def _rows_above_header(rows: Sequence[Row], names: CardNames) -> int:
    """Whatever stands above the header is a title, unless it names a card or nearly does."""
    for place, row in enumerate(rows[:20]):
        header = _DeckHeader.of(row.cells, names)
        if header and header.count is not None:
            return place
        typed = typed_entry(row.line, row.text, names)
        if zone_of(row.text) or (typed and typed.known) or any(map(names.resembles, row.cells)):
            break
    return 0


def _entry(row: Row, text: str, header: _DeckHeader | None, counted: bool, names: CardNames) -> ListEntry | None:
    """`counted` says whether any cell of the table holds a count. If so, a card with an empty one is reported."""
    cells = [one_line(cell) for cell in row.cells]
    filled = [cell for cell in cells if cell]
    if header and header.count is not None:
        name = one_line(row.cell(header.name))
        mention = CardMention(name or text, count_in(row.cell(header.count)), "cells", _card(name, names))
        zones = [] if header.zone is None else [row.cell(header.zone)]
    elif header and not counted:
        typed = typed_entry(row.line, one_line(row.cell(header.name)) or text, names)
        return typed and header.with_other_cells(typed, cells, names) if row.cell(header.name) else typed
    elif len(filled) == 1 and not (counted and len(cells) > 1 and _card(filled[0], names)):
        return typed_entry(row.line, filled[0], names)
    else:
        mention, zones = _unlabelled(filled, names), filled
    if not mention.understood:
        # A typed line among the rows, perhaps with the delimiter in it: "3 Salt, Iron".
        typed = typed_entry(row.line, text, names)
        plain = not (counted or header) or (len(filled) > 1 and names.exactly(text))
        if typed and typed.mentions and all(m.understood and (m.form or plain) for m in typed.mentions):
            return typed
    aside = mention.card and LineStatus.SIDEBOARD in map(zone_of, zones)
    entry = ListEntry(row.line, text, [mention], LineStatus.SIDEBOARD if aside else None)
    return header.with_other_cells(entry, cells, names) if header and header.count is not None else entry


def _unlabelled(cells: list[str], names: CardNames) -> CardMention:
    """Without a header, a row must hold one card and one number, or nobody can tell which is the count."""
    words = [cell for cell in cells if count_in(cell) is None] or cells
    known = [cell for cell in words if _card(cell, names)]
    name = (known or words)[0]
    numbers = [cell for cell in cells if cell != name and _NUMERIC.fullmatch(cell)]
    clear = len(numbers) == 1 and len({_card(cell, names) for cell in known}) < 2
    count = count_in(numbers[0]) if clear else None if numbers or known else 1
    ignored = tuple(cell for cell in cells if cell != name and cell not in numbers and not zone_of(cell))
    return CardMention(name, count, "cells" if numbers else "", _card(name, names), ignored)
