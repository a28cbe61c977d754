"""What a game that can generate NPCs offers: an order goes in, and a complete, legal character comes out."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import field, replace
from typing import Any, ClassVar, TypeAlias

from builder.core.errors import KarabelaError
from builder.core.frozen import frozen
from builder.core.report import Problem, Severity
from builder.core.text.messages import Text, joined, msg, tr
from builder.engine.dice import Dice, derive_seed
from builder.systems.base import C, Capability, R
from builder.systems.character import LedgerEntry
from builder.systems.genders import GENDERS, recognised_word
from builder.systems.ids import recognised, recognised_gear
from builder.systems.packs import Entry
from builder.systems.quick_blocks import refuse_stat_block
from builder.systems.roles import Role, roll_manner

USUAL_STRENGTH = 5
"""Where a game has fixed budgets, the strength of a newly made character."""
MAX_STRENGTH = 20
MAX_BAND = 1000
NAME, MANNER = "name", "manner"
"""The two parts that every game has. Neither bears on any other."""

_ATTEMPTS = 40
_FRESH_TRIES = 8


@frozen
class Part:
    """Something of an NPC's that can be locked while the rest is rolled again."""

    label: Text
    fields: tuple[str, ...]
    """The character's fields that hold it, by their Python names."""
    paid: bool = False
    """Whether it is bought with the points that strength gives, so that locking it holds the strength too."""
    sways: tuple[str, ...] = ()
    """The parts that are chosen to suit this one."""
    without: Text = ""
    """For one of `Npcs.choices` that an NPC may do without: what having none is called."""


@frozen
class Order:
    """What is wanted. The same order under the same rules always gives the same NPC."""

    role: str = ""
    """One of the roles or of the bestiary; any role if empty."""
    strength: int | None = None
    """By default that of `like`, or else the role's usual one."""
    seed: int = 0
    minor: bool = False
    """Whether it is a minor enemy, in a game that has `minor_label`."""
    chosen: Mapping[str, str | None] = field(default_factory=dict)
    """An id for some of the parts in `Npcs.choices`, and of the fields in `Npcs.filters`."""
    like: Any = None
    """A character whose parts in `locks` are kept."""
    locks: Collection[str] = ()


@frozen
class ResolvedOrder:
    """An order as a game's generator gets it, with everything settled."""

    role: str
    strength: int
    minor: bool
    kept: Mapping[str, Any]
    """Fields that must come out as they are here."""


