"""How the standard bot plays, in positions where one choice is plainly right."""

from collections import Counter
from random import Random

import pytest

from builder.engine.dice import Dice
from builder.engine.rolls import Roll
from builder.engine.setup import Setup
from builder.systems.deck_combat.enemies import enemy_character
from builder.systems.deck_combat.fight.bot.dice_odds import table_of
from builder.systems.deck_combat.fight.bot.squares import Squares
from builder.systems.deck_combat.fight.compile import DeckCombatGrid
from builder.systems.deck_combat.game import GAME
from tests.engine.games import examples
from tests.systems.deck_combat.fight.table import BLANK, DONE, END, PASS, Table, angel, hero, mage
from tests.systems.deck_combat.line_ups import random_line_up

GREAT, BOW = "martial-great-bladed", "martial-ranged"


def choice(table, seed=0):
    return table.game.standard_bot().choose(table.view, Random(seed))


def tally(table, tries=200):
    bot, rng = table.game.standard_bot(), Random(0)
    return Counter(bot.choose(table.view, rng) for _ in range(tries))


def reason(table):
    return str(table.game.standard_bot().hint(table.view, Random(0))[1])


def gap(table, move, seat=1):
    place = table.place(table.state.seat) if move == END else move[1:]
    return max(abs(own - other) for own, other in zip(place, table.place(seat), strict=True))


def caster(*hand, **choices):
    return mage(*hand, **{"weapon": BOW, **choices})


def test_a_roll_s_table_has_the_chance_of_reaching_a_limit_and_the_mean_up_to_it():
    assert table_of(Roll(6, times=5)).against(21) == pytest.approx((2 / 6, (5 + 10 + 15 + 20 + 21 + 21) / 6))
    assert table_of(Roll(6, times=5)).against(20)[0] == pytest.approx(3 / 6)
    assert table_of(Roll(6, bonus=3)).against(10) == pytest.approx((0, 6.5))
    huge = Roll(99, 999, 99)
    for limit in (5600, 5949, 6300):
        exact = float(huge.chance(limit.__le__))
        assert table_of(huge).against(limit)[0] == pytest.approx(exact, abs=0.015)


def test_it_walks_round_a_wall_to_close_in():
    table = Table(hero(at=(2, 5)), hero(at=(6, 5)), walls=tuple((4, y) for y in range(3, 18)))
    table.state.round = 4
    assert any(action[0] == "move" and action[1] > 4 for action in tally(table))


def test_it_steps_up_to_strike_and_does_not_end_its_turn_with_a_foe_in_reach():
    table = Table(hero(), hero(at=(9, 5)))
    assert reason(table) == "From there you can attack this turn."
    assert choice(table.do(choice(table))) == ("attack", 1)
    assert reason(table) == "It gains the most now: 3.5 damage on average (1–6)."


def test_it_charges_a_foe_whom_a_move_would_not_reach():
    assert choice(Table(hero("charge"), hero(at=(12, 5)))) == ("play", "charge", 1)


@pytest.mark.parametrize(("round_number", "steps_in"), [(1, False), (4, True)])
def test_of_two_who_could_wait_for_ever_one_steps_in_before_long(round_number, steps_in):
    table = Table(hero(), hero(at=(10, 5)))
    table.state.round = round_number
    assert any(action[0] == "move" and action[1] > 4 for action in tally(table)) == steps_in


@pytest.mark.parametrize("foes", [1, 2])
def test_a_hint_never_ends_a_stand_off_at_a_loss(foes):
    assassins = [hero("assassinate", at=(10, 5 + each), deck=["assassinate"] * 20) for each in range(foes)]
    table, rng = Table(hero(), *assassins), Random(0)
    table.state.round = 9
    hinted = {table.game.standard_bot().hint(table.view, rng)[0] for _ in range(100)}
    assert min(gap(table, move) for move in hinted) > 5 >= min(gap(table, move) for move in tally(table))


def test_a_hint_says_why_to_wait():
    assert reason(Table(hero(), hero(at=(10, 5)))).startswith("No foe's weapon can reach you")


