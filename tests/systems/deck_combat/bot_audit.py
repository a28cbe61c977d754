"""What `python -m tests.bots deck-combat` needs to know of this game."""

from dataclasses import asdict
from random import Random

from builder.systems.deck_combat.copy_limits import copy_limit
from builder.systems.deck_combat.fight.bot import DeckCombatBot
from builder.systems.deck_combat.fight.bot.weights import Weights
from builder.systems.deck_combat.game import GAME
from builder.systems.deck_combat.profile import profile_of
from tests.bots.released import Released

WEIGHTS = asdict(Weights())
STEPS = {key: 0.1 if key in ("lasting", "spare_copy") else max(weight / 2, 0.08) for key, weight in WEIGHTS.items()}

del STEPS["advance"], STEPS["warming"], STEPS["impatience"], STEPS["plunging"]

_FIGHT = "builder.systems.deck_combat.fight"
_RELEASED = Released(
    *(f"{_FIGHT}.{name}" for name in ("bot", "instincts", "tactics", "worth")),
    edits={
        "view.speed(view.seat)": "view.me.speed",
        **{f"view.speed({name}.seat)": f"{name}.speed" for name in ("me", "foe", "target")},
        ".kit.": ".stats.",
        "view.me.kit,": "view.me.stats,",
        "kit.moves": "kit.uses",
        "stats.moves": "stats.uses",
        "play.move": "play.use",
        "]).move": "]).use",
        "move.verb": "move.head[0]",
    },
)
_UNUSUAL = [
    ("oracle", "orc", 10, "martial-medium-blunt", None, None),
    ("oracle", "human", 20, "simple-ranged", None, None),
    ("shaman", "elf", 20, "simple-ranged", None, None),
    ("council-mage", "angel", 20, "simple-medium-blunt", None, None),
    ("necromancer", "human", 10, "simple-ranged", None, None),
    ("blade-dancer", "elf", 10, "martial-great-bladed", None, None),
    ("skirmisher", "angel", 20, "martial-light-bladed", "padded", "buckler"),
    ("mage-hunter", "angel", 3, "martial-medium-bladed", "chain-mail", "shield"),
    ("fighter", "orc", 1, "martial-medium-blunt", "full-plate", "tower-shield"),
]


def released_bot(game):
    return _RELEASED[f"{_FIGHT}.bot"].StandardBot(game.all_stats)


def bot_with(game, weights):
    return DeckCombatBot(game, Weights(**weights))


def characters(rules):
    """The class features and the weak cards that the generator passes over, in legal decks drawn at random."""
    rng = Random(0)
    for choices in _UNUSUAL:
        fields = dict(zip(("class", "race", "level", "weapon", "armor", "shield"), choices, strict=True))
        choice = "magic" if fields["class"] == "shaman" else None
        character = GAME.read({"system": GAME.id, "name": "Kim", "choice": choice, **fields}, rules)
        copies = [key for key, room in _room(character, rules).items() for _ in range(min(room, 3))]
        cards = rng.sample(copies, rules.limits.deck_min)
        yield "-".join(map(str, choices[:3])), character.with_copies({key: cards.count(key) for key in cards})


def options(character, rules):
    """A card in place of one that does nothing, as it takes a place in the deck; a weapon in place of none."""
    with_blank = GAME.rules_with({"cards": {"blank": {"name": "Blank"}}}).model_copy(
        update={"switches": rules.switches}
    )
    held = [key for key, count in character.deck.items() if count]
    new = [key for key, room in _room(character, rules).items() if room and key not in held]
    for key in Random(character.name + character.class_).sample(new, min(len(new), 6)):
        yield key, character.with_copies({"blank": 2}), character.with_copies({key: 2}), with_blank
    if character.weapon:
        yield character.weapon, character.changed(weapon=None), character, rules


def _room(character, rules):
    profile = profile_of(character, rules)
    return {key: copy_limit(card, profile).allowed for key, card in rules.cards.items()}
