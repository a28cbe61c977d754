"""Which tables a game has and which columns each has, read from the models of its pack.

Records inside an entry, such as a card's effects, have a table of their own, whose first columns say whose they are.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal, TypeAlias

from pydantic import BaseModel

from builder.core.frozen import frozen
from builder.core.text.folding import squash
from builder.core.text.language import current_language, speaking
from builder.core.text.messages import Text, msg, term, tr
from builder.systems.field_types import FieldType, fields_of
from builder.systems.game import AnyGame
from builder.systems.homebrew import FieldSpec, Record, TableSpec
from builder.systems.packs import CardEntry, Entry

SETTINGS = "settings"
"""The name of the table that has a row for each of the rules' single values."""

Cells: TypeAlias = tuple[str, ...]
"""A row, with a cell for each of its table's columns."""
Path: TypeAlias = tuple[str, ...]
Role: TypeAlias = Literal["owner", "place", "id", "field", "present", "figure", "others"]
"""`present` says whether an optional record is there. A `figure` is one key of a field, and `others` its other keys."""

_LONGEST_TITLE = 31
_NOT_IN_TITLES = re.compile(r"[][:*?/\\]")
_TEXT, _PLACE = FieldType("text"), FieldType("number", optional=True, least=1)


@frozen
class Column:
    title: str
    role: Role
    path: Path
    """To its value, from the row's record."""
    shape: FieldType
    ask: FieldSpec
    model: type[BaseModel] = BaseModel
    """That has the field."""

    @property
    def name(self) -> str:
        """The same in every language."""
        return ".".join(self.path)

    @property
    def holds_a_value(self) -> bool:
        return self.role not in ("owner", "place", "id")


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    """The same in every language: `cards.uses.effects`."""
    title: str
    columns: tuple[Column, ...]
    model: type[BaseModel] = BaseModel
    path: Path = ()
    """To its records, from its owner's record or else from the rules."""
    keyed: bool = True
    """Whether its records have ids. Otherwise they are numbered."""
    owner: Table | None = None
    spec: TableSpec | None = None

    @property
    def owners(self) -> tuple[Table, ...]:
        """The outermost first. Each has one of the first columns."""
        return (*self.owner.owners, self.owner) if self.owner else ()

    def place(self, name: str) -> int | None:
        return next((place for place, column in enumerate(self.columns) if column.name == name), None)

    @property
    def key_place(self) -> int:
        """Of the column that holds a row's id or number."""
        return len(self.columns) - 1 if self.keyed else len(self.owners)


@dataclass(frozen=True)
class Layout:
    """A game's tables, titled in one language. An owner comes before what it owns."""

    game: AnyGame
    language: str
    tables: dict[str, Table]
    settings: tuple[Column, ...]
    """What the rows of the table of settings stand for."""

    def owned_by(self, owner: Table | None) -> list[Table]:
        return [table for table in self.tables.values() if table.owner is owner and table.name != SETTINGS]


def layout_of(game: AnyGame, language: str = "") -> Layout:
    return _layout(game, language or current_language())


def value_at(record: Record | None, path: Path) -> Any:
    """None where the path leads nowhere."""
    value: Any = record
    for step in path:
        value = value.get(step) if isinstance(value, dict) else None
    return value


@cache
def _layout(game: AnyGame, language: str) -> Layout:
    with speaking(language):
        homebrew, specs = game.homebrew(), {spec.table: spec for spec in game.homebrew().tables}
        places = {name: place for place, name in enumerate(specs)}
        found = [each for each in _collections(game, game.rules_type) if each[0] != ("switches",)]
        tables: list[Table] = []
        for path, shape, label in sorted(found, key=lambda each: places.get(each[0][0], len(places))):
            spec = specs.get(".".join(path))
            tables += _tables(game, None, path, shape, str(spec.title if spec else label), spec, tables)
        settings = [*_switches(game)]
        for column in _columns(game, game.rules_type):
            group = homebrew.numbers.get(".".join(column.path[:-1]))
            settings.append(replace(column, title=_within(group, column.ask.label)) if group else column)
        columns = tuple(
            _plain(title, "field", name) for name, title in (("setting", tr("Rule")), ("value", tr("Value")))
        )
        tables.append(Table(SETTINGS, tr("House rules"), columns))
        return Layout(game, language, {table.name: table for table in tables}, _told_apart(settings))


def _plain(title: Text, role: Role, name: str, help_text: Text = "", shape: FieldType = _TEXT) -> Column:
    return Column(str(title), role, (name,), shape, FieldSpec(title, help_text))


def _within(whole: Text, part: Text) -> str:
    return tr("{field}: {part}", field=whole, part=part)


def _is_collection(shape: FieldType) -> bool:
    return shape.inner is not None and shape.item.form == "record"


def _collections(game: AnyGame, model: type[BaseModel]) -> Iterator[tuple[Path, FieldType, Text]]:
    """The lists and tables of records in a model, and in the single records that it always has."""
    for name, shape in fields_of(model).items():
        label = game.homebrew().ask(model, name).label
        if _is_collection(shape):
            yield (name,), shape, label
        elif shape.form == "record" and not shape.optional:
            for path, inner, part in _collections(game, shape.model):
                yield (name, *path), inner, msg("{whole} – {part}", whole=label, part=part)


