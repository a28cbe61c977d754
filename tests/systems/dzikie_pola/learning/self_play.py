"""Teams' fights, and the lessons in them for the networks."""

from itertools import chain
from math import exp
from random import Random

import numpy as np

from builder.engine.network import Network
from builder.engine.setup import Setup
from builder.systems.dzikie_pola.fight.bot import DzikiePolaBot, answer_corrections, corrections, critic
from builder.systems.dzikie_pola.fight.bot.corrections import MOST_OPTIONS
from builder.systems.dzikie_pola.fight.rules import stages
from builder.systems.dzikie_pola.game import GAME
from tests.bots.networks import Ragged
from tests.bots.school import array, returns
from tests.bots.tables import cast
from tests.systems.dzikie_pola import bot_audit
from tests.systems.dzikie_pola.learning.luck import NotedDice, by_face

NETWORKS, CRITIC, luck_inputs = {corrections.FILE: 64, answer_corrections.FILE: 32}, critic.FILE, by_face
ROUNDS, TABLES = 32, 120
REMEMBERED, JUDGED = 22, 12
"""Each takes about 350 MB."""
FIGHTS = 60
"""At each table. With fewer, the bot's first sums would take most of the time."""
_SIZES = (2, 2, 2, 2, 3, 3, 3, 4)
_MOST_FIGHTERS = 8
_RARE = 2
"""How much likelier a kind of fighter is drawn if the generator seldom makes it."""
_TEMPERATURE = 0.2
_OPENING = 0.5
"""The temperature of each fighter's first turn, when most weapons are chosen."""
_ROUTINE = 0.4
"""The share that is kept of the later turns at which no weapon is chosen, which are many and easily learnt."""
_FIRST_TURNS, _LATER_TURNS, _ANSWERS = _KINDS = range(3)
"""Of choice. A fighter's first turn is kept apart and studied more: an error there recurs in every fight."""
_TRUST = 0.12
_DUELS = 0.25
"""So many duels are added for each table, since the critic judges those too."""
_WHIMS = 0.08
"""How often a duellist takes any action on its shortlist."""
_SLOPE = 0.5
"""About what a unit of worth adds to the logarithm of a team's odds."""


def bot_with(game, for_turns, for_answers):
    return DzikiePolaBot(game.terms, for_turns=for_turns, for_answers=for_answers)


def tables(rng, count, sizes=_SIZES, unlike=0.15):
    """Mostly mirrors or nearly so, where play decides most, and some unlike or uneven teams."""
    rules = GAME.built_in_rules
    named, rare = cast(GAME, rules, 24, rng.getrandbits(32)), bot_audit.characters(rules)
    nobles, odds = list(named.values()), [_RARE if name in rare else 1 for name in named]

    def with_and_without(noble):
        return rng.choice([option[1:3] for option in bot_audit.options(noble, rules)] or [(noble, noble)])

    def team(size):
        drawn = rng.choices(nobles, odds, k=size)
        return [with_and_without(each)[1] if rng.random() < 0.15 else each for each in drawn]

    for _ in range(count):
        one = other = team(rng.choice(sizes))
        if rng.random() < unlike:
            other = team(max(len(one) - rng.randrange(2), 1))
        elif rng.random() < 0.4:
            one, other = ([first, *one[1:]] for first in with_and_without(one[0]))
        distance = rng.choices(("sword", "apart", "close"), (16, 3, 1))[0]
        options = {"distance": distance, "fortune": rng.random() > 0.06}
        setup = Setup((0,) * len(one) + (1,) * len(other), options=options)
        yield GAME.fights().prepare([*one, *other], rules, setup)


