"""Arranging a fight by hand. Unless told otherwise every stat is 20: reaction 10, fortitude 4 and movement 4."""

from random import Random

from builder.engine.dice import Dice, ScriptedDice
from builder.engine.setup import Setup
from builder.systems.realistic_combat.character import Fencer
from builder.systems.realistic_combat.fight.game import _PlayedState
from builder.systems.realistic_combat.game import GAME
from builder.systems.realistic_combat.rules import STATS

RULES = GAME.built_in_rules
END = ("end",)
EAST, SOUTH_EAST, SOUTH_WEST, WEST, NORTH_WEST, NORTH_EAST = range(6)


def fencer(style="polearm", armor=None, shield=False, **stats):
    stats = dict.fromkeys(STATS, 20) | stats
    return Fencer(system=GAME.id, name=style.title(), style=style, armor=armor, shield=shield, stats=stats)


def decisions(game, seed, whims=0.0):
    """The view at each decision of a fight of standard bots, who take any action at this share of them."""
    state, bot, rng = game.start(Dice(seed), events=False), game.standard_bot(), Random(seed)
    while state.outcome is None:
        yield (view := state.view(state.seat))
        state.apply(rng.choice(view.choices) if rng.random() < whims else bot.choose(view, rng))


class Piste:
    """Fighters in a row running east from the centre, taking turns in seat order. Seat 0 is about to act."""

    def __init__(self, *fencers, apart=2, stances=(), shields=(), rules=RULES, **setup):
        setup = {"places": ((0, 0), (apart, 0)), "teams": (0,) + (1,) * (len(fencers) - 1)} | setup
        self.game = GAME.fights().prepare(fencers, rules, Setup(**setup))
        self.state = _PlayedState(self.game, ScriptedDice(), events=True)
        self.fighters = self.state.fighters
        self.state.order = tuple(range(len(fencers)))
        for seat, fighter in enumerate(self.fighters):
            stance = dict(enumerate(stances)).get(seat) or fighter.guard.stance
            shield = dict(enumerate(shields)).get(seat) or fighter.guard.shield
            fighter.guard = fighter.kit.guards[fighter.guard.style, stance, shield]
        self.state.settle()

    def do(self, *actions, dice=()):
        """Take the actions, which must use up exactly these dice."""
        self.state.dice.faces += dice
        for action in actions:
            self.state.apply(action)
        assert not self.state.dice.faces
        return self

    def offers(self, verb):
        """The legal actions with this verb, without it; a lone argument is unwrapped."""
        return {action[1] if len(action) == 2 else action[1:] for action in self.state.choices if action[0] == verb}

    def events(self, kind):
        return [event for event in self.state.events if event["event"] == kind]

    def figures(self, kind="defence"):
        """What the attacker and the defender added to the last opposed roll."""
        roll = self.events(kind)[-1]["roll"]
        return roll["attack"]["bonus"], roll["defence"]["bonus"]

    @property
    def view(self):
        return self.state.view(self.state.seat)

    @property
    def wounds(self):
        return [fighter.wounds for fighter in self.fighters]

    def place(self, seat):
        return self.state.grid.place[self.fighters[seat].cell]

    def log(self):
        return [str(self.game.word(event)) for event in self.state.events]