class Npcs(Capability[C, R], ABC):
    """The capability that `GameSystem.npcs` returns."""

    parts: ClassVar[Mapping[str, Part]]
    strength_is_level: ClassVar[bool] = False
    minor_label: ClassVar[Text] = ""
    """What it means to be a minor enemy; empty in a game that has none."""

    @property
    def strength_label(self) -> Text:
        """Not "Strength", which is also an attribute of a noble."""
        return msg("Level")

    @abstractmethod
    def roles(self) -> Mapping[str, Role]: ...

    def bestiary(self, rules: R) -> Mapping[str, Entry]:
        """Ready-made enemies, which an order takes as it does roles."""
        return {}

    def bestiary_group(self, key: str, rules: R) -> tuple[Text, str]:
        """The heading under which one of the bestiary is listed, and its icon."""
        return msg("Bestiary"), "paw-outline"

    def filters(self) -> Mapping[str, Mapping[str, Text]]:
        """The fields, besides `choices`, that an order may settle, each with its values."""
        return {"gender": GENDERS}

    @abstractmethod
    def choices(self, rules: R) -> Mapping[str, Mapping[str, Entry]]:
        """For each part that is one id, such as a class, the table that it comes from."""

    @abstractmethod
    def describe(self, character: C, rules: R) -> Mapping[str, Text]:
        """Each part in a few words."""

    def strengths(self, rules: R) -> range:
        return range(1, MAX_STRENGTH + 1)

    def usual_strength(self, rules: R, role: str = "") -> int:
        return self.nearest_strength(USUAL_STRENGTH, rules)

    def nearest_strength(self, strength: int, rules: R) -> int:
        strengths = self.strengths(rules)
        return max(strengths[0], min(strength, strengths[-1]))

    def strength_of(self, character: C) -> int:
        return next((entry.strength for entry in character.ledger if entry.strength is not None), USUAL_STRENGTH)

    def with_strength(self, character: C, rules: R, strength: int) -> C:
        """The same person, stronger or weaker. One that was legal stays so, and no chance is involved."""
        self._check_strength(strength, rules)
        if character.stat_block or strength == self.strength_of(character):
            return character
        return self._brought_to(character, rules, strength)

    def complete(self, character: C, rules: R, seed: int = 0) -> C:
        """A half-built character with its points spent and its blanks filled. It only ever adds."""
        refuse_stat_block(character)
        return self._completed(character, rules, self.role_of(character, rules), Dice(seed))

    def retinue_label(self, character: C, rules: R) -> Text:
        """What the followers that the rules give this character are called; empty if it has none."""
        return ""

    def retinue(self, character: C, rules: R, seed: int = 0) -> list[C]:
        return []

    def role_of(self, character: C, rules: R) -> str:
        """The role that it is tagged with, or else the one that suits it best."""
        roles = self.roles()
        tagged = (key for key, role in roles.items() if str(role.label) in character.labels)
        return next(tagged, "") or max(roles, key=lambda key: self._fit(key, dict(character), rules))

    def make(self, order: Order, rules: R) -> C:
        """One NPC. Only a fault in a locked part, which `like` has too, can make it illegal."""
        return self._made(self._checked(order, rules), rules, {})

    def band(self, order: Order, rules: R, count: int) -> Iterator[C]:
        """Several NPCs, no two of one name. A longer band starts with the shorter one."""
        if not 1 <= count <= MAX_BAND:
            raise KarabelaError(msg("a band has from 1 to {most} members", most=MAX_BAND))
        order = replace(order, locks=set(order.locks) - {NAME})
        names: Counter[str] = Counter()
        for index in range(count):
            for again in range(_FRESH_TRIES):
                character = self.make(replace(order, seed=derive_seed(order.seed, index + again * MAX_BAND)), rules)
                if character.name not in names:
                    break
            names[character.name] += 1
            namesakes = names[character.name]
            yield character if namesakes == 1 else character.changed(name=f"{character.name} ({namesakes})")

    def with_part_changed(self, character: C, part: str, order: Order, rules: R) -> C:
        """With one part rolled again, or set as the order has chosen it.

        The parts that it sways are rolled again too, unless the order locks them.
        """
        others = self.parts.keys() - {part}
        role = order.role or self.role_of(character, rules)
        order = self._checked(replace(order, role=role, like=character, strength=None), rules)
        anew = self._makes_anew(character, part, order, rules)
        dependent = (others if anew else set(self.parts[part].sways)) - set(order.locks)
        order = replace(order, locks=others - dependent)
        fields, changed = self.parts[part].fields, character
        for attempt in range(_FRESH_TRIES):
            changed = self._made(replace(order, seed=derive_seed(order.seed, attempt)), rules, {})
            if part in order.chosen or any(getattr(changed, name) != getattr(character, name) for name in fields):
                break
        return changed if anew else changed.changed(labels=character.labels)

    def _makes_anew(self, character: C, part: str, order: Order, rules: R) -> bool:
        """Whether what the order has chosen for a part makes somebody else, of whom only the locked parts stay."""
        return False

    def _role_for(self, asked: str, kept: Mapping[str, Any], rules: R, dice: Dice) -> str:
        """The role that was asked for, or else one that suits what is kept."""
        fits = {key: self._fit(key, kept, rules) for key, role in self.roles().items() if role.common}
        return asked or dice.pick([key for key, fit in fits.items() if fit == max(fits.values())])

    def _manner(self, character: C, dice: Dice) -> str:
        return roll_manner(dice)

    @abstractmethod
    def _roll(self, brief: ResolvedOrder, rules: R, dice: Dice) -> C:
        """One try at an NPC. If what is kept makes it illegal, `make` tries again."""

    @abstractmethod
    def _completed(self, character: C, rules: R, role: str, dice: Dice) -> C: ...

    @abstractmethod
    def _brought_to(self, character: C, rules: R, strength: int) -> C: ...

    @abstractmethod
    def _fit(self, role: str, fields: Mapping[str, Any], rules: R) -> int:
        """How well a role suits someone with these fields, of which any may be missing."""

    def _is_unnamed(self, character: C) -> bool:
        return character.name.strip() in ("", str(self.game.about.new_name))

    def _made(self, order: Order, rules: R, given: Mapping[str, Any]) -> C:
        """The NPC for a checked order, with some fields `given` outright."""
        allowed = {
            (each.rule, each.subject) for each in _errors(self._problems(order.like, rules) if order.locks else ())
        }
        passable: list[tuple[int, int, C]] = []
        cause: object = ""
        for attempt, variant in enumerate(self._variants(order)):
            try:
                character = self._attempt(variant, rules, given, Dice(derive_seed(order.seed, attempt)))
            except KarabelaError as error:
                cause = error.message
                continue
            problems = self._problems(character, rules)
            if new := [each for each in _errors(problems) if (each.rule, each.subject) not in allowed]:
                cause = new[0].message
                continue
            passable.append((len(_errors(problems)), len(problems), character))
            if not problems or (len(passable) == _FRESH_TRIES and not order.locks):
                break
        if not passable:
            raise KarabelaError(msg("No legal NPC fits what was asked for. {cause}", cause=cause))
        return min(passable, key=lambda entry: entry[:2])[2]

    def _variants(self, order: Order) -> Iterator[Order]:
        """The tries: many with only the locked parts kept, and a last with all that those might depend on."""
        bearing = self.parts.keys() - {NAME, MANNER}
        if not bearing <= set(order.locks):
            yield from [order] * _ATTEMPTS
        if order.locks:
            yield replace(order, locks={*order.locks, *bearing})

    def _attempt(self, order: Order, rules: R, given: Mapping[str, Any], dice: Dice) -> C:
        kept = {name: getattr(order.like, name) for key in order.locks for name in self.parts[key].fields}
        for key, value in order.chosen.items():
            if key in self.parts:
                kept[self.parts[key].fields[0]] = value
            elif key not in self.parts[NAME].fields or NAME not in order.locks:  # A kept name keeps its gender.
                kept[key] = value
        kept |= given
        if any(self.parts[key].paid for key in order.locks):
            kept["ledger"] = tuple(entry for entry in order.like.ledger if not entry.status)
        role = self._role_for(order.role, kept, rules, dice)
        strength = self.usual_strength(rules, role) if order.strength is None else order.strength
        character = self._roll(ResolvedOrder(role, strength, order.minor, kept), rules, dice)
        tag = str({**self.roles(), **self.bestiary(rules)}[role].label)
        notes = kept["notes"] if "notes" in kept else self._manner(character, dice)
        return character.changed(labels=(tag,), notes=notes)

    def _checked(self, order: Order, rules: R) -> Order:
        """The order with its ids as the rules spell them."""
        if order.like is not None:
            refuse_stat_block(order.like)
        roles, tables = {**self.roles(), **self.bestiary(rules)}, self.choices(rules)
        if empty := [self.parts[key].label for key, table in tables.items() if not (table or self.parts[key].without)]:
            cause = msg(
                "These rules leave nothing to choose for: {parts}. Enter some under Tables.", parts=joined(empty)
            )
            raise KarabelaError(cause)
        role = order.role and _known(msg("role"), recognised(order.role, roles), roles)
        for key in order.chosen:
            _known(msg("choice"), key, {**tables, **self.filters()})
        for key in order.locks:
            _known(msg("part"), key, self.parts)
        chosen: dict[str, str | None] = {}
        for key, typed in order.chosen.items():
            if words := self.filters().get(key):
                chosen[key] = _known(key, recognised_word(typed or "", words), words)
                continue
            value = recognised_gear(typed, tables[key])
            chosen[key] = None if value is None and self.parts[key].without else _known(key, value or "", tables[key])
        strength = order.strength
        if strength is not None:
            self._check_strength(strength, rules)
        elif order.like is not None:
            strength = self.nearest_strength(self.strength_of(order.like), rules)
        locks = () if order.like is None else order.locks
        return replace(order, role=role, strength=strength, chosen=chosen, locks=locks)

    def _check_strength(self, strength: int, rules: R) -> None:
        if strength not in (strengths := self.strengths(rules)):
            outside = msg(
                "{name} runs from {least} to {most}", name=self.strength_label, least=strengths[0], most=strengths[-1]
            )
            raise KarabelaError(outside)

    def _problems(self, character: C, rules: R) -> tuple[Problem, ...]:
        return self.game.check(character, rules).problems


