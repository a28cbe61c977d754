from collections import deque
from random import Random

import pytest

from builder.core.errors import KarabelaError
from builder.engine.workers import WorkerPool
from builder.workspace.measuring.result import pool_of
from builder.workspace.optimising.freedom import Freedom
from builder.workspace.optimising.model import Model
from builder.workspace.optimising.result import NoLegalBuildError, Stage
from builder.workspace.optimising.search import optimise
from builder.workspace.optimising.space import BuildSpace
from builder.workspace.optimising.variations import variants
from builder.workspace.rules.campaign import new_campaign
from tests.examples import example
from tests.workspace.measuring.builds import unschooled_hussar
from tests.workspace.optimising.pretend import light_and_sneaky, plain_fighter, pretend


def best(build, fights=6000, keep=(), free=(), pool=None, **more):
    freedom = Freedom.as_typed(build, keep, free, False)
    return deque(optimise(pool or pool_of(1), build, build, freedom, fights, 1, **more), maxlen=1)[0]


def tried(build, keep=(), free=(), unspent_only=False, count=12):
    freedom = Freedom.as_typed(build, keep, free, unspent_only)
    made = variants(freedom, BuildSpace(build, freedom).mended(), Model(), count, 1, True, build)
    assert made and all(build.of(each.character).report.legal for each in made)
    return [each.character for each in made]


def test_armour_goes_together_with_the_cards_that_need_it_and_each_part_has_its_worth(monkeypatch):
    pretend(monkeypatch, light_and_sneaky)
    found = best(plain_fighter(), 8000)
    after = found.build.character
    assert found.done and found.clearly_better and found.build.report.legal and not found.depends_on_style
    assert (after.armor, after.deck["sneak-attack"], after.race) == (
        None,
        3,
        "human",
    ) and "glancing-blow" not in after.deck
    assert found.measured.gain.low < 0.54 < found.measured.gain.high
    worths = {change.part: change.worth for change in found.changes}
    assert worths["armor"].low < 0.3 < worths["armor"].high
    assert worths["deck.sneak-attack"].low < 0.24 < worths["deck.sneak-attack"].high
    assert "weapon" not in worths, "a change that alters no fight is taken back"


def test_it_crosses_a_valley_that_no_single_change_can(monkeypatch):
    def chance(fighter, *_):
        elf, bow = fighter.race == "elf", fighter.weapon == "martial-ranged"
        return 0.5 + 0.12 * min(fighter.deck.get("spell-surge", 0), 3) - 0.1 * elf + 0.1 * (elf and bow)

    pretend(monkeypatch, chance)
    after = best(plain_fighter(), 8000, free=["race"]).build.character
    assert (after.race, after.class_, after.deck["spell-surge"]) == ("elf", "fighter", 3)


def test_a_build_that_only_won_by_luck_is_not_returned_and_the_figures_come_from_fresh_dice(monkeypatch):
    knight, confirming = example("knight"), []
    seeds = pretend(
        monkeypatch, lambda one, *_: 0.5 if one == knight.character.changed(notes="") else 0.2 if confirming else 0.8
    )
    for found in optimise(pool_of(1), knight, knight, Freedom(), 1500, 1):
        if found.stage is Stage.CONFIRMING and not confirming:
            confirming.append(len(seeds))
    assert found.build is knight and not found.changes and found.measured.gain.value == 0
    assert not set(seeds[: confirming[0]]) & set(seeds[confirming[0] :])


def test_a_gain_that_casual_bots_do_not_share_is_said_to_depend_on_the_style(monkeypatch):
    pretend(monkeypatch, lambda one, _, bot: 0.3 + 0.6 * (one.armor is None and bot == "standard"))
    found = best(example("knight"))
    assert found.clearly_better and found.depends_on_style and "depends on the style" in str(found.style_note)


def test_a_stopped_search_confirms_its_best_so_far(monkeypatch):
    seeds = pretend(monkeypatch, light_and_sneaky)
    found = best(plain_fighter(), 20_000, stop=lambda: len(seeds) > 40)
    assert found.done and found.stopped and found.clearly_better and found.fights < 10_000


def test_real_fights_give_a_seed_one_result_whatever_the_number_of_workers():
    hussar = unschooled_hussar()
    alone = best(hussar, 400, keep=["weapons"])
    with WorkerPool(2) as pool:
        shared = best(hussar, 400, keep=["weapons"], pool=pool)
    assert alone.fields and (alone.fields, alone.measured, alone.changes) == (
        shared.fields,
        shared.measured,
        shared.changes,
    )


def test_with_everything_locked_the_character_comes_back_as_it_is(monkeypatch):
    pretend(monkeypatch, lambda *_: 0.5)
    found = best(example("knight"), keep=["stats", "style", "armor", "shield"])
    assert found.done and not found.fields and found.fights < 500


