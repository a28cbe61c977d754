"""The standard bot: its sums against plain enumeration, and its choices where the right one is clear."""

from math import exp
from random import Random

import pytest

from builder.engine.bots import play_out
from builder.engine.dice import Dice
from builder.engine.setup import Setup
from builder.systems.dzikie_pola.fight.bot import chances
from builder.systems.dzikie_pola.fight.bot.blows import Estimates
from builder.systems.dzikie_pola.fight.bot.rounds import Round
from builder.systems.dzikie_pola.fight.bot.weights import IN_TEAMS, Weights
from builder.systems.dzikie_pola.game import GAME
from builder.systems.dzikie_pola.rolls import D20Test, DamageRoll, d20_test
from tests.bots.habits import Habit
from tests.bots.trials import Trial
from tests.systems.dzikie_pola.balance import COSSACK, MUSKETEER, rate
from tests.systems.dzikie_pola.line_ups import master
from tests.systems.dzikie_pola.nobles import EXAMPLES, RULES, hussar, play, prepared, slow, start, wounded

CUT, HEAVY = ("attack", "forearm-cut", "body", 1), ("attack", "full-arm-cut", "body", 1)
BLOCK, TAKE, KEEP, REROLL = ("defend", "block"), ("take",), ("keep",), ("reroll",)


def choice(state):
    return state.game.standard_bot().choose(state.view(state.seat), Random(0))


def least_loss(check, prices, stake, may_reroll):
    losses = []
    for face in range(1, 21):
        short = D20Test(check, face).shortfall
        ways = [stake, *([sum(prices[:short])] if short is not None and short <= len(prices) else [])]
        losses.append(min(ways + ([prices[0] + least_loss(check, prices[1:], stake, False)] if may_reroll else [])))
    return sum(losses) / 20


@pytest.mark.parametrize("dearer", [0, 0.07])
@pytest.mark.parametrize("bonus", [-4, 1, 2, 3, 12, 20, 21, 30])
@pytest.mark.parametrize(("fortune", "stake"), [(0, 2), (1, 2), (3, 2), (7, 0.9), (7, 0.2), (30, 50)])
def test_a_test_costs_what_the_best_use_of_fortune_on_each_face_does(bonus, fortune, stake, dearer):
    check, prices = d20_test(bonus, 22), tuple(0.25 + dearer * point for point in range(fortune))
    fails, spent = chances.first_throw(chances.needed(check), chances.Purse(prices), stake)
    assert fails * stake + spent == pytest.approx(least_loss(check, prices, stake, fortune > 0))


def test_in_a_duel_the_last_points_of_fortune_are_the_dearest():
    estimates = Estimates(start().terms, Weights())
    assert estimates.purse(7).cost(7) - estimates.purse(7).cost(6) == pytest.approx(estimates.purse(1).cost(1))
    assert estimates.purse(1).cost(1) > 2 * estimates.purse(7).cost(1)
    assert estimates.purse(1000).cost(1000) > estimates.purse(7).cost(7) > estimates.purse(0).cost(3) == 0


def test_a_victim_lowers_damage_only_as_far_as_pays():
    """A light wound from 3 gives the attacker a lead of 1, a worse one from 7 ends the fight, and a point costs 0.3."""
    stakes = chances.WoundStakes((3, 7), ((0.0, 1.0), (1.0, 1.0), (9.0, 0.0)), chances.Purse((0.3, 0.3)))
    lowered = [stakes.warded(DamageRoll(100, total - 100, False)) for total in (2, 3, 4, 5, 7, 8, 9)]
    assert lowered == pytest.approx([*(1 / (1 + exp(-lead)) for lead in (0, 0.3, 0.6, 1, 1.3, 1.6)), 1])
    unlucky = chances.WoundStakes((3, 7), ((0.0, 1.0), (1.0, 1.0), (9.0, 0.0)), chances.Purse(()))
    assert unlucky.landed(0, False, 1, 0) == pytest.approx((2 * 0.5 + 4 / (1 + exp(-1)) + 14) / 20)
    assert unlucky.landed(-50, True, 1, 0) == pytest.approx((19 * 0.5 + 1) / 20)


