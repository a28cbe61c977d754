"""Teams' fights, and the lessons in them for the three networks."""

from math import exp, log
from random import Random

import numpy as np

from builder.engine.dice import Dice
from builder.engine.network import Network
from builder.engine.setup import Setup
from builder.systems.realistic_combat.fight.bot import RealisticCombatBot, corrections
from builder.systems.realistic_combat.fight.bot.corrections import MOST_OPTIONS
from builder.systems.realistic_combat.fight.rules.rolls import THROWS, hit_throws
from builder.systems.realistic_combat.fight.state import ATTACKED, CHANGED_SHIELD, CHANGED_STANCE, PREPARED, Defend
from builder.systems.realistic_combat.game import GAME
from tests.bots.networks import Ragged
from tests.bots.school import array, returns
from tests.bots.tables import cast
from tests.systems.realistic_combat import bot_audit

NETWORKS, CRITIC = {corrections.FILE: 32}, None
ROUNDS, TABLES = 20, 120
REMEMBERED, JUDGED = 12, 8
"""Its play changes so much that older rounds would mislead it. Each takes about 400 MB."""
FIGHTS = 12
_SIZES = (2, 2, 2, 2, 2, 3, 3, 3, 4)
_MOST_FIGHTERS = 8
_INPUTS = 81
"""Those of a prospect without an exchange stop short."""
_SWITCHES = ("free_movement", "reach_stops_moves", "set_up_soaks")
_TEMPERATURE = 0.025
_CURIOSITY = 0.004
"""The least odds of any action, against the best one's 1."""
_ROUTINE = 0.1
"""The share that is kept of the choices of a clear favourite, which teach little. They weigh so much more."""
_TRUST = 0.1
_SLOPE = 0.8
"""About what a wound adds to the logarithm of a team's odds."""
_ALL_SPENT = ATTACKED | PREPARED | CHANGED_STANCE | CHANGED_SHIELD


def bot_with(game, network):
    return RealisticCombatBot(game.fighters, game.grid, game.turning, game.reach_stops_moves, network=network)


def tables(rng, count):
    """Mostly mirrors, where play decides most, and some unlike or uneven teams, other arenas and other rules."""
    rules = GAME.built_in_rules
    fencers = [*cast(GAME, rules, 30, rng.getrandbits(32)).values()]
    for _ in range(count):
        one = other = rng.choices(fencers, k=rng.choice(_SIZES))
        played = rules.switched(rng.choice(_SWITCHES)) if rng.random() < 0.1 else rules
        if rng.random() < 0.2:
            other = rng.choices(fencers, k=len(one) - (rng.random() < 0.25))
        elif rng.random() < 0.3 and (options := [*bot_audit.options(one[0], played)]):
            _, *firsts, played = rng.choice(options)
            one, other = ([first, *one[1:]] for first in firsts)
        size = rng.choice((4, 5, 8)) if rng.random() < 0.1 else None
        walls = {(rng.randint(-1, 1), rng.randint(-2, 2)) for _ in range(4 if rng.random() < 0.1 else 0)}
        setup = Setup((0,) * len(one) + (1,) * len(other), walls=tuple(sorted(walls)), size=size)
        yield GAME.fights().prepare([*one, *other], played, setup)


