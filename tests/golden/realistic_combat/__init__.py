"""Realistic Combat's golden playthroughs use every technique, style, stance and armour."""

from builder.engine.setup import Setup
from builder.systems import load_game
from builder.systems.realistic_combat.fight.state import MOVED
from tests.systems.realistic_combat.fight.piste import fencer

WALLS = ((0, 0), (0, -1), (1, 1))


def line_up(rng):
    rules = load_game("realistic-combat").built_in_rules
    rules = rules.switched(*(key for key in rules.switches if rng.random() < 0.25))
    teams = Setup.of_teams(*rng.choice([(1, 1), (1, 1), (1, 1), (1, 2), (2, 2)])).teams
    setup = Setup(teams, size=4, walls=WALLS) if rng.random() < 0.2 else Setup(teams, size=rng.choice([2, 3, None]))
    return [fighter(rng, rules) for _ in teams], rules, setup


def fighter(rng, rules):
    style = rng.choice(list(rules.styles))
    stats = {key: rng.randint(rules.limits.stat_min, rules.limits.stat_max) for key in rules.stats}
    shield = rules.styles[style].one_handed and rng.random() < 0.5
    return fencer(style, armor=rng.choice([None, *rules.armor]), shield=shield, **stats)


def required(rules):
    return {
        *rules.techniques,
        *(f"armor {key}" for key in rules.armor),
        *(f"style {key}" for key in rules.styles),
        *(f"stance {key} {stance}" for key, style in rules.styles.items() for stance in style.stances),
        *(f"shield {key}" for key in rules.shield.stances),
    }


def used(characters, fight):
    found = {key for each in characters for key in (f"style {each.style}", f"armor {each.armor}")}
    for event in fight.events():
        if event["event"] == "stance":
            found.add(f"stance {characters[event['seat']].style} {event['to']}")
        elif event["event"] == "shield":
            found.add(f"shield {event['to']}")
    return found


def valuations(bot, view):
    me = view.fighters[view.seat]
    if view.step is None:
        course = bot._duellist._survey(view, me, view.destinations(), not view.spent & MOVED, 0.0).best
        yield course.worth, course.cells, course.strikes_first
    yield [(each.action, each.worth) for each in bot._ranked(view)]
    yield [bot.reason(view, action) for action in view.choices[:: len(view.choices) // 4 + 1]]


def oddities():
    return [fencer("hand-and-a-half", armor="glass", shield=True, keen=99, power=0), fencer("nonesuch")]
