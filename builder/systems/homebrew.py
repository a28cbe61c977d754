"""What a game says about changing its rules: which tables take homebrew, and what each field is called.

The forms come from the pack's models. A game adds only the words.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import field
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias

from pydantic import BaseModel

from builder.core.frozen import frozen
from builder.core.text.messages import Text, msg, term
from builder.systems.base import BaseSystem, C, Capability, R
from builder.systems.character import STATUSES
from builder.systems.field_types import fields_of
from builder.systems.genders import GENDERS
from builder.systems.packs import CardEntry

if TYPE_CHECKING:
    from builder.core.printable.cards import CardFace

Record: TypeAlias = dict[str, Any]
"""One of a pack's models as JSON, perhaps half filled in."""


@frozen
class FieldSpec:
    """How a form asks for one field."""

    label: Text
    help: Text = ""
    among: str = ""
    """The tables whose ids it holds, with spaces between. `.stances` is a table of the same entry."""
    words: Mapping[str, Text] = field(default_factory=dict)
    """The names of its fixed words, and of any ids that are in no table."""
    nothing: Text = ""
    """What it is called when it is left empty."""
    other: Text = ""
    """Beside fixed words, the name of the choice to type a value; for a list of records, of the button to add one."""
    start: Any = None
    """Its first value, where the model gives none. For a list of records, a new record's."""
    ordered: bool = False
    """For a list, whether the order of choosing matters."""
    rare: bool = False
    """Whether it stays out of sight until it is wanted."""
    verbatim: bool = field(default=False, kw_only=True)
    """Whether it holds names, which are never translated, and which the rules reference leaves out."""
    spread: bool = False
    """For a figure by each entry of a small table: whether a grid gives each a column."""


@frozen
class TableSpec:
    """A table of entries that takes homebrew."""

    table: str
    title: Text
    new: Text
    """The button that adds one."""
    start: Mapping[str, Any] = field(default_factory=dict)
    removable: bool = True
    """Whether the game still works without a built-in one."""
    reserved: Collection[str] = ()
    """Ids that mean something else to the game's code."""
    needed: Collection[str] = ()
    """House entries that play needs though nothing names them. They stay when the house content is left out."""


@frozen
class FieldLimits:
    """How the rest of a record narrows its fields."""

    hidden: Collection[str] = ()
    """Fields that mean nothing here, and stay at their defaults."""
    only: Mapping[str, Collection[str]] = field(default_factory=dict)
    needed: Collection[str] = ()
    """Optional fields that cannot be left empty here."""


@frozen
class Preview:
    face: CardFace | None = None
    lines: Sequence[Text] = ()


_EVERY_ENTRY = {
    "name": FieldSpec(msg("Name")),
    "text": FieldSpec(msg("Description")),
    "native": FieldSpec(msg("Native term"), msg("Shown beside the name."), rare=True),
    "aliases": FieldSpec(msg("Other spellings"), msg("Recognised in files. Put commas between them."), rare=True),
    "book": FieldSpec(msg("Book"), msg("An entry that cites a book is not marked as house content."), rare=True),
    "page": FieldSpec(msg("Page"), msg("Where it stands in the printed book."), rare=True),
    "flavour": FieldSpec(msg("Flavour text"), msg("Printed under what the card does.")),
    "picture": FieldSpec(msg("Picture"), msg("Your own, in place of the drawing.")),
    "feminine": FieldSpec(msg("Name for a woman"), msg("If it differs."), rare=True),
    "gender": FieldSpec(msg("Gender"), words=GENDERS),
    "player": FieldSpec(msg("Player")),
    "appearance": FieldSpec(msg("Appearance")),
    "stat_block": FieldSpec(msg("Quick stat block")),
    "notes": FieldSpec(msg("Notes")),
    "labels": FieldSpec(msg("Tags")),
    "portrait": FieldSpec(msg("Portrait")),
    "status": FieldSpec(msg("Status"), words=STATUSES),
}


class Homebrew(Capability[C, R]):
    """The capability that `GameSystem.homebrew` returns. As it stands: every table, under the names of its fields."""

    kinds: Sequence[TableSpec] = ()
    other_tables: Sequence[TableSpec] = ()
    """Tables of entries that have a grid, and no form."""
    numbers: Mapping[str, Text] = {}
    """The titles of the groups of house-rule numbers, by the dotted path of a record or of a table of entries."""
    lists: ClassVar[Sequence[str]] = ()
    """Other fields of the rules that are house rules."""
    secrets: ClassVar[Sequence[str]] = ()
    """Fields of the rules whose changes the players' copy of a campaign leaves out."""
    asks: ClassVar[Mapping[type[BaseModel], Mapping[str, FieldSpec]]] = {}

    def __init__(self, game: BaseSystem[C, R]) -> None:
        super().__init__(game)
        fields = fields_of(game.rules_type)
        if not self.kinds:
            tables = [name for name, shape in fields.items() if shape.holds_entries]
            self.kinds = [TableSpec(name, in_words(name), msg("New entry"), removable=False) for name in tables]
        if not self.numbers:
            self.numbers = {name: in_words(name) for name, shape in fields.items() if shape.form == "record"}

    @cached_property
    def tables(self) -> Sequence[TableSpec]:
        """Every table of entries. The game's code counts on the entries of one that it has not declared."""
        declared, model = {spec.table: spec for spec in (*self.kinds, *self.other_tables)}, self.game.rules_type
        rest = [name for name, shape in fields_of(model).items() if shape.holds_entries and name not in declared]
        return [
            *declared.values(),
            *(TableSpec(name, self.ask(model, name).label, "", removable=False) for name in rest),
        ]

    def ask(self, model: type[BaseModel], name: str) -> FieldSpec:
        return self.asks.get(model, {}).get(name) or _EVERY_ENTRY.get(name) or FieldSpec(in_words(name))

    def offer(self, model: type[BaseModel], record: Record, parent: Record) -> FieldLimits:
        return FieldLimits()

    def does_nothing(self, model: type[BaseModel], record: Record, parent: Record) -> bool:
        """Whether an entry, or a record in one, changes nothing in play."""
        return False

    def gaps(self, rules: R) -> Iterable[tuple[str, str, Text]]:
        """Entries that other tables leave useless: the table, the id and what is missing."""
        return ()

    def wording(self, table: str, key: str, rules: R) -> Text:
        """A text for an entry, made from what it does; empty if its text is only flavour."""
        return ""

    def preview(self, table: str, key: str, rules: R) -> Preview:
        return Preview()


AnyHomebrew: TypeAlias = Homebrew[Any, Any]


def all_unset(model: type[BaseModel], record: Record, but: Collection[str] = ()) -> bool:
    """Whether all of a record's own fields, `but` some, are at their defaults or hold only zeros."""
    return all(
        record[name] == field.default or (isinstance(record[name], dict) and not any(record[name].values()))
        for name, field in fields_of(model).items()
        if name not in CardEntry.model_fields and name not in but
    )


def in_words(name: str) -> Text:
    """A field's name or a fixed word, where the game gives it no label."""
    return term(name.replace("_", " ").replace("-", " ").strip().capitalize())
