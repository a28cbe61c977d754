"""What the standard bot cannot work out from the rules' odds. `python -m tests.bots dzikie-pola fit` fits these."""

from dataclasses import dataclass
from typing import Final


@dataclass(frozen=True, slots=True)
class Weights:
    """Unless it says otherwise, each is what one unit of the thing adds to the logarithm of the odds of winning."""

    skill: float = 0.3
    penalty: float = 0.37
    """A point of the penalty from wounds, which tells on initiative as well as skill."""
    combining: float = 0.3
    """The share of the next grade's penalty that a wound is on the way to."""
    fortune: float = 0.24
    """A point, to one who has four."""
    fortune_decline: float = 0.6
    """The power by which a point is worth less to one who has more."""
    running_out: float = 0.6
    """The same within one spending, whose last points are the dearest."""
    disarming: float = 0.11
    """A level by which the weapon that is dropped was better than the next, or than bare hands."""
    rearming: float = 0.2
    """The most that disarming is worth, if the foe can pick the weapon up at once."""
    forfeit: float = 0.11
    """A CP that is lost with the weapon."""
    cp: float = 0.12
    """Where the round is not worked out in full."""
    initiative: float = 0.11
    """A point that a weapon gives."""
    distraction: float = 0.03
    """A point of initiative that a move takes from the foe, beyond its part in the round."""
    outpacing: float = 1.2
    """How much that part counts."""
    goes_on: float = 1.0
    """The share of the round's later exchanges that counts, after a blow that does nothing."""
    rest: float = 0.85
    """The share of the rest of the round that counts. In teams, others will have spent some of its CP."""
    reserve: float = 0.0
    """One of my last few CP, which keeps other foes from ganging up on me."""
    thrift: float = 0.05
    """Any CP that I spend on an attack, beyond its part in the round."""
    teamwork: float = 0.0
    """A CP that the foe spends, and so lacks against my friends."""
    lead: float = 1.0
    """How far the odds between two fighters are taken for those of the whole fight."""
    decides: float = 0.78
    """How far a blow's worth is taken for a chance that the fight ends with it, and nothing later counts."""
    first_strike: float = 0.2
    """The same for the first blow of a clash."""
    last_blow: float = 0.8
    """The same when Fortune is spent on a blow."""
    spoiling: float = 0.85
    """The share that counts of what the first blow of a clash takes from the second."""
    looming: float = 0.9
    """How far a shot that is yet to be fired is taken for a chance that nothing later counts."""
    head_start: float = 0.45
    """Against a gun in hand, the share that counts all the same of the blows that my lead lets me strike first."""
    levelled: float = 0.55
    """How much of the foe's is reckoned as harm to come, while I can still attack."""
    outdrawing: float = 0.15
    """How much less for each point of my lead."""
    fearing: float = 2.5
    """The chance that a foe draws a gun, for each unit by which its shot would outweigh its blow and its trouble."""
    forgone: float = 0.03
    """Part of that trouble: a CP that it loses by a lower skill with the gun."""
    slower: float = 0.2
    """Another: a point of initiative."""
    close_call: float = 0.28
    """Actions within this much of the best are mixed, or a small error would tip every like decision the same way."""
    close_weapons: float = 0.0
    """In teams, the same for the choice of weapon in the first round, which is alike in every fight, and unsure."""
    counterattack: float = 0.35
    """The share by which a blow is worth more when its target must give up an attack to meet it."""
    clashing: float = 0.13
    """What a counterattack risks beyond its odds."""
    tiring: float = 0.09
    """A CP that a defence takes from the foe, beyond its part in the round."""
    guarding: float = 0.01
    """The same for each that a defence costs its maker, past the first."""
    slowing: float = 0.0
    """A defence that lowers the foe's initiative, beyond its part in the round."""
    better_guard: float = 0.08
    """A CP that the foe must spend, beyond the basic defence's, on one that serves better."""
    foreseen: float = 0.8
    """The share that an attacker counts of the initiative that a defence takes from it."""
    taking: float = 0.1
    """What leaving a blow unanswered risks beyond its odds."""
    repeats: float = 4.0
    """How often a blow is struck again, once a step has been paid for it."""
    passing: float = -0.4
    powder: float = -0.2
    """Keeping a weapon loaded. It is below 0, since one who waits may never get to fire."""
    primed: float = 0.08
    """The same for one that is in hand."""
    forestalling: float = 0.7
    """The share of a foe's shot that is spared by acting before it."""
    falling_behind: float = 1.4
    """The same, when my counterattack would let a gunman go first. The corrections take some of it off again."""
    throwing: float = 0.45
    """Being left empty-handed by the throw of a spare weapon."""
    weapon_skill: float = 0.04
    """A level of skill with a weapon, for its CP."""
    weapon_change: float = 0.12
    """How much better another weapon must be rated to be worth changing to."""
    wrong_weapon: float = 1.0
    """The share of a better weapon's advantage that is lost by ending the round without it."""
    exposure: float = 1.0
    """The share that counts of the harm invited by holding a weapon that defends badly."""
    opening: float = 1.2
    """The same for each further attack that a loss of initiative invites. In teams anyone may make those."""
    tempo: float = 0.6
    """The same for the attacks that the lead already allows, when Fortune is spent on damage."""
    set_upon: float = 0.5
    """Each attack that any foe can make between my drawing a bow or a gun, and my next turn."""
    quickening: float = 0.0
    """In teams, changing to a quicker blade that is about as good, which tells at every later change of the lead."""
    better_fencer: float = 0.0
    """A level by which I fence better than I shoot, when I shoot at a foe whom a blade would reach."""
    overtaken: float = 0.7
    """The share of a shot that is lost when drawing for it lets a foe with a bow or a gun in hand act first."""
    threat: float = 0.2
    """How much a stronger foe is preferred as a target."""


IN_TEAMS: Final = Weights(
    skill=0.27,
    penalty=0.31,
    fortune=0.22,
    fortune_decline=0.51,
    running_out=0.0,
    disarming=0.26,
    rearming=0.32,
    forfeit=0.2,
    cp=0.26,
    initiative=0.0,
    distraction=0.09,
    outpacing=0.0,
    goes_on=0.94,
    rest=0.2,
    reserve=0.09,
    thrift=0.05,
    teamwork=0.07,
    lead=0.62,
    decides=0.57,
    first_strike=0.03,
    last_blow=0.6,
    spoiling=0.95,
    fearing=1.5,
    close_call=0.2,
    close_weapons=0.6,
    counterattack=0.43,
    clashing=0.2,
    tiring=0.2,
    guarding=0.18,
    slowing=0.42,
    better_guard=0.2,
    foreseen=0.0,
    taking=0.001,
    repeats=1.0,
    passing=-0.54,
    powder=0.13,
    primed=-0.04,
    throwing=0.1,
    weapon_change=0.2,
    wrong_weapon=0.11,
    exposure=1.33,
    opening=0.0,
    set_upon=0.35,
    quickening=0.5,
    better_fencer=0.06,
    threat=0.65,
)
"""While more than two are standing. A foe who falls then ends nothing, and one who puts up the sword is set upon."""
