"""What the sums miss in teams, where they look no further than each fighter's next turn.

A small network adds a correction to each action's worth. It sees only the sums and the rules' figures, never a name,
and each is bounded, so it serves homebrew too. `python -m tests.systems.realistic_combat.learning` fits it by
self-play, and must be run again when its inputs or the teams' weights change.
"""

from functools import cache
from math import log
from typing import Final

import resources
from builder.engine.network import Network, flag, within
from builder.engine.protocol import Action
from builder.systems.realistic_combat.fight.bot.melee import Melee, Mover
from builder.systems.realistic_combat.fight.bot.moves import Rings
from builder.systems.realistic_combat.fight.bot.prospects import Prospect, Stand, Strike, drawback
from builder.systems.realistic_combat.fight.state import ATTACKED, MOVED, Defend, Face
from builder.systems.realistic_combat.fight.view import RealisticCombatView

FILE: Final = resources.path("games", "realistic-combat", "bot", "corrections.toml")
MOST_OPTIONS: Final = 12
_REACH: Final = 0.9
"""An action that falls short of the best by so much is not worth correcting."""
_OF_A_KIND: Final = 3
"""So many ways to attack each foe, or nobody, are kept before any more of one."""


class Choice:
    """The likeliest actions, each by its best prospect, and the network's inputs for them."""

    def __init__(self, view: RealisticCombatView, melee: Melee, rings: Rings, prospects: list[Prospect]) -> None:
        self._view, self._melee, self._rings = view, melee, rings
        self.offered = prospects
        self.prospects = _likeliest(prospects, len(view.fighters)) if len(prospects) > 1 else prospects

    def corrected(self, network: Network) -> list[Prospect]:
        if len(self.prospects) > 1:
            situation = self.situation()
            shared = network.fed(network.unfed, situation, 0)
            for prospect in self.prospects:
                prospect.worth += network.output(network.fed(shared, self.inputs(prospect), len(situation)))
        return self.prospects

    def situation(self) -> list[float]:
        """The inputs that come first, and are the same for every prospect."""
        view, melee, me = self._view, self._melee, self._melee.me
        own, foes = view.active == view.seat, melee.foes
        ours, theirs = _strength([me, *melee.friends]), _strength(foes)
        return [
            flag(own),
            flag(own and not view.spent & MOVED),
            flag(own and not view.spent & ATTACKED),
            flag(isinstance(view.step, Face)),
            flag(isinstance(view.step, Defend)),
            flag(not view.turning),
            within(len(melee.friends), 0, 3),
            flag(not melee.friends),
            within(len(foes), 0, 4),
            within(len(melee.attackers), 0, 4),
            within(me.left, 0, 7),
            flag(me.left == 1),
            me.priority,
            within(me.front, 0, 1),
            within(sum([foe.front for foe in foes]) / len(foes), 0, 1),
            within(me.movement - sum([foe.movement for foe in foes]) / len(foes), -4, 4),
            within(me.reach - sum([foe.reach for foe in foes]) / len(foes), -3, 3),
            within(log(ours / theirs), -2, 2),
            within(melee.on_friends, 0, 2),
        ]

    def inputs(self, prospect: Prospect) -> list[float]:
        """Those that follow for one of them."""
        melee, danger, support, named = self._melee, prospect.danger, prospect.support, prospect.named
        me, reaction = melee.me, prospect.reaction
        inputs = [
            within(prospect.worth, -2, 2),
            within(danger.attackers, 0, 4),
            within(danger.behind, 0, 3),
            within(danger.harm, 0, 3),
            within(me.priority * danger.harm, 0, 3),
            within(danger.harm / me.left, 0, 1.5),
            within(danger.extra, -1, 2),
            within(danger.extra - melee.on_friends, 0, 2),
            within(danger.lure, 0, 2),
            within(danger.first, 0, 1),
            within(danger.relief, 0, 1),
            within(support.pinned, 0, 3),
            within(support.extra, 0, 2),
            within(support.share, 0, 1.5),
            self._poise(prospect),
            flag(prospect.moves_after),
            flag(reaction is not None and reaction.major),
            flag(named is not None),
            0.0 if named is None else self._lure(named, prospect.stand),
            0.0 if named is None else named.priority,
            flag(named is not None and named is self._first(prospect.stand)),
        ]
        inputs += self._place(prospect.stand)
        if prospect.strike is not None:
            inputs += self._exchange(prospect, prospect.strike)
        return inputs

    def _first(self, stand: Stand) -> Mover | None:
        for foe in self._melee.attackers:
            if self._melee.approach(foe, stand.exposure):
                return foe
        return None

    def _lure(self, foe: Mover, stand: Stand) -> float:
        """By how much a foe would rather strike at me than at a friend, if I prepared nothing."""
        me, near = self._melee.me, self._melee.approach(foe, stand.exposure)
        if not near:
            return -1.0
        threat = foe.tactics(me.fighter.seat).threat((me.fighter.guard, me.fighter.penalty, None))
        return within(me.priority * threat[near] - foe.otherwise, -1, 1)

    def _poise(self, prospect: Prospect) -> float:
        """What the next blow loses if it is struck from this guard."""
        if not (prospect.cover.guard.stance_changes or prospect.cover.guard.shield_changes):
            return 0.0
        foe = prospect.stand.nearest.fighter
        return within(self._melee.me.tactics(foe.seat).poise(prospect.cover.guard), -1, 0)

    def _place(self, stand: Stand) -> list[float]:
        melee, cell = self._melee, stand.cell
        near = in_range = outranged = rooted = 0
        gap = second = 5
        """By how much the foes fall short of me."""
        prize = 0.0
        for foe in melee.foes:
            distance = foe.walk[cell]
            short = distance - foe.range
            gap, second = min(gap, short), min(second, max(gap, short))
            near += 1 if distance <= melee.me.reach else 0
            if distance <= melee.me.range:
                in_range, prize = in_range + 1, max(prize, foe.priority)
                outranged += 1 if short > 0 else 0
            rooted += 1 if distance <= foe.reach else 0
        helpers, backing = 0, 5
        for friend in melee.friends:
            backing = min(backing, friend.walk[cell] - friend.range)
            helpers += 1 if friend.walk[cell] < friend.range else 0
        distance = stand.nearest.walk[cell]
        rescue = min([friend.walk[stand.nearest.fighter.cell] - friend.range for friend in melee.friends], default=0)
        return [
            within(distance, 0, 10),
            flag(distance == 1),
            within(distance - melee.me.range, 0, 4),
            within(gap, -5, 3),
            within(gap, 0, 3),
            within(second, -5, 3),
            within(near, 0, 3),
            within(in_range, 0, 3),
            within(outranged, 0, 2),
            within(rooted, 0, 3),
            prize,
            within(stand.apart, 0, 8),
            flag(stand.apart == 1),
            within(helpers, 0, 3),
            within(backing, -4, 4) if melee.friends else 0.0,
            within(rescue, -3, 3),
            within(self._rings.outward[cell] - self._view.grid.size + 3, 0, 3),
            flag(self._rings.outward[cell] == self._view.grid.size),
            flag(not self._view.grid.front[cell][stand.facing] >> stand.nearest.fighter.cell & 1),
            within(stand.warded, -1, 1),
        ]

    def _exchange(self, prospect: Prospect, strike: Strike) -> list[float]:
        melee, foe, exchange, after = self._melee, strike.foe, strike.exchange, prospect.support.on_target
        me, dealt, taken = melee.me, min(exchange.dealt, 2.0), min(exchange.taken, 2.0)
        harm = 0.0 if after is None else after.harm
        return [
            flag(strike.opening is not None),
            flag(strike.behind),
            flag(strike.opening is not None and strike.opening.blow.pushes),
            dealt,
            dealt * foe.priority,
            dealt / foe.left,
            dealt if foe.left == 1 else 0.0,
            dealt * within(foe.front, 0, 1),
            taken,
            taken * me.priority,
            taken / me.left,
            taken if me.left == 1 else 0.0,
            within(exchange.worth - exchange.dealt + exchange.taken, -1, 1),
            within(foe.left, 0, 7),
            foe.priority,
            within(harm, 0, 3),
            within((harm + dealt) / foe.left, 0, 1.5),
            0.0 if after is None else within(after.behind, 0, 3),
            flag(foe.distance[prospect.stand.cell] <= prospect.cover.guard.reach),
            flag(foe.distance[prospect.stand.cell] > foe.range),
            within(foe.otherwise, 0, 1),
        ]


@cache
def shipped_network() -> Network:
    return Network(**resources.table(FILE))


def _strength(side: list[Mover]) -> float:
    """Lanchester's: what it deals, times what it can take."""
    return sum([each.threat for each in side]) * sum([each.left for each in side])


def _likeliest(prospects: list[Prospect], seats: int) -> list[Prospect]:
    prospects = sorted(prospects, key=drawback)
    limit, counts = drawback(prospects[0]) + _REACH, [0] * (2 * seats + 1)
    kept: list[Prospect] = []
    spare: list[Prospect] = []
    seen: set[Action] = set()
    for prospect in prospects:
        if drawback(prospect) > limit or len(kept) == MOST_OPTIONS:
            break
        if prospect.action not in seen:
            seen.add(prospect.action)
            strike = prospect.strike
            kind = 0 if strike is None else 1 + 2 * strike.foe.fighter.seat + (1 if prospect.moves_after else 0)
            counts[kind] += 1
            (kept if counts[kind] <= _OF_A_KIND else spare).append(prospect)
    return kept + spare[: MOST_OPTIONS - len(kept)]
