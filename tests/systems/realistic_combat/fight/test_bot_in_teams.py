"""In teams the standard bot sets up blows from behind, and keeps clear of them."""

from random import Random

import pytest

from builder.engine.bots import bot_stream
from builder.engine.dice import Dice
from builder.engine.setup import Setup
from builder.systems.realistic_combat.fight.rules.positions import destinations, reaches
from builder.systems.realistic_combat.game import GAME
from tests.systems.realistic_combat.fight.piste import RULES, Piste, fencer

TOUGH = {"power": 50, "stamina": 20}


def whole_turn(piste):
    """Seat 0's turn and the answers to it, all by the bot."""
    bot, state = piste.game.standard_bot(), piste.state
    state.dice = Dice(0)
    while state.active == 0 and state.outcome is None:
        state.apply(bot.choose(piste.view, Random(0)))


@pytest.mark.parametrize("friend", [(-2, 3), (2, -3), (3, -3)])
def test_it_holds_a_foe_so_that_the_friend_who_acts_next_strikes_from_behind(friend):
    places = (-3, 0), friend, (0, 0)
    piste = Piste(fencer("dagger"), fencer("dagger"), fencer("florentine", **TOUGH), teams=(0, 0, 1), places=places)
    whole_turn(piste)
    bot, state = piste.game.standard_bot(), piste.state
    while state.active == 1:
        state.apply(bot.choose(piste.view, Random(0)))
    assert [event["behind"] for event in piste.events("attack") if event["seat"] == 1] == [True]


def test_after_its_blow_it_leaves_the_reach_of_the_second_foe():
    """Each foe moves 4 and reaches 1, so both can come at it where it starts."""
    piste = Piste(fencer(**TOUGH), fencer("dagger"), fencer("dagger"), places=((0, 0), (4, 0), (0, 4)))
    whole_turn(piste)
    state, (me, *foes) = piste.state, piste.fighters
    assert piste.events("attack")
    assert sum(bool(destinations(state, foe) & state.grid.reach[me.cell][1]) for foe in foes) < 2


def test_late_in_a_fight_it_still_finishes_the_wounded_foe():
    piste = Piste(fencer(), fencer("dagger"), fencer("dagger"), places=((0, 0), (3, 0), (0, 3)))
    piste.fighters[2].wounds, piste.state.round = 3, 9
    assert all(reaches(piste.state, piste.fighters[0], foe, 4) for foe in piste.fighters[1:])
    whole_turn(piste)
    assert piste.events("attack")[0]["target"] == 2


def test_what_it_kept_from_earlier_decisions_changes_none():
    teams = [fencer(style) for style in ("polearm", "dagger", "highland-longsword", "single-rapier")]
    game = GAME.fights().prepare(teams, RULES, Setup.of_teams(2, 2))
    state, bot, rng = game.start(Dice(3), events=False), game.standard_bot(), bot_stream(3)
    views = [state.view(seat) for seat in range(4)]
    while state.outcome is None:
        action = bot.choose(views[state.seat], Random(seed := rng.random()))
        assert action == type(bot)(*bot.__reduce__()[1]).choose(views[state.seat], Random(seed))
        state.apply(action)
