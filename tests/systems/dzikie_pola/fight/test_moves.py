"""Each move, with scripted dice. A has skill 12 and Initiative 9; B has skill 12 and Initiative 5."""

import pytest

from builder.systems.dzikie_pola.game import GAME
from builder.systems.dzikie_pola.weapons import secret_moves
from tests.systems.dzikie_pola.nobles import RULES, events, grades, hussar, last_roll, play, slow, start, wounded

SKILLS = {key: 12 for key, skill in RULES.skills.items() if skill.combat}


def armed(weapon, noble=hussar, **changes):
    return noble(weapons=[weapon], skills=SKILLS, moves=list(secret_moves(RULES)), **changes)


# move: weapon, distance, location, CP, initiative with weapon and move, damage with weapon, move and location
ATTACKS = {
    "wrist-cut": ("hussar-sabre", "sword", "arm", 1, 12, 2 - 3 - 3),
    "forearm-cut": ("hussar-sabre", "sword", "body", 2, 9, 2),
    "full-arm-cut": ("hussar-sabre", "sword", "head", 3, 6, 2 + 3 + 3),
    "thrust": ("karabela", "sword", "leg", 2, 12, 1 + 2 - 3),
    "curved-thrust": ("oriental-sabre", "sword", "body", 4, 11, 2 + 1),
    "leaping-cut": ("hungarian-sabre", "apart", "body", 2, 9, 3 + 1),
    "hilt-blow": ("hussar-sabre", "close", "head", 1, 10, 2 - 9 + 3),
    "stoccata": ("rapier", "sword", "body", 2, 12, 1 + 2),
    "lunge": ("rapier", "apart", "body", 3, 10, 1 + 4),
    "disengage": ("rapier", "sword", "body", 3, 10, 1 - 1),
    "tip-cut": ("rapier", "close", "leg", 1, 12, 1 - 3 - 3),
    "smash": ("war-hammer", "sword", "body", 2, 7, 5),
    "stab": ("dagger", "close", "body", 2, 12, -1 + 2),
    "slash": ("dagger", "sword", "arm", 1, 12, -1 - 2 - 3),
    "spear-thrust": ("spear", "sword", "body", 2, 11, 3),
    "butt-stroke": ("musket", "close", "body", 2, 6, -2),
    "punch": ("fists", "close", "head", 1, 11, -6 + 3),
    "kick": ("fists", "sword", "body", 2, 9, -6 + 6),
    "wrestle": ("fists", "close", "body", 3, 8, -6 + 6),
    "cap-in-the-face": ("fists", "sword", "head", 1, 12, None),
    "rising-cut": ("hussar-sabre", "sword", "body", 2, 10, 2 + 2),
    "senators-cut": ("hussar-sabre", "sword", "head", 4, 8, 2 + 4 + 3),
    "disarming-twist": ("hussar-sabre", "sword", "arm", 3, 10, None),
    "passata-sotto": ("rapier", "sword", "body", 3, 16, 1 + 2),
    "lash-out": ("fangs", "sword", "leg", 1, 12, -1 - 3 - 3),
    "maul": ("claws", "close", "body", 2, 9, 4),
    "headlong-rush": ("tusks", "apart", "body", 3, 10, 2 + 2),
}
# move: weapon, CP, what is added to d20
DEFENCES = {
    "block": ("mace", 1, 12),
    "deflect": ("hussar-sabre", 2, 12),
    "dodge": ("hussar-sabre", 2, 5),
    "dodge-with-block": ("hussar-sabre", 3, 14),
    "moulinet": ("hussar-sabre", 2, 15),
    "parry": ("rapier", 1, 12),
    "bind": ("rapier", 2, 12),
    "volte": ("rapier", 2, 15),
    "retreat": ("rapier", 2, 9),
    "ward": ("fists", 1, 12),
    "fend-off": ("bow", 1, 4),
    "shy-away": ("fangs", 1, 12),
    "spring-aside": ("hooves", 2, 4),
}
CUT = ("attack", "forearm-cut", "body", 1)


