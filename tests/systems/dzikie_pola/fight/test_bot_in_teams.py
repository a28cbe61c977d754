"""The standard bot's choices while more than two are standing."""

from dataclasses import replace
from random import Random

import pytest

from builder.systems.dzikie_pola.fight.bot import DzikiePolaBot
from builder.systems.dzikie_pola.fight.bot.blows import Estimates
from builder.systems.dzikie_pola.fight.bot.foes import Menace, attacks_before
from builder.systems.dzikie_pola.fight.bot.weights import IN_TEAMS, Weights
from builder.systems.dzikie_pola.fight.compile import CLOSE
from builder.systems.dzikie_pola.game import GAME
from tests.systems.dzikie_pola.line_ups import master
from tests.systems.dzikie_pola.nobles import hussar, slow, start


@pytest.mark.parametrize(("friend_s_initiative", "distracts"), [(7, True), (9, False), (2, False)])
def test_its_sums_favour_distracting_a_gunman_if_that_lets_a_friend_act_first(friend_s_initiative, distracts):
    state = start(master(), slow(), master("musket"), teams=(0, 0, 1), fortune=True, dice=[20, 1])
    for fighter, initiative in zip(state.fighters, (14, friend_s_initiative, 8), strict=True):
        fighter.initiative = initiative
    best = state.game.standard_bot().turn_in_teams(state.view(0)).options[0].candidate
    assert (best.leads_to == "cap-in-the-face") is distracts


def two_a_side(one, other, initiatives):
    state = start(one, other, one, other, teams=(0, 0, 1, 1), fortune=True, dice=[20, 15, 10, 5])
    for fighter, initiative in zip(state.fighters, initiatives, strict=True):
        fighter.initiative = initiative
    return state


@pytest.mark.parametrize(("bystander_s_initiative", "draws"), [(0, True), (13, False)])
def test_it_draws_no_gun_while_any_foe_would_set_upon_it_before_the_shot(bystander_s_initiative, draws):
    """A musket is slower in the hand than a sabre."""
    gunman = master("hungarian-sabre", "musket", armor="hussar-armor")
    state = two_a_side(gunman, master("karabela", armor="hussar-armor"), (13, 0, 0, bystander_s_initiative))
    assert (state.game.standard_bot().ranked(state.view(0))[0].action[0] == "draw") is draws


@pytest.mark.parametrize(("gunman_s_initiative", "counters"), [(0, True), (6, False)])
def test_it_makes_no_counterattack_that_would_let_another_foe_shoot_first(gunman_s_initiative, counters):
    """Every attack costs 1 initiative, and a Full-arm cut is at −3."""
    hammerman = master("war-hammer", "carbine", armor="cuirass")
    state = two_a_side(master("karabela"), hammerman, (8, gunman_s_initiative, 0, 6))
    state.apply(("attack", "full-arm-cut", "head", 3))
    assert (state.game.standard_bot().ranked(state.view(3))[0].action[0] == "counter") is counters


@pytest.mark.parametrize(("sabre", "first"), [(6, "shoot"), (15, "draw")])
def test_in_a_melee_an_archer_who_fences_far_better_draws_the_sabre(sabre, first):
    archer = hussar(weapons=["bow", "oriental-sabre"], skills={"bow": 10, "sabre": sabre})
    state = two_a_side(archer, master("karabela", armor="mail"), (13, 0, 0, 0))
    assert state.game.standard_bot().ranked(state.view(0))[0].action[0] == first


def test_having_closed_in_on_one_of_three_like_foes_it_shoots_that_one():
    gunman, foe = master("pistol", "oriental-sabre"), master("rapier", armor="buff-coat")
    state = start(gunman, foe, foe, foe, teams=(0, 1, 1, 1), fortune=True, dice=[20, 15, 10, 5])
    for fighter, initiative in zip(state.fighters, (30, 0, 0, 0), strict=True):
        fighter.initiative = initiative
    state.fighters[0].gaps = tuple(CLOSE if seat == 1 else gap for seat, gap in enumerate(state.fighters[0].gaps))
    assert state.game.standard_bot().ranked(state.view(0))[0].action == ("shoot", "touch-shot", 1)