def test_it_keeps_out_of_reach_of_a_spell_that_the_foe_can_fetch():
    """A spell reaches 8 squares after a move of 4. With one copy in 31 cards, a lesser mage seldom holds it."""
    gaps = []
    for level in (19, 20):
        mages = {"class_": "council-mage", "level": level, "weapon": None}
        table = Table(hero("spell-surge", at=(0, 5), **mages), hero(at=(16, 5), deck=["spell-surge"], **mages))
        table.state.spent, table.state.round = ("search",), 2
        gaps.append(min(gap(table, move) for move in tally(table)))
    assert gaps[0] <= 12 < gaps[1]


def test_it_keeps_out_of_reach_of_a_thief_who_could_turn_its_own_card_on_it():
    table = Table(hero("assassinate"), hero(at=(13, 5), class_="oracle", level=10, weapon=None))
    table.state.round = 4
    moves = tally(table)
    assert sum(times for move, times in moves.items() if gap(table, move) > 5) > moves.total() / 2


def test_among_walls_a_square_is_as_far_as_the_steps_to_a_line_of_sight():
    """In the gatehouse, from behind the western screen: (0, 1) is three steps away, and sees along the second row."""
    grid = DeckCombatGrid.of(Setup())
    gaps = Squares(grid).gaps(grid.cell_at[0, 4], 8)
    assert (gaps[grid.cell_at[0, 9]], gaps[grid.cell_at[3, 1]]) == (5, 8 + 3)
    assert gaps[grid.cell_at[9, 4]] > 8 + 4


def test_it_keeps_a_weak_card_to_bid_when_the_foe_has_wagers():
    """Close Call saves a quarter of a small blow, and a card more in a Hubris saves 2d6."""
    answers = []
    for deck in ([], ["hubris"] * 10):
        table = Table(hero(deck=deck), hero("close-call", armor="padded")).do(("attack", 1), dice=[4])
        answers.append(choice(table))
    assert answers == [("play", "close-call"), PASS]


@pytest.mark.parametrize(("wagers", "held", "lays"), [(0, 0, True), (10, 0, False), (10, 5, True)])
def test_it_lays_a_weak_card_unless_it_can_keep_it_to_bid(wagers, held, lays):
    """Death Drinker heals nobody in a duel. A sixth card would be discarded as the turn ends."""
    fighter = mage("death-drinker", *["blank"] * held)
    assert (choice(Table(fighter, hero(at=(17, 5), deck=["hubris"] * wagers))) == ("lay", "death-drinker")) == lays


def test_it_kills_with_a_spell_rather_than_pacify_one_who_could_kill_it():
    rival = mage(deck=["spell-surge"] * 10, level=5, at=(11, 5))
    assert choice(Table(mage("pacifism", "spell-surge", level=5), rival))[1] == "spell-surge"


def test_having_shot_it_draws_back_from_a_swordsman():
    table = Table(caster(at=(8, 8)), hero(at=(11, 8))).do(("attack", 1), dice=[1])
    assert all(5 < gap(table, move) <= 8 for move in tally(table, 20))


def test_it_strikes_first_and_then_steps_out_of_a_slower_foe_s_reach():
    table = Table(hero(at=(8, 8)), hero(at=(9, 8), armor="full-plate", class_="fighter"))
    assert choice(table) == ("attack", 1)
    assert gap(table, choice(table.do(("attack", 1), dice=[1]))) > 3


def test_it_finishes_the_foe_whom_it_can_kill():
    assert choice(Table(hero(), hero(), hero(hp=1, at=(4, 4)))) == ("attack", 2)


def test_it_plays_the_card_that_gains_the_most():
    assert choice(Table(mage("disarm", "spell-surge", "hex"), hero()))[1] == "spell-surge"


