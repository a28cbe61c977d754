"""What the bot cannot work out from the odds. `python -m tests.bots realistic-combat fit` looks for better ones."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weights:
    """In wounds, unless said otherwise."""

    depth: int = 3
    """How many turns past its own a duellist looks."""
    discount: float = 0.9
    """The share of its worth that each later turn keeps."""
    team_discount: float = 0.15
    """The same in a fight of teams, where the foe may well strike at someone else."""
    exposure: float = 0.05
    """The share that counts of the attacks which the foe would not choose, or cannot make yet."""
    disarmed: float = 1.0
    """How many of the foe's blows at an unarmed fighter it costs to be disarmed."""
    step_in: float = 0.03
    """A step toward a foe who is out of reach."""
    attack: float = 0.05
    """Any attack, beyond its odds."""
    hex: float = 0.005
    """Each hex nearer the foe, in a turn without an attack."""
    focus: float = 0.5
    """The power by which a wound counts for more on one of several who is dangerous and has few wounds left."""
    outflanking: float = 0.8
    """The share that counts of what friends could gain by falling on one foe."""
    outflanked: float = 0.8
    """The same of what the foes could gain by falling on this fighter, and not on a friend."""
    beset: float = 0.2
    """The share that counts of all the blows which the foes could strike at this fighter."""
    threatening: float = 0.1
    """Ending a turn with a foe in reach, so that it cannot turn to meet a friend."""
    straying: float = 0.04
    """Each hex from the nearest friend."""
    impatience: float = 0.015
    """An attack in teams, or coming near enough for one, times the square of the rounds that have passed without."""
    mixing: float = 0.008
    """In teams, an action that is worth so much less than another is taken e times less often."""
