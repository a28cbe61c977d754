"""The critic, by which a search judges its playouts."""

from random import Random

import numpy as np
import pytest

import resources
from builder.engine.dice import Dice
from builder.engine.search import SearchBot
from builder.systems.dzikie_pola.fight.bot import critic
from builder.systems.dzikie_pola.fight.rules import stages
from builder.systems.dzikie_pola.game import GAME
from tests.systems.dzikie_pola.nobles import EXAMPLES, hussar, play, prepared, slow, start, wounded

SHIPPED = resources.table(critic.FILE)
LARGEST_INPUT = 18
CUT = "attack", "forearm-cut", "head", 1


def turns(game, seed):
    """The state at each turn of a fight, and at its end."""
    state, bot, rng = game.start(Dice(seed), events=False), game.standard_bot(), Random(seed)
    while state.outcome is None:
        if state.stage == stages.TURN:
            yield state
        state.apply(bot.choose(state.view(state.seat), rng))
    yield state


def test_friends_share_a_chance_and_their_foes_have_the_rest():
    state = start(hussar(), slow(), slow(), slow(), teams=(0, 0, 1, 1))
    ours = state.prospects(0)
    assert [state.prospects(seat) for seat in (1, 2, 3)] == pytest.approx([ours, 1 - ours, 1 - ours])


def test_skill_numbers_and_a_foe_s_wound_each_raise_the_chance():
    better = [
        start(hussar(skills={"sabre": 15}), slow()),
        start(hussar(), slow(), slow(), teams=(0, 1, 0)),
        start(hussar(), slow(wounds=wounded("medium"))),
    ]
    assert min(state.prospects(0) for state in better) > start().prospects(0) > 0.5


def test_favourites_win_about_as_often_as_it_says():
    game, said = prepared(*EXAMPLES.values(), teams=(0, 1, 0, 1), fortune=True), []
    for seed in range(150):
        *chances, (_, outcome) = [(state.prospects(0), state.outcome) for state in turns(game, seed)]
        said += [(max(chance, 1 - chance), (chance > 0.5) == (0 in outcome.winners)) for chance, _ in chances[::4]]
    promised, won = np.mean(said, 0)
    assert promised > 0.7 and won == pytest.approx(promised, abs=0.06)


def test_it_judges_only_at_a_turn_of_a_fight_to_the_end():
    undecided = [
        play(start(), CUT),
        start(first_blood=True),
        start(hussar(), slow(), slow(), combat="quick", teams=(0, 1, 1)),
    ]
    assert [state.prospects(0) for state in undecided] == [None] * 3
    assert [state.game.search_limits() is None for state in undecided] == [False, True, True]


def test_a_period_ends_with_an_exchange_or_a_round():
    state = start()
    first = state.period()
    assert play(state, CUT).period() == first
    assert play(state, ("defend", "block"), dice=[20]).clone().period() == first + 1
    assert play(state, ("pass",), ("pass",)).period() == first + 2


def test_whatever_the_homebrew_and_the_crowd_it_gets_as_many_inputs_as_it_has_weights_and_none_is_huge():
    rules = GAME.rules_with({"moves": {"thrust": {"damage": 90, "initiative": 40, "foe_initiative": -40}}})
    giant = hussar(skills={"sabre": 90}, armor="hussar-armor")
    game = prepared(giant, *[*EXAMPLES.values()] * 2, teams=(0,) * 3 + (1,) * 6, rules=rules, fortune=True)
    fed = [row for state in turns(game, 1) if not state.outcome for row in game.standard_bot().figures(state.view(0))]
    assert {len(inputs) for inputs in fed} == {len(SHIPPED["rows"][0])}
    assert np.abs(fed).max() <= LARGEST_INPUT
    assert (LARGEST_INPUT * np.abs(SHIPPED["rows"]).sum(1) + np.abs(SHIPPED["biases"])).max() < 512


def test_a_search_by_it_overrules_a_blunder():
    class Passive(type(prepared().standard_bot())):
        def choose(self, view, rng):
            return ("pass",) if view.seat == 0 and view.stage == stages.TURN else super().choose(view, rng)

    state = start(hussar(), slow(wounds=wounded("medium")))
    search = SearchBot(Passive(state.terms), 2, *state.game.search_limits())
    assert search.choose(state.view(0), Random(0)) != ("pass",)
