"""Deck Combat's golden playthroughs use every card, class and race."""

from random import Random

from builder.systems.deck_combat.card_wording import card_wording
from builder.systems.deck_combat.fight.bot.bluffing import face_down_odds
from builder.systems.deck_combat.fight.bot.positions import WARY
from builder.systems.deck_combat.fight.bot.reacting import reaction_gain
from builder.systems.deck_combat.fight.rules.legality import use_of
from builder.systems.deck_combat.fight.state import Accusation, ReactionWindow
from builder.systems.deck_combat.game import GAME
from builder.systems.deck_combat.profile import profile_of
from builder.systems.deck_combat.workshop.advice import advice_for
from builder.systems.deck_combat.workshop.card_worth import worth
from builder.systems.deck_combat.workshop.filling import with_legal_deck
from tests.systems.deck_combat.fight.test_homebrew import random_card
from tests.systems.deck_combat.line_ups import random_line_up


def line_up(rng):
    return random_line_up(rng.getrandbits(32), rng.choice([(1, 1), (1, 1), (1, 2), (2, 2), (3, 2)]))


def required(rules):
    return {*rules.cards, *(f"class {key}" for key in rules.classes), *(f"race {key}" for key in rules.races)}


def used(characters, fight):
    return {key for each in characters for key in (f"class {each.class_}", f"race {each.race}")}


def valuations(bot, view):
    """The figures behind a choice, which can be wrong for long before the choice is."""
    values, cards, planner, top = bot.values, bot.hands[view.seat], bot.planner, view.stack[-1] if view.stack else None
    yield [cards.cost(view, card, 1.0) for card in view.hand]
    if isinstance(top, ReactionWindow):
        uses = [view.me.stats.reactions[top.trigger][each[1]] for each in view.choices if each[0] == "play"]
        yield [reaction_gain(view, values, cards, top, use) for use in uses]
    elif isinstance(top, Accusation):
        yield [chance for _, chance in face_down_odds(view, values, view.play_at(-2))]
    elif top is None and view.acting:
        yield [
            planner.attacks.gain(view, use_of(view.me, each), each)
            for each in view.choices
            if each[0] in ("attack", "play", "convert")
        ]
        outlook = planner.positions.outlook(view, view.fighters[view.me.stats.foes[0]], WARY)
        yield [(each.gain(gap), each.cost(gap)) for each in (outlook.close, outlook.afar) for gap in range(1, 14)]


def extras(characters, rules):
    """The deck tools, and the wording of homebrew cards."""
    rng = Random(0)
    yield [card_wording(random_card(rng), rules) for _ in range(120)]
    for place, adventurer in enumerate(characters):
        yield (
            advice_for(adventurer, rules),
            [worth(card, profile_of(adventurer, rules)) for card in rules.cards.values()],
        )
        yield with_legal_deck(
            adventurer.changed(deck=dict(list(adventurer.deck.items())[: 3 * (place % 7)])), rules
        ).deck


def oddities():
    wrong = {"class": "fighter", "level": 30, "weapon": "halberd", "armor": "full-plate", "deck": {"hex": 9, "hat": 1}}
    return [GAME.read({"system": GAME.id, "name": "Lost", **wrong}, GAME.built_in_rules)]