def test_it_plays_the_card_that_cannot_be_parried_on_a_foe_who_must_hold_parry():
    def card(*theirs):
        table = Table(hero("overhead-strike", "serpent-strike", class_="fighter"), hero(*theirs, deck=theirs * 4))
        return choice(table)[1]

    assert card() == "overhead-strike"
    assert card(*["parry"] * 3, *["dodge"] * 2) == "serpent-strike"


def test_with_one_attack_a_turn_it_takes_the_better_of_card_and_weapon():
    def first(card):
        return choice(Table(mage(card), hero(), switches=["attack_card_replaces_basic"]))[:2]

    assert (first("spell-surge"), first("switch")) == (("play", "spell-surge"), ("attack", 1))


def test_a_blade_dancer_keeps_its_melee_card_to_play_second():
    dancer = hero("overhead-strike", "hex", class_="blade-dancer", race="elf", level=10, weapon=GREAT)
    table = Table(dancer, hero(level=20))
    assert choice(table) == ("play", "hex", 1)
    assert choice(table.play("hex", 1)) == ("play", "overhead-strike", 1)


def test_it_lays_its_ward_before_it_casts():
    assert choice(Table(caster("spell-surge", "ward"), hero())) == ("lay", "ward")


def test_it_casts_from_beyond_the_reach_of_a_laid_answer():
    table = Table(caster("spell-surge", weapon=None), caster(laid=["counter-spell"], at=(7, 5)))
    assert gap(table, choice(table)) > 4
    assert choice(table.do(choice(table))) == ("play", "spell-surge", 1)


def test_its_own_ward_does_not_make_it_cast_into_the_foe_s():
    """A Ward is aimed at nobody, so no Ward answers it."""
    table = Table(caster("spell-surge", "enlarge-spell", "sneak-attack", laid=["ward"]), caster(laid=["ward"]))
    table.state.may_move = False
    table.state.settle()
    assert choice(table)[:2] == ("play", "sneak-attack")


@pytest.mark.parametrize(("others", "chance"), [([], 1), (["counter-spell"], 2 / 3), (["counter-spell"] * 2, 1 / 2)])
def test_a_laid_card_is_any_of_those_that_can_be_laid(others, chance):
    table = Table(caster(), caster(laid=["ward"], deck=["ward", *others]))
    assert table.view.chance_held(1, table[1].stats.reactions["played"]["ward"]) == pytest.approx(chance)


def test_in_the_dark_it_goes_nearer_before_it_shoots():
    table = Table(caster("spell-surge"), caster(at=(12, 5)), environment="night-fighting")
    assert gap(table, choice(table)) == 6


def test_a_shaman_converts_a_spell_to_get_past_a_ward():
    def verb(laid):
        shaman = hero("spell-surge", class_="shaman", level=20, choice="magic", weapon=None)
        table = Table(shaman, mage(laid=laid, level=20))
        table.state.may_move = False
        table.state.settle()
        return choice(table)[0]

    assert (verb([]), verb(["ward"])) == ("play", "convert")


def test_it_heals_a_real_wound_but_not_a_scratch():
    assert choice(Table(angel("heal", hp=10), hero(at=(17, 17)))) == ("play", "heal", 0)
    assert choice(Table(angel("heal", hp=29), hero(at=(17, 17))))[0] == "move"


def test_it_raises_a_friend_and_never_a_foe():
    def offered(teams):
        table = Table(angel("resurrect"), hero(hp=1), hero(at=(17, 17)), teams=teams)
        table[1].hp = 0
        table.state.settle()
        return choice(table) == ("play", "resurrect", 1)

    assert (offered((0, 0, 1)), offered((0, 1, 1))) == (True, False)


def test_it_dispels_a_hex_on_itself_as_it_begins_but_not_its_own_on_a_foe():
    assert choice(Table(mage("hex"), mage("dispel")).play("hex", 1)) == ("play", "dispel")
    table = Table(mage("hex", "dispel"), mage()).play("hex", 1).next_turn_of(0)
    assert choice(table)[:2] != ("play", "dispel")


def test_it_enchants_itself_when_its_deck_is_full_of_blows_and_no_foe_is_near():
    assert choice(Table(mage("enchant", deck=["disarm"] * 9), hero(at=(17, 17)))) == ("play", "enchant", 0)


