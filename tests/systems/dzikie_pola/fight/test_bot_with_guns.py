"""The standard bot in a duel with a gun about, where the lead decides who is struck with it still in hand."""

from random import Random

import pytest

from builder.systems.dzikie_pola.fight.bot.blows import Estimates
from builder.systems.dzikie_pola.fight.bot.pairings import Pairings
from builder.systems.dzikie_pola.fight.bot.tempo import FENCING, Tempo
from builder.systems.dzikie_pola.fight.bot.weights import Weights
from tests.systems.dzikie_pola.line_ups import master
from tests.systems.dzikie_pola.nobles import hussar, play, start


def hint(state):
    return state.game.standard_bot().hint(state.view(state.seat), Random(0))[0]


def duel(one, other, lead):
    """The first has the turn, and this lead in initiative."""
    state = start(one, other, fortune=True, dice=[20, 1])
    state.dice.faces.clear()  # There may have been no tie to roll off.
    state.fighters[0].initiative, state.actor = state.fighters[1].initiative + lead, state.fighters[0]
    state.settle()
    return state


@pytest.mark.parametrize(("lead", "attacks"), [(-1, 0), (0, 0.5), (2, 2.5), (9, 3)])
def test_the_lead_is_worth_the_attacks_that_it_allows_and_that_can_be_paid_for(lead, attacks):
    me, foe = start().fighters
    assert Tempo(me, 6, lead, foe, 1.2, 0.0).worth() == pytest.approx(1.2 * attacks)
    foe.cp = 6
    assert Tempo(me, 6, -lead, foe, 0.0, 1.2).worth() == pytest.approx(-1.2 * attacks)


def test_slowing_a_foe_gains_nothing_if_it_stays_ahead_or_is_far_behind_or_has_passed():
    me, foe = start().fighters
    assert Tempo(me, 6, -1, foe, 0.8, 0.0).slowing().gain(2) == pytest.approx(0.8 * 1.5)
    assert Tempo(me, 6, -6, foe, 0.8, 0.0).slowing() is Tempo(me, 6, 3, foe, 0.8, 0.0).slowing() is FENCING
    foe.done = True
    assert Tempo(me, 6, -1, foe, 0.8, 0.0).slowing() is FENCING


def test_with_a_pistol_in_hand_it_dodges_the_blow_that_would_cost_it_its_turn():
    gunman = hussar(weapons=["pistol", "oriental-sabre"], skills={"sabre": 11, "pistol": 8}, armor=None)
    state = duel(master("karabela"), gunman.changed(attributes={"dexterity": 10, "awareness": 10}), 1)
    assert hint(play(state, ("attack", "thrust", "head", 1)))[:2] == ("defend", "dodge")


def test_it_pays_to_undo_a_light_wound_that_would_let_the_foe_strike_before_its_shot():
    def ward(weapon):
        state = duel(master("karabela"), master(weapon, "karabela"), 1)
        play(state, ("attack", "wrist-cut", "arm", 1), ("take",), ("keep",), dice=[11])
        assert state.damage.total == 6
        return hint(state)

    assert (ward("pistol"), ward("karabela")) == (("nudge", -4), ("keep",))


def test_it_does_not_stand_idle_before_a_levelled_musket():
    musketeer = hussar(weapons=["musket", "oriental-sabre"], skills={"sabre": 8, "musket": 17}, armor=None)
    assert hint(duel(hussar(weapons=["war-hammer"], skills={"club": 16}), musketeer, 0))[0] == "attack"


def test_it_fears_a_gun_at_the_belt_by_degrees():
    def fear(skill):
        state = duel(
            master("karabela"), hussar(weapons=["karabela", "musket"], skills={"sabre": 14, "musket": skill}), 1
        )
        return Pairings(Estimates(state.terms, Weights())).of(*state.fighters).fear

    fears = [fear(skill) for skill in range(5, 21)]
    assert fears == sorted(fears) and (fears[0], fears[-1]) == (0, 1)
    assert any(0 < each < 1 for each in fears)
