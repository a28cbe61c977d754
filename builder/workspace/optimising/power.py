"""How strong one entry of the rules is, such as a homebrew card: what it does to an example's win rate."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

from builder.core.errors import KarabelaError
from builder.core.frozen import frozen
from builder.core.io.validation import validated
from builder.core.text.messages import Text, msg
from builder.engine.workers import WorkerPool
from builder.systems.character import Character
from builder.systems.sparring import Part, PartValue, PartValues, Slot
from builder.workspace.characters.build import AnyBuild, Build
from builder.workspace.measuring.duels import DuelRunner
from builder.workspace.measuring.performance import measure, names_of
from builder.workspace.measuring.trials import Comparison
from builder.workspace.optimising.freedom import Freedom, sparring_of
from builder.workspace.optimising.model import Hunch, Model
from builder.workspace.optimising.space import BuildSpace
from builder.workspace.sandbox.opponents import examples_under

_SCREENING, _FIGHTS = 96, 600
_LEVELS = 3
"""How many copies or levels of it an example is given."""
_FELT, _OVERPOWERING = 0.06, 0.2


@frozen
class Power:
    holder: str
    """The example that was measured."""
    copies: int
    """How many it was given, if it is a card."""
    measured: Comparison
    opponents: tuple[str, ...]

    @property
    def overpowering(self) -> bool:
        return self.measured.gain.value >= _OVERPOWERING

    @property
    def verdict(self) -> Text:
        gain = self.measured.gain
        if self.measured.before == self.measured.after:
            return msg("power::no effect")
        if self.overpowering:
            return msg("power::very strong")
        if abs(gain.value) < _FELT or gain.low <= 0 <= gain.high:
            return msg("power::ordinary")
        return msg("power::strong") if gain.value > 0 else msg("power::weak")

    def sentence(self, entry: Text) -> Text:
        if self.measured.before == self.measured.after:
            return msg("It changed none of the examples' fights.")
        before, after = (rate.value for rate in self.measured.rates)
        return msg(
            "With “{entry}”, {name} wins {after:.0%} instead of {before:.0%} against the standard set.",
            entry=msg("{count} × {card}", count=self.copies, card=entry) if self.copies else entry,
            name=self.holder,
            before=before,
            after=after,
        )


class _Pair(NamedTuple):
    without: Character
    with_it: Character
    copies: int = 0


def measure_power(pool: WorkerPool, host: AnyBuild, table: str, key: str) -> Generator[Power | None, None, None]:
    """Yields None while it works, and then the result for the example that gains most. `host` has the rules.

    An entry that no example can be given, as one that everybody has, is measured by the rules with it and without.
    """
    pairs = DuelRunner(pool, host).ask(partial(_holders, table, key), host.character)
    before = host if pairs else replace(host, rules=_without(host, table, key))
    everyone = (each.character for each in examples_under(host))
    tried = pairs or [_Pair(each, each) for each in everyone]

    def compare(pair: _Pair, fights: int, seed: int) -> Generator[None, None, Power]:
        sides = []
        for build in (before.of(pair.without), host.of(pair.with_it)):
            for performance in measure(pool, build, None, fights, seed):
                yield None
                if performance.finished:
                    sides.append(performance)
        return Power(
            pair.with_it.name, pair.copies, Comparison(sides[0].played, sides[1].played), names_of(sides[1].opponents)
        )

    gains = []
    for pair in tried if len(tried) > 1 else ():
        screened = (yield from compare(pair, _SCREENING, 0)).measured
        gains.append((screened.before != screened.after, screened.gain.value))
    yield (yield from compare(tried[gains.index(max(gains)) if gains else 0], _FIGHTS, 1))


def _without(host: AnyBuild, table: str, key: str) -> object:
    """The rules with the entry as it is built in, or else without it."""
    original, data = getattr(host.game.built_in_rules, table).get(key), host.rules.model_dump(by_alias=True)
    if original is None:
        del data[table][key]
    else:
        data[table][key] = original.model_dump(by_alias=True)
    try:
        return validated(host.game.rules_type, data)
    except KarabelaError:  # Other homebrew names it.
        return host.game.built_in_rules


def _holders(table: str, key: str, host: AnyBuild) -> list[_Pair]:
    """The examples that can take it as they are, or failing that the first that can with one slot changed."""
    parts = sparring_of(host).parts(host.character, host.rules)
    needed = (
        part for part in parts if isinstance(part, Slot) or (part.table, part.id.partition(".")[2]) == (table, key)
    )
    freedom = Freedom(freed=frozenset(part.freed_by for part in needed))
    builds = [Build(host.game, host.rules, each.character) for each in examples_under(host)]
    spaces = [BuildSpace(build, freedom) for build in builds if parts]
    if as_they_are := [pair for space in spaces if (pair := _given(space, table, key, {}))]:
        return as_they_are
    changed = (_given(space, table, key, slot) for space in spaces for slot in _other_slots(space, table, key))
    return [pair] if (pair := next(filter(None, changed), None)) else []


def _part_for(space: BuildSpace, character: Character, table: str, key: str) -> Part | None:
    parts = (part for part in space.parts(character) if part.table == table)
    return next((part for part in parts if isinstance(part, Slot) or part.id.partition(".")[2] == key), None)


def _other_slots(space: BuildSpace, table: str, key: str) -> Iterator[PartValues]:
    if _part_for(space, space.build.character, table, key):
        slots = [part for part in space.parts(space.build.character) if isinstance(part, Slot) and part.table != table]
        yield from ({slot.id: value} for slot in reversed(slots) for value in slot.options if value != slot.value)


def _given(space: BuildSpace, table: str, key: str, slots: PartValues) -> _Pair | None:
    hunch = Hunch(Model(), Random(0), 0)
    base = space.repaired(space.build.character, hunch, pinned=slots, reach=0) if slots else space.mended()
    part = _part_for(space, base.character, table, key) if base else None
    if base is None or part is None:
        return None
    none: PartValue
    some: PartValue
    if isinstance(part, Slot):
        none, some = next((each for each in (part.value, *part.options) if each != key), key), key
        copies = 0
    else:
        none, some = part.options[0], part.options[: _LEVELS + 1][-1]
        copies = some if part.budget in base.sizes else 0
        if not part.useful:
            return None
    without, with_it = (
        space.repaired(
            base.character, hunch, pinned={**slots, part.id: value}, reach=0 if isinstance(part, Slot) else None
        )
        for value in (none, some)
    )
    return _Pair(without.character, with_it.character, copies) if without and with_it and none != some else None
