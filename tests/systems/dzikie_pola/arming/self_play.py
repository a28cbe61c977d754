"""Duels with a choice of weapons, and the lessons in them. Each choice is played to the end, with no critic."""

from dataclasses import replace
from random import Random

import numpy as np

from builder.engine.bots import play_out
from builder.engine.dice import Dice
from builder.engine.network import Network
from builder.engine.setup import Setup
from builder.systems.dzikie_pola.fight.bot import DzikiePolaBot, blades, shots
from builder.systems.dzikie_pola.fight.bot.weights import Weights
from builder.systems.dzikie_pola.fight.rules import stages
from builder.systems.dzikie_pola.game import GAME
from builder.systems.dzikie_pola.weapons import carried_weapons
from tests.bots.networks import Ragged
from tests.bots.school import array
from tests.bots.tables import cast
from tests.systems.dzikie_pola import bot_audit

NETWORKS, CRITIC = {blades.FILE: 48, shots.FILE: 32}, None
ROUNDS, TABLES = 20, 1600
REMEMBERED, BATCH, LAST_PASSES = 22, 128, 100
FIGHTS, PLAYOUTS = 4, 40
"""At each table, and for each side of a choice."""
_TABLES_TO_A_NOBLE = 3
_MASTERS = 0.15
"""The share of tables for those who know every weapon, and so have the most choices."""
_RESHUFFLED = 0.1
"""The same for those who carry three or more, and may begin with the wrong one."""
_LATER = 0.12
"""The share that is kept of the choices after a fighter's first turn, which do not recur in every fight."""
_CLEAR = 0.4
"""The same for a shot that the network has put well ahead or behind."""
_SLOPES = 1.5, 0.5
"""About what a unit of a blade's rating, and of a shot's worth, adds to the logarithm of the odds."""
_DECIDED = 0.02
"""Added to a lesson's slope, so that a fight that is as good as decided teaches it to leave the sums alone."""
_STUBBORN = replace(Weights(), weapon_change=4.0)
"""With these a bot keeps to the blade that is being tried."""


def bot_with(game, for_blades, for_shots, weights=None):
    return DzikiePolaBot(game.terms, weights, for_blades=for_blades, for_shots=for_shots)