def test_locks_hold_cards_in_and_out_and_keep_the_gear_that_they_need():
    made = tried(plain_fighter(), keep=["Glancing Blow", "dodge", "martial-great-bladed"], free=["class", "race"])
    assert {(each.deck["glancing-blow"], "dodge" in each.deck, each.weapon) for each in made} == {
        (3, False, "martial-great-bladed")
    }
    assert {each.armor for each in made} <= {"chain-mail", "full-plate"} and len({each.race for each in made}) > 1


def test_what_no_fight_reads_is_kept_unless_it_is_freed():
    hussar = example("hussar")
    start = hussar.character
    peaceful = {key: level for key, level in start.skills.items() if not hussar.rules.skills[key].combat}
    for each in tried(hussar):
        assert peaceful.items() <= each.skills.items() and start.traits.items() <= each.traits.items()
        assert (each.type, each.office, each.scales) == (start.type, start.office, start.scales)
    freed = tried(hussar, keep=["latin"], free=["skills", "traits", "type"])
    assert all(each.skills["latin"] == start.skills["latin"] for each in freed)
    assert any("riding" not in each.skills for each in freed) and any(each.type != start.type for each in freed)


def test_spending_only_what_is_unspent_gives_nothing_up():
    start = unschooled_hussar().character
    for each in tried(unschooled_hussar(), unspent_only=True, count=3):
        assert all(each.skills[key] >= level for key, level in start.skills.items())
        assert each.changed(skills=start.skills, moves=start.moves) == start


SPOILT = [
    ("orc-fighter", {"deck": {}}),
    ("orc-fighter", {"deck": {"spell-surge": 40, "no-such-card": 2, "parry": 30}, "weapon": "martial-ranged"}),
    ("orc-fighter", {"class_": "shaman", "armor": "barrel", "tags": ["purple"]}),
    ("knight", {"stats": {"keen": 90, "luck": 3, "power": -4}, "style": "flail", "armor": "barrel"}),
    ("knight", {"stats": dict.fromkeys(("keen", "cunning", "power", "agility", "stamina"), 50), "style": "polearm"}),
    ("hussar", {"attributes": {"strength": 25, "dexterity": 20}, "weapons": ["laser", "rapier"], "moves": ["flip"]}),
    (
        "hussar",
        {
            "skills": {"sabre": 20, "rapier": 2, "latin": 3},
            "office": None,
            "traits": {"banita": 1, "quick": 2, "sluggish": 1, "gifted": 9},
        },
    ),
]


@pytest.mark.parametrize(("name", "fields"), SPOILT)
def test_an_illegal_character_is_made_legal(name, fields):
    build = example(name).changed(**fields)
    assert not build.report.legal and tried(build, count=2)


def test_a_locked_card_is_made_legal_by_the_gear_and_the_race_that_it_needs():
    fighter = plain_fighter().changed(deck={"spell-surge": 2, "shield-wall": 3})
    mended = BuildSpace(fighter, Freedom.as_typed(fighter, ["spell-surge", "shield-wall"], ["race"], False)).mended()
    assert (mended.character.race, mended.character.shield) == ("elf", "tower-shield")
    with pytest.raises(NoLegalBuildError, match="Spell Surge needs magic"):
        best(fighter, keep=["spell-surge"])


def test_every_race_and_class_can_be_reached_legally_from_nothing():
    rng, fighter = Random(1), plain_fighter()
    for class_ in fighter.rules.classes:
        build = fighter.changed(class_=class_, race=rng.choice(list(fighter.rules.races)), level=rng.randint(1, 20))
        assert build.of(BuildSpace(build, Freedom()).mended().character).report.legal


def test_a_card_that_the_rules_lack_is_listed_among_what_goes(monkeypatch):
    pretend(monkeypatch, lambda *_: 0.5)
    fighter = plain_fighter()
    found = best(
        fighter.of(fighter.character.with_copies({"fireball": 2})),
        100,
        keep=["deck,weapon", "armor", "shield", "level"],
    )
    assert [str(change.words) for change in found.changes] == ["fireball: 2 → 0"] and found.build.report.legal


def test_one_skill_can_be_freed_alone():
    made = tried(example("hussar"), free=["Latin"], count=3)
    assert all("riding" in each.skills for each in made) and any("latin" not in each.skills for each in made)


def test_a_campaigns_budget_is_what_is_spent():
    campaign = new_campaign("Veterans").with_pack("realistic-combat", {"limits": {"points": 120}})
    assert {sum(each.stats.values()) for each in tried(example("knight").joining(campaign))} == {120}


@pytest.mark.parametrize(
    ("keep", "free", "said"),
    [(["pary"], [], "did you mean “parry”"), (["full-plate"], [], "does not have it"), ([], ["type"], "class, race")],
)
def test_a_lock_that_means_nothing_is_refused(keep, free, said):
    with pytest.raises(KarabelaError, match=said):
        Freedom.as_typed(plain_fighter(), keep, free, False)
