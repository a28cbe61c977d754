"""The band that a GM is rolling up: its members, the one in hand, and the locked parts."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import islice
from typing import Any, TypeAlias

from builder.core.frozen import frozen
from builder.systems.game import AnyGame
from builder.systems.npcs import MAX_BAND, NAME, AnyNpcs, Order
from builder.workspace.characters.build import AnyBuild
from builder.workspace.generator.npcs import as_npcs, generate, npcs_of, rules_of
from builder.workspace.rules.campaign import Campaign
from builder.workspace.storage.library import Library

Progress: TypeAlias = Callable[[int, int], object]
"""Told how many are done, and of how many."""


@frozen
class NpcBand:
    """Each change gives a new one, so that any can be gone back to. A member that has an id is in the library."""

    game: AnyGame
    campaign: Campaign | None
    members: tuple[AnyBuild, ...] = ()
    place: int = 0
    locks: frozenset[str] = frozenset()

    @property
    def npcs(self) -> AnyNpcs:
        return npcs_of(self.game)

    @property
    def rules(self) -> Any:
        return rules_of(self.game, self.campaign)

    @property
    def current(self) -> AnyBuild | None:
        return self.members[self.place] if self.members else None

    def strength_of(self, build: AnyBuild) -> int:
        return self.npcs.nearest_strength(self.npcs.strength_of(build.character), self.rules)

    def locking(self, part: str, locked: bool) -> NpcBand:
        return replace(self, locks=self.locks | {part} if locked else self.locks - {part})

    def rolled(self, order: Order, count: int, progress: Progress) -> NpcBand:
        """A new band, whose members share the locked parts of the one in hand. Only the first has a locked name."""
        first = (self._one(order),) if NAME in self.locks else ()
        return self._grown(first, order, count, progress)

    def resized(self, order: Order, count: int, progress: Progress) -> NpcBand:
        """The same band, cut short or joined by new members."""
        band = self._grown(self.members[:count], order, count, progress)
        return replace(band, place=min(self.place, count - 1))

    def rerolled(self, order: Order) -> NpcBand:
        """With all but the locked parts of the one in hand rolled again."""
        return self._with_current(self._one(order))

    def with_part_rerolled(self, part: str, order: Order) -> NpcBand:
        """With one part of the one in hand rolled again, or set as the order has chosen it."""
        if self.current is None:
            return self
        order = replace(order, locks=self.locks)
        changed = self.npcs.with_part_changed(self.current.character, part, order, self.rules)
        return self._with_current(self._joined(changed))

    def at_strength(self, strength: int) -> NpcBand:
        """The same people, stronger or weaker. Those in the library stay there as they were."""
        changed = [(each, self.npcs.with_strength(each.character, self.rules, strength)) for each in self.members]
        members = (each if new is each.character else self._joined(new) for each, new in changed)
        return replace(self, members=tuple(members))

    def without_current(self) -> NpcBand:
        members = (*self.members[: self.place], *self.members[self.place + 1 :])
        return replace(self, members=members, place=max(0, min(self.place, len(members) - 1)))

    def led_by(self, leader: AnyBuild, seed: int) -> NpcBand:
        """A character, and the followers that the rules give it."""
        followers = as_npcs(self.game, self.campaign, self.npcs.retinue(leader.character, self.rules, seed))
        return replace(self, members=(leader, *followers), place=0, locks=frozenset())

    def from_template(self, template: AnyBuild) -> NpcBand:
        """With a template in hand, and all of it locked but its name."""
        locks = frozenset(self.npcs.parts) - {NAME}
        return replace(self, members=(self._joined(template.character),), place=0, locks=locks)

    def kept(self, library: Library, *, everyone: bool) -> NpcBand:
        """With the one in hand, or everyone, put in the library. Nobody is put there twice."""
        wanted = range(len(self.members)) if everyone else [self.place]
        new = [place for place in wanted if self.members and not self.members[place].character.id]
        added = dict(zip(new, library.add_all(self.members[place] for place in new), strict=True))
        return replace(self, members=tuple(added.get(place, each) for place, each in enumerate(self.members)))

    def following(self, library: Library, campaign: Campaign | None) -> NpcBand:
        """In a campaign as it is now. The kept members are as the library has them."""

        def now(member: AnyBuild) -> AnyBuild:
            if not member.character.id:
                return member.joining(campaign)
            still_held = library.holds(member.character.id)
            return library.get(member.character.id) if still_held else self._joined(member.character)

        return replace(self, campaign=campaign, members=tuple(map(now, self.members)))

    def _grown(self, start: Iterable[AnyBuild], order: Order, count: int, progress: Progress) -> NpcBand:
        members = list(start)
        names = {each.character.name for each in members}
        fresh = generate(self.game, self.campaign, self._locked(order), MAX_BAND)
        for member in islice((each for each in fresh if each.character.name not in names), count - len(members)):
            members.append(member)
            progress(len(members), count)
        return replace(self, members=tuple(members), place=0)

    def _locked(self, order: Order) -> Order:
        return replace(order, like=self.current.character, locks=self.locks) if self.current and self.locks else order

    def _one(self, order: Order) -> AnyBuild:
        return self._joined(self.npcs.make(self._locked(order), self.rules))

    def _joined(self, character: Any) -> AnyBuild:
        return next(as_npcs(self.game, self.campaign, [character.changed(id="")]))

    def _with_current(self, member: AnyBuild) -> NpcBand:
        return replace(self, members=(*self.members[: self.place], member, *self.members[self.place + 1 :]))
