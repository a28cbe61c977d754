"""Real dice and rulings, in every game."""

import json
from random import Random

import pytest

from builder.core.errors import KarabelaError
from builder.engine import rulings
from builder.engine.bots import make_bot
from builder.engine.dice import Dice
from builder.engine.fight import Fight, is_action
from builder.engine.protocol import IllegalActionError
from builder.engine.real_dice import ALL_TYPED, APP, DICE, FACE, ROLL_IT, TYPED
from builder.engine.record import Record
from builder.systems import load_game
from tests.engine.games import line_ups, playable

GAMES = pytest.mark.parametrize("game_id", playable())


def games(game_id, most=4):
    system = load_game(game_id)
    for characters, rules, setup in line_ups(system)[-most:]:
        yield system.fights().prepare(characters, rules, setup)


class Noted(Dice):
    """Seeded dice that note the faces of those that were announced."""

    def __init__(self, seed):
        super().__init__(seed)
        self.faces, self.expected = [], 0

    def expect(self, throw, state):
        self.expected += throw.dice

    def roll(self, sides, first=1):
        face = super().roll(sides, first)
        if self.expected:
            self.expected -= 1
            self.faces.append(face)
        return face


@GAMES
def test_typing_the_faces_that_a_seed_rolls_gives_that_seeds_fight(game_id):
    typed = 0
    for game in games(game_id):
        actions = Fight.between(game, [make_bot("standard", game)] * len(game.names)).actions[:80]
        dice = Noted(game.setup.seed)
        state = game.start(dice)
        for action in actions:
            state.apply(action)
        fight, faces = Fight(game, dice=[ALL_TYPED] * len(game.names)), list(dice.faces)
        while fight.die or actions:
            if die := fight.die:
                assert not fight.state.choices and die.name in str(die.question(game))
                json.dumps(fight.view().data())
            fight.apply((FACE, faces.pop(0)) if die else actions.pop(0))
        assert (fight.state.events, faces, dice.expected) == (state.events, [], 0)
        typed += len(dice.faces)
    assert typed


def at_a_die(game_id):
    for game in games(game_id):
        fight, bot = Fight(game, dice=[TYPED] * len(game.names)), make_bot("standard", game)
        while fight.die is None and fight.state.outcome is None:
            fight.apply(fight.suggestion(bot))
        if fight.die:
            return fight
    raise AssertionError("no die was asked for")


@GAMES
def test_a_face_that_the_die_lacks_is_refused_and_so_is_any_action_meanwhile(game_id):
    fight = at_a_die(game_id)
    die, before = fight.die, list(fight.actions)
    for face in (die.faces[0] - 1, die.faces[-1] + 1, "3", True):
        with pytest.raises(IllegalActionError, match=f"shows {die.faces[0]} to {die.faces[-1]}"):
            fight.apply((FACE, face))
    with pytest.raises(IllegalActionError, match="Roll"):
        fight.apply(("yield",))
    assert (fight.die, fight.actions) == (die, before)
    fight.apply((DICE, APP, *range(len(fight.dice))))
    assert fight.die is None


def some_ruling(fight, rng):
    seat = rng.randrange(len(fight.game.names))
    if (allowed := fight.view(seat).overrulable()) is None:
        return rulings.give_turn(seat)
    figure = rng.choice(allowed.figures)
    value = rng.randint(max(figure.least, -5), min(figure.most, 30))
    return rng.choice(
        [
            rulings.set_figure(seat, figure.id, value),
            rulings.award(seat, figure.id, rng.randint(-3, 3)),
            rulings.effect(seat, "Mud", rng.randrange(3), -2),
            rulings.put_out(seat, rng.choice(allowed.reasons)),
            *[rulings.bring_in(seat)] * 3,
            rulings.give_turn(seat),
        ]
    )


def overruled_at_random(game, seed, steps):
    rng, bot = Random(seed), make_bot("standard", game)
    fight, seen = Fight(game, seed=seed, dice=[rng.choice([APP, TYPED, ALL_TYPED]) for _ in game.names]), {}
    for _ in range(steps):
        if fight.state.outcome or rng.random() < 0.25:
            before = fight.events()
            try:
                fight.apply(some_ruling(fight, rng))
            except IllegalActionError:
                assert fight.events() == before
        elif fight.die:
            fight.apply(rng.choice([ROLL_IT, (FACE, rng.choice(fight.die.faces))]))
        else:
            assert str(fight.view().prompt())
            fight.apply(fight.suggestion(bot) if rng.random() < 0.6 else rng.choice(fight.state.choices))
        allowed = fight.view().overrulable()
        if not fight.state.outcome and not fight.die and allowed and allowed.out:
            # Deck Combat's GM picks environments from a fighter's seat, whether or not that fighter stands.
            assert {"add", "swap"} & {action[0] for action in fight.state.choices}, "someone who is out decides"
        seen[len(fight.actions)] = fight.events(), fight.die, fight.view(0).data()
    return fight, seen


@GAMES
def test_rulings_and_faces_at_any_moment_are_logged_rewound_saved_and_replayed(game_id):
    for seed, game in enumerate(games(game_id, 3)):
        fight, seen = overruled_at_random(game, seed, 90)
        assert all(str(game.word(event)) not in ("", event["event"]) for event in fight.events())
        for point in list(seen)[::13]:
            again = fight.rewound(point)
            assert (again.events(), again.die, again.view(0).data()) == seen[point]
        record = Record.from_json(
            Record.of(fight, game_id, [{}] * len(game.names), {}, [None] * len(game.names)).to_json()
        )
        assert record.replay(game).actions == fight.actions
        assert record.record == (1 if all(map(is_action, fight.actions)) and not record.dice else 2)


@GAMES
@pytest.mark.parametrize(
    "step",
    [("@ruling",), ("@ruling", "set", 99, "cp", 1), ("@ruling", "wounds", 0, 3), ("@dice", "x", 0), ("@face", 3)],
)
def test_a_malformed_step_is_refused(game_id, step):
    with pytest.raises(KarabelaError):
        Fight(next(games(game_id)), [step])


@pytest.mark.parametrize("game_id", ["deck-combat", "realistic-combat"])
def test_who_is_put_out_loses_and_when_brought_back_fights_on_as_before(game_id):
    system = load_game(game_id)
    characters, rules, setup = next(each for each in line_ups(system) if len(each[0]) == 2)
    game = system.fights().prepare(characters, rules, setup)
    fight = Fight(game, seed=1)
    fight.apply(rulings.put_out(1, fight.state.overrulable(1).reasons[0]))
    assert fight.state.outcome.winners == (0,)
    fight.apply(rulings.bring_in(1))
    assert fight.state.outcome is None
    bot = make_bot("standard", game)
    while fight.state.outcome is None:
        fight.apply(fight.suggestion(bot))
    assert len(fight.state.outcome.winners) == 1
