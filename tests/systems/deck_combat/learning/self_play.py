"""Duels, and the lessons in them. They are so short that each choice can be played to the end, with no critic."""

from math import exp
from random import Random

import numpy as np

from builder.engine.bots import play_out
from builder.engine.dice import Dice
from builder.engine.network import Network
from builder.engine.setup import Setup
from builder.systems.deck_combat.fight.bot import DeckCombatBot, corrections
from builder.systems.deck_combat.fight.bot.attacks import another_turn
from builder.systems.deck_combat.fight.state import PASS, ReactionWindow
from builder.systems.deck_combat.game import GAME
from tests.bots.networks import Ragged
from tests.bots.school import array
from tests.bots.tables import cast
from tests.systems.deck_combat import bot_audit
from tests.systems.deck_combat.fight.table import BLANK
from tests.systems.deck_combat.line_ups import random_line_up

NETWORKS, CRITIC = {corrections.FILE: 16}, None
ROUNDS, TABLES = 5, 1600
REMEMBERED = 7
CAST, FIGHTS = 120, 8
"""How many characters are generated for a share of a round, and how many fights are played at each table."""
_CHOICES = 4
_TEMPERATURE = 0.3
_CURIOSITY = 0.1
"""The least odds that a plan is tried, against the best one's 1."""
_WHIMS = 0.1
"""How often the fight itself goes on from the plan that was only tried."""
_MOST_TRIED = 14
"""In one fight, or a stand-off would outweigh the rest."""


def bot_with(game, network):
    return DeckCombatBot(game, network=network)


def tables(rng, count):
    """Mostly from the default start, with some other arenas, environments, rules and far weaker decks."""
    rules = GAME.rules_with({"cards": BLANK})
    everyone = [*cast(GAME, GAME.built_in_rules, CAST, rng.getrandbits(32)).values()]
    for _ in range(count):
        one, other = rng.choices(everyone, k=2)
        played = rules.switched("attack_card_replaces_basic") if rng.random() < 0.05 else rules
        if rng.random() < 0.15:
            one, other = random_line_up(rng.getrandbits(32), (1, 1), level=rng.randint(1, 20))[0]
        if rng.random() < 0.25:
            one, other = (_weakened(each, rng) for each in (one, other))
        if rng.random() < 0.2:
            other = one
        elif rng.random() < 0.2:
            _, one, other, played = rng.choice([*bot_audit.options(one, played)])
        options = {"start": rng.choice(("far", "close")) if rng.random() < 0.25 else "cover"}
        options["environment"] = rng.choice([*rules.environments]) if rng.random() < 0.1 else "none"
        size = rng.choice((8, 12, 16)) if rng.random() < 0.08 else None
        walls = {(rng.randint(2, size - 3), rng.randrange(size)) for _ in range(rng.randrange(size or 1))}
        setup = Setup((0, 1), walls=tuple(sorted(walls)), size=size, options=options)
        yield GAME.fights().prepare([one, other], played, setup)


def _weakened(character, rng):
    """With most or all of its cards made blank, and sometimes no weapon, like a build that has only been begun."""
    share = rng.choice((0.0, 0.0, 0.2, 0.5))
    deck = {card: copies for card, copies in character.deck.items() if rng.random() < share}
    deck["blank"] = sum(character.deck.values()) - sum(deck.values())
    return character.changed(deck=deck, **({"weapon": None} if rng.random() < 0.1 else {}))


def _score(state, action, bots, seed):
    seat, state = state.seat, state.clone()
    state.dice = Dice(seed)
    for deck in state.decks:
        state.dice.shuffle(deck)
    state.apply(action)
    play_out(state, bots, Random(seed))
    return float(seat in state.outcome.winners) if state.outcome.winners else 0.5


def _choices(view, bot, rng):
    """Each is an action, what the sums make of it, and its inputs. None if the network has no say here."""
    planner, top = bot.planner, view.stack[-1] if view.stack else None
    duellist, again = planner.duellists[view.seat], ("play", bot.hands[view.seat].again)
    if isinstance(top, ReactionWindow) and top.trigger == "turn-end" and again in view.choices:
        gains = {again: another_turn(view, bot.values, bot.hands[view.seat]), PASS: 0.0}
        return gains[again] and [(each, 0.0, duellist.inputs(view, None, None, gain)) for each, gain in gains.items()]
    if top or not view.acting or planner.plain_choice(turn := planner.turn(view)):
        return None
    plans = duellist.plans(turn, 0.0)
    best, actions = max([plan.worth for plan in plans]), [turn.first_step(plan) for plan in plans]
    odds, picked = [exp((plan.worth - best) / _TEMPERATURE) + _CURIOSITY for plan in plans], []
    while any(odds) and len(picked) < _CHOICES:
        picked += rng.choices(range(len(plans)), odds)
        odds = [each * (action != actions[picked[-1]]) for each, action in zip(odds, actions, strict=True)]
    if len(picked) < 2:
        return None
    sums = [plan.worth - plan.correction for plan in plans]
    return [(actions[each], sums[each], duellist.inputs(view, turn, plans[each], 0.0)) for each in picked]


def experience(seed, count, networks):
    """The one lesson: pairs of inputs, the slope of the chance of winning, and what the sums left unexplained."""
    rng, network, inputs, slopes, gains = Random(seed), Network(**networks.corrections[0]), [], [], []
    for game in tables(rng, count):
        bots, leads, rows, scores = [bot_with(game, network)] * 2, [], [], []
        for _ in range(FIGHTS):
            state, tried = game.start(Dice(rng.getrandbits(48)), events=False), 0
            while state.outcome is None and tried < _MOST_TRIED:
                view = state.view(state.seat)
                action = bots[0].choose(view, rng)
                if choices := _choices(view, bots[0], rng):
                    dice, tried = rng.getrandbits(48), tried + 1
                    won = [_score(state, each[0], bots, dice) for each in choices]
                    for one in range(len(choices) == 2, len(choices)):
                        leads.append((won[one] - won[one - 1], choices[one][1] - choices[one - 1][1]))
                        rows += choices[one][2], choices[one - 1][2]
                    scores.append(1 - won[0] if state.seat else won[0])
                    action = choices[0][0] if rng.random() < _WHIMS else action
                state.apply(action)
        if leads:
            chance, (found, sums) = np.mean(scores), array(leads).T
            slope = np.float32(chance * (1 - chance) + 0.02)
            inputs.append(array(rows).astype(np.float16))
            slopes.append(np.tile([slope, -slope], (len(found), 1)))
            gains.append(found - slope * sums)
    gains = np.concatenate(gains)
    return [], [], [[Ragged(np.concatenate(inputs), np.full(len(gains), 2), 2), np.concatenate(slopes), gains]]