def landed(key, foe=None):
    weapon, distance, location, _, _, damage = ATTACKS[key]
    state = start(armed(weapon), foe or slow(), distance=distance)
    return play(state, ("attack", key, location, 1), ("take",), dice=[] if damage is None else [1])


def defended(key, face):
    state = start(hussar(), armed(DEFENCES[key][0], slow))
    state.fighters[0].initiative = 19
    return play(state, ("attack", "thrust" if key == "volte" else "forearm-cut", "body", 1), ("defend", key), dice=face)


def test_every_attack_and_defence_of_the_pack_is_tried_here():
    assert {*ATTACKS, *DEFENCES} == {key for key, move in RULES.moves.items() if move.kind in ("attack", "defence")}


@pytest.mark.parametrize("key", ATTACKS)
def test_an_attack_has_its_cost_initiative_and_damage(key):
    *_, cp, initiative, damage = ATTACKS[key]
    state = landed(key, slow(attributes={"toughness": 14, "dexterity": 3}))
    assert (state.fighters[0].cp, events(state, "attack")[0]["initiative"]) == (12 - cp, initiative)
    assert [event["roll"]["bonus"] for event in events(state, "damage")] == ([] if damage is None else [damage])


@pytest.mark.parametrize("key", DEFENCES)
def test_a_defence_has_its_cost_and_roll(key):
    _, cp, bonus = DEFENCES[key]
    state = defended(key, [min(23 - bonus, 19)])
    roll = last_roll(state)
    assert (state.fighters[1].cp, roll["bonus"], roll["against"], roll["passed"]) == (12 - cp, bonus, 22, True)
    assert not events(state, "hit")


def test_a_wrist_cut_is_always_at_the_arm():
    assert [action[2] for action in start().choices if action[:2] == ("attack", "wrist-cut")] == ["arm"]


def test_each_sabre_has_its_own_thrust():
    for weapon in ("hussar-sabre", "hungarian-sabre", "karabela", "oriental-sabre"):
        thrusts = {
            action[1]
            for action in start(armed(weapon), slow()).choices
            if action[0] == "attack" and "thrust" in action[1]
        }
        assert thrusts == {"curved-thrust" if weapon == "oriental-sabre" else "thrust"}


def test_a_crushing_weapon_has_only_a_basic_attack_and_a_block():
    state = start(armed("mace"), armed("mace", slow))
    assert {action[1] for action in state.choices if action[0] == "attack"} == {"smash"}
    assert play(state, ("attack", "smash", "head", 1)).choices == (("defend", "block"), ("take",))


def test_a_secret_move_must_be_bought():
    rising = ("attack", "rising-cut", "body", 1)
    assert rising not in start().choices and rising in start(hussar(moves=["rising-cut"]), slow()).choices


def test_deflect_costs_the_attacker_a_point_only_on_success():
    assert defended("deflect", [11]).fighters[0].cp == 12 - 2 - 1
    assert defended("deflect", [2, 1]).fighters[0].cp == 12 - 2


def test_cp_never_go_below_zero():
    state = start()
    state.fighters[0].cp = 2
    assert play(state, CUT, ("defend", "deflect"), dice=[11]).fighters[0].cp == 0


def test_dodge_with_block_uses_initiative_when_that_is_better():
    state = start(hussar(), slow(weapons=["karabela"], type="foreigner", skills={}, attributes={"dexterity": 7}))
    play(state, CUT, ("defend", "dodge-with-block"), dice=[19, 2, 1])
    assert last_roll(state)["bonus"] == (7 + 1) + 2


@pytest.mark.parametrize(("dice", "distance"), [([18], "apart"), ([2, 1], "sword")])
def test_a_dodge_opens_the_distance_only_on_success(dice, distance):
    state = play(start(), CUT, ("defend", "dodge", "withdraw"), dice=dice)
    assert state.view(0).data()["fighters"][0]["distances"] == [None, distance]


def test_steps_cost_a_point_each_and_keep_the_lead():
    state = start(distance="apart")
    assert CUT not in state.choices
    play(state, ("step", "advance", 1), ("step", "close-in", 1), ("step", "step-back", 1))
    assert [event["distance"] for event in events(state, "distance")] == ["sword", "close", "sword"]
    assert (state.seat, state.fighters[0].cp, state.fighters[0].initiative) == (0, 9, 9)


