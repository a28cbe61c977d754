"""What the standard bot claims, and whom it accuses."""

from tests.systems.deck_combat.fight.table import ACCUSE, PASS, Table, hero
from tests.systems.deck_combat.fight.test_bot import reason, tally


def claimed(real, claim, *theirs, deck=(), **choices):
    table = Table(hero(real, deck=deck), hero(*theirs, **choices))
    return table.play(real, 1, ("claim", claim))


def test_it_never_accuses_a_claim_that_cannot_be_a_lie():
    table = claimed("assassinate", "assassinate")
    assert set(tally(table)) == {PASS}
    assert reason(table) == "It cannot be a lie: no other Stealth card of theirs is unseen."


def test_it_always_accuses_a_claim_that_cannot_be_true():
    assert set(tally(claimed("pilfer", "sneak-attack"))) == {ACCUSE}


def test_it_keeps_its_keen_ears_for_an_assassinate_that_may_be_true():
    table = claimed("assassinate", "assassinate", "keen-ears", deck=["sneak-attack"], race="elf")
    assert tally(table)[PASS] > 190


def test_it_mixes_accusing_and_passing_when_both_risk_something():
    table = claimed("sneak-attack", "sneak-attack", deck=["switch"], race="angel", laid=["veil-of-light"])
    assert min(tally(table)[ACCUSE], tally(table)[PASS]) > 20


def test_what_it_accuses_does_not_depend_on_the_real_card():
    hidden = [("sneak-attack", "switch"), ("switch", "sneak-attack")]
    tables = [
        claimed(real, "sneak-attack", deck=[other], race="angel", laid=["veil-of-light"]) for real, other in hidden
    ]
    assert tally(tables[0]) == tally(tables[1])


def test_it_sometimes_talks_up_a_weak_card_but_only_as_one_that_it_could_hold():
    claims = tally(Table(hero("pilfer", deck=["assassinate"]), hero(deck=["disarm"] * 9)).play("pilfer", 1))
    assert set(claims) == {("claim", "pilfer"), ("claim", "assassinate")}
    assert claims["claim", "pilfer"] > claims["claim", "assassinate"]
    spent = Table(hero("pilfer", discard=["assassinate"]), hero()).play("pilfer", 1)
    assert set(tally(spent)) == {("claim", "pilfer")}