def test_it_plays_as_in_a_duel_once_only_two_are_standing():
    state = start(hussar(), slow(), slow(), teams=(0, 1, 1))
    idle_in_teams = DzikiePolaBot(state.terms, in_teams=Weights(passing=99))
    assert idle_in_teams.choose(state.view(0), Random(0)) == ("pass",)
    state.fighters[2].out = "death"
    state.settle()
    assert idle_in_teams.choose(state.view(0), Random(0))[0] == "attack"


def weighed(state, seat=0):
    return [(each.action, each.worth) for each in state.game.standard_bot().ranked(state.view(seat))]


def test_it_weighs_blows_at_every_one_of_three_foes():
    foes = master("karabela"), master("rapier"), master("hungarian-sabre")
    state = start(master("hussar-sabre"), *foes, teams=(0, 1, 1, 1), dice=[20, 15, 10, 5])
    state.fighters[0].initiative = 30
    assert {action[-1] for action, _ in weighed(state) if action[0] == "attack"} == {1, 2, 3}


def test_after_a_step_it_neither_steps_back_nor_turns_to_another_foe_until_it_has_struck():
    state = start(master(), slow(), slow(weapons=["rapier"]), teams=(0, 1, 1))
    state.apply(("step", "close-in", 1))
    for each in (state, state.clone()):
        assert {(action[0], action[-1]) for action, _ in weighed(each) if len(action) > 1} == {("attack", 1)}
    state.apply(("attack", "cap-in-the-face", "head", 1))
    state.apply(("take",))
    assert 2 in {action[-1] for action, _ in weighed(state)}


@pytest.mark.parametrize("carrier", [1, 2])
def test_a_gun_that_its_bearer_cannot_use_changes_nobody_s_turn(carrier):
    def turn(*spare):
        nobles = [master("karabela"), slow(), slow()]
        nobles[carrier] = slow(weapons=["karabela", *spare], skills={"sabre": 12})
        return weighed(start(*nobles, teams=(0, 0, 1)))

    assert turn("musket") == turn()


@pytest.mark.parametrize(("weapon", "lead", "attacks"), [("karabela", 1, 1.5), ("dagger", 1, 3.5), ("dagger", -1, 0)])
def test_a_foe_who_is_ahead_with_a_cap_to_throw_gets_two_more_attacks_in(weapon, lead, attacks):
    """Each attack costs 1 initiative, a tie is half a chance, and Cap in the face takes 2 from its target."""
    me, foe = start(hussar(), master(weapon), dice=[20, 1]).fighters
    foe.initiative = me.initiative + lead
    assert attacks_before(me, [me, foe], me.initiative) == attacks


def test_it_mixes_weapons_of_like_worth_in_the_first_round_only():
    state = two_a_side(master("spear", "javelin"), master("karabela", armor="mail"), (13, 0, 0, 0))
    bot = DzikiePolaBot(state.terms, in_teams=replace(IN_TEAMS, close_weapons=9.0))

    def draws():
        return {bot.choose(state.view(0), Random(seed))[0] == "draw" for seed in range(20)}

    assert draws() == {True, False}
    state.round = 2
    assert len(draws()) == 1


def test_it_does_not_draw_the_weapon_that_it_has_just_put_away_until_a_blow_is_struck():
    state = two_a_side(master("karabela", "pistol"), master("karabela", armor="mail"), (30, 0, 0, 0))
    state.apply(("draw", "pistol", 1))
    assert ("draw", "karabela", 0) not in dict(weighed(state.clone()))
    state.dice.faces += [2]
    state.apply(("attack", "butt-stroke", "body", 2))
    assert state.view(0).put_away is None