def _standing(state, bot, views, before):
    """For the critic, a row for each fighter, by seat: 1 or -1 for its team, then its figures.

    It is the field as the one `before` left it, for the bot takes the active fighter's turn to be over.
    """
    active, state.active = state.active, before
    melee, lull, turning = bot.melee(views[before]), views[before].lull, state.game.turning
    state.active, me, rows = active, melee.me, [None] * _MOST_FIGHTERS
    sides = {True: [me, *melee.friends], False: melee.foes}
    sums = {ours: (sum([m.left for m in side]), sum([m.threat for m in side])) for ours, side in sides.items()}
    pinned = melee.pinned(me.fighter.cell, me.fighter.facing, me.fighter.guard.reach)
    for turn, mover in enumerate(melee.movers):
        each, ours = mover.fighter, mover not in melee.foes
        if mover is me:
            cover = melee.cover(each.guard, _ALL_SPENT, each.penalty, each.ready, each.named)
            danger = melee.danger(cover, melee.exposure(each.cell, each.facing))
        else:
            danger = melee.onslaught(mover, each.facing, pinned & mover.bit != 0)
        (left, threat), (foes_left, foes_threat), foes = sums[ours], sums[not ours], sides[not ours]
        walks = [state.grid.walk[each.cell][foe.fighter.cell] for foe in foes]
        gaps = sorted([walk - foe.range for walk, foe in zip(walks, foes, strict=True)])
        apart = [state.grid.distance[each.cell][m.fighter.cell] for m in sides[ours] if m is not mover]
        row = [1 - 2 * each.kit.team, len(sides[ours]), len(foes), turn == 0, min(turn, 4), min(lull, 6), turning]
        row += mover.left, log(mover.left), mover.threat, mover.front, mover.priority, mover.movement, mover.reach
        row += log(left / foes_left), log(threat / foes_threat), left, each.guard.save / 20, each.guard.style is None
        row += sum([foe.front for foe in foes]) / len(foes), mover.range - max([foe.range for foe in foes])
        row += mover.reach - max([foe.reach for foe in foes]), mover.otherwise
        row += danger.harm, danger.harm / mover.left, danger.attackers, danger.behind, danger.extra, danger.lure
        row += min(walks), min(walks) <= mover.reach, min(walks) <= mover.range, gaps[0], gaps[len(gaps) > 1]
        row += min(apart, default=0), each.ready is not None, each.penalty / 10
        rows[each.seat] = row
    return [figure for found in rows for figure in found or [0] * len(row)]


def _guess(positions):
    """The first team's log-odds, for the critic to start from. From results alone it would learn the dice."""
    sides, left = positions[..., 0], positions[..., 7]
    one, other = ((left * (sides == side)).sum(1) for side in (1, -1))
    return 1.1 * np.sqrt(one + other) * np.log(one / other)


def expected_wounds(state, action):
    """By seat, the chance of a wound from the dice that this action throws. Blows from behind are left out."""
    step = state.step
    if not isinstance(step, Defend):
        return {}
    attacker, target = state.fighters[step.foe], state.fighters[step.seat]
    defence = target.guard.defences[action[1]]
    hit, struck = hit_throws(attacker, step.blow, target, defence, state.grid.distance[attacker.cell][target.cell])
    chances = {} if step.blow.pushes else {target.seat: hit / THROWS * (1 - min(defence.save, 100) / 100)}
    return chances | ({attacker.seat: struck / THROWS * (1 - min(attacker.guard.save, 100) / 100)} if struck else {})


