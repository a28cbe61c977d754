"""The bot's corrections for duels: what the network is fed, what it changes, and how it is fitted."""

from random import Random

import numpy as np
import pytest

import resources
from builder.engine.bots import bot_stream, play_out
from builder.engine.dice import Dice
from builder.engine.network import Network
from builder.engine.setup import Setup
from builder.systems.deck_combat.fight.bot import corrections
from builder.systems.deck_combat.game import GAME
from tests.bots.school import main
from tests.bots.trials import Trial
from tests.engine.games import examples
from tests.systems.deck_combat.fight.table import BLANK, Table, hero, mage
from tests.systems.deck_combat.learning import self_play

SHIPPED = resources.table(corrections.FILE)
LARGEST_INPUT = 4


def weighed(table, bot):
    turn = bot.planner.turn(table.view)
    assert bot.planner.plain_choice(turn) is None
    return turn, bot.planner.duellists[0].plans(turn, 0.0)


def test_whatever_the_homebrew_it_gets_as_many_inputs_as_it_has_weights_and_none_is_huge():
    use = {"target": "foe", "range": 30, "effects": [{"do": "damage", "amount": "99d99+999"}]}
    rules = GAME.rules_with({"cards": BLANK | {"doom": {"name": "Doom", "descriptors": ["attack"], "uses": [use]}}})
    hand = ["charge", "call-to-action", *["dodge"] * 20]
    table = Table(hero(*hand, class_="blade-dancer", at=(0, 0)), hero(*["doom"] * 20, at=(15, 0), level=1), rules=rules)
    bot = table.game.standard_bot()
    turn, plans = weighed(table, bot)
    rows = [bot.planner.duellists[0].inputs(table.view, turn, plan, 0.0) for plan in plans]
    rows.append(bot.planner.duellists[0].inputs(table.view, None, None, 1e6))
    assert np.shape(rows)[1] == len(SHIPPED["rows"][0]) == corrections.INPUTS
    assert np.abs(rows).max() <= LARGEST_INPUT


def test_no_inputs_can_overflow_a_unit_of_the_shipped_network():
    assert (LARGEST_INPUT * np.abs(SHIPPED["rows"]).sum(1) + np.abs(SHIPPED["biases"])).max() < 512


def test_the_corrections_in_play_are_those_of_the_inputs_that_it_is_fitted_on():
    table = Table(hero("charge", "disarm", "dodge", "call-to-action", hp=20), mage(deck=["spell-surge"], at=(9, 5)))
    bot, network = table.game.standard_bot(), Network(**SHIPPED)
    turn, plans = weighed(table, bot)
    rows = [bot.planner.duellists[0].inputs(table.view, turn, plan, 0.0) for plan in plans]
    assert {(plan.charges, plan.attack > 0) for plan in plans} == {(False, False), (False, True), (True, True)}
    expected = [network.output(network.fed(network.unfed, row, 0)) for row in rows]
    assert [plan.correction for plan in plans] == pytest.approx(expected)


def test_with_an_extra_turn_in_hand_it_moves_twice_to_strike_one_who_could_kill_it():
    assassin = hero("call-to-action", "assassinate", weapon=None, at=(0, 5))
    table = Table(assassin, mage(*["spell-surge"] * 4, deck=["spell-surge"] * 6, level=20, at=(9, 5)))
    bot, rng, played = table.game.standard_bot(), Random(0), []
    while table.state.active.seat == 0 and ("play", "assassinate", 1) not in played:
        played.append(bot.choose(table.state.view(table.state.seat), rng))
        table.do(played[-1])
    assert [action[:2] for action in played if action[0] == "play"] == [
        ("play", "call-to-action"),
        ("play", "assassinate"),
    ]


def test_a_spell_is_valued_as_enlarged_while_the_card_for_that_is_in_hand():
    """At level 5 it kills 30 hit points on a 6, and by half as much again on a 4."""

    def gain(*more):
        table = Table(mage("spell-surge", *more, level=5), hero(hp=30))
        use = table.view.me.stats.uses["spell-surge"]
        return table.game.standard_bot().planner.attacks.gain(table.view, use, ("play", "spell-surge", 1))

    assert gain("enlarge-spell") > 1.2 * gain()


@pytest.mark.parametrize("name", examples(GAME))
def test_impatience_ends_a_stand_off_between_equals(name):
    game = GAME.fights().prepare([examples(GAME)[name]] * 2, GAME.built_in_rules, Setup())
    for seed in range(10):
        state = game.start(Dice(seed), events=False)
        play_out(state, [game.standard_bot()] * 2, bot_stream(seed))
        assert state.outcome.winners and state.round < 40


def test_a_weapon_does_not_send_its_owner_in_first_when_the_first_card_decides():
    deck = {"holy-light": 10, "sneak-attack": 3, "veil-of-light": 3, "switch": 3, "dodge": 5, "assassinate": 1}
    unarmed = GAME.character_type(system=GAME.id, name="A", class_="shaman", race="human", level=5, deck=deck)
    pair = [unarmed.changed(weapon="simple-great-blunt"), unarmed]
    games = [GAME.fights().prepare(each, GAME.built_in_rules, Setup()) for each in (pair, pair[::-1])]
    rate = Trial("", [(game, [game.standard_bot()] * 2, team) for team, game in enumerate(games)]).play(1000, 0)
    assert rate.mean > 0.47


def test_learning_writes_a_network_that_the_bot_can_play_with(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(self_play, "FIGHTS", 2)
    monkeypatch.setattr(self_play, "CAST", 4)
    main(self_play, ["--rounds", "1", "--tables", "2", "--jobs", "1", "--folder", str(tmp_path)])
    assert np.shape(resources.table(tmp_path / "corrections.toml")["rows"]) == (16, corrections.INPUTS)
    assert "against no corrections" in capsys.readouterr().out
