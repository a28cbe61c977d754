"""The audits find what they are meant to find, in a game whose best play is known."""

from random import Random

import pytest

from builder.engine.dice import Dice
from builder.engine.fight import Fight
from builder.engine.protocol import Bot, Game, State, View
from builder.engine.search import SearchBot
from builder.engine.setup import Setup
from tests.bots.__main__ import main
from tests.bots.blunders import first_blunder
from tests.bots.fitting import fitted
from tests.bots.gains import overruling_rate
from tests.bots.habits import Usage, best_habits
from tests.bots.tables import Table
from tests.bots.trials import Trial
from tests.engine.games import playable

BONUS = {"feeble": 0, "plain": 10, "strong": 60}


class ThrowState(State):
    """Each of two seats picks a throw, and the higher of d100 plus its bonus wins."""

    def __init__(self, dice):
        super().__init__(dice, events=False)
        self.totals = []

    def view(self, seat):
        return ThrowView(self, seat)

    def _offer(self):
        self.seat = len(self.totals)
        return [("throw", key) for key in BONUS]

    def _perform(self, action):
        self.totals.append(self.dice.roll(100) + BONUS[action[1]])
        if len(self.totals) == 2:
            self.finish(self.totals, "thrown")

    def _copy_into(self, twin):
        twin.totals = self.totals.copy()


class ThrowView(View):
    prompt = data = None

    def label(self, action):
        return action[1]


class PlainBot(Bot):
    def choose(self, view, rng):
        return "throw", "plain"

    def reason(self, view, action):
        return "It is plain."


class StrongBot(Bot):
    def choose(self, view, rng):
        return "throw", "strong"


class ThrowGame(Game):
    word = name_of = None

    def start(self, dice, events=True):
        state = ThrowState(dice)
        state.settle()
        return state

    def standard_bot(self):
        return PlainBot()


GAME = ThrowGame(Setup(), ["One", "Other"])


def test_a_bot_against_itself_scores_exactly_even():
    rate = Trial.of_bots("", GAME, PlainBot(), PlainBot()).play(40, seed=1)
    assert (rate.mean, rate.error, rate.fights) == (0.5, 0, 40)


def test_the_habit_that_exploits_a_bot_is_found_and_measured_on_fresh_dice():
    """Fifty ahead on d100 each, it loses in 49 × 50 / 2 of the 10,000 throws and ties in 50."""
    (best,) = best_habits([Table("throws", GAME)], 40, seed=0, finalists=1)
    assert best.name.startswith("always throw strong")
    assert best.confirm(2000, seed=0).mean == pytest.approx(0.875, abs=0.025)


def test_a_search_gives_the_standard_bot_s_reason_unless_it_overrules_it():
    fight = Fight(GAME)
    assert fight.hint(SearchBot(PlainBot(), 2, playouts=0)) == (("throw", "plain"), "It is plain.")
    action, reason = fight.hint(SearchBot(PlainBot(), 2))
    assert (action[1], str(reason)) == ("strong", "Played out many times, it did better than the usual “plain”.")


def test_a_search_does_not_name_the_usual_move_by_its_coordinates():
    class Walker(PlainBot):
        def choose(self, view, rng):
            return "move", "plain"

    class Field(ThrowState):
        def _offer(self):
            return [("move", key) for _, key in super()._offer()]

    state = Field(Dice(0))
    state.settle()
    _, reason = SearchBot(Walker(), 2).hint(state.view(0), Random(0))
    assert str(reason) == "Played out many times, it did better than the usual move."


@pytest.mark.parametrize(("horizon", "scale", "choice"), [(1, 160, "feeble"), (2, 160, "strong"), (1, 10_000, "plain")])
def test_a_search_believes_the_prospects_at_its_horizon_unless_they_differ_by_a_trifle(horizon, scale, choice):
    class Misjudged(ThrowState):
        def period(self):
            return len(self.totals)

        def prospects(self, seat):
            return 1 - self.totals[0] / scale

    state = Misjudged(Dice(0))
    state.settle()
    assert SearchBot(PlainBot(), 2, horizon=horizon).choose(state.view(0), Random(0)) == ("throw", choice)


def test_a_blunder_is_found_with_its_cost_and_best_play_has_none():
    """The strong throw wins 87.5% against the plain one, which wins half."""
    blunder = first_blunder(GAME, 1, 2000, seed=0)
    assert blunder.kind == ("throw plain", "throw strong")
    assert blunder.cost.mean == pytest.approx(0.375, abs=0.04)

    class Mastered(ThrowGame):
        standard_bot = StrongBot

    assert first_blunder(Mastered(Setup(), ["One", "Other"]), 2, 2000, seed=0) is None


@pytest.mark.parametrize(("bot", "wins"), [(StrongBot, 0.875), (PlainBot, 0.5)])
def test_what_each_overruling_is_worth_adds_up_to_the_rate_of_winning(bot, wins):
    assert overruling_rate(GAME, bot(), 400, seed=0).mean == pytest.approx(wins, abs=0.03)


def test_usage_counts_what_was_legal_and_what_was_taken():
    usage = Usage.at(GAME, 5, seed=0)
    assert (usage.offered["throw", "strong"], dict(usage.taken)) == (10, {("throw", "plain"): 10})
    assert usage.passed_over == {("throw", "feeble"), ("throw", "strong")}


def test_fitting_climbs_to_the_best_weights_and_leaves_those_without_a_step():
    def strength(weights):
        return -0.02 * ((weights["a"] - 3) ** 2 + (weights["b"] + 1) ** 2)

    def lead(one, other, seed):
        return strength(one) - strength(other)

    found = fitted({"a": 0, "b": 0, "c": 7}, {"a": 1, "b": 1}, lead, 60, seed=0)
    assert found == pytest.approx({"a": 3, "b": -1, "c": 7}, abs=0.1)


@pytest.mark.parametrize("game", playable())
def test_every_game_can_be_audited(game, capsys):
    assert main([game, "usage", "--fights", "1", "--characters", "2", "--teams", "1"]) == 0
    assert "never:" in capsys.readouterr().out