def test_the_rest_of_a_round_counts_the_blows_that_each_side_can_pay_for():
    """A blow costs 2 CP, and is worth 0.4 against a defence that costs 1, 0.7 against a spent foe, and 1 if taken."""
    side = ((2, 0.4, 1, 0.7, 1.0),), 1.0, 0.0
    rest = Round(side, side)
    assert [rest.alone(4, foe_cp) for foe_cp in (2, 1, 0)] == pytest.approx([0.8, 1.1, 1.4])
    assert rest.in_turn(3, 3, 1) == pytest.approx(0.4 - 0.4)
    assert rest.in_turn(2, 2, 1) == pytest.approx(1.0 - 0.7)
    assert rest.in_turn(1, 4, 1) == pytest.approx(-0.4 - 0.7)


def test_in_the_rest_of_a_round_each_attack_gives_up_a_point_of_the_lead():
    """Each can pay for two blows of 0.4, after each of which 0.8 of the rest counts. A tie is rolled off (DP-7)."""
    side = ((2, 0.4, 0, 0.4, 1.0),), 1.0, 0.5
    both_first, by_turns = 0.4 * (1 + 0.8 - 0.8**2 - 0.8**3), 0.4 * (1 - 0.8 + 0.8**2 - 0.8**3)
    worths = [Round(side, side).in_turn(4, 4, lead) for lead in (-9, 0, 1, 2, 9)]
    assert worths == pytest.approx([-both_first, 0, (both_first + by_turns) / 2, both_first, both_first])


def test_in_the_rest_of_a_round_a_weak_blow_is_taken_to_save_the_defence_for_a_strong_one():
    side = ((2, 0.4, 1, 0.9, 1.0), (1, 0.02, 1, 0.04, 0.05)), 1.0, 0.0
    assert Round(side, side).alone(3, 1) == pytest.approx(0.05 + 0.4)


@pytest.mark.parametrize("name", EXAMPLES)
def test_it_beats_the_random_bot(name):
    mirror = GAME.fights().match([EXAMPLES[name]] * 2, RULES, Setup(), ["standard", "random"]).play(range(30))
    assert mirror.wins(0) >= 24


@pytest.mark.parametrize("foe", ["cavalier", "lisowczyk"])
def test_its_choices_do_not_depend_on_the_fights_that_it_has_played(foe):
    def used(seeds):
        game = prepared(EXAMPLES["lisowczyk"], EXAMPLES[foe], fortune=True)
        states = {seed: game.start(Dice(seed), events=False) for seed in seeds}
        for state in states.values():
            play_out(state, [game.standard_bot()] * 2, Random(0))
        return {seed: state.used for seed, state in states.items()}

    assert used(range(200)) == used(reversed(range(200)))


def test_it_aims_where_the_armour_is_not():
    helm = {"name": "Great helm", "protects": {"head": 20, "eye": 20}}
    rules = GAME.rules_with({"armor": {"helm": helm}})
    assert choice(start(hussar(), slow(armor="cuirass")))[2] != "body"
    assert choice(start(hussar(), slow(armor="helm"), rules=rules))[2] not in ("head", "eye")


def test_it_plays_a_homebrew_move_that_is_better_and_not_one_that_is_worse():
    def chosen(**figures):
        move = {"name": "Backhand", "kind": "attack", "groups": ["sabre"], "cp": 2} | figures
        return choice(start(rules=GAME.rules_with({"moves": {"backhand": move}})))[1]

    assert chosen(foe_defence=-8, initiative=2) == "backhand" != chosen(damage=-9)


def test_it_closes_the_distance_and_puts_away_an_empty_gun():
    macebearer = hussar(weapons=["mace"], skills={"club": 12})
    assert choice(start(macebearer, slow(), distance="apart")) == ("step", "advance", 1)
    state = play(start(hussar(weapons=["pistol", "karabela"]), slow()), ("shoot", "quick-shot", 1), dice=[2])
    assert choice(state) == ("draw", "karabela", 1)


def test_it_does_not_take_up_a_slow_musket_at_sword_s_length():
    cossack = hussar(weapons=["oriental-sabre", "musket"], skills={"sabre": 11, "musket": 9}, armor="mail")
    state = start(cossack, cossack, fortune=True, dice=[20, 1])
    best = state.game.standard_bot().ranked(state.view(0))[0]
    assert best.leads_to in state.fighters[0].arm.moves and best.action[0] != "draw"


