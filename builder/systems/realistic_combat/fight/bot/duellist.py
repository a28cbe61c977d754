"""Fencing with one foe at a time: each exchange by its odds, and each place by the turns that would follow."""

from collections.abc import Sequence
from typing import Final

from builder.core.text.messages import Text
from builder.engine.protocol import Action
from builder.systems.realistic_combat.fight.bot import reasons
from builder.systems.realistic_combat.fight.bot.exchanges import Exchange, at_last_wound, posture
from builder.systems.realistic_combat.fight.bot.moves import Course, Rings, Survey, change_to, presses
from builder.systems.realistic_combat.fight.bot.tactics import FLOWING, NEVER, Setting, Tactics
from builder.systems.realistic_combat.fight.state import (
    ATTACKED,
    CHANGED_SHIELD,
    CHANGED_STANCE,
    END,
    MOVED,
    PREPARED,
    STAY,
    Answer,
    Defend,
    Face,
    Fighter,
    OpeningShield,
    OpeningStance,
    PlaceWeapon,
    StepAway,
)
from builder.systems.realistic_combat.fight.view import RealisticCombatView

_CLOSE_CALL: Final = 0.06
"""A search tries only what is worth within so many wounds of the best."""
_SHORTLIST: Final = 4


class Duellist:
    def __init__(self, setting: Setting, rings: Rings) -> None:
        self._setting, self._weights, self._rings = setting, setting.weights, rings
        self._tactics: dict[tuple[int, str | None, bool, int, str | None, bool, bool], Tactics] = {}

    def choose(self, view: RealisticCombatView) -> Action:
        me, step = view.fighters[view.seat], view.step
        if step is None:
            return self._turn(view, me)
        if isinstance(step, Face):
            foe = me.foes[0] if len(me.foes) == 1 else self._survey(view, me, 1 << me.cell, True, 0.0).best.foe.seat
            return "face", view.grid.facing(me.cell, view.fighters[foe].cell)
        if isinstance(step, Defend):
            return self._defence(view, me, step)
        if isinstance(step, Answer):
            return self._footwork(view, me, step)
        return self._guard_change(view, me)

    def reason(self, view: RealisticCombatView, action: Action) -> Text:
        me, step = view.fighters[view.seat], view.step
        if isinstance(step, Defend):
            exchange = self._defences(view, me, step).get(action[1])
            return reasons.for_a_defence(exchange) if exchange else ""
        if action[0] == "prepare":
            return reasons.for_a_reaction(me.guard.reactions[action[1]])
        if action[0] == "attack":
            foe, blow = view.fighters[action[2]], me.guard.blows[action[1]]
            values, distance = self.against(me, foe).values, view.grid.distance[me.cell][foe.cell]
            if view.grid.front[foe.cell][foe.facing] >> me.cell & 1 or view.turns_to_meet(foe, me):
                exchange = values.strike(me.guard, me.penalty, blow, posture(foe, me), distance)
                return reasons.for_an_attack(exchange, blow.pushes, False)
            return reasons.for_an_attack(values.from_behind(blow, foe.guard), blow.pushes, True)
        course = None if step else self._survey(view, me, ground(view, me), not view.spent & MOVED, 0.0).best
        attacks = course is not None and course.opening is not None
        if course and action[0] == "move":
            return reasons.for_a_move(view, view.grid.cell_at[action[1], action[2]], course.foe, attacks)
        return reasons.for_the_rest(action, attacks)

    def shortlist(self, view: RealisticCombatView) -> Sequence[Action]:
        me = view.fighters[view.seat]
        cells = ground(view, me)
        survey = self._survey(view, me, cells, True, _CLOSE_CALL)
        actions: dict[Action, None] = {}
        for course in sorted(survey.others, key=_worth, reverse=True):
            if course.worth > survey.best.worth - _CLOSE_CALL and len(actions) < _SHORTLIST:
                actions[self._begin(view, me, course, cells)] = None
        return [action for action in actions if action in view.choices]

    def against(self, me: Fighter, foe: Fighter) -> Tactics:
        duel = len(me.foes) == 1 and len(foe.foes) == 1
        mine, its = duel and at_last_wound(me), duel and at_last_wound(foe)
        found = self._tactics.get((me.seat, me.guard.style, mine, foe.seat, foe.guard.style, its, duel))
        if found is None:
            found = Tactics(self._setting, _afresh(me, mine), _afresh(foe, its))
            self._tactics[me.seat, me.guard.style, mine, foe.seat, foe.guard.style, its, duel] = found
            self._tactics.setdefault((foe.seat, foe.guard.style, its, me.seat, me.guard.style, mine, duel), found.back)
        return found

    def _survey(self, view: RealisticCombatView, me: Fighter, cells: int, turns: bool, margin: float) -> Survey:
        survey = Survey(view, self._rings, self._weights, cells, turns, margin)
        nearest = _nearest(view, me)
        for seat in me.foes:
            foe = view.fighters[seat]
            survey.weigh(foe, self.against(me, foe), foe is nearest)
        return survey

    def _turn(self, view: RealisticCombatView, me: Fighter) -> Action:
        spent = view.spent
        if rearming := rearming_action(view, me):
            return rearming
        if spent & MOVED and spent & ATTACKED:
            return self._rest(view, me, _nearest(view, me))
        cells = ground(view, me)
        return self._begin(view, me, self._survey(view, me, cells, not spent & MOVED, 0.0).best, cells)

    def _begin(self, view: RealisticCombatView, me: Fighter, course: Course, cells: int) -> Action:
        """The first action of a course. One without an attack gives way to the shortest walk, if that is needed."""
        grid, spent, foe, opening = view.grid, view.spent, course.foe, course.opening
        if not spent & MOVED and not course.strikes_first:
            cell = me.cell if course.cells >> me.cell & 1 else self._rings.most_central(course.cells)
            if opening is None and not spent & ATTACKED:
                walk = grid.walk[foe.cell]
                if presses(view, me) or walk[me.cell] > grid.distance[foe.cell][me.cell]:
                    cell = _lowest(walk, [cell, *grid.cells(cells)])
            if cell != me.cell or not grid.front[cell][me.facing] >> foe.cell & 1:
                return grid.move_to[cell]
        if opening is None:
            return self._rest(view, me, foe)
        return change_to(me, opening.guard) or ("attack", opening.blow.key, foe.seat)

    def _rest(self, view: RealisticCombatView, me: Fighter, foe: Fighter) -> Action:
        """The guard and the reaction with which it ends its turn."""
        tactics, spent = self.against(me, foe), view.spent
        if spent & PREPARED and not (me.guard.stance_changes or me.guard.shield_changes):
            return END
        rest = tactics.rest(tactics.depth, me.guard, spent & ~MOVED, me.penalty, me.ready)
        distance = min(view.grid.distance[me.cell][foe.cell], tactics.far)
        reaction = rest.reaction[distance]
        if change := change_to(me, rest.guard[distance]):
            return change
        if reaction is None or spent & PREPARED:
            return END
        return ("prepare", reaction.key, foe.seat) if reaction.trigger == "attack" else ("prepare", reaction.key)

    def _defences(self, view: RealisticCombatView, me: Fighter, step: Defend) -> dict[str, Exchange]:
        foe = view.fighters[step.foe]
        distance = view.grid.distance[me.cell][foe.cell]
        values = self.against(me, foe).values.back
        return values.defences(foe.guard, foe.penalty, step.blow, posture(me, foe), distance)

    def _defence(self, view: RealisticCombatView, me: Fighter, step: Defend) -> Action:
        exchanges = self._defences(view, me, step)
        best, least = view.choices[0], -NEVER
        for action in view.choices:
            exchange = exchanges.get(action[1])
            if exchange is not None and exchange.worth < least:
                best, least = action, exchange.worth
        return best

    def _footwork(self, view: RealisticCombatView, me: Fighter, step: Answer) -> Action:
        """A dodge's or a volte's step, or where a foe's weapon lands."""
        grid, foe = view.grid, view.fighters[step.foe]
        if isinstance(step, PlaceWeapon):  # Fetching it then keeps the foe near.
            return ("fling", *grid.place[_lowest(grid.distance[me.cell], [*grid.neighbours[foe.cell]])])
        tactics, own_turn = self.against(me, foe), view.active == me.seat
        if own_turn:
            later = tactics.rest(tactics.depth, me.guard, view.spent & ~MOVED, me.penalty, me.ready).worth
        else:
            later = tactics.turn(tactics.depth, (foe.guard, foe.penalty, None))
        named = isinstance(step, StepAway) and me.named == foe.seat and not own_turn
        answer = me.guard.free_blows.get(me.ready.key) if named and me.ready is not None else None
        most, cells = NEVER, 0
        for action in view.choices:
            cell = me.cell if action == STAY else grid.cell_at[action[1], action[2]]
            distance = grid.distance[foe.cell][cell]
            worth = later[min(distance, tactics.far)] - self._weights.hex * distance
            if not grid.front[cell][me.facing] >> foe.cell & 1:
                worth -= self._weights.attack
            elif answer is not None and distance <= answer.reach:
                exposed = foe.guard, foe.penalty, None
                worth += tactics.values.strike(me.guard, me.penalty, answer, exposed, distance).worth
            if worth >= most:
                most, cells = worth, (cells if worth == most else 0) | 1 << cell
        cell = self._rings.most_central(cells)
        return STAY if cell == me.cell else ("step", *grid.place[cell])

    def _guard_change(self, view: RealisticCombatView, me: Fighter) -> Action:
        """A stance or a shield's before the first round, or the stance that must follow an attack."""
        step, foe = view.step, _nearest(view, me)
        tactics, spent = self.against(me, foe), ATTACKED | PREPARED
        if isinstance(step, OpeningShield):
            spent |= CHANGED_STANCE
        elif not isinstance(step, OpeningStance):
            spent = FLOWING | (view.spent if view.active == me.seat else spent | MOVED | CHANGED_SHIELD)
        rest = tactics.rest(tactics.depth, me.guard, spent & ~MOVED, me.penalty, me.ready)
        distance = min(view.grid.distance[me.cell][foe.cell], tactics.far)
        if spent & FLOWING and not spent & MOVED:
            cells, rings = view.destinations(), self._rings.around(foe.cell)
            for other in range(1, tactics.far + 1):
                distance = other if cells & rings[other] and rest.worth[other] > rest.worth[distance] else distance
        guard = rest.guard[distance]
        action = ("shield", guard.shield) if isinstance(step, OpeningShield) else ("stance", guard.stance)
        return action if action in view.choices else view.choices[0]


