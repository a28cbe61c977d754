"""Which record each row stands for: its id or number, whose it is, and what it is called."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from builder.core.errors import KarabelaError
from builder.core.frozen import frozen
from builder.core.io.workbooks import fault_in
from builder.core.text.folding import squash
from builder.core.text.messages import Text, msg
from builder.systems.field_types import fields_of
from builder.systems.homebrew import Record
from builder.workspace.rules.campaign import slug
from builder.workspace.rules.packs import MAX_ENTRIES, MAX_LIST, is_fit_id
from builder.workspace.tables.layout import SETTINGS, Cells, Layout, Table, value_at
from builder.workspace.tables.names import Names, quoted
from builder.workspace.tables.notation import Notation, usual_value
from builder.workspace.tables.vocabulary import Vocabulary
from builder.workspace.tables.writing import built_in_records, keyed

NAME_FIELDS = ("name", "native", "aliases")


@frozen
class Sheet:
    """The rows of one table."""

    rows: Sequence[Cells]
    absent: frozenset[int] = frozenset()
    """The columns that were left out. A built-in entry keeps what it has in them."""
    stand_in: bool = False
    """Whether the whole was left out, and these are the built-in rows."""


@frozen
class Remark:
    """A mistake, or a notice."""

    cause: Text
    table: str = ""
    row: int | None = None
    column: int | None = None
    """Both count from 0, in the `Sheet` and in the table's own columns."""


@dataclass(eq=False)
class Item:
    """A row, with the record that it is being read into. The one that stands for the whole rules has no row."""

    table: Table
    row: int
    cells: Cells
    owner: Item | None
    record: Record = field(default_factory=dict)
    key: str = ""
    built_in: Record | None = None
    earlier: Record | None = None
    """The record as it was before the rows were edited."""
    owned: dict[str, dict[str, Item]] = field(default_factory=dict)
    """By the name of their table, and then by key."""
    faulty: set[int | None] = field(default_factory=set)

    def family(self) -> Iterator[Item]:
        """All that it owns at any depth, the innermost first, and then itself."""
        for items in self.owned.values():
            for item in items.values():
                yield from item.family()
        yield self


