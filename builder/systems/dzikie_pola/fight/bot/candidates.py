"""An action that the bot has weighed."""

from builder.engine.protocol import Action
from builder.systems.dzikie_pola.fight.bot.prospects import Prospect
from builder.systems.dzikie_pola.fight.compile import Arm, WeaponMove


class Plan:
    """How a turn would end, after any draw, step and bought CP."""

    def __init__(self, arm: Arm, gap: int, cp: int, blow: Prospect | None = None, countered: bool = False) -> None:
        self.arm = arm
        self.gap = gap
        self.cp = cp
        """What is left, or below 0 what Fortune must buy."""
        self.blow = blow
        self.countered = countered
        """Whether the foe could answer with a counterattack."""
        self.fires = blow is not None and arm.reload > 0 and blow.move.kind == "shot"


class Answer:
    """How a blow would be met, after any bought CP. With neither a guard nor a counterattack, it is left to land."""

    def __init__(
        self, cp: int, harm: float, guard: WeaponMove | None = None, stops: float = 0.0, blow: Prospect | None = None
    ) -> None:
        self.cp = cp
        """What is left, or below 0 what Fortune must buy."""
        self.harm = harm
        """What the foe's blow is then worth to it."""
        self.guard = guard
        self.stops = stops
        """The guard's chance."""
        self.blow = blow


class Candidate:
    def __init__(
        self, worth: float, action: Action, leads_to: str = "", plan: Plan | None = None, answer: Answer | None = None
    ) -> None:
        self.worth = worth
        self.action = action
        self.leads_to = leads_to
        """For a step, a change of weapon or a bought point: the id of the move that it is for."""
        self.plan = plan
        self.answer = answer


def best_of(candidates: list[Candidate]) -> Candidate:
    best = candidates[0]
    for candidate in candidates:  # Compiled, a loop is far quicker than `max` with a key.
        if candidate.worth > best.worth:
            best = candidate
    return best
