"""What one of a team weighs at a decision: an action, its exchange, and the place that the turn ends in."""

from builder.engine.protocol import Action
from builder.systems.realistic_combat.fight.bot.exchanges import Exchange
from builder.systems.realistic_combat.fight.bot.melee import Cover, Melee, Mover, Onslaught, Support
from builder.systems.realistic_combat.fight.bot.tactics import Opening
from builder.systems.realistic_combat.fight.state import (
    Reaction,
)


class Stand:
    """A hex and a facing in which to await the others' turns."""

    def __init__(self, melee: Melee, cell: int, facing: int, nearest: Mover) -> None:
        self.cell, self.facing, self.nearest = cell, facing, nearest
        self.exposure = melee.exposure(cell, facing)
        self.apart = 0
        """From the nearest friend, if there is one."""
        for friend in melee.friends:
            self.apart = friend.distance[cell] if not self.apart or friend.distance[cell] < self.apart else self.apart
        self.warded = 0.0
        """What the prepared blows cost that the way there passes."""
        self.worth = 0.0
        """Of the place itself, whatever is done there."""


class Strike:
    """An exchange as I see it, whoever begins it."""

    def __init__(self, melee: Melee, foe: Mover, exchange: Exchange, opening: Opening | None, behind: bool) -> None:
        self.foe, self.exchange, self.opening, self.behind = foe, exchange, opening, behind
        self.worth = exchange.worth + (foe.priority - 1) * exchange.dealt - (melee.me.priority - 1) * exchange.taken


class Prospect:
    """An action, and the rest of the turn that is meant to follow it."""

    def __init__(
        self, action: Action, stand: Stand, cover: Cover, danger: Onslaught, support: Support, strike: Strike | None
    ) -> None:
        self.action, self.stand, self.cover, self.strike = action, stand, cover, strike
        self.danger, self.support = danger, support
        self.worth = 0.0
        self.urge = 0.0
        """What a lull adds to it. That is no gain, only a way to get the fight going."""
        self.moves_after = False
        self.reaction: Reaction | None = None
        self.named: Mover | None = None


def drawback(prospect: Prospect) -> float:
    """The best has the least."""
    return -prospect.worth - prospect.urge
