"""A turn's options against one foe, judged by the turns that follow as if the two stood on a line in the open.

Every list is by distance, and each is worked out once.
"""

from __future__ import annotations

from typing import Final

from builder.systems.realistic_combat.fight.bot.exchanges import ExchangeValues, Posture
from builder.systems.realistic_combat.fight.bot.repertoire import Repertoire
from builder.systems.realistic_combat.fight.bot.weights import Weights
from builder.systems.realistic_combat.fight.state import (
    ATTACKED,
    CHANGED_SHIELD,
    CHANGED_STANCE,
    PREPARED,
    Blow,
    Fighter,
    Guard,
    Reaction,
)

NEVER: Final = -1e9
FLOWING: Final = 32
"""Beside the bits of what is spent: the fighter must leave its stance."""


class Setting:
    """What holds for a whole fight."""

    def __init__(self, known: Repertoire, weights: Weights, radius: int, turning: bool, reach_stops: bool) -> None:
        self.known, self.weights, self.radius = known, weights, radius
        self.turning, self.reach_stops = turning, reach_stops


class Rest:
    """The best guard and reaction in which to end a turn, and what the turns after it are then worth."""

    def __init__(self, guard: Guard, size: int) -> None:
        self.worth = [NEVER] * size
        self.guard = [guard] * size
        self.reaction: list[Reaction | None] = [None] * size


class Opening:
    """One blow from one guard."""

    def __init__(self, guard: Guard, blow: Blow, spent: int, rest: Rest) -> None:
        self.guard, self.blow, self.rest = guard, blow, rest
        self.spent = spent
        """Of the turn, once it is struck."""
        self.worth: list[float] = [NEVER]
        """Of the exchange itself, as far as the blow reaches."""
        self.lasting: list[float] = [0.0]
        """The chance that the fight goes on after it."""
        self.hit: list[float] = [0.0]
        self.from_behind = self.lasting_from_behind = 0.0

    def then(self, distance: int, hit: float) -> float:
        """The worth of the turns after it, if its maker moves to what would be this distance but for a push."""
        later = self.rest.worth
        far = len(later) - 1
        worth = later[min(distance, far)]
        return worth + hit * (later[min(distance + 1, far)] - worth) if self.blow.pushes else worth


class Plan:
    """A turn's attacks, and the worth of ending its move at each distance: to attack from the front, or from behind."""

    def __init__(self, rest: Rest, size: int) -> None:
        self.rest = rest
        """For a turn without an attack."""
        self.openings: list[Opening] = []
        self.front, self.behind = [NEVER] * size, [NEVER] * size
        self.front_opening: list[Opening | None] = [None] * size
        self.behind_opening: list[Opening | None] = [None] * size
        self.ward = 0.0
        """What it costs to step inside the foe's prepared blow."""


class Usual:
    """What a fighter's best blows are worth, whichever guard the foe now has, and how far they reach."""

    def __init__(self, front: float, behind: float, reach: int) -> None:
        self.front, self.behind, self.reach = front, behind, reach