def test_of_two_with_muskets_in_hand_the_first_draws_its_sabre():
    """It is 4 points of initiative quicker, so it strikes four times at one who can only fend it off."""
    cossack = COSSACK.changed(weapons=["musket", "oriental-sabre"], skills={"sabre": 13, "musket": 11}, armor="cuirass")
    assert choice(start(cossack, cossack, fortune=True, dice=[20, 1]))[:2] == ("draw", "oriental-sabre")


def test_always_counterattacking_does_not_beat_it_between_rapiers():
    game = prepared(EXAMPLES["cavalier"], EXAMPLES["cavalier"], fortune=True)
    bot = game.standard_bot()
    assert Trial.of_bots("", game, Habit(bot, ("counter",)), bot).play(400, 0).mean <= 0.55


def test_a_cossack_is_no_worse_for_carrying_a_musket():
    assert rate([MUSKETEER], [COSSACK], 100).mean >= 0.47


def test_one_more_weapon_does_not_crowd_a_better_one_out_of_its_sums():
    def after_the_shot(*spare):
        armed, foe = (master("carbine", "war-hammer", *more, armor="cuirass") for more in (spare, ()))
        state = start(armed, foe.changed(weapons=["war-hammer"]), fortune=True)
        state.fighters[0].loads = (10, *state.fighters[0].loads[1:])
        state.settle()
        return choice(state)[:2]

    assert after_the_shot("lance", "cudgel") == after_the_shot() == ("draw", "fists")


def test_it_fires_the_pistol_in_its_hand_before_it_draws_a_sabre():
    lisowczyk = EXAMPLES["lisowczyk"]
    state = start(lisowczyk, lisowczyk.changed(weapons=["pistol", "pistol"]), fortune=True, dice=[20, 1])
    assert choice(state) == ("step", "close-in", 1)


def test_it_fires_the_gun_in_its_hand_before_it_draws_a_slightly_better_one():
    gunner = hussar(weapons=["carbine", "musket", "oriental-sabre"], skills={"sabre": 11, "musket": 13})
    band = [gunner.changed(armor="cuirass"), master("hussar-sabre", armor="hussar-armor")]
    state = start(*band, *band, teams=(0, 0, 1, 1), fortune=True, dice=[20, 1, 1, 1])
    assert state.seat == 0
    assert all(each.action[:2] != ("draw", "musket") for each in state.game.standard_bot().ranked(state.view(0)))


def test_its_hint_is_the_best_of_all_that_it_weighs_and_its_choice_is_a_close_call():
    game = prepared(*EXAMPLES.values(), teams=(0, 1, 0, 1), fortune=True)
    for seed in range(3):
        state = game.start(Dice(seed), events=False)
        while state.outcome is None:
            action, reason = game.standard_bot().hint(state.view(state.seat), Random(0))
            assert action in (game.standard_bot().ranked(state.view(state.seat))[0].action, ("yield",))
            assert str(reason).endswith(".") and "\n" not in str(reason)
            worths = {each.action: each.worth for each in game.standard_bot().ranked(state.view(state.seat))[::-1]}
            chosen = game.standard_bot().choose(state.view(state.seat), Random(state.steps))
            margin = max(Weights().close_call, IN_TEAMS.close_call) + (state.round == 1) * IN_TEAMS.close_weapons
            assert chosen == action or worths[action] - worths[chosen] < margin
            state.apply(action)


def test_it_aims_and_reloads_only_when_nobody_can_close_in():
    archer = hussar(weapons=["bow"], skills={"bow": 12})
    assert choice(start(archer, slow(), distance="apart")) != ("shoot", "aimed-shot", 1)
    state = start(archer, slow(skills={"sabre": 20}, wounds=wounded("terrible")), distance="apart")
    assert choice(state) == ("shoot", "aimed-shot", 1)
    state.fighters[0].cp = 1
    assert choice(play(state, choice(state), ("pass",), dice=[2])) == ("reload",)


def test_it_picks_up_the_weapon_that_it_has_dropped():
    state = play(start(master("hussar-sabre"), slow()), ("attack", "disarming-twist", "arm", 1), TAKE, ("pass",))
    assert choice(state) == ("draw", "hussar-sabre", 0)


