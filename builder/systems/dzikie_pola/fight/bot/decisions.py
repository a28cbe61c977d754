"""From the weighed actions to the one that is taken."""

from random import Random
from typing import Final

from builder.engine.protocol import Action
from builder.systems.dzikie_pola.fight.bot.candidates import Candidate, best_of
from builder.systems.dzikie_pola.fight.bot.pairings import Pairings
from builder.systems.dzikie_pola.fight.rules import legality
from builder.systems.dzikie_pola.fight.state import Fighter
from builder.systems.dzikie_pola.fight.view import DzikiePolaView

_MIXED: Final = frozenset(("attack", "counter", "defend", "go-on", "take"))
"""What stands alone. A draw or a step begins a plan, which a change of mind would waste."""
_MIXED_AT_FIRST: Final = _MIXED | {"draw", "shoot"}
"""Before a duellist has begun a plan. To mix steps too would cost more than it spares."""


class Decision:
    """The best action, and any within `margin` of it that may be taken instead."""

    def __init__(self, candidates: list[Candidate], margin: float, at_first: bool = False) -> None:
        best, mixed = best_of(candidates), _MIXED_AT_FIRST if at_first else _MIXED
        self._action, self._worth, self._margin = best.action, best.worth, margin
        self._close: list[tuple[float, Action]] = []
        if len(candidates) > 1 and best.action[0] in mixed:
            for each in candidates:
                if each.worth + margin > best.worth and each.action[0] in mixed:
                    self._close.append((each.worth, each.action))

    def taken(self, rng: Random) -> Action:
        best, most = self._action, self._worth
        for worth, action in self._close:
            if worth + self._margin > most:
                worth += self._margin * rng.random()
                if worth > most:
                    best, most = action, worth
        return best


def transposition(pairings: Pairings, view: DzikiePolaView, me: Fighter, foe: Fighter) -> tuple[object, ...]:
    """All that the weighing of a duellist's turn depends on. Most turns have come up in an earlier fight."""
    estimates = pairings.estimates
    return (
        pairings.of(me, foe),
        estimates.profile(me, me.arm),
        estimates.profile(foe, foe.arm),
        me.initiative - foe.initiative,
        me.cp,
        foe.cp,
        me.fortune,
        foe.fortune,
        me.rooted,
        foe.rooted,
        foe.done,
        me.gaps[foe.seat],
        view.gaps_before[foe.seat],
        view.put_away,
        legality.surcharge(estimates.terms, me),
        me.opening_penalty - estimates.terms.fatigue_cp * view.round,
    )


def mix_weapons(candidates: list[Candidate], margin: float, rng: Random) -> None:
    """Each weapon, and each way to use it, gains a random share of the margin."""
    bonuses: dict[tuple[int, bool], float] = {}
    for candidate in candidates:
        plan = candidate.plan
        assert plan is not None
        use = plan.arm.slot, plan.blow is not None and plan.blow.move.kind == "shot"
        if use not in bonuses:
            bonuses[use] = margin * rng.random()
        candidate.worth += bonuses[use]