class Tactics:
    """One fighter's, in its present style, against one foe. `back` holds the foe's."""

    def __init__(self, setting: Setting, me: Fighter, foe: Fighter, back: Tactics | None = None) -> None:
        self._setting, self._known, weights = setting, setting.known, setting.weights
        self._guard = me.guard
        duel = len(me.foes) == len(foe.foes) == 1
        self.depth = weights.depth if duel else 1
        self._discount = weights.discount if duel else weights.team_discount
        spans = me.guard.movement + me.kit.longest_reach + foe.guard.movement + foe.kit.longest_reach
        self.far = min(spans + 1, 2 * setting.radius)
        """Every greater distance is like this one."""
        self._rests: dict[tuple[int, Guard, int, int, Reaction | None], Rest] = {}
        self._plans: dict[tuple[int, Posture, int, Posture], Plan] = {}
        self._turns: dict[tuple[int, Posture], list[float]] = {}
        self._threats: dict[Posture, list[float]] = {}
        self._meetings: dict[tuple[Guard, int, int, Reaction | None], list[float]] = {}
        self._poises: dict[Guard, float] = {}
        self._usual: Usual | None = None
        self.values: ExchangeValues = back.values.back if back else ExchangeValues(me, foe, self._known, weights)
        self.back: Tactics = back or Tactics(setting, foe, me, self)

    def rest(self, depth: int, now: Guard, spent: int, penalty: int, ready: Reaction | None) -> Rest:
        case = depth, now, spent, penalty, ready
        found = self._rests.get(case)
        if found is None:
            found = self._rests[case] = self._rest(depth, now, spent, penalty, ready)
        return found

    def plan(self, depth: int, own: Posture, spent: int, target: Posture) -> Plan:
        case = depth, own, spent, target
        found = self._plans.get(case)
        if found is None:
            found = self._plans[case] = self._plan(depth, own, spent, target)
        return found

    def turn(self, depth: int, target: Posture) -> list[float]:
        """The worth of a turn that starts at each distance. At 0 is its best attack's, averaged over its reach."""
        case = depth, target
        found = self._turns.get(case)
        if found is None:
            found = self._turns[case] = self._turn(depth, target)
        return found

    def threat(self, target: Posture) -> list[float]:
        """The worth of the best attack from the front, for one who can come as near as each distance."""
        found = self._threats.get(target)
        if found is None:
            plan, best = self.plan(0, (self._guard, 0, None), 0, target), 0.0
            found = self._threats[target] = [0.0] * (self.far + 1)
            for distance in range(self.far, 0, -1):
                best = max(best, plan.front[distance] - (plan.ward if distance <= target[0].in_fighting else 0.0))
                found[distance] = best
        return found

    def meeting(self, now: Guard, spent: int, penalty: int, ready: Reaction | None) -> list[float]:
        """The foe's `threat`, against the best guard and reaction that this turn still allows."""
        case = now, spent, penalty, ready
        found = self._meetings.get(case)
        if found is None:
            threats = [self.back.threat(each) for each in self._postures(now, spent, penalty, ready)]
            found = self._meetings[case] = [min(each) for each in zip(*threats, strict=True)]
        return found

    def usual(self) -> Usual:
        if self._usual is None:
            guard = self.back._guard
            plan = self.plan(0, (self._guard, 0, None), 0, (guard, 0, None))
            reach = max([len(opening.worth) - 1 for opening in plan.openings], default=0)
            self._usual = Usual(self.back.meeting(guard, PREPARED, 0, None)[1], max(*plan.behind, 0.0), reach)
        return self._usual

    def poise(self, guard: Guard) -> float:
        """By how much the best blow from this guard falls short of the best from any."""
        found = self._poises.get(guard)
        if found is None:
            target = self.back._guard, 0, None
            plan = self.plan(0, (guard, 0, None), CHANGED_STANCE | CHANGED_SHIELD, target)
            found = self._poises[guard] = max(*plan.front, 0.0) - self.threat(target)[1]
        return found

    def _postures(self, now: Guard, spent: int, penalty: int, ready: Reaction | None) -> list[Posture]:
        """Those in which the turn can end."""
        postures: list[Posture] = []
        for guard in self._open(now, spent):
            for reaction in [] if spent & PREPARED else self._known.reactions[guard]:
                if not (reaction.major and spent & ATTACKED):
                    postures.append((guard, penalty, reaction))
            postures.append((guard, penalty, guard.reactions.get(ready.key) if ready else None))
        return postures

    def _rest(self, depth: int, now: Guard, spent: int, penalty: int, ready: Reaction | None) -> Rest:
        rest = Rest(now, self.far + 1)
        if depth == 0:
            rest.worth = [0.0] * (self.far + 1)
            return rest
        for each in self._postures(now, spent, penalty, ready):
            threats = self.back.turn(depth - 1, each)
            exposure = self._setting.weights.exposure * threats[0]
            for distance in range(1, self.far + 1):
                worth = -self._discount * (threats[distance] + exposure)
                if worth > rest.worth[distance] + 1e-9:
                    rest.worth[distance], rest.guard[distance], rest.reaction[distance] = worth, each[0], each[2]
        return rest

    def _plan(self, depth: int, own: Posture, spent: int, target: Posture) -> Plan:
        now, penalty, ready = own
        values, plan = self.values, Plan(self.rest(depth, now, spent, penalty, ready), self.far + 1)
        for guard in [] if spent & ATTACKED else self._open(now, spent):
            after = spent | ATTACKED | (0 if guard.shield == now.shield else CHANGED_SHIELD)
            after |= FLOWING if guard.flows and guard.stance_changes else 0
            after |= 0 if guard.stance == now.stance else CHANGED_STANCE
            for blow in self._known.blows[guard]:
                opening = Opening(guard, blow, after, self.rest(depth, guard, after, penalty + blow.penalty, ready))
                unseen = values.from_behind(blow, target[0])
                opening.from_behind, opening.lasting_from_behind = unseen.worth, values.survival(unseen)
                plan.openings.append(opening)
                for distance in range(1, min(blow.reach, self.far) + 1):
                    exchange = values.strike(guard, penalty, blow, target, distance)
                    opening.worth.append(exchange.worth)
                    opening.lasting.append(values.survival(exchange))
                    opening.hit.append(exchange.hit)
                    worth = exchange.worth + opening.lasting[distance] * opening.then(distance, exchange.hit)
                    if worth > plan.front[distance] + 1e-9:
                        plan.front[distance], plan.front_opening[distance] = worth, opening
                    worth = unseen.worth + opening.lasting_from_behind * opening.then(distance, 1.0)
                    if worth > plan.behind[distance] + 1e-9:
                        plan.behind[distance], plan.behind_opening[distance] = worth, opening
        warding = target[2]
        if warding is not None and warding.trigger == "approach" and (ward := target[0].free_blows.get(warding.key)):
            within = max(min(target[0].in_fighting, ward.reach), 1)
            plan.ward = values.back.strike(target[0], target[1], ward, (now, penalty, None), within).worth
        return plan

    def _turn(self, depth: int, target: Posture) -> list[float]:
        """From the guard that the fighter was first seen in: it can change to any other before it strikes."""
        plan, foe, setting = self.plan(depth, (self._guard, 0, None), 0, target), target[0], self._setting
        stops = foe.reach if setting.reach_stops else 0
        ends = [max(pair) for pair in zip(plan.front, plan.rest.worth, strict=True)]
        strikes = [
            max([opening.worth[distance] for opening in plan.openings if distance < len(opening.worth)])
            for distance in range(1, max([len(opening.worth) for opening in plan.openings], default=1))
        ]
        worth = [sum(strikes) / max(len(strikes), 1)]
        for start in range(1, self.far + 1):
            nearest, farthest = self._range(start, stops)
            ward = plan.ward if start > foe.in_fighting else 0.0
            best = NEVER
            for end in range(nearest, farthest + 1):
                cost = ward if end <= foe.in_fighting else 0.0
                best = max(best, ends[end] - cost)
                # The nearest hex behind a fighter, at this distance from it, is so many steps away.
                if not setting.turning and end > stops and start + end // 2 + 1 + stops // 2 <= self._guard.movement:
                    best = max(best, plan.behind[end] - cost)
            for opening in plan.openings:
                if start < len(opening.worth):
                    later = max(opening.rest.worth[nearest : farthest + 1])
                    best = max(best, opening.worth[start] + opening.lasting[start] * later)
            worth.append(best)
        return worth

    def _range(self, start: int, stops: int) -> tuple[int, int]:
        """The distances at which a move can end. The arena's edge cuts a retreat short."""
        steps = self._guard.movement
        room = min(max(start, self._setting.radius + 1), self.far)
        nearest = max(start - steps, min(stops, start - 1), 1)
        return nearest, min(start + (1 if start < stops else steps), room)

    def _open(self, now: Guard, spent: int) -> list[Guard]:
        """The guards that the changes not yet spent lead to, the present one first."""
        guards = [] if spent & FLOWING else [now]
        for guard in self._known.guards[now]:
            same = guard.stance == now.stance
            stance_open = not same if spent & FLOWING else same or not spent & CHANGED_STANCE
            if guard is not now and stance_open and (guard.shield == now.shield or not spent & CHANGED_SHIELD):
                guards.append(guard)
        return guards or [now]