def test_an_oracle_redraws_when_its_foe_holds_more_to_lose():
    def action(*theirs):
        foe = hero(*theirs, deck=["sneak-attack"] * 9, race="human", at=(17, 17))
        table = Table(hero("dodge", class_="oracle", level=20), foe)
        table.do(*table.offers("draw")).do(("insert", 1), ("move", 3, 5))
        return choice(table)

    assert (action(*["sneak-attack"] * 7), action()) == (("redraw", 1), END)


def test_an_oracle_takes_from_a_friend_what_it_can_use_far_better():
    oracle = hero(class_="oracle", level=20, deck=["blank"] * 9)
    table = Table(oracle, hero(at=(17, 17)), hero("sneak-attack", level=1, at=(0, 0)), teams=(0, 1, 0))
    assert choice(table) == ("take", 2, "sneak-attack")


def test_it_holds_a_heroic_reaction_for_a_blow_that_matters():
    def answer(hp):
        attacker = hero(deck=["overhead-strike"] * 6, weapon=GREAT)
        table = Table(attacker, hero("fight-through-the-pain", armor="full-plate", hp=hp))
        return choice(table.do(("attack", 1), dice=[1]))

    assert (answer(30), answer(1)) == (PASS, ("play", "fight-through-the-pain"))


def test_it_parries_rather_than_dodges_when_it_can_riposte():
    table = Table(hero("disarm"), hero("dodge", "dodge", "parry", "riposte")).play("disarm", 1)
    assert choice(table) == ("play", "parry")
    assert choice(table.do("parry")) == ("play", "riposte")


def test_it_bashes_away_an_attacker_who_has_moved_and_has_yet_to_strike():
    def answer(*first, dice=()):
        table = Table(hero("disarm", at=(3, 5)), hero("block", "shield-bash", shield="shield"))
        return choice(table.do(("move", 4, 5), *first, dice=dice).play("disarm", 1, "block"))

    assert (answer(), answer(("attack", 1), dice=[1])) == (("play", "shield-bash"), PASS)


def test_it_turns_a_spell_on_its_caster_and_enlarges_its_own():
    table = Table(mage("spell-surge"), mage(laid=["counter-spell"]), hero(), teams=(0, 1, 1)).play("spell-surge", 1)
    assert choice(table) == ("play", "counter-spell")
    assert choice(table.do("counter-spell")) == ("aim", 0)
    assert choice(Table(mage("spell-surge", "enlarge-spell"), hero()).play("spell-surge", 1))[1] == "enlarge-spell"


def test_an_archer_pushes_a_swordsman_as_far_off_as_it_can():
    table = Table(caster("push"), hero()).play("push", 1, dice=[1])
    assert gap(table, choice(table), seat=0) == 5


def test_it_takes_another_turn_only_when_a_foe_is_in_reach():
    def answer(at):
        return choice(Table(hero("call-to-action", "assassinate"), hero(at=at)).do(END))

    assert (answer((9, 5)), answer((10, 5))) == (("play", "call-to-action"), PASS)


def test_it_gives_up_cards_until_its_friend_would_live():
    table = Table(hero(), hero(hp=2), angel("penance", "blank", "spell-surge")).do(("attack", 1), dice=[2])
    assert choice(table) == ("play", "penance")
    assert choice(table.do("penance")) == ("discard", "blank")
    assert choice(table.do(("discard", "blank"))) == DONE


def test_it_answers_its_own_penance_with_humility_when_it_is_hurt():
    table = Table(hero(), hero(hp=2), angel("penance", "blank", laid=["humility"], hp=10))
    table.do(("attack", 1), "penance", dice=[2, 2])
    assert choice(table) == ("play", "humility")


def test_an_archer_lets_a_foe_without_a_bow_come_to_it_whatever_it_holds():
    def deck(weapon, at):
        return angel("holy-light", deck=["holy-light"] * 7, weapon=weapon, at=at)

    table = Table(deck(BOW, (3, 8)), deck(None, (10, 8))).do(("attack", 1), dice=[1])
    assert all(action == END or gap(table, action) > 5 for action in tally(table, 50))


