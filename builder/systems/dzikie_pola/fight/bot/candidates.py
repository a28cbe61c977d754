"""An action that the bot has weighed."""

from builder.engine.protocol import Action
from builder.systems.dzikie_pola.fight.bot.prospects import Prospect
from builder.systems.dzikie_pola.fight.compile import Arm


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


class Candidate:
    def __init__(self, worth: float, action: Action, leads_to: str = "", plan: Plan | None = None) -> None:
        self.worth = worth
        self.action = action
        self.leads_to = leads_to
        """For a step, a change of weapon or a bought point: the id of the move that it is for."""
        self.plan = plan
