"""A quick stat block: a character that is only a name, a few numbers and some gear, outside the game's budgets.

It is an ordinary character whose `stat_block` is not empty. A game's calculations take those numbers as they stand.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, TypeAlias

from builder.core.errors import KarabelaError
from builder.core.frozen import frozen
from builder.core.report import Problem, Value, error
from builder.core.text.messages import Text, joined, msg, number
from builder.systems.base import C, Capability, R
from builder.systems.character import Character
from builder.systems.ids import recognised_gear
from builder.systems.packs import Entry

TITLE = msg("Quick stat block")


@frozen
class QuickNumber:
    label: Text
    usual: int
    least: int
    most: int
    help: Text = ""
    modifier: bool = False


@frozen
class QuickChoice:
    label: Text
    table: Mapping[str, Entry]
    without: Text = ""
    """What having none is called, if that is allowed."""


Numbers: TypeAlias = Mapping[str, QuickNumber]


def stated(character: Character, numbers: Numbers, key: str) -> Value:
    """One of a block's numbers. One that it leaves out is the usual one."""
    each = numbers[key]
    return Value(each.label, character.stat_block.get(key, each.usual), msg("as the stat block says"), each.modifier)


def number_problems(character: Character, numbers: Numbers) -> Iterator[Problem]:
    fields = {key: getattr(character, key) for key in numbers if key in type(character).model_fields}
    known = [key for key in numbers if key not in fields]
    for key in (key for key in character.stat_block if key not in known):
        unknown = msg("A stat block has no “{typed}”. It has: {known}.", typed=key, known=joined(known))
        yield error("unknown.id", key, unknown, "stat_block")
    for key, amount in (character.stat_block | fields).items():
        if (each := numbers.get(key)) and not each.least <= amount <= each.most:
            yield error("stat_block.range", key, _outside(each, amount), "stat_block")


def refuse_stat_block(character: Character) -> None:
    """For what works by spending a character's points."""
    if character.stat_block:
        raise KarabelaError(msg("{name} is a quick stat block, and has no points to spend", name=character.name))


class QuickBlocks(Capability[C, R], ABC):
    """The capability that `GameSystem.quick_blocks` returns. The game must also have a referee."""

    numbers: ClassVar[Numbers]
    """In `stat_block`, unless the character has a field of that name."""

    @abstractmethod
    def choices(self, rules: R) -> Mapping[str, QuickChoice]: ...

    def new(self, name: str, rules: R) -> C:
        """With the usual numbers."""
        own = self.game.character_type.model_fields
        usual = {key: each.usual for key, each in self.numbers.items()}
        block = {key: amount for key, amount in usual.items() if key not in own}
        fields = {key: amount for key, amount in usual.items() if key in own}
        return self.game.read({"system": self.game.id, "name": name, "stat_block": block, **fields}, rules)

    def value(self, character: C, rules: R, key: str) -> Any:
        """A number, or a choice's id."""
        if key in type(character).model_fields:
            return getattr(character, key)
        return stated(character, self.numbers, key).amount

    def with_value(self, character: C, rules: R, key: str, value: Any) -> C:
        if key in type(character).model_fields:
            return character.changed(**{key: value})
        return character.changed(stat_block={**character.stat_block, key: value})

    def with_typed(self, character: C, rules: R, key: str, typed: object) -> C:
        """As `with_value`, for what a command or a program gives. Whatever does not fit is refused."""
        choices = self.choices(rules)
        if choice := choices.get(key):
            chosen = recognised_gear(None if typed is None else str(typed), choice.table)
            if chosen not in choice.table and not (chosen is None and choice.without):
                raise _unknown(key, str(typed), choice.table)
            return self.with_value(character, rules, key, chosen)
        if (each := self.numbers.get(key)) is None:
            raise _unknown(msg("choice"), key, {**self.numbers, **choices})
        try:
            amount = int(str(typed).replace("−", "-"))
        except ValueError as cause:
            raise KarabelaError(msg("“{entry}” should be a whole number", entry=key)) from cause
        if not each.least <= amount <= each.most:
            raise KarabelaError(_outside(each, amount))
        return self.with_value(character, rules, key, amount)


AnyQuickBlocks: TypeAlias = QuickBlocks[Any, Any]


def _outside(each: QuickNumber, amount: int) -> Text:
    limits = {"least": number(each.least), "most": number(each.most)}
    return msg("{stat} is {level}. Set it from {least} to {most}.", stat=each.label, level=number(amount), **limits)


def _unknown(kind: Text, key: str, known: Mapping[str, object]) -> KarabelaError:
    return KarabelaError(msg("there is no {kind} “{key}”; there are: {known}", kind=kind, key=key, known=joined(known)))
