"""What must hold in every game, shown by seeded play of each one's line-ups."""

import json
import pickle
from collections import Counter
from functools import cache
from random import Random

import pytest

from builder.engine.bots import make_bot, play_out
from builder.engine.dice import Dice
from builder.engine.fight import Fight
from builder.engine.protocol import YIELD, IllegalActionError
from builder.engine.record import Record
from builder.engine.search import SearchBot
from builder.systems import load_game
from tests.engine.games import examples, line_ups, playable, table_of

pytestmark = pytest.mark.parametrize("game_id", playable())

MOST_DECISIONS = 50_000
POSITIONS = 100
"""About how many positions of each game get the costly checks."""


@cache
def fights(game_id):
    """A finished fight for each line-up. Random moves mixed into sensible play reach more of the rules than either."""
    system, played = load_game(game_id), []
    for seed, line_up in enumerate(line_ups(system)):
        fight, rng = Fight(system.fights().prepare(*line_up), seed=seed), Random(seed)
        bots = make_bot("random", fight.game), make_bot("standard", fight.game)
        while fight.state.outcome is None and len(fight.actions) < MOST_DECISIONS:
            fight.apply(bots[rng.random() < 0.6].choose(fight.view(), rng))
        played.append(fight)
    return played


def positions(game_id):
    """A sample of decisions, each as its fight, the number of actions before it, and the live state."""
    share = POSITIONS / sum(len(fight.actions) for fight in fights(game_id))
    rng = Random(0)
    for fight in fights(game_id):
        state = fight.game.start(Dice(fight.seed))
        for taken, action in enumerate(fight.actions):
            if rng.random() < share:
                yield fight, taken, state
            state.apply(action)
        assert state.events == fight.state.events, "looking at a state changed it"


def seen(fight, state):
    views = [state.view(seat).data() for seat in range(len(fight.game.names))]
    return views, state.seat, list(state.choices), len(state.events or ()), state.outcome


def test_fights_end_with_a_score_for_each_seat(game_id):
    for fight in fights(game_id):
        outcome = fight.state.outcome
        assert len(outcome.scores) == len(fight.game.names)
        assert not fight.state.actions()
        assert fight.events()[-1]["event"] == "end"
        assert str(fight.game.name_of(outcome.reason))


def test_purely_random_fights_end_too(game_id):
    for fight in fights(game_id)[:3]:
        state = fight.game.start(Dice(1), events=False)
        assert play_out(state, [make_bot("random", fight.game)] * len(fight.game.names), Random(1)) < MOST_DECISIONS


def test_every_decision_is_a_real_choice_and_cards_are_conserved(game_id):
    for fight in fights(game_id):
        state = fight.game.start(Dice(fight.seed), events=False)
        cards = Counter(state.cards())
        for action in fight.actions:
            assert len(set(state.choices)) == len(state.choices) >= 2
            assert YIELD not in state.choices
            state.apply(action)
            assert Counter(state.cards()) == cards, action
        assert (state.outcome, state.used) == (fight.state.outcome, fight.state.used), "events changed the fight"


def test_every_listed_action_applies_and_a_clone_is_independent(game_id):
    for fight, _, state in positions(game_id):
        before = seen(fight, state)
        assert seen(fight, state.clone()) == before
        for action in state.actions():
            assert type(action[0]) is str and {type(part) for part in action} <= {str, int}
            state.clone().apply(action)
        assert seen(fight, state) == before


def test_a_clone_plays_on_as_the_original_does(game_id):
    for fight, taken, state in positions(game_id):
        twin, ahead = state.clone(), fight.actions[taken : taken + 20]
        for action in ahead:
            twin.apply(action)
        assert twin.events == fight.state.events[: fight.marks[taken + len(ahead)]]


def test_any_other_action_is_refused_with_a_reason_and_changes_nothing(game_id):
    rng = Random(0)
    for fight, _, state in positions(game_id):
        before, view = seen(fight, state), state.view(state.seat)
        barred = view.unavailable()
        assert not set(barred) & set(state.actions())
        first = state.choices[0]
        nonsense = [(), ("nonsense",), (*first, "more"), list(first), None, first[0]]
        for action in (*nonsense, *barred, *rng.choices(fight.actions, k=5)):
            if action not in state.actions():
                with pytest.raises(IllegalActionError, match=r"\w"):
                    state.apply(action)
        assert seen(fight, state) == before


