"""What `python -m tests.bots realistic-combat` needs to know of this game."""

from dataclasses import asdict

from builder.systems.realistic_combat.fight.bot import RealisticCombatBot
from builder.systems.realistic_combat.fight.bot.weights import Weights
from builder.systems.realistic_combat.game import GAME
from tests.bots.released import Released
from tests.systems.realistic_combat.fight.piste import fencer

WEIGHTS = asdict(Weights())
STEPS = {
    "discount": 0.15,
    "team_discount": 0.1,
    "exposure": 0.04,
    "disarmed": 0.3,
    "attack": 0.05,
    "focus": 0.3,
    "outflanking": 0.3,
    "outflanked": 0.3,
    "beset": 0.12,
    "threatening": 0.1,
    "straying": 0.025,
}

_FIGHT = "builder.systems.realistic_combat.fight"
_GUARDS_OPEN = """[
    each for each in kit.guards.values() if each.style == now.style
    and (each.stance == now.stance or not spent & 8) and (each.shield == now.shield or not spent & 16)
]"""
_EDITS = {
    "kit.guards_open(now, spent)": _GUARDS_OPEN,
    "import exchange": "import state as exchange",
    "Against": "Answer",
}
_RELEASED = Released(f"{_FIGHT}.bot", f"{_FIGHT}.tactics", f"{_FIGHT}.trades", edits=_EDITS)


def bot_with(game, weights):
    return RealisticCombatBot(game.fighters, game.grid, game.turning, game.reach_stops_moves, Weights(**weights))


def released_bot(game):
    """Told that moves are free, it expects blows from behind, and plays worse wherever fighters turn to meet them."""
    return _RELEASED[f"{_FIGHT}.bot"].FencingBot(not game.turning and not game.reach_stops_moves)


def characters(rules):
    """What the generator seldom makes: shields, daggers, and fighters who live by Agility or Cunning."""
    even = {"keen": 10, "cunning": 10, "power": 30, "agility": 20, "stamina": 30}
    return {
        "buckler": fencer("single-rapier", "padded", shield=True, **even),
        "knife": fencer("dagger", "padded", **even | {"keen": 15, "power": 20, "agility": 35, "stamina": 20}),
        "targe": fencer("dagger", "full-plate", shield=True, **even),
        "tangler": fencer("cloak-and-dagger", "padded", **even | {"power": 15, "agility": 40, "stamina": 25}),
        "trickster": fencer("cloak-and-dagger", **even | {"cunning": 40, "power": 15, "agility": 10, "stamina": 25}),
        "clansman": fencer("highland-longsword", "chainmail", **even),
    }


def options(character, rules):
    """Each technique and stance of its style, against a copy of the style that lacks it."""
    style = rules.styles[character.style].model_dump()
    stances = style["stances"]
    lesser = {
        key: style
        | {
            "grants": [each for each in style["grants"] if each != key],
            "stances": {
                name: stance | {"grants": [each for each in stance["grants"] if each != key]}
                for name, stance in stances.items()
            },
        }
        for key in dict.fromkeys([*style["grants"], *(key for stance in stances.values() for key in stance["grants"])])
    }
    # A flowing style that lost all stances but one would be spared its changes, which is no lesser option.
    for key in (
        stances if len(stances) > 1 + style["flows"] and not (character.shield and style["shield_stance"]) else ()
    ):
        others = {name: stance for name, stance in stances.items() if name != key}
        lesser[key] = style | {"stances": others, "shield_stance": None}
    switches = {key: {"on": switch.on} for key, switch in rules.switches.items()}
    for key, without in lesser.items():
        both = GAME.rules_with({"switches": switches, "styles": {"lesser": without}})
        yield key, character.changed(style="lesser"), character, both