def _afresh(fighter: Fighter, last_wound: bool) -> Fighter:
    """With nothing of the moment at which it was first seen, so that no fight's play depends on an earlier one's."""
    fresh = fighter.copy()
    fresh.guard = next(guard for guard in fighter.kit.guards.values() if guard.style == fighter.guard.style)
    fresh.wounds = fighter.kit.fortitude - (1 if last_wound else 2)
    return fresh


def rearming_action(view: RealisticCombatView, me: Fighter) -> Action | None:
    if me.dropped:
        for action in view.choices:
            if action[0] == "fight-on" or action[0] == "retrieve":
                return action
    return None


def _nearest(view: RealisticCombatView, me: Fighter) -> Fighter:
    fighters = view.fighters
    nearest = fighters[me.foes[0]]
    if len(me.foes) > 1:
        walk = view.grid.walk[me.cell]
        for seat in me.foes:
            nearest = fighters[seat] if walk[fighters[seat].cell] < walk[nearest.cell] else nearest
    return nearest


def _worth(course: Course) -> float:
    return course.worth


def ground(view: RealisticCombatView, me: Fighter) -> int:
    """The hexes to end the move on. For the disarmed, those from which the weapon is soonest picked up."""
    if view.spent & MOVED:
        return 1 << me.cell
    cells = view.destinations()
    if me.guard.style is not None or not me.dropped:
        return cells
    grid, walk = view.grid, view.grid.walk[me.dropped[0][1]]
    options = grid.cells(cells)
    within = max(1 + (me.guard.movement if view.spent & ATTACKED else 0), walk[_lowest(walk, options)])
    return sum([1 << cell for cell in options if walk[cell] <= within])


def _lowest(figures: list[int], cells: list[int]) -> int:
    best = cells[0]
    for cell in cells:
        best = cell if figures[cell] < figures[best] else best
    return best
