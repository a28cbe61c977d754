"""The bot's choice of weapons in a duel: what its two networks are fed, what they change, and how they are fitted."""

from random import Random

import numpy as np
import pytest

import resources
from builder.engine.dice import Dice
from builder.engine.network import Network
from builder.systems.dzikie_pola.fight.bot import DzikiePolaBot, blades, shots
from builder.systems.dzikie_pola.fight.rules import stages
from builder.systems.dzikie_pola.game import GAME
from tests.bots.school import UNCORRECTED, main
from tests.systems.dzikie_pola.arming import self_play
from tests.systems.dzikie_pola.line_ups import master
from tests.systems.dzikie_pola.nobles import hussar, prepared, slow, start

FOR_BLADES, FOR_SHOTS = SHIPPED = [resources.table(each.FILE) for each in (blades, shots)]
LARGEST_INPUT = 14
PLAIN = Network(**UNCORRECTED)


def mirror(noble):
    return start(noble, noble, fortune=True, dice=[20, 1])


def worths(state, **networks):
    """Of each action's best plan."""
    ranked = DzikiePolaBot(state.terms, **networks).ranked(state.view(0))
    return {each.action: each.worth for each in reversed(ranked)}


def best(state, **networks):
    found = worths(state, **networks)
    return max(found, key=found.get)


def test_whatever_the_homebrew_each_gets_as_many_inputs_as_it_has_weights_and_none_is_huge():
    rules = GAME.rules_with({"moves": {"thrust": {"damage": 90, "initiative": 40, "foe_initiative": -40}}})
    giant = hussar(weapons=["karabela", "hussar-sabre", "pistol"], skills={"sabre": 90, "pistol": 90})
    pairs = (giant, giant), (giant, slow()), (master("spear", "bow", "dagger"), giant)
    for_blades, for_shots = [], []
    for seed, pair in enumerate(pairs * 3):
        game = prepared(*pair, rules=rules, fortune=True)
        state, bot = game.start(Dice(seed), events=False), game.standard_bot()
        while state.outcome is None:
            view = state.view(state.seat)
            if view.stage == stages.TURN:
                turn = bot.turn_in_a_duel(view)
                for_blades += turn.pairing.blades.values()
                for_shots += [each.inputs for each in turn.firings()]
            state.apply(bot.choose(view, Random(0)))
    for rows, shipped in zip((for_blades, for_shots), SHIPPED, strict=True):
        assert {len(inputs) for inputs in rows} == {len(shipped["rows"][0])}
        assert np.abs(rows).max() <= LARGEST_INPUT


@pytest.mark.parametrize(("output", "correction"), [(0.25, 0.25), (-9, -shots.SHOT_REACH)])
def test_a_correction_moves_a_shot_in_a_duel_within_bounds_and_nothing_else(output, correction):
    state, network = mirror(hussar(weapons=["hussar-sabre", "pistol"])), Network([[0.0]], [1.0], [output])
    plain, draw = worths(state, for_shots=PLAIN), ("draw", "pistol", 1)
    assert worths(state, for_shots=network) == pytest.approx(plain | {draw: plain[draw] + correction})

    teams = start(master("karabela", "pistol"), slow(), slow(), teams=(0, 1, 1), fortune=True)
    assert worths(teams, for_shots=network) == worths(teams, for_shots=PLAIN)


def test_a_correction_chooses_between_blades_that_are_rated_nearly_alike():
    """This one dislikes skill, its seventh input."""
    against_skill = Network([[0.0] * 6 + [1.0]], [0.0], [-1.0])
    state = mirror(hussar(weapons=["hussar-sabre", "rapier"], skills={"sabre": 12, "rapier": 13}))
    assert best(state, for_blades=PLAIN) == ("draw", "rapier", 1)
    assert best(state, for_blades=against_skill)[0] == "attack"


def test_a_blade_that_is_hardly_known_is_not_worth_a_correction():
    state = mirror(hussar(weapons=["hussar-sabre", "war-hammer"], skills={"sabre": 14, "club": 5}))
    assert not state.game.standard_bot().turn_in_a_duel(state.view(0)).pairing.blades


