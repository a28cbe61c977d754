"""What a game offers so that a build can be measured and improved: its parts, changes worth trying, and opponents."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import ClassVar, Generic, TypeAlias

from builder.core.frozen import frozen
from builder.core.report import Budget
from builder.core.text.messages import Text, msg
from builder.systems.base import C, Capability, R
from builder.systems.packs import Entry

PartValue: TypeAlias = str | int | None
PartValues: TypeAlias = Mapping[str, PartValue]
"""By the parts' ids."""


@frozen
class Change(Generic[C]):
    """One step that a player might take. `what` is an instruction: "Move 5 points from Keen to Power"."""

    what: Text
    after: C


@frozen
class Slot:
    """A part of a build that holds one thing and costs no points, such as its race or its armour."""

    id: str
    """The field of the character file, and then a number if that is a list: `armor`, `weapons.1`."""
    label: Text
    value: PartValue
    options: Sequence[PartValue]
    """What is legal, given the slots before it."""
    table: str = ""
    """The rules' table that names its values."""
    freed_by: str = ""
    """If set, the optimiser leaves it alone unless the user frees this word."""


def _as_many(level: int) -> int:
    return level


def no_promise(level: int) -> float:
    return 0.0


@frozen
class Purchase:
    """A part of a build that is bought by the level from a budget, such as a skill or the copies of a card."""

    id: str
    """The field of the character file, and the entry's id: `deck.parry`."""
    label: Text
    value: int
    options: Sequence[int]
    """What is legal, lowest first, given the slots and the budgets before its own."""
    table: str
    budget: str
    cost: Callable[[int], int] = _as_many
    """Of a level, in all. Only the differences matter."""
    promise: Callable[[int], float] = no_promise
    """A first guess at what a level adds to the win rate. Fights soon overrule it."""
    useful: bool = True
    """False for what can change no fight of this build, as skill with a weapon that is not carried."""
    stride: int = 1
    """How many levels it takes to be felt."""
    freed_by: str = ""


Part: TypeAlias = Slot | Purchase


class Sparring(Capability[C, R], ABC):
    """The capability that `GameSystem.sparring` returns. The game must also have fights between two sides."""

    sizes: ClassVar[Sequence[str]] = ()
    """The budgets of which it may be better to spend less, such as a deck's cards."""
    freeable: ClassVar[Mapping[str, Text]] = {}
    """Each word of its parts' `freed_by`, with what it frees."""

    @abstractmethod
    def changes(self, character: C, rules: R) -> Iterator[Change[C]]:
        """Up to a hundred or so that could matter in a fight. The caller drops the illegal and the repeated."""

    def peer(self, example: C, character: C, rules: R) -> C:
        """One of the game's examples, as a standard opponent for `character`."""
        return example

    def parts(self, character: C, rules: R) -> Sequence[Part]:
        """All that the optimiser may change, with the same ids for any values. Without any, there is no optimiser."""
        return ()

    def with_parts(self, character: C, rules: R, values: PartValues) -> C:
        """With some parts set, legally or not. The optimiser repairs the rest."""
        return character.changed(**fields_with(character, values))

    def budgets(self, character: C, rules: R) -> Mapping[str, Budget]:
        """Those of the report, in the order in which they limit one another."""
        return self.game.check(character, rules).budgets

    def without_unknown(self, character: C, rules: R) -> C:
        """Without the purchases that the rules don't have, since no part stands for them."""
        return character

    def as_new_version(self, before: C, after: C, name: str) -> C | None:
        """`after` as a named version that `before` keeps beside its others; None if it needs a copy of its own."""
        return None

    def cliffs(self, character: C, opponents: Sequence[C], rules: R) -> Iterator[Change[C]]:
        """A few least steps, up or down, that cross a threshold in the rules. Each `what` is a whole sentence."""
        return iter(())


def fields_with(character: C, values: PartValues) -> dict[str, object]:
    """For `Character.changed`, where each part is a field, or an entry of a table that leaves out its zeros."""
    fields: dict[str, object] = {}
    tables: dict[str, dict[str, PartValue]] = {}
    for part, value in values.items():
        field, _, key = part.partition(".")
        if key:
            tables.setdefault(field, dict(getattr(character, field)))[key] = value
        else:
            fields[field] = value
    for field, table in tables.items():
        fields[field] = {key: level for key, level in table.items() if level or f"{field}.{key}" not in values}
    return fields


def armour_changes(character: C, armor: Mapping[str, Entry]) -> Iterator[Change[C]]:
    """For a character with an `armor` field."""
    yield Change(msg("Wear no armour"), character.changed(armor=None))
    for key, entry in armor.items():
        yield Change(msg("Change armour to {armor}", armor=entry.label), character.changed(armor=key))


def rounding_cliffs(
    character: C, steps: Iterable[Change[C]], values: Callable[[C], Mapping[str, tuple[Text, int]]]
) -> Iterator[Change[C]]:
    """For each derived value, the first of some one-point steps that raises it and lowers no other."""
    before, found = values(character), set[str]()
    for step in steps:
        after = values(step.after)
        if all(after[key][1] >= amount for key, (_, amount) in before.items()):
            for key, (label, amount) in after.items():
                if amount > before[key][1] and key not in found:
                    found.add(key)
                    words = msg(
                        "One point short of {value} {amount}: {step}.", value=label, amount=amount, step=step.what
                    )
                    yield Change(words, step.after)
                    break