def test_every_choice_has_its_own_label_and_sound_odds(game_id):
    for _, _, state in positions(game_id):
        view = state.view(state.seat)
        labels = [str(view.label(action)) for action in view.actions()]
        assert str(view.prompt()) and all(labels) and len(set(labels)) == len(labels), labels
        assert all(str(view.label(action)) and str(reason) for action, reason in view.unavailable().items())
        assert all(str(odds.label) and 0 <= odds.chance <= 1 for a in view.actions() for odds in view.odds(a))
        assert json.loads(json.dumps(view.data())).keys() == view.data().keys()
        assert state.prospects(state.seat) is None or 0 <= state.prospects(state.seat) <= 1


def test_a_view_reveals_nothing_hidden(game_id):
    """Deal again all that a seat cannot see: neither its view, nor what it imagines, nor its bot may notice."""
    noticed_by_others = False
    for fight, taken, state in positions(game_id):
        seats, bot = range(len(fight.game.names)), fight.game.standard_bot()
        for seat in {state.seat, taken % len(seats)}:
            other = state.clone()
            other.dice = Dice(taken)
            other.redeal(seat, other.dice)
            real, redealt = state.view(seat), other.view(seat)
            assert redealt.data() == real.data()
            assert Counter(other.cards()) == Counter(state.cards())
            noticed_by_others |= seen(fight, other) != seen(fight, state)
            if seat != state.seat:
                assert not real.actions() and not real.unavailable()
                continue
            other.settle()
            assert list(redealt.choices) == list(real.choices)
            assert bot.choose(redealt, Random(taken)) == bot.choose(real, Random(taken))
            assert [redealt.odds(action) for action in real.choices] == [real.odds(action) for action in real.choices]
            assert seen(fight, redealt.imagine(7)) == seen(fight, real.imagine(7))
    assert noticed_by_others or not fights(game_id)[0].state.cards(), "nothing was dealt again"


def test_every_event_is_worded_for_every_seat_and_keeps_its_secrets(game_id):
    for fight in fights(game_id):
        for seat in (None, 0, 1):
            for stored, event in zip(fight.state.events, fight.events(seat), strict=True):
                hidden = stored.get("secret")
                if hidden and seat is not None and seat not in hidden["seats"]:
                    assert not event.keys() & {"secret", *hidden["fields"]}
                if hidden or seat is None:
                    assert str(fight.game.word(event))
        assert all(str(fight.game.name_of(key)) for _, key in set(fight.state.used))


def test_a_replay_from_a_record_is_identical_even_in_another_process_s_copy(game_id):
    for fight in fights(game_id):
        record = Record.from_json(Record.of(fight, game_id, [{}], {}, [None]).to_json())
        again = record.replay(pickle.loads(pickle.dumps(fight.game)))
        assert (again.events(), again.state.outcome) == (fight.events(), fight.state.outcome)


def test_the_search_bot_picks_a_legal_action_from_a_legal_shortlist(game_id):
    for number, (fight, _, state) in enumerate(positions(game_id)):
        view, standard = state.view(state.seat), fight.game.standard_bot()
        assert set(standard.shortlist(view, Random(0))) <= set(view.actions())
        if number % 20 == 0:
            assert SearchBot(standard, len(fight.game.names), playouts=16).choose(view, Random(0)) in view.actions()


def test_a_mirror_match_comes_out_even(game_id):
    system = load_game(game_id)
    characters, rules, setup = table_of(system, next(iter(examples(system).values())))
    tally = system.fights().match(characters, rules, setup, ["standard"] * len(characters)).play(range(300))
    first, last = tally.wins(0), tally.wins(len(characters) - 1)
    assert tally.draws < tally.fights / 2
    assert abs(first - last) < 3 * (first + last) ** 0.5


class Unmixed(Random):
    """Tips no close call."""

    def random(self):
        return 0.0


def test_a_hint_is_the_bot_s_own_choice_and_its_reason_can_be_worded(game_id):
    for fight, taken, state in positions(game_id):
        view, bot = state.view(state.seat), fight.game.standard_bot()
        action, reason = bot.hint(view, Random(taken))
        streams = Random(taken), Unmixed(), *map(Random, range(20))  # A hint leaves out what the bot only dares.
        assert any(action == bot.choose(view, rng) for rng in streams) and "{" not in str(reason)
