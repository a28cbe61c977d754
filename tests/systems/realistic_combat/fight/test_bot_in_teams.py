"""In teams the standard bot sets up blows from behind, and keeps clear of them."""

from random import Random

import pytest

from builder.engine.bots import bot_stream
from builder.engine.dice import Dice
from builder.engine.setup import Setup
from builder.systems.realistic_combat.fight.rules.positions import destinations, reaches
from builder.systems.realistic_combat.fight.state import ATTACKED
from builder.systems.realistic_combat.game import GAME
from tests.systems.realistic_combat import bot_audit
from tests.systems.realistic_combat.fight.piste import EAST, END, RULES, Piste, decisions, fencer

TOUGH = {"power": 50, "stamina": 20}


def hint(piste):
    return piste.game.standard_bot().hint(piste.view, Random(0))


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


def test_it_sets_up_for_the_foe_who_can_come_and_not_for_a_nearer_one_who_cannot():
    """The armoured dagger moves 1 and reaches 1; the polearm moves 4 and reaches 4."""
    foes = fencer("dagger", "full-plate"), fencer("polearm")
    piste = Piste(fencer("polearm"), *foes, places=((-2, 0), (-2, 5), (5, 0)))
    piste.do(("move", -2, 0), ("face", EAST))
    assert hint(piste)[0] == ("prepare", "set-up", 2)


def test_a_lull_is_the_whole_rounds_since_anyone_tried_to_wound():
    piste = Piste(fencer("dagger", shield=True), fencer(), apart=1, shields=["line"]).do(END, END)
    assert piste.view.lull == 1
    piste.do(("attack", "shield-bash", 1), ("defend", "soak"), END, END)
    assert piste.view.lull == 2
    piste.do(END, ("attack", "attack", 0), ("defend", "soak"), END)
    assert (piste.state.round, piste.view.lull, piste.state.clone().view(0).lull) == (4, 0, 0)


@pytest.mark.parametrize("style", ["hand-and-a-half", "polearm", "dagger"])
def test_teams_do_not_stand_off_for_long_though_whoever_comes_first_is_struck_first(style):
    game = GAME.fights().prepare([fencer(style)] * 4, RULES, Setup.of_teams(2, 2))
    for seed in range(4):
        assert max(view.lull for view in decisions(game, seed)) < 8


def test_it_mixes_close_calls_but_always_gives_the_same_advice():
    game = GAME.fights().prepare([fencer("hand-and-a-half")] * 4, RULES, Setup.of_teams(2, 2))
    bot, mixed = game.standard_bot(), 0
    for view in decisions(game, 1):
        mixed += len({bot.choose(view, Random(seed)) for seed in range(3)}) > 1
        assert bot.hint(view, Random(0))[0] == bot.hint(view, Random(1))[0]
    assert mixed


@pytest.mark.parametrize("switches", [(), ("free_movement",), ("reach_stops_moves", "set_up_soaks")])
def test_after_any_whims_its_advice_is_legal_and_has_a_reason(switches):
    rules = RULES.switched(*switches)
    setup = Setup((0, 0, 0, 1, 1, 1), walls=((0, 0), (0, 1), (1, -2)), size=4)
    game = GAME.fights().prepare([*bot_audit.characters(rules).values()], rules, setup)
    for view in decisions(game, 2, whims=0.3):
        action, reason = game.standard_bot().hint(view, Random(0))
        assert action in view.choices and str(reason)


def test_a_hint_says_when_a_place_holds_a_foe_for_the_friends():
    places = (-3, 0), (-2, 3), (0, 0)
    piste = Piste(fencer("dagger"), fencer("dagger"), fencer("florentine", **TOUGH), teams=(0, 0, 1), places=places)
    bot = piste.game.standard_bot()
    piste.state.spent = ATTACKED
    piste.do(("prepare", "set-up", 2))
    holding = [each.action for each in bot.choice_in_teams(piste.view).prospects if each.support.pinned]
    reason = "From there you threaten Florentine, who then cannot turn to meet your friends."
    assert {str(bot.reason(piste.view, action)) for action in holding} == {reason}


def test_a_hint_calls_no_defence_the_safest_that_is_not():
    """Against a polearm with the same stats, a Block fails 49.5% of the time, and Soak always."""
    piste = Piste(fencer(), fencer(), fencer(), places=((0, 0), (3, 0), (5, -1))).do(("attack", "attack", 1))
    bot = piste.game.standard_bot()
    assert str(bot.reason(piste.view, ("defend", "block"))) == "No defence leaves a smaller chance of a wound: 50%."
    assert str(bot.reason(piste.view, ("defend", "soak"))).startswith("Not the safest, at 100% for a wound")


def test_a_hint_speaks_of_no_defence_against_a_blow_from_behind():
    places = (-2, 0), (2, 0), (0, 0)
    piste = Piste(fencer(), fencer(), fencer("dagger", "chainmail"), teams=(0, 0, 1), places=places)
    piste.fighters[2].facing = EAST
    reason = piste.game.standard_bot().reason(piste.view, ("attack", "attack", 2))
    assert str(reason) == "From behind only armour helps, so it wounds 80% of the time."


def test_teams_who_cannot_be_wounded_come_to_fence_as_duellists():
    piste = Piste(fencer(), fencer(), fencer(), places=((0, 0), (3, 0), (0, 3)))
    bot = piste.game.standard_bot()
    assert bot.choice_in_teams(piste.view)
    piste.state.round = 70
    assert bot.choice_in_teams(piste.view) is None
    whole_turn(piste)
    assert piste.events("attack")