def tables(rng, count):
    """Mostly mirrors or nearly so. Many have a second weapon that they know well, as the generator seldom gives."""
    rules = GAME.built_in_rules
    nobles = [*cast(GAME, rules, count // _TABLES_TO_A_NOBLE, rng.getrandbits(32)).values()]
    masters = [*bot_audit.characters(rules).values()]
    well_armed = [each for each in nobles if len(carried_weapons(each, rules)) > 2] or masters[:1]
    for _ in range(count):
        one = without = rng.choice(masters if rng.random() < _MASTERS else nobles)
        if rng.random() < _RESHUFFLED:
            without, one = _reshuffled(rng.choice(well_armed), rules, rng)
        else:
            if rng.random() < 0.6:
                without, one = _better_armed(one, rules, rng)
            if rng.random() < 0.3:
                _, without, one, _ = rng.choice([*bot_audit.options(one, rules)] or [("", one, one, rules)])
        stranger = _better_armed(rng.choice(nobles), rules, rng)[rng.random() < 0.3]
        other = rng.choices((one, without, stranger), (3, 3, 4))[0]
        options = {"distance": rng.choices(("sword", "apart", "close"), (17, 2, 1))[0], "fortune": rng.random() > 0.04}
        options["first_blood"] = rng.random() < 0.04
        yield GAME.fights().prepare([one, other], rules, Setup((0, 1), options=options))


def _reshuffled(noble, rules, rng):
    """With any of its weapons in hand: without and with the last of the others."""
    weapons = [*carried_weapons(noble, rules)]
    rng.shuffle(weapons)
    return noble.changed(weapons=weapons[:-1]), noble.changed(weapons=weapons)


def _better_armed(noble, rules, rng):
    """Without and with one more weapon. Both have the skill for it."""
    shooting, carried = rng.random() < 0.4, carried_weapons(noble, rules)
    fencing = {each.skill for each in rules.weapons.values() if not each.reload}
    skill = rng.choice(
        sorted({each.skill for each in rules.weapons.values() if bool(each.reload) is shooting} - {None})
    )
    key = rng.choice([key for key, each in rules.weapons.items() if each.skill == skill])
    best = max([level for name, level in noble.skills.items() if name in fencing], default=9)
    level = rng.randint(5, 13) if shooting else min(max(best + rng.randint(-2, 2), 5), 20)
    noble = noble.changed(skills={skill: level} | noble.skills)
    others = [each for each in carried if each != key]
    return noble, noble.changed(weapons=[key, *others] if rng.random() < 0.2 else [*others, key])


def _blade_choice(view, bot, stubborn, rng):
    """For each of two blades: its action, what the sums make of it, and its inputs."""
    pairing, me, choice = bot.turn_in_a_duel(view).pairing, view.me, []
    arms = sorted(pairing.blades, key=lambda arm: (arm is not me.arm, rng.gauss(-pairing.ratings[arm], 0.2)))
    for arm in arms[:2]:
        action, rating = ("draw", arm.id, arm.slot), pairing.matchups[arm].rating
        if arm is me.arm:
            action, rating = stubborn.hint(view, rng)[0], rating + Weights().weapon_change
        if action in view.choices and (action[0] == "draw") is (arm is not me.arm):
            choice.append((action, rating, pairing.blades[arm]))
    return choice if len(choice) == 2 else None


def _shot_choice(view, bot, network, rng):
    firing = rng.choice(bot.turn_in_a_duel(view).firings() or [None])
    if firing is None or firing.shot.action == firing.other.action:
        return None
    lead = firing.shot.worth - firing.other.worth
    if abs(lead + network.rated(firing.inputs)) > shots.SHOT_REACH / 2 and rng.random() > _CLEAR:
        return None
    return [(firing.shot.action, lead, firing.inputs), (firing.other.action, 0.0, None)]


def _score(state, action, bots, seed):
    seat, won = state.seat, 0.0
    for dice in range(seed, seed + PLAYOUTS):
        twin = state.clone()
        twin.dice = Dice(dice)
        twin.apply(action)
        play_out(twin, bots, Random(dice))
        won += float(seat in twin.outcome.winners) if twin.outcome.winners else 0.5
    return won / PLAYOUTS


class _Lesson:
    """Inputs, the slope of the chance of winning, and what the sums left unexplained."""

    def __init__(self, slope):
        self._slope, self._rows, self._slopes, self._gains = slope, [], [], []

    def add(self, state, choice, bots, seed):
        if choice:
            (one, other), (worth, other_worth), inputs = zip(*choice, strict=True)
            won, other_won = _score(state, one, bots, seed), _score(state, other, bots, seed)
            chance, rows = (won + other_won) / 2, [*filter(None, inputs)]
            slope = self._slope * chance * (1 - chance)
            self._rows += rows
            self._slopes.append([sign * (slope + _DECIDED * self._slope) for sign in (1, -1)[: len(rows)]])
            self._gains.append(won - other_won - slope * (worth - other_worth))

    def columns(self):
        if not self._gains:
            return []
        slopes = array(self._slopes)
        count, size = slopes.shape
        return [Ragged(array(self._rows), np.full(count, size), size), slopes, np.float32(self._gains)]


def _position(view):
    me, foe = view.me, view.fighters[1 - view.seat]
    return me.gaps, *[(each.arm, each.cp, each.fortune, each.penalty, each.initiative) for each in (me, foe)]


def experience(seed, count, networks):
    rng, (for_blades, for_shots) = Random(seed), [Network(**each) for each in networks.corrections]
    on_blades, on_shots = lessons = [_Lesson(slope) for slope in _SLOPES]
    for game in tables(rng, count):
        bot, stubborn = bot_with(game, for_blades, for_shots), bot_with(game, for_blades, for_shots, _STUBBORN)
        seen = set()
        for _ in range(FIGHTS):
            state, opened = game.start(Dice(rng.getrandbits(48)), events=False), set()
            while state.outcome is None:
                view, seat = state.view(state.seat), state.seat
                if view.stage == stages.TURN:
                    first = seat not in opened
                    opened.add(seat)
                    if _position(view) not in seen and (first or rng.random() < _LATER):
                        seen.add(_position(view))
                        on_shots.add(state, _shot_choice(view, bot, for_shots, rng), [bot, bot], rng.getrandbits(48))
                        if first or view.me.arm.reload:  # Later a blade in hand is seldom worth changing.
                            bots = [bot, stubborn] if seat else [stubborn, bot]
                            on_blades.add(state, _blade_choice(view, bot, stubborn, rng), bots, rng.getrandbits(48))
                state.apply(bot.choose(view, rng))
    return [], [], *[[lesson.columns()] for lesson in lessons]