class Matching:
    """Make it, and use it, while speaking the layout's language."""

    def __init__(self, layout: Layout, sheets: Mapping[str, Sheet], earlier: Record | None = None) -> None:
        self.layout, self.sheets = layout, sheets
        self.mistakes: list[Remark] = []
        self.items: dict[str, list[Item]] = {name: [] for name in layout.tables}
        built_in = built_in_records(layout.game)
        self.root = Item(layout.tables[SETTINGS], -1, (), None, built_in=built_in, earlier=earlier)
        self.root.record = deepcopy(built_in)
        self.vocabulary = Vocabulary(layout, self.root.record, [built_in, *filter(None, [earlier])])
        self._names: dict[tuple[Item, str], Names] = {}
        for table in layout.tables.values():
            if table.name != SETTINGS:
                self._match(table)

    def refuse(self, item: Item, column: int | None, cause: Text) -> None:
        if column not in item.faulty:
            item.faulty.add(column)
            self.mistakes.append(Remark(cause, item.table.name, item.row, column))

    def read(self, item: Item, place: int) -> Any:
        """A cell's value."""
        column, text = item.table.columns[place], item.cells[place]
        if not text:
            return Notation(column.shape).read(text)
        if fault := fault_in(text):
            raise KarabelaError(fault)
        return self.vocabulary.notation(column, item.record, item.built_in).read(text)

    def names_in(self, owner: Item, table: Table) -> Names:
        if (owner, table.name) not in self._names:
            records = {key: item.record for key, item in owner.owned.get(table.name, {}).items()}
            earlier = [keyed(value_at(each, table.path)) for each in (owner.built_in, owner.earlier)]
            self._names[owner, table.name] = Names().add_entries(table.title, table.model, records, earlier)
        return self._names[owner, table.name]

    def _match(self, table: Table) -> None:
        groups: dict[Item, list[Item]] = {each: [] for each in (self.items[table.owner.name] if table.owner else ())}
        groups |= {} if table.owner else {self.root: []}
        for row, cells in enumerate(self.sheets[table.name].rows):
            if any(cells) and (owner := self._owner(item := Item(table, row, cells, None))):
                item.owner, item.record = owner, blank(table)
                groups[owner].append(item)
        for owner, items in groups.items():
            if len(items) > (most := MAX_ENTRIES if table.keyed else MAX_LIST):
                self.refuse(items[most], None, msg("there can be at most {limit} such rows", limit=most))
                del items[most:]
            built_ins, earlier = (keyed(value_at(each, table.path)) for each in (owner.built_in, owner.earlier))
            items = self._with_ids(table, items, built_ins, earlier) if table.keyed else self._numbered(table, items)
            for item in items:
                item.built_in, item.earlier = built_ins.get(item.key), earlier.get(item.key)
                self._name(item)
            self.items[table.name] += items
            items = self._without_repeats(table, items) if table.keyed else items
            owner.owned[table.name] = {item.key: item for item in items}
            records = {item.key: item.record for item in items}
            value_at(owner.record, table.path[:-1])[table.path[-1]] = records if table.keyed else [*records.values()]

    def _without_repeats(self, table: Table, items: list[Item]) -> list[Item]:
        """A new row under a name that is there already is one mistake, and not one more wherever that name is used."""
        new = [item for item in items if not item.cells[table.key_place] and item.record.get("name")]
        if not new:
            return items
        names = Names().add_entries("", table.model, {item.key: item.record for item in items if item not in new})
        repeats = set()
        for item in new:
            typed = next(place for place in range(len(table.owners), len(item.cells)) if item.cells[place])
            if others := names.called(item.cells[typed]):
                cause = msg("there is a row for {name} already; delete one of the two", name=names.labels[others[0]])
                self.refuse(item, typed, cause)
                repeats.add(item)
            else:
                names.add_entries("", table.model, {item.key: item.record})
        return [item for item in items if item not in repeats]

    def _owner(self, item: Item) -> Item | None:
        owner = self.root
        for place, table in enumerate(item.table.owners):
            typed, held = item.cells[place], owner.owned.get(table.name, {})
            try:
                if not typed and not table.keyed and len(held) == 1:
                    typed = next(iter(held))
                if not typed and (held or table.keyed):
                    raise KarabelaError(msg("this must be filled in"))
                key = self.names_in(owner, table).key(typed) if table.keyed else typed.removesuffix(".0")
                if key not in held:
                    cause = msg("{table} has no such row for {name}", table=table.title, name=item.cells[0])
                    raise KarabelaError(cause)
            except KarabelaError as error:
                if not self.sheets[item.table.name].stand_in:
                    self.refuse(item, place, error.message)
                return None
            owner = held[key]
        return owner

    def _numbered(self, table: Table, items: list[Item]) -> list[Item]:
        place, taken = table.key_place, set[int]()
        for item in items:
            try:
                number = Notation(table.columns[place].shape).read(item.cells[place])
                if isinstance(number, int) and number in taken:
                    raise KarabelaError(msg("an earlier row has the number {number} too", number=number))
            except KarabelaError as error:
                self.refuse(item, place, error.message)
                number = None
            taken.add(number := number if isinstance(number, int) else max(taken, default=0) + 1)
            item.key = str(number)
        return sorted(items, key=lambda item: int(item.key))

    def _with_ids(self, table: Table, items: list[Item], built_ins: Record, earlier: Record) -> list[Item]:
        """A row without an id gets that of the entry which had its name, so that characters who use it are whole."""
        known, place, taken = built_ins | earlier, table.key_place, set[str]()
        reserved = {"none", *(table.spec.reserved if table.spec else ())}
        for item in items:
            key = item.cells[place]
            key = key if key in known else next((each for each in known if each == key.lower()), key)
            if key in taken:
                cause = msg("an earlier row has the id “{id}” too; leave it empty in a new row", id=quoted(key))
                self.refuse(item, place, cause)
            elif key and key not in known and (key in reserved or not is_fit_id(key)):
                self.refuse(item, place, msg("“{id}” cannot be an id; leave it empty to have one made", id=quoted(key)))
            elif key:
                item.key = key
                taken.add(key)
        if nameless := [item for item in items if not item.key]:
            spare = {key: record for key, record in known.items() if key not in taken}
            names, avoided = Names().add_entries("", table.model, spare), set(map(squash, (*known, *taken, *reserved)))
            for item in nameless:
                typed = [item.cells[at] for name in ("name", "native") if (at := table.place(name)) is not None]
                typed = [*filter(None, typed)]
                stem = slug(typed[0] if typed else "") or "homebrew"
                fresh = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
                former = (key for name in typed for key in names.find(name) if key not in taken)
                item.key = next(former, "") or next(key for key in fresh if squash(key) not in avoided)
                taken.add(item.key)
                avoided.add(squash(item.key))
        return items

    def _name(self, item: Item) -> None:
        record, absent = item.record, self.sheets[item.table.name].absent
        places = {name: place for name in NAME_FIELDS if (place := item.table.place(name)) is not None}
        for name, place in places.items():
            try:
                if place in absent and item.built_in:
                    record[name] = deepcopy(item.built_in[name])
                elif item.cells[place]:
                    record[name] = _worded(self.read(item, place), record[name])
            except KarabelaError as error:
                self.refuse(item, place, error.message)
        if "name" in places and not record["name"]:
            first = min(places["name"], places.get("native", places["name"]))
            record["name"] = record.get("native") or (
                item.built_in["name"] if item.built_in and item.cells[first] else ""
            )
            if item.built_in and squash(item.built_in.get("native", "")) == squash(record["name"]):
                record["name"] = item.built_in["name"]
            if not record["name"]:
                self.refuse(item, first, msg("this must be filled in"))


def _worded(value: Any, usual: Any) -> Any:
    """Names are used before the models have checked them."""
    texts = value if isinstance(value, list) else [value]
    if type(value) is not type(usual) or not all(isinstance(text, str) for text in texts):
        raise KarabelaError(msg("should be text"))
    return value


def blank(table: Table) -> Record:
    """A record with its usual values, and nothing yet for those that it must be given."""

    def of(model: Any) -> Record:
        fields = fields_of(model).items()
        usual = {name: usual_value(shape) for name, shape in fields if not shape.required}
        return usual | {name: of(shape.model) for name, shape in fields if shape.required and shape.form == "record"}

    return of(table.model) | ({"name": ""} if "name" in fields_of(table.model) else {})