@pytest.mark.parametrize("key", ["leaping-cut", "lunge"])
def test_some_attacks_close_the_distance(key):
    assert events(landed(key), "distance")[0]["distance"] == "sword"


@pytest.mark.parametrize(("key", "loss"), [("hilt-blow", 2), ("cap-in-the-face", 2), ("wrestle", 3)])
def test_a_distraction_lowers_initiative_until_the_round_ends(key, loss):
    state = landed(key)
    assert state.fighters[1].initiative == 5 - loss
    assert play(state, ("pass",), ("pass",)).fighters[1].initiative == 5


@pytest.mark.parametrize(("key", "loss"), [("bind", 2), ("moulinet", 1)])
def test_some_defences_throw_the_attacker_off(key, loss):
    assert defended(key, [19]).fighters[0].initiative == 19 - 1 - loss


def test_a_throw_costs_its_victim_cp():
    assert landed("wrestle").fighters[1].cp == 10


@pytest.mark.parametrize(
    ("key", "bonus"), [("rising-cut", 4 - 3), ("stab", 1 - 3), ("wrestle", 0), ("forearm-cut", 2 - 5)]
)
def test_some_moves_ignore_some_armour(key, bonus):
    assert last_roll(landed(key, slow(armor="cuirass")), "damage")["bonus"] == bonus


@pytest.mark.parametrize(
    ("key", "figure"),
    [("disengage", -2), ("rising-cut", -2), ("senators-cut", -4), ("disarming-twist", -4), ("passata-sotto", -2)],
)
def test_some_attacks_are_harder_to_stop(key, figure):
    weapon, _, location, *_ = ATTACKS[key]
    state = play(start(armed(weapon), slow()), ("attack", key, location, 1), ("defend", "block"), dice=[19])
    assert last_roll(state)["bonus"] == 12 + figure


@pytest.mark.parametrize(
    ("weapon", "guard", "attack"), [("rapier", "volte", "forearm-cut"), ("karabela", "moulinet", "thrust")]
)
def test_some_defences_stop_only_some_blows(weapon, guard, attack):
    state = play(start(hussar(), armed(weapon, slow)), ("attack", attack, "body", 1))
    assert str(state.view(1).why_not(("defend", guard))) == "It does not stop this kind of blow."


def test_a_disarmed_fighter_is_bare_handed_until_it_picks_its_weapon_up():
    state = landed("disarming-twist")
    victim = state.fighters[1]
    assert (victim.arm.id, victim.cp, grades(state, 1)) == ("fists", 4, [])
    play(state, ("pass",), ("draw", "hussar-sabre", 0))
    assert (victim.arm.id, victim.cp) == ("hussar-sabre", 1)


def test_changing_weapon_costs_a_point_and_a_worse_one_lowers_cp():
    state = play(start(hussar(weapons=["hussar-sabre", "rapier"]), slow()), ("draw", "rapier", 1))
    assert (state.fighters[0].cp, state.fighters[0].initiative) == (5, 10)
    assert play(state, ("draw", "hussar-sabre", 0)).fighters[0].cp == 4


def test_a_terribly_wounded_fighter_cannot_dodge_or_step():
    state = start(hussar(), slow(skills={"sabre": 20}, wounds=wounded("terrible")))
    assert ("defend", "dodge") not in play(state, CUT).choices
    play(state, ("defend", "block"), ("pass",), dice=[20])
    assert str(state.view(1).why_not(("step", "close-in", 0))) == "You are too badly wounded to move."


def test_a_homebrew_move_is_playable_at_once():
    move = {
        "name": "Backhand",
        "kind": "attack",
        "groups": ["sabre"],
        "cp": 5,
        "damage": 1,
        "foe_cp": -3,
        "to": "close",
    }
    state = start(rules=GAME.rules_with({"moves": {"backhand": move}}))
    play(state, ("attack", "backhand", "leg", 1), ("take",), dice=[4])
    assert ([one.cp for one in state.fighters], grades(state, 1), events(state, "distance")[0]["distance"]) == (
        [7, 9],
        ["light"],
        "close",
    )