class _Fight:
    """It keeps every turn's position, the choices made in teams, the dice's surprises and the first team's score."""

    def __init__(self, game, network, rng):
        bot, state = game.standard_bot(), game.start(Dice(rng.getrandbits(48)), events=False)
        views, positions, active = [state.view(seat) for seat in range(len(game.names))], [], -1
        self.choices, self.inputs, self.surprises, self.whims = [], [], [], []
        while state.outcome is None:
            if state.active != active:
                active, order = state.active, [seat for seat in state.order if not state.fighters[seat].out]
                if active in order:
                    positions.append(_standing(state, bot, views, order[order.index(active) - 1]))
            view, turn = views[state.seat], len(positions) - 1
            choice = bot.choice_in_teams(view) if positions else None
            side = 1 - 2 * game.setup.teams[state.seat]
            action = self._tried(choice, network, rng, turn, side) if choice else bot.choose(view, rng)
            chances = expected_wounds(state, action)
            expected = {seat: chance + state.fighters[seat].wounds for seat, chance in chances.items()}
            state.apply(action)
            self.surprises += [(turn, seat, state.fighters[seat].wounds - wounds) for seat, wounds in expected.items()]
        winners = {game.setup.teams[seat] for seat in state.outcome.winners} or {0, 1}
        self.positions = array(positions).reshape(len(positions), _MOST_FIGHTERS, -1)
        self.score = (0 in winners) / len(winners)

    def _tried(self, choice, network, rng, turn, side):
        prospects = choice.prospects
        if len(prospects) == 1:
            return prospects[0].action
        sums, situation = [each.worth for each in prospects], choice.situation()
        rows, shared = [choice.inputs(each) for each in prospects], network.fed(network.unfed, situation, 0)
        added = [network.output(network.fed(shared, row, len(situation))) for row in rows]
        worths = [worth + more for worth, more in zip(sums, added, strict=True)]
        urged = [worth + each.urge for worth, each in zip(worths, prospects, strict=True)]
        best = max(urged)
        odds = [exp((worth - best) / _TEMPERATURE) + _CURIOSITY for worth in urged]
        (taken,), total = rng.choices(range(len(odds)), odds), sum(odds)
        contrast = [(place == taken) - each / total for place, each in enumerate(odds)]
        seen, whim = (sum([a * b for a, b in zip(contrast, each, strict=True)]) for each in (sums, worths))
        self.whims.append((turn, side * whim))
        usual = abs(contrast[taken]) < 0.25
        if not usual or rng.random() < _ROUTINE:
            weight, padding = _ROUTINE**-0.5 if usual else 1, [0] * (MOST_OPTIONS - len(odds))
            self.choices.append([turn, side, len(odds), seen - whim, weight, *contrast, *padding])
            self.inputs += [situation + row + [0] * (_INPUTS - len(situation) - len(row)) for row in rows]
        return prospects[taken].action


def luck_inputs(rolls):
    """Each is a factor, then the figures of the one who may have been wounded."""
    return rolls[:, None, 1:], rolls[:, :1]


def experience(seed, count, networks):
    """Lessons for the critic, and once there is one, for the luck and the corrections. Each is of columns."""
    rng, network = Random(seed), Network(**networks.corrections[0])
    judged, thrown, chosen, inputs = [], [], [], []
    for game in tables(rng, count):
        for _ in range(FIGHTS):
            fight = _Fight(game, network, rng)
            positions, luck = fight.positions, np.zeros(len(fight.positions))
            leads = networks.critic(positions[..., 1:], positions[..., 0]) if networks.critic else _guess(positions)
            values = 1 / (1 + np.exp(-leads))
            stakes = values * (1 - values)
            if networks.critic and fight.surprises:
                turns, seats, surprises = array(fight.surprises).T
                turns = turns.astype(int)
                rolls = positions[turns, seats.astype(int)]
                rolls[:, 0] *= surprises * stakes[turns]
                if networks.luck:
                    luck += np.bincount(turns, networks.luck(*luck_inputs(rolls)), len(luck))
                thrown.append((rolls, np.diff(values, append=np.float32(fight.score))[turns]))
            if networks.luck and fight.whims:
                turns, whims = array(fight.whims).T
                luck += _SLOPE * stakes * np.bincount(turns.astype(int), whims, len(luck))
            worths = returns(values, fight.score, luck, _TRUST)
            judged.append((positions[::2].astype(np.float16), worths[::2]))
            if networks.luck and fight.choices:
                choices = array(fight.choices)
                turns, (side, sizes, seen, weight) = choices[:, 0].astype(int), choices.T[1:5]
                slope = _SLOPE * stakes[turns]
                gains = side * (worths - values)[turns] - slope * seen
                chosen.append((sizes, choices[:, 5:] * (slope * weight)[:, None], gains * weight))
                inputs.append(array(fight.inputs).astype(np.float16))
    lessons = [[np.concatenate(column) for column in zip(*rows, strict=True)] for rows in (judged, thrown, chosen)]
    if chosen:
        lessons[2][0] = Ragged(np.concatenate(inputs), lessons[2][0], MOST_OPTIONS)
    return *lessons[:2], lessons[2:]