def test_disarming_is_worth_less_against_a_foe_with_a_spare_and_nothing_if_he_would_be_better_off():
    def worth(*weapons):
        state = start(master("hussar-sabre"), slow(weapons=weapons, skills={"sabre": 12, "musket": 9}))
        estimates, (me, foe) = Estimates(state.terms, Weights()), state.fighters
        assert foe.arm.id == weapons[0]
        return estimates.blows(estimates.profile(me, me.arm), estimates.profile(foe, foe.arm)).disarming(12)

    assert worth("karabela") > worth("karabela", "oriental-sabre") >= worth("musket", "karabela") == 0
    assert worth("musket") == 0, "bare hands are far quicker"


def test_it_never_tries_to_disarm_bare_hands():
    state = start(master("hussar-sabre"), master(), fortune=True, dice=[20, 1])
    estimates, (me, foe) = Estimates(state.terms, Weights()), state.fighters
    assert estimates.blows(estimates.profile(me, me.arm), estimates.profile(foe, foe.arm)).disarming(12) == 0
    assert choice(state)[1] != "disarming-twist"


def test_it_answers_a_slow_attack_with_a_counterattack():
    assert choice(play(start(), HEAVY))[:2] == ("counter", "thrust")


@pytest.mark.parametrize(("damage", "wounds"), [(-30, 0.0), (40, 1.0)])
def test_a_first_blow_spoils_the_second_only_as_far_as_it_can_wound(damage, wounds):
    """Skill 12 passes a clash's test on 12 faces of 20. A natural 20 at a limb kills nobody."""
    rules = GAME.rules_with({"moves": {"wrist-cut": {"damage": damage}}})
    state = start(hussar(), slow(), rules=rules)
    estimates, (me, foe) = Estimates(state.terms, Weights()), state.fighters
    blows = estimates.blows(estimates.profile(me, me.arm), estimates.profile(foe, foe.arm))
    spoils = blows.spoils(me.arm.moves["wrist-cut"], state.terms.parts["arm"], 1)
    assert spoils == pytest.approx(0.6 * wounds, abs=0.03)


def test_it_spends_its_last_fortune_to_stay_conscious_or_alive():
    assert choice(play(start(fortune=True), CUT, TAKE, KEEP, KEEP, dice=[9, 3])) == ("nudge", 7)
    assert choice(play(start(fortune=True), CUT, TAKE, dice=[20])) == REROLL


@pytest.mark.parametrize(("face", "action"), [(10, ("nudge", 1)), (2, REROLL)])
def test_it_mends_a_near_miss_and_rerolls_a_wide_one(face, action):
    assert choice(play(start(fortune=True), ("attack", "thrust", "head", 1), BLOCK, dice=[face])) == action


def test_it_yields_only_when_it_is_alone_and_can_never_strike_again():
    beaten = slow(wounds=wounded("terrible"))
    assert choice(play(start(hussar(), beaten), CUT)) == ("yield",)
    assert choice(play(start(hussar(), beaten, slow(), teams=(0, 1, 1)), CUT)) != ("yield",)
    assert choice(play(start(hussar(), beaten, fortune=True), CUT)) != ("yield",)


def test_it_does_not_count_on_a_foe_paying_to_stop_a_harmless_blow():
    state = start(master(), master(attributes=slow().attributes), fortune=True)
    for fighter in state.fighters:
        fighter.cp = 7
    state.settle()
    assert choice(state)[1] != "cap-in-the-face"


def test_it_expects_the_cheaper_of_two_defences_that_are_as_likely():
    """Dodge with block rolls on initiative 12 + 2 for 3 CP, and Moulinet on skill 11 + 3 for 2."""
    quick = hussar().attributes | {"dexterity": 12, "awareness": 12}
    state = start(hussar(), hussar(attributes=quick, skills={"sabre": 11}, moves=["moulinet"]))
    estimates, (me, foe) = Estimates(state.terms, Weights()), state.fighters
    blows = estimates.blows(estimates.profile(me, me.arm), estimates.profile(foe, foe.arm)).melee()
    assert {(each.better_cp, each.slowed) for each in blows if each.move.blow == "cut"} == {(2, 1)}