@pytest.mark.parametrize("moves", [[], ["rising-cut"]])
def test_of_two_with_pistols_and_no_armour_to_speak_of_the_first_fires_whatever_cuts_he_knows(moves):
    """Played out, firing wins about 60%, and a thrust 40%."""
    attributes = hussar().attributes | {"strength": 9, "toughness": 12}
    skills, weapons = {"sabre": 14, "pistol": 7}, ["hussar-sabre", "pistol"]
    noble = hussar(attributes=attributes, skills=skills, weapons=weapons, armor="padded-coat", moves=moves)
    assert best(mirror(noble)) == ("draw", "pistol", 1)


@pytest.mark.parametrize("moves", [[], ["senators-cut"]])
def test_it_changes_to_a_far_quicker_dagger_that_it_knows_better_whatever_cuts_it_knows(moves):
    """Played out, the dagger wins about 60%, and the sabre 40%."""
    skills, weapons = {"sabre": 10, "dagger": 11}, ["hungarian-sabre", "dagger"]
    assert best(mirror(hussar(skills=skills, weapons=weapons, armor="buff-coat", moves=moves))) == ("draw", "dagger", 1)


def test_with_a_bow_in_hand_it_weighs_the_pistol_at_its_belt_too():
    state = mirror(hussar(weapons=["bow", "pistol", "hussar-sabre"], skills={"bow": 10, "pistol": 8, "sabre": 11}))
    assert {("shoot", "quick-shot", 1), ("draw", "pistol", 1)} <= set(worths(state))


def test_with_a_loaded_pistol_in_hand_it_does_not_weigh_drawing_its_twin():
    assert ("draw", "pistol", 1) not in worths(mirror(master("pistol", "pistol", "karabela")))


def test_fitting_writes_networks_of_the_shipped_shapes(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(self_play, "PLAYOUTS", 1)
    main(self_play, ["--rounds", "1", "--tables", "8", "--jobs", "1", "--folder", str(tmp_path), "--afresh"])
    for module, shipped in zip((blades, shots), SHIPPED, strict=True):
        assert np.shape(resources.table(tmp_path / module.FILE.name)["rows"]) == np.shape(shipped["rows"])
    assert "against no corrections" in capsys.readouterr().out


@pytest.mark.parametrize(("penalty", "blade"), [(0, "dagger"), (-5, "war-hammer")])
def test_after_a_shot_it_prefers_a_quick_blade_only_while_the_foe_could_take_the_lead_from_a_slow_one(penalty, blade):
    """Played out against a wounded foe, the hammer wins about 12 points more."""
    attributes = {"strength": 7, "dexterity": 11, "awareness": 9, "toughness": 10}
    figures = {"attributes": hussar().attributes | attributes, "skills": {"club": 13, "dagger": 9}}
    gunman = hussar(**figures, weapons=["pistol", "war-hammer", "dagger"], armor="padded-coat")
    state = start(gunman, gunman.changed(weapons=["war-hammer", "pistol"]), fortune=True, dice=[20, 1])
    me, foe = state.fighters
    me.loads, foe.penalty = (3, *me.loads[1:]), penalty
    assert state.game.standard_bot().turn_in_a_duel(state.view(0)).pairing.main.id == blade


def test_it_mixes_guns_that_it_rates_alike_and_then_fires_the_one_that_it_drew():
    """Played out, the carbine wins 8 points more than the bow, which is rated a little higher."""
    noble, drawn = master("war-hammer", "carbine", "bow", armor="cuirass"), set()
    for seed in range(40):
        state = start(noble, noble.changed(weapons=["war-hammer", "carbine"]), fortune=True, dice=[20, 1])
        bot, rng = state.game.standard_bot(), Random(seed)
        state.apply(draw := bot.choose(state.view(0), rng))
        drawn.add(draw[1])
        assert draw[1] == "fists" or bot.choose(state.view(0), rng)[0] != "draw"
    assert drawn >= {"bow", "carbine"}
