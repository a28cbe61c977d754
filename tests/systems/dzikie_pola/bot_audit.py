"""What `python -m tests.bots dzikie-pola` needs to know of this game."""

from dataclasses import asdict

from builder.engine.protocol import Bot
from builder.systems.dzikie_pola.fight.bot import DzikiePolaBot
from builder.systems.dzikie_pola.fight.bot.weights import IN_TEAMS, Weights
from builder.systems.dzikie_pola.fight.rules import legality
from builder.systems.dzikie_pola.weapons import carried_weapons, fits, secret_moves, usable_weapons
from tests.bots.released import Released
from tests.systems.dzikie_pola.line_ups import master

BEATS_RELEASED = 0.6
_TEAMS = "teams."
WEIGHTS = asdict(Weights()) | {_TEAMS + key: weight for key, weight in asdict(IN_TEAMS).items()}
_STEPS = {
    "penalty": 0.08,
    "fortune": 0.05,
    "fortune_decline": 0.15,
    "disarming": 0.06,
    "cp": 0.06,
    "initiative": 0.035,
    "distraction": 0.02,
    "goes_on": 0.05,
    "decides": 0.15,
    "first_strike": 0.2,
    "spoiling": 0.35,
    "rearming": 0.3,
    "forfeit": 0.05,
    "last_blow": 0.15,
    "rest": 0.15,
    "thrift": 0.04,
    "counterattack": 0.2,
    "clashing": 0.15,
    "tiring": 0.08,
    "slowing": 0.08,
    "guarding": 0.04,
    "better_guard": 0.04,
    "passing": 0.1,
    "powder": 0.12,
    "exposure": 0.4,
}
"""The other weights change too few decisions for self-play to measure them."""
_DUEL_STEPS = _STEPS | {"running_out": 0.2, "outpacing": 0.4, "looming": 0.2, "outdrawing": 0.1, "opening": 0.4}
_DUEL_STEPS |= {"head_start": 0.2, "levelled": 0.15}
_TEAM_STEPS = _STEPS | {
    "reserve": 0.05,
    "teamwork": 0.05,
    "lead": 0.3,
    "skill": 0.08,
    "powder": 0.25,
    "primed": 0.2,
    "wrong_weapon": 0.6,
    "set_upon": 0.15,
    "better_fencer": 0.04,
    "threat": 0.1,
}
STEPS = _DUEL_STEPS | {_TEAMS + key: step for key, step in _TEAM_STEPS.items()}

_FIGHT = "builder.systems.dzikie_pola.fight"
_RELEASED = Released(
    *(f"{_FIGHT}.{name}" for name in ("bot", "appraisal", "menus", "fighters")),
    edits={
        "me.allowance(": "Fighter.allowance(me, ",
        "foe.allowance(": "Fighter.allowance(foe, ",
        "fighter.in_melee": "Fighter.in_melee.fget(fighter)",
        "me.in_melee": "Fighter.in_melee.fget(me)",
    },
)


class _Affording(Bot):
    """The released bot knows of no price for a tiny target: when it cannot pay, it takes the part around it."""

    def __init__(self, bot):
        self._bot = bot

    def choose(self, view, rng):
        action = self._bot.choose(view, rng)
        if action[0] == "attack" and action not in view.choices:
            return *action[:2], view.terms.parts[action[2]].within.id, action[3]
        return action if action in view.actions() else legality.PASS


def released_bot(game):
    return _Affording(_RELEASED[f"{_FIGHT}.bot"].StandardBot(game.terms))


def bot_with(game, weights):
    duel = {key: weight for key, weight in weights.items() if not key.startswith(_TEAMS)}
    teams = {key.removeprefix(_TEAMS): weight for key, weight in weights.items() if key not in duel}
    return DzikiePolaBot(game.terms, Weights(**duel), Weights(**teams))


def characters(rules):
    """Kinds of fighter that the generator seldom makes. Each knows every secret move."""
    return {
        "sabre-master in half-armour": master("hussar-sabre", "pistol", armor="hussar-armor"),
        "rapier-master": master("rapier", "dagger", armor="buff-coat"),
        "spearman": master("spear", "javelin", armor="mail"),
        "hammerman": master("war-hammer", "carbine", armor="cuirass"),
        "knife-fighter": master("dagger"),
        "brawler": master(),
    }


def options(noble, rules):
    carried, arms = carried_weapons(noble, rules), [rules.weapons[key] for key in usable_weapons(noble, rules)]
    for key in ("musket", "pistol", "bow", "dagger", "javelin", "lance", "war-hammer", "rapier", "karabela"):
        if key not in carried and carried:
            yield key, noble, noble.changed(weapons=[*carried, key]), rules
    for place, key in enumerate(carried[1:], 1):
        yield f"its own {key}", noble.changed(weapons=carried[:place] + carried[place + 1 :]), noble, rules
    for key, move in secret_moves(rules).items():
        if any(fits(move, weapon) for weapon in arms):
            others = [each for each in noble.moves if each != key]
            yield key, noble.changed(moves=others), noble.changed(moves=[*others, key]), rules
