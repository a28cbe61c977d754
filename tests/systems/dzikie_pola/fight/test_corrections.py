"""The bot's corrections for teams: the network's arithmetic, what it is fed, and how it is fitted."""

from random import Random

import numpy as np
import pytest

import resources
from builder.engine.dice import Dice
from builder.engine.network import Network
from builder.systems.dzikie_pola.fight.bot import DzikiePolaBot, answer_corrections, corrections, critic
from builder.systems.dzikie_pola.fight.rules import stages
from builder.systems.dzikie_pola.game import GAME
from tests.bots.networks import Learner, Ragged
from tests.bots.school import UNCORRECTED, main
from tests.systems.dzikie_pola.learning import luck, self_play
from tests.systems.dzikie_pola.line_ups import master
from tests.systems.dzikie_pola.nobles import EXAMPLES, hussar, prepared, slow, start

FOR_TURNS, FOR_ANSWERS = SHIPPED = [resources.table(each.FILE) for each in (corrections, answer_corrections)]
LARGEST_INPUT = 14


def output(network, *parts):
    levels, fed = network.unfed, 0
    for inputs in parts:
        levels, fed = network.fed(levels, inputs, fed), fed + len(inputs)
    return network.output(levels)


def test_only_the_units_above_zero_reach_the_output():
    network = Network([[1.0, -2.0], [-1.0, 0.5], [0.0, 3.0]], [0.5, 0.0, -1.0], [2.0, 10.0, -1.0])
    assert output(network, [3.0, 1.0]) == 2 * 1.5 - 2
    assert output(network, [-3.0], [-1.0]) == 10 * 2.5


@pytest.mark.parametrize("shipped", SHIPPED)
def test_a_shipped_network_agrees_with_plain_arithmetic_up_to_the_largest_inputs(shipped):
    rows, biases, outputs = (np.array(shipped[key]) for key in ("rows", "biases", "outputs"))
    for inputs in (*LARGEST_INPUT * np.sign(rows), *-LARGEST_INPUT * np.sign(rows)):
        plain = np.maximum(rows @ inputs + biases, 0) @ outputs
        assert output(Network(**shipped), inputs.tolist()) == pytest.approx(plain, abs=0.02)


def test_whatever_the_homebrew_and_the_crowd_it_gets_as_many_inputs_as_it_has_weights_and_none_is_huge():
    rules = GAME.rules_with({"moves": {"thrust": {"damage": 90, "initiative": 40, "foe_initiative": -40}}})
    giant = hussar(skills={"sabre": 90}, armor="hussar-armor")
    game = prepared(giant, *[*EXAMPLES.values()] * 2, teams=(0,) * 3 + (1,) * 6, rules=rules, fortune=True)
    state, bot, fed, answers = game.start(Dice(1), events=False), game.standard_bot(), [], []
    while state.outcome is None:
        view = state.view(state.seat)
        if view.stage == stages.TURN:
            turn = bot.turn_in_teams(view)
            fed += [
                turn.situation + turn.foes[option.foe.seat] + plan
                for option, plan in zip(turn.options, turn.plans, strict=True)
            ]
        elif view.stage in (stages.ANSWER, stages.COUNTERED):
            reply = bot.reply_in_teams(view)
            answers += [reply.situation + each for each in reply.answers]
        state.apply(bot.choose(view, Random(0)))
    for rows, shipped in ((fed, FOR_TURNS), (answers, FOR_ANSWERS)):
        assert {len(inputs) for inputs in rows} == {len(shipped["rows"][0])}
        assert np.abs(rows).max() <= LARGEST_INPUT


@pytest.mark.parametrize("corrected", ["for_turns", "for_answers"])
def test_corrections_change_a_choice_in_teams_and_none_in_a_duel(corrected):
    def worths(state, network):
        bot = DzikiePolaBot(state.terms, **{corrected: network})
        return [each.worth for each in bot.ranked(state.view(state.seat))]

    plain, raised = Network(**UNCORRECTED), Network([[0.0]], [1.0], [0.25])
    duel, teams = start(), start(hussar(), slow(), slow(), teams=(0, 1, 1))
    for state in (duel, teams) if corrected == "for_answers" else ():
        state.apply(("attack", "forearm-cut", "body", 1))
    assert worths(duel, raised) == worths(duel, plain)
    assert worths(teams, raised) == pytest.approx([worth + 0.25 for worth in worths(teams, plain)])