AnyNpcs: TypeAlias = Npcs[Any, Any]


def ledger_at(
    ledger: Collection[LedgerEntry], strength: int, pools: Mapping[str, tuple[int, int]], growth: float = 1
) -> list[LedgerEntry]:
    """A ledger whose entry for strength is replaced: each step adds or takes a fifth of every pool.

    `pools` has, by budget, the points that a new character is free to spend and the most that it could spend.
    `growth` scales the steps above the usual strength.
    """
    others = [entry for entry in ledger if entry.strength is None]
    if strength == USUAL_STRENGTH:
        return others
    steps = strength - USUAL_STRENGTH
    share = steps * (growth if steps > 0 else 1) / USUAL_STRENGTH
    awards = {key: min(round(max(pool, 0) * share), max(room - pool, 0)) for key, (pool, room) in pools.items()}
    return [
        LedgerEntry(note=tr("NPC of level {level}", level=strength), awards=awards, strength=strength),
        *others,
    ]


def _errors(problems: Collection[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.severity is Severity.ERROR]


def _known(kind: Text, key: str, known: Collection[str]) -> str:
    if key not in known:
        cause = msg("there is no {kind} “{key}”; there are: {known}", kind=kind, key=key, known=joined(known))
        raise KarabelaError(cause)
    return key
