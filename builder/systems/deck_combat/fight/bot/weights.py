"""The standard bot's weights, fitted by self-play: `python -m tests.bots deck-combat fit`."""

from dataclasses import dataclass


@dataclass(slots=True)
class Weights:
    """A value of 1 is a whole life's hit points."""

    wounded: float = 0.62
    """How far a hit point is judged against those left, rather than against the full number."""
    kill: float = 1.2
    """What a death is worth beyond the hit points."""
    lasting: float = 0.76
    """The chance that a lasting effect still matters after each further turn."""
    pacify: float = 1.4
    bind: float = 0.54
    stun: float = 0.08
    boost: float = 0.55
    push: float = 0.3
    heal: float = 1.0
    """These six are the share of its paper value that each kind of effect is given."""
    saturation: float = 0.6
    """How fast a lasting effect's worth levels off, since it can spare nobody more than a life."""
    postponed: float = 0.97
    """How many turns of a ban on Attack cards only put a card off."""
    spend_attack: float = 0.13
    spend_reaction: float = 0.27
    spend_other: float = 0.44
    """These three are the share of a card's value in hand that playing it must earn."""
    hold_reaction: float = 1.8
    """What a reaction is worth in hand, beside an Attack card that would do as much."""
    spare_copy: float = 0.5
    """What each further copy in hand is worth, beside the one before."""
    ante: float = 0.46
    """How many rounds' wagers a card in hand is kept for."""
    unlaid: float = 3.0
    """The same for one that could be laid, which can then be bid in none of them."""
    respect: float = 0.42
    """How much of a card counts as lost when it is answered, since the answer is spent too."""
    answered: float = 0.65
    """The same, in judging which of either side's cards make a square safe or dangerous."""
    caution: float = 0.9
    """The cost of ending a move where a foe can strike, as a share of its blow."""
    outranged: float = 0.33
    """The same, for a foe from whom one cannot both keep away and strike back."""
    outlook: float = 0.02
    """The gain from ending a move where one can strike next turn."""
    advance: float = 0.2
    """The gain from a whole move toward one's own range. It is not fitted: self-play learns to wait for ever."""
    warming: float = 3.0
    """The rounds over which it grows bold. It is not fitted, for the same reason."""
    impatience: float = 0.16
    """In a duel, the most that it will usually pay for coming to blows in round 2. Later it is twice that."""
    plunging: float = 0.05
    """What each later round adds to the chance that it pays whatever it must. Neither of these is fitted."""
    patience: float = 5.0
    """Among many, how much less its short-range cards draw it in, the more it outshoots its foe."""
    retreat: float = 0.02
    """The gain from a whole move away from a foe whom one outranges."""
    centre: float = 0.02
    """The cost of standing in a corner."""