def test_in_teams_it_plays_a_homebrew_move_that_is_far_better():
    move = {"name": "Backhand", "kind": "attack", "groups": ["sabre"], "cp": 2, "foe_defence": -12, "damage": 12}
    rules = GAME.rules_with({"moves": {"backhand": move}})
    state = start(master("karabela"), *[slow()] * 3, teams=(0, 0, 1, 1), rules=rules, dice=[20, 1])
    assert state.game.standard_bot().ranked(state.view(0))[0].action[:2] == ("attack", "backhand")


@pytest.mark.parametrize(("skill", "counts"), [(3, False), (15, True)])
def test_a_gun_that_is_not_worth_drawing_changes_nobody_s_inputs(skill, counts):
    def inputs(*weapons):
        bearer = hussar(weapons=["hussar-sabre", *weapons], skills={"sabre": 13, "pistol": skill})
        state = start(hussar(), bearer, slow(), teams=(0, 1, 1), fortune=True, dice=[20, 1])
        turn = state.game.standard_bot().turn_in_teams(state.view(0))
        return turn.situation, turn.foes

    assert (inputs("pistol") != inputs()) is counts


def test_a_learner_starts_as_the_network_that_it_goes_on_from_and_ignores_new_inputs():
    start = {"rows": [[1.0, -2.0], [-1.0, 0.5]], "biases": [0.5, 0.0], "outputs": [2.0, 10.0]}
    rng = np.random.default_rng(0)
    learner = Learner(2, rng.normal(3, 2, (50, 3)), rng, start=start)
    assert output(Network(**learner.exported()), [3.0, 1.0, 7.0]) == pytest.approx(2 * 1.5, abs=0.01)


def test_a_learner_finds_by_how_much_one_row_is_better_than_another():
    """The worth of a row is the size of its first input, which no straight line fits."""
    rng = np.random.default_rng(0)
    learner, contrasts = Learner(8, rng.normal(size=(500, 3)), rng), np.tile(np.float32([1, -1]), (64, 1))
    for _ in range(1500):
        inputs = rng.normal(size=(64, 2, 3)).astype(np.float32)
        learner.learn(inputs, contrasts, (np.abs(inputs[..., 0]) * contrasts).sum(1) + rng.normal(0, 0.3, 64), 0.01)
    network = Network(**learner.exported())
    worths = [output(network, [first, 0.5, -0.5]) for first in (-1.5, 0.5, 1.0)]
    assert [worth - worths[1] for worth in worths] == pytest.approx([1.0, 0, 0.5], abs=0.1)


def test_ragged_cases_begin_with_their_own_rows():
    picked = Ragged(np.arange(6)[:, None], np.float32([2, 3, 1]), 3)[np.array([2, 1, 0])][..., 0]
    assert (picked[0, :1].tolist(), picked[1].tolist(), picked[2, :2].tolist()) == ([5], [2, 3, 4], [0, 1])


def test_the_luck_of_a_roll_is_nothing_on_average_whatever_the_network_makes_of_it():
    game, dice = prepared(*EXAMPLES.values(), teams=(0, 0, 1, 1)), luck.NotedDice(1)
    state, bot = game.start(dice, events=False), game.standard_bot()
    dice.state, dice.turn = state, 1
    while state.outcome is None:
        state.apply(bot.choose(state.view(state.seat), Random(0)))
        dice.note()
    rolls = np.repeat(np.float32(dice.rolls), 20, 0)
    rolls[:, 2] = np.tile(np.arange(1, 21), len(dice.rolls))
    inputs, factors = luck.by_face(rolls)
    lucks = (np.sin(inputs).sum(-1) * factors).sum(-1).reshape(-1, 20)
    assert np.abs(lucks).max(1).min() > 0.1
    assert lucks.mean(1) == pytest.approx(0, abs=1e-4)


def learnt(folder, *arguments):
    main(self_play, ["--rounds", "1", "--tables", "1", "--jobs", "1", "--folder", str(folder), *arguments])
    return [resources.table(folder / each.FILE.name) for each in (corrections, answer_corrections, critic)]


def test_learning_writes_networks_that_the_bot_can_play_with(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(self_play, "FIGHTS", 4)
    for new, shipped in zip(learnt(tmp_path, "--afresh"), [*SHIPPED, resources.table(critic.FILE)], strict=True):
        assert np.shape(new["rows"]) == np.shape(shipped["rows"])
    assert "against no corrections" in capsys.readouterr().out


def test_a_seed_settles_what_is_learnt_and_one_round_changes_little(tmp_path, monkeypatch):
    monkeypatch.setattr(self_play, "FIGHTS", 4)
    first = learnt(tmp_path)
    assert first == learnt(tmp_path)
    assert 0 < np.abs(np.subtract(first[0]["outputs"], FOR_TURNS["outputs"])).max() < 0.01
