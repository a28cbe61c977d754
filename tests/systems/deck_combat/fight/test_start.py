"""Where the sides start, and what keeps a fight short."""

from dataclasses import replace
from random import Random

import pytest

from builder.engine.bots import play_out
from builder.engine.dice import Dice
from builder.engine.setup import Setup
from builder.systems.deck_combat.fight.game import MOST_STEPS
from builder.systems.deck_combat.game import GAME
from builder.workspace.sandbox.fights import LineUp, Replay
from tests.examples import example


def line_up(setup):
    return LineUp(tuple(example("orc-fighter") for _ in setup.teams), setup)


@pytest.mark.parametrize(
    ("setup", "size", "places"),
    [
        (Setup(), 10, [(0, 4), (9, 4)]),
        (Setup(options={"start": "far"}), 18, [(0, 8), (17, 8)]),
        (Setup((0, 0, 1)), 18, [(0, 8), (0, 9), (17, 8)]),
        (Setup(places=((11, 11), None)), 18, [(11, 11), (17, 8)]),
        (Setup(walls=((11, 11),)), 18, [(0, 8), (17, 8)]),
        (Setup((0, 0, 1), size=10), 10, [(0, 4), (0, 5), (9, 4)]),
        (Setup(options={"start": "close"}), 12, [(3, 5), (8, 5)]),
        (Setup(options={"start": "close"}, size=20), 20, [(7, 9), (12, 9)]),
    ],
)
def test_the_sides_start_at_opposite_edges_or_five_squares_apart(setup, size, places):
    game = line_up(setup).game()
    assert (game.grid.size, [game.grid.place[cell] for cell in game.cells]) == (size, places)


def test_in_the_gatehouse_no_first_move_gives_a_line_of_sight_and_both_ends_are_alike():
    game = line_up(Setup()).game()
    grid, (one, other) = game.grid, game.cells
    assert not any(grid.sight[other][cell] for cell in grid.cells(grid.flood(one, 4)))
    assert grid.walls == {(9 - x, y) for x, y in grid.walls}


def test_a_mage_does_not_circle_the_gatehouse_until_the_rounds_run_out():
    game = LineUp((example("elf-mage"), example("human-skirmisher")), Setup()).game()
    for seed in range(20):
        play_out(state := game.start(Dice(seed), events=False), [game.standard_bot()] * 2, Random(seed))
        assert state.outcome.winners


def test_a_fight_stored_before_there_was_a_choice_of_start_began_close():
    record = line_up(Setup(options={"start": "close"})).played(["standard"] * 2).record
    stored = record.model_copy(update={"setup": replace(record.setup, options={"environment": "none", "gm": "none"})})
    assert Replay.of(stored).fight.state.outcome is not None


def test_a_fight_that_homebrew_makes_endless_is_a_draw():
    rules = GAME.rules_with({"limits": {"rounds": 10**6, "unarmed_damage": 0}})
    pacifist = example("orc-fighter").character.changed(weapon=None, deck={"dodge": 25})
    game = GAME.fights().prepare([pacifist] * 2, rules, Setup())
    state = game.start(Dice(1), events=False)
    assert play_out(state, [game.standard_bot()] * 2, Random(1)) <= MOST_STEPS + 1
    assert (state.outcome.winners, str(game.name_of(state.outcome.reason))) == ((), "Too many actions without an end")


def test_cards_with_hundreds_of_effects_bring_that_draw_sooner():
    idle = {"target": "self", "effects": [{"do": "heal", "amount": "0"}] * 499}
    cards = {"idle": {"name": "Idle", "uses": [idle]}}
    rules = GAME.rules_with({"limits": {"rounds": 10**6, "unarmed_damage": 0}, "cards": cards})
    idler = example("orc-fighter").character.changed(weapon=None, deck={"idle": 25})
    state = GAME.fights().prepare([idler] * 2, rules, Setup()).start(Dice(1), events=False)
    while state.outcome is None:
        state.apply(state.choices[0])
    assert state.outcome.reason == "endless" and state.round <= MOST_STEPS // 6 // 2 + 1


def test_the_largest_dice_are_played_without_listing_their_odds():
    huge = {"amount": "99d99+999", "times": 100}
    shield = {"when": "damage", "who": "self", "effects": [{"do": "outroll", **huge, "stays": True}]}
    blow = {
        "target": "foe",
        "effects": [{"do": "damage", **huge}, {"do": "condition", "condition": "deals-more", "on_self": True, **huge}],
    }
    cards = {
        "shield": {"name": "Shield", "descriptors": ["reaction", "prepared"], "uses": [shield]},
        "blow": {"name": "Blow", "descriptors": ["attack"], "uses": [blow]},
    }
    giant = example("orc-fighter").character.changed(deck={"shield": 12, "blow": 13})
    game = GAME.fights().prepare([giant] * 2, GAME.rules_with({"cards": cards}), Setup())
    state, bot, rng = game.start(Dice(1)), game.standard_bot(), Random(1)
    while state.outcome is None:
        view = state.view(state.seat)
        assert all(0 <= odds.chance <= 1 for odds in view.odds(("play", "blow", 1 - view.seat)))
        state.apply(bot.choose(view, rng))
    assert state.outcome.reason in ("defeat", "rounds")