def _tables(
    game: AnyGame,
    owner: Table | None,
    path: Path,
    shape: FieldType,
    title: str,
    spec: TableSpec | None,
    earlier: list[Table],
) -> list[Table]:
    """A table, and those that it owns."""
    model, keyed, owners = shape.item.model, shape.form == "table", (*owner.owners, owner) if owner else ()
    columns = [_owner_column(each) for each in owners]
    columns += [] if keyed else [_plain(msg("No."), "place", "no", msg("The order. Empty is the next."), _PLACE)]
    columns += _columns(game, model)
    made_up = msg("What files call it. Leave it empty in a new row.")
    columns += [_plain(msg("Id"), "id", "id", made_up)] if keyed else []
    name = ".".join([*([owner.name] if owner else []), *path])
    tables = [Table(name, _sheet_title(title, earlier), _told_apart(columns), model, path, keyed, owner, spec)]
    for inner_path, inner, label in _collections(game, model):
        inner_title = tr("{whole} – {part}", whole=(owners or tables)[0].title, part=label)
        tables += _tables(game, tables[0], inner_path, inner, inner_title, None, [*earlier, *tables])
    return tables


def _owner_column(owner: Table) -> Column:
    name = f"of {owner.name}"
    if owner.keyed:
        return _plain(msg("Belongs to"), "owner", name, msg("A name from {table}.", table=owner.title))
    title = msg("No. in {table}", table=owner.title.rpartition(" – ")[2])
    return _plain(title, "owner", name, msg("A number from {table}. Empty if there is only one.", table=owner.title))


def _sheet_title(title: str, earlier: list[Table]) -> str:
    """As a spreadsheet allows it."""
    title = _NOT_IN_TITLES.sub("", title)
    title = title if len(title) <= _LONGEST_TITLE else title[: _LONGEST_TITLE - 1].rstrip() + "…"
    if any(squash(table.title) == squash(title) for table in earlier):
        return f"{title[: _LONGEST_TITLE - 4]} {len(earlier)}"
    return title


def _columns(game: AnyGame, model: type[BaseModel], optional: bool = False) -> Iterator[Column]:
    """The names, then what the entry does as its form orders it, and then its texts."""
    homebrew, fields = game.homebrew(), fields_of(model)
    native = issubclass(model, Entry) and bool(model.native_language)
    goes_by_native = issubclass(model, Entry) and model.native_language == current_language()
    first = ["native", "name"] if goes_by_native else ["name", "native"] if native else ["name"]
    texts = [name for name in CardEntry.model_fields if issubclass(model, Entry) and name not in first]
    texts.sort(key=lambda name: (name in ("native", "aliases"), homebrew.ask(model, name).rare))
    own = [name for name in dict.fromkeys([*homebrew.asks.get(model, ()), *fields]) if name not in (*first, *texts)]
    for name in [*first, *sorted(own, key=lambda name: homebrew.ask(model, name).rare), *texts]:
        if name not in fields or name == "origin" or (_is_collection(fields[name]) and not optional):
            continue
        shape, ask = fields[name], homebrew.ask(model, name)
        if goes_by_native and name in first:
            ask = FieldSpec(msg("Name") if name == "native" else msg("English name"))
        if shape.form == "record":
            if shape.optional:
                yield Column(str(ask.label), "present", (name,), FieldType("flag", default=False), ask, model)
            for inner in _columns(game, shape.model, optional or shape.optional):
                yield replace(inner, title=_within(ask.label, inner.title), path=(name, *inner.path))
        elif ask.spread:
            yield from _spread(game, Column(str(ask.label), "others", (name,), shape, ask, model))
        else:
            yield Column(str(ask.label), "field", (name,), shape, ask, model)


def _spread(game: AnyGame, whole: Column) -> Iterator[Column]:
    """A column for each of the built-in entries that a field has a figure for, and one for any that are added."""
    figure = replace(whole.shape.item, optional=True)
    for key, entry in getattr(game.built_in_rules, whole.ask.among).items():
        yield Column(str(entry.label), "figure", (*whole.path, key), figure, FieldSpec(entry.label, whole.title))
    yield replace(
        whole, title=_within(whole.title, msg("others")), shape=replace(whole.shape, required=False, default={})
    )


def _switches(game: AnyGame) -> Iterator[Column]:
    for key, switch in game.built_in_rules.switches.items():
        ask, shape = FieldSpec(term(switch.name), term(switch.variant)), FieldType("flag", required=True)
        yield Column(_within(msg("Switches"), ask.label), "field", ("switches", key, "on"), shape, ask)


def _told_apart(columns: list[Column]) -> tuple[Column, ...]:
    titles = Counter(squash(column.title) for column in columns)
    return tuple(
        replace(column, title=f"{column.title} ({column.name})") if titles[squash(column.title)] > 1 else column
        for column in columns
    )