def test_it_does_not_count_on_a_dagger_s_lead_for_fencing_with_its_sabre():
    duellist = hussar(weapons=["dagger", "hungarian-sabre"], skills={"sabre": 14, "dagger": 6})
    assert choice(start(duellist, duellist, fortune=True, dice=[20, 1])) == ("draw", "hungarian-sabre", 1)


def test_it_changes_its_spear_for_a_quicker_javelin():
    spearman = master("spear", "javelin", armor="mail")
    state = start(spearman, spearman, fortune=True, dice=[20, 1])
    assert state.game.standard_bot().ranked(state.view(0))[0].action == ("draw", "javelin", 1)


def test_a_master_s_first_combat_points_are_not_free():
    def gained_by_a_dear_blow(cp):
        state = start(master("karabela"), master("karabela"), fortune=True, dice=[20, 1])
        for fighter in state.fighters:
            fighter.cp = cp
        state.settle()
        worths = {each.action[1:3]: each.worth for each in state.game.standard_bot().ranked(state.view(0))[::-1]}
        return worths["thrust", "head"] - worths["wrist-cut", "arm"]

    assert gained_by_a_dear_blow(20) == pytest.approx(gained_by_a_dear_blow(16))


def test_it_takes_no_step_that_gains_nothing():
    state = start()
    state.fighters[0].cp = 1
    state.settle()
    assert choice(state)[0] != "step"


def test_a_hint_says_what_a_step_is_for():
    state = start(hussar(weapons=["pistol"], skills={"pistol": 12}), slow())
    action, reason = state.game.standard_bot().hint(state.view(0), Random(0))
    assert action == ("step", "close-in", 1)
    assert str(reason) == "It makes way for something better than you can do now: Touch shot."


def test_it_takes_every_move_in_some_fight():
    pairs = [
        (master("hussar-sabre", armor="hussar-armor"), master("rapier", armor="hussar-armor")),
        (hussar(weapons=["oriental-sabre"]), hussar(weapons=["karabela"], moves=["moulinet"])),
        (hussar(weapons=["rapier"], skills={"rapier": 11}), hussar(weapons=["oriental-sabre"])),
        (hussar(weapons=["rapier"], skills={"rapier": 12}), slow(armor="hussar-armor")),
        (hussar(weapons=["rapier"], skills={"rapier": 12}), slow(weapons=["mace"], skills={"club": 15})),
        (hussar(moves=["disarming-twist"]), slow(armor="hussar-armor")),
        (master("rapier"), master("rapier", armor="mail")),
        (hussar(weapons=["musket"], skills={"musket": 9}), hussar(weapons=[])),
        (hussar(weapons=["spear"], skills={"spear": 13}), master("dagger", armor="mail")),
        (master(), master(armor="hussar-armor")),
        (master("mace", "pistol"), master("musket", armor="hussar-armor")),
        (hussar(moves=["senators-cut"]), slow()),
        (hussar(weapons=["bow"], skills={"bow": 12}), slow()),
        (master("fangs"), master("claws")),
        (hussar(weapons=["fangs"], skills={}), slow(weapons=["mace"], skills={"club": 6})),
    ]
    unused = set(RULES.moves)
    games = [prepared(*pair, distance=gap, fortune=True) for pair in pairs for gap in ("sword", "apart")]
    games.append(prepared(master("dagger"), master("dagger"), fortune=True, cover="heavy"))
    games.append(prepared(distance="close", fortune=True))
    lamed = slow(skills={"sabre": 20}, wounds=wounded("terrible"))
    games.append(prepared(hussar(weapons=["bow"], skills={"bow": 12}), lamed, distance="apart"))
    for seed in range(15):
        for game in games if unused else ():
            state = game.start(Dice(seed), events=False)
            play_out(state, [game.standard_bot()] * 2, Random(0))
            unused -= {key for _, key in state.used}
    assert unused == set()


def test_it_offers_no_feeble_cut_to_a_rapier_that_would_bind_it():
    """Bind is no likelier than Parry, but takes 2 initiative."""
    fencer = hussar(weapons=["rapier"], skills={"rapier": 17})
    state = start(fencer, fencer, fortune=True, dice=[20, 1])
    assert state.game.standard_bot().ranked(state.view(0))[0].leads_to != "tip-cut"