def test_it_bids_its_whole_hand_in_a_wager_that_it_would_win():
    table = Table(hero("hubris", "dodge", "dodge"), hero()).play("hubris", 1)
    assert choice(table) == ("bid", 3)
    assert choice(Table(hero("hubris"), hero(*["dodge"] * 4)))[0] == "attack"


def test_it_spares_its_friends():
    table = Table(angel("holy-light"), hero(), hero(at=(4, 4)), teams=(0, 1, 0)).do("holy-light")
    assert choice(table) == ("spare", 2)


def test_it_discards_what_is_useless_against_these_foes():
    table = Table(mage("reduce", "spell-surge", "dodge", "parry", "disarm", deck=["hex"]), hero(deck=["disarm"] * 3))
    table.state.hands[0][-1] = "hex"
    assert choice(table.do(END)) == ("discard", "reduce")


def test_a_necromancer_shuffles_back_only_its_better_cards():
    necromancer = hero("spell-surge", *["blank"] * 6, deck=["hex"] * 5, class_="necromancer")
    table = Table(necromancer, hero()).play("spell-surge", 1, END, dice=[1])
    while table.offers("discard"):
        table.do(choice(table))
    assert choice(table) == ("reshuffle", "spell-surge")
    assert choice(table.do(("reshuffle", "spell-surge"))) == PASS


def test_an_oracle_discards_down_its_queue_to_a_good_card():
    table = Table(hero("blank", "holy-light", class_="oracle"), hero())
    assert choice(table) == ("insert", 2)
    assert choice(table.do(("insert", 2))) == ("discard", "blank")
    assert choice(table.do(("discard", "blank"))) == ("play", "holy-light")


def test_it_plays_homebrew_by_what_it_does():
    def card(name, amount, **more):
        use = {"target": "foe", "range": 1, "effects": [{"do": "damage", "amount": amount}, *more.values()]}
        return {name: {"name": name, "descriptors": ["attack"], "uses": [use]}}

    backfire = {"do": "damage", "amount": "40", "on_self": True}
    rules = GAME.rules_with(
        {"cards": BLANK | card("jab", "1d4") | card("hook", "2d6") | card("blast", "4d6", b=backfire)}
    )
    assert choice(Table(hero("jab", "blast", "hook"), hero(), rules=rules)) == ("play", "hook", 1)


@pytest.mark.parametrize("seed", range(6))
def test_every_hint_is_legal_and_has_a_reason(seed):
    game, rng = GAME.fights().prepare(*random_line_up(seed, (2, 2), level=20)), Random(seed)
    state, bot = game.start(Dice(seed), events=False), game.standard_bot()
    for _ in range(150):
        if state.outcome is None:
            view = state.view(state.seat)
            action, why = bot.hint(view, rng)
            assert str(why).endswith(".") and set(bot.shortlist(view, rng)) <= set(view.choices)
            state.apply(action)


def series(first, second, bots, fights):
    return GAME.fights().match([first, second], GAME.built_in_rules, Setup(), bots).play(range(fights))


def test_the_standard_bot_beats_the_random_one():
    orc = examples(GAME)["orc-fighter"]
    assert series(orc, orc, ["standard", "random"], 60).wins(0) >= 51


@pytest.mark.parametrize("major", [False, True])
def test_the_imp_is_a_legal_demonic_mage_hunter_who_finishes_fights(major):
    rules = GAME.built_in_rules
    imp = enemy_character(rules.enemies["imp"], rules, major=major)
    assert (imp.class_, imp.level, imp.race, imp.tags) == ("mage-hunter", 5, None, ("demonic",))
    assert GAME.check(imp, rules).legal and (imp.deck == rules.general_deck) != major
    assert series(imp, examples(GAME)["orc-fighter"], ["standard"] * 2, 20).draws == 0