def test_its_shortlist_in_teams_has_nothing_that_is_far_worse_than_the_best():
    rules = GAME.rules_with({"moves": {"thrust": {"foe_defence": -12, "damage": 12}}})
    state = start(master("karabela"), *[slow()] * 3, teams=(0, 0, 1, 1), rules=rules, dice=[20, 1])
    assert {action[1] for action in state.game.standard_bot().shortlist(state.view(0), Random(0))} == {"thrust"}


def test_it_weighs_its_javelin_as_a_quicker_spear_against_a_foe_not_worth_a_throw():
    state = two_a_side(master("spear", "javelin", armor="mail"), master("pistol", armor="mail"), (7, 6, 7, 6))
    turn = state.game.standard_bot().turn_in_teams(state.view(0))
    draws = [(each.candidate.leads_to, each.foe.seat) for each in turn.options if each.candidate.action[0] == "draw"]
    assert draws == [("spear-thrust", 3)]


@pytest.mark.parametrize(("held", "gain"), [("spear", IN_TEAMS.quickening), ("hussar-sabre", 0)])
def test_a_quicker_blade_gains_only_if_it_gives_up_no_moves(held, gain):
    state = two_a_side(master(held, "javelin", armor="mail"), master("spear", armor="mail"), (7, 7, 7, 7))

    def worth_of_the_draw(weights):
        options = DzikiePolaBot(state.terms, in_teams=weights).turn_in_teams(state.view(0)).options
        return next(each.candidate.worth for each in options if each.candidate.action[:2] == ("draw", "javelin"))

    assert worth_of_the_draw(IN_TEAMS) - worth_of_the_draw(replace(IN_TEAMS, quickening=0)) == pytest.approx(gain)


@pytest.mark.parametrize(
    ("foe", "draws"),
    [
        (master("pistol", "karabela"), True),
        (master("war-hammer", armor="cuirass"), True),
        (master("musket"), False),
        (master("hussar-sabre", armor="mail"), False),
    ],
    ids=["a quick gunman", "one defence", "a gunman already outpaced", "a fencer"],
)
def test_a_dagger_is_drawn_for_its_speed_only_against_one_who_cannot_fence(foe, draws):
    state = two_a_side(master("rapier", "dagger", armor="buff-coat"), foe, (9, 6, 9, 6))
    options = state.game.standard_bot().turn_in_teams(state.view(0)).options
    assert any(each.candidate.plan.arm in each.pairing.quicker for each in options) is draws


@pytest.mark.parametrize(("initiative", "harm"), [(9, 0), (8, 1.5), (7, 3.5), (6, 4.5)])
def test_a_gunman_s_menace_is_its_one_shot_and_then_its_blows(initiative, harm):
    """It is at 8. A tie is won half the time, and each attack costs 1 initiative."""
    state = two_a_side(master("musket"), slow(), (8, 0, 8, 0))
    menace = Menace(Estimates(state.terms, IN_TEAMS), state.fighters[2], state.fighters[:2])
    assert menace.shot > menace.blow
    menace.blow, menace.shot = 1.0, 3.0
    assert menace.before(initiative) == harm


def test_a_swordsman_draws_no_dagger_that_he_hardly_knows_only_to_distract_a_gunman_sooner():
    swordsman = hussar(skills={"sabre": 17, "dagger": 6}, weapons=["hungarian-sabre", "dagger"])
    state = two_a_side(swordsman, master("musket"), (8, 6, 8, 6))
    state.fighters[3].initiative = 7
    assert state.game.standard_bot().ranked(state.view(0))[0].action[0] != "draw"


@pytest.mark.parametrize(("exchanges", "foes"), [(0, {1, 2}), (80, {1})])
def test_in_a_fight_that_goes_on_and_on_it_weighs_one_foe_only(exchanges, foes):
    state = start(hussar(), slow(), slow(armor="mail"), teams=(0, 1, 1))
    state.exchanges = exchanges
    ranked = state.game.standard_bot().ranked(state.view(0))
    assert {each.action[-1] for each in ranked if each.action[0] == "attack"} == foes
