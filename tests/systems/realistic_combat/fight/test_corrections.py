"""The bot's corrections for teams: what the network is fed, and how it is fitted."""

from itertools import islice

import numpy as np
import pytest

import resources
from builder.engine.network import Network
from builder.engine.setup import Setup
from builder.systems.realistic_combat.fight.bot import corrections
from builder.systems.realistic_combat.game import GAME
from tests.bots.school import UNCORRECTED, main
from tests.systems.realistic_combat.fight.piste import Piste, decisions, fencer
from tests.systems.realistic_combat.learning import self_play

SHIPPED = resources.table(corrections.FILE)
LARGEST_INPUT = 10


def test_whatever_the_homebrew_and_the_crowd_it_gets_as_many_inputs_as_it_has_weights_and_none_is_huge():
    rules = GAME.rules_with({"armor": {"winged": {"name": "Winged", "save": 0, "reaction": 90, "movement": 30}}})
    giant = fencer("polearm", "winged", power=500, stamina=500)
    cast = [giant, *[fencer(style) for style in rules.styles]]
    game = GAME.fights().prepare(cast[:10], rules, Setup((0,) * 4 + (1,) * 6, size=12))
    bot, sizes, largest = game.standard_bot(), set(), 0
    for view in islice(decisions(game, 1), 300):
        choice = bot.choice_in_teams(view)
        for prospect in choice.prospects if choice else ():
            inputs = choice.situation() + choice.inputs(prospect)
            sizes, largest = sizes | {len(inputs)}, max(largest, *map(abs, inputs))
    assert max(sizes) == len(SHIPPED["rows"][0]) and largest <= LARGEST_INPUT


def test_no_inputs_can_overflow_a_unit_of_the_shipped_network():
    assert (LARGEST_INPUT * np.abs(SHIPPED["rows"]).sum(1) + np.abs(SHIPPED["biases"])).max() < 512


def test_a_correction_is_added_to_each_prospects_worth():
    piste = Piste(fencer(), fencer(), fencer(), places=((0, 0), (3, 0), (0, 3)))

    def worths(network):
        return [each.worth for each in piste.game.standard_bot().choice_in_teams(piste.view).corrected(network)]

    plain = worths(Network(**UNCORRECTED))
    assert len(plain) > 1
    assert worths(Network([[0.0]], [1.0], [0.25])) == pytest.approx([worth + 0.25 for worth in plain])


def test_the_wounds_expected_of_a_counter_attack_are_the_rules_own():
    """The target is always hit, and the attacker unless it wins: with even Power, 50.5% of the time."""
    piste = Piste(fencer("florentine", "chainmail"), fencer("florentine", "padded")).do(("attack", "attack", 1))
    assert self_play.expected_wounds(piste.state, ("defend", "counter-attack")) == pytest.approx({1: 0.95, 0: 0.404})


def test_learning_writes_a_network_that_the_bot_can_play_with(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(self_play, "FIGHTS", 2)
    main(self_play, ["--rounds", "1", "--tables", "1", "--jobs", "1", "--afresh", "--folder", str(tmp_path)])
    assert np.shape(resources.table(tmp_path / "corrections.toml")["rows"]) == np.shape(SHIPPED["rows"])
    assert "against no corrections" in capsys.readouterr().out