def _standing(bot, view):
    """For the critic, a row for each fighter, end to end: 1 or -1 for its team, then its figures."""
    rows, fighters = [], [each for each in view.fighters if not each.out]
    for each, figures in zip(fighters, bot.figures(view), strict=True):
        rows.append(1 - 2 * each.base.team)
        rows += figures
    return rows + [0] * (len(rows) // len(fighters) * (_MOST_FIGHTERS - len(fighters)))


class _Fight:
    """It keeps every turn's position, the choices made in teams, the dice and the first team's score."""

    def __init__(self, game, for_turns, for_answers, rng):
        bot, dice = game.standard_bot(), NotedDice(rng.getrandbits(48))
        state = dice.state = game.start(dice, events=False)
        views, positions, opened = [state.view(seat) for seat in range(len(game.names))], [], set()
        self.choices, self.inputs, self._rng = [[] for _ in _KINDS], [[] for _ in _KINDS], rng
        while state.outcome is None:
            view = views[state.seat]
            if view.stage == stages.TURN:
                dice.turn = len(positions)
                positions.append(_standing(bot, view))
            in_teams, when = sum([not each.out for each in view.fighters]) > 2, (dice.turn, 1 - 2 * view.me.base.team)
            if in_teams and view.stage == stages.TURN:
                state.apply(self._turn(bot.turn_in_teams(view), for_turns, state.seat not in opened, when))
                opened.add(view.seat)
            elif in_teams and view.stage in (stages.ANSWER, stages.COUNTERED):
                state.apply(self._answer(bot.reply_in_teams(view), for_answers, when))
            elif view.stage == stages.TURN and rng.random() < _WHIMS:
                state.apply(rng.choice(bot.shortlist(view, rng)))
            else:
                state.apply(bot.choose(view, rng))
            dice.note()
        winners = {game.setup.teams[seat] for seat in state.outcome.winners} or {0, 1}
        self.positions = array(positions).reshape(len(positions), _MOST_FIGHTERS, -1)
        self.rolls, self.score = dice.rolls, (0 in winners) / len(winners)

    def _turn(self, turn, network, first, when):
        sums, candidates = [option.candidate.worth for option in turn.options], turn.corrected(network)
        taken, contrast = self._tried(candidates, _OPENING if first else _TEMPERATURE)
        arming = len({each.plan.arm for each in candidates}) > 1
        if len(sums) > 1 and (first or arming or self._rng.random() < _ROUTINE):
            pairs = zip(turn.options, turn.plans, strict=True)
            rows = [turn.situation + turn.foes[option.foe.seat] + plan for option, plan in pairs]
            self._keep(_FIRST_TURNS if first else _LATER_TURNS, when, sums, contrast, rows)
        return taken

    def _answer(self, reply, network, when):
        sums = [each.worth for each in reply.candidates]
        taken, contrast = self._tried(reply.corrected(network), _TEMPERATURE)
        if reply.answers:
            self._keep(_ANSWERS, when, sums, contrast, [reply.situation + each for each in reply.answers])
        return taken

    def _tried(self, candidates, temperature):
        """An action, and for each candidate 1 if it was taken, less its chance."""
        best = max([each.worth for each in candidates])
        odds = [exp((each.worth - best) / temperature) + 0.01 for each in candidates]
        (taken,), total = self._rng.choices(range(len(odds)), odds), sum(odds)
        return candidates[taken].action, [(place == taken) - each / total for place, each in enumerate(odds)]

    def _keep(self, kind, when, sums, contrast, rows):
        seen = sum([each * worth for each, worth in zip(contrast, sums, strict=True)])
        self.choices[kind].append([*when, len(sums), seen, *contrast, *[0] * (MOST_OPTIONS - len(sums))])
        self.inputs[kind] += rows


def experience(seed, count, networks):
    """Lessons for the critic, and once there is one, for the luck, and for the corrections. Each is of columns."""
    rng, corrected = Random(seed), [Network(**each) for each in networks.corrections]
    judged, thrown, chosen, inputs = [], [], [[] for _ in _KINDS], [[] for _ in _KINDS]
    for game in chain(tables(rng, count), tables(rng, int(_DUELS * count), (1,), 0.6)):
        for _ in range(FIGHTS):
            fight = _Fight(game, *corrected, rng)
            positions, luck = fight.positions, np.zeros(len(fight.positions))
            values = np.full(len(positions), fight.score, np.float32)
            if networks.critic:
                values = 1 / (1 + np.exp(-networks.critic(positions[..., 1:], positions[..., 0])))
            stakes = values * (1 - values)
            if networks.critic and fight.rolls:
                rolls = array(fight.rolls)
                turns = rolls[:, 0].astype(int)
                rolls[:, 0] = stakes[turns]
                if networks.luck:
                    luck = np.bincount(turns, networks.luck(*by_face(rolls)), len(luck))
                thrown.append((rolls, np.diff(values, append=np.float32(fight.score))[turns]))
            worths = returns(values, fight.score, luck, _TRUST)
            judged.append((positions[::2].astype(np.float16), worths[::2]))
            for kind in _KINDS:
                if networks.luck and fight.choices[kind]:
                    choices = array(fight.choices[kind])
                    turns, (side, sizes, seen) = choices[:, 0].astype(int), choices.T[1:4]
                    slope = _SLOPE * stakes[turns]
                    gains = side * (worths - values)[turns] - slope * seen
                    chosen[kind].append((sizes, choices[:, 4:] * slope[:, None], gains))
                    inputs[kind].append(array(fight.inputs[kind]).astype(np.float16))
    lessons = [[np.concatenate(column) for column in zip(*rows, strict=True)] for rows in (judged, thrown, *chosen)]
    for lesson, rows in zip(lessons[2:], inputs, strict=True):
        if lesson:
            lesson[0] = Ragged(np.concatenate(rows), lesson[0], MOST_OPTIONS)
    return *lessons[:2], lessons[2:4], lessons[4:]
