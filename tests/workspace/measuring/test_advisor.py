import pytest

from builder.engine.setup import Setup
from builder.engine.simulation import Match
from builder.systems.realistic_combat.sparring import FencingSparring
from builder.systems.sparring import Change
from builder.workspace.measuring.advisor import FINALISTS, advise, legal_changes
from builder.workspace.measuring.duels import DuelRunner
from builder.workspace.rules.campaign import new_campaign
from builder.workspace.sandbox.fights import LineUp
from tests.examples import example
from tests.workspace.measuring.builds import OneThread, feeble_highlander, harmless_mage, unschooled_hussar


@pytest.fixture
def dice_used(monkeypatch):
    """The seed of every fight that the advisor plays, in order."""
    seeds, winners = [], Match.winners

    def noting(match, indices):
        seeds.extend(map(match.seed, indices))
        return winners(match, indices)

    monkeypatch.setattr(Match, "winners", noting)
    return seeds


def advice_for(build, opponent, fights, seed=1):
    with OneThread() as pool:
        return list(advise(pool, build, opponent, fights, seed=seed))


@pytest.mark.parametrize(
    ("poor", "foe"), [(feeble_highlander, "highlander"), (unschooled_hussar, "hussar"), (harmless_mage, "orc-fighter")]
)
def test_the_advisor_improves_a_poor_build_on_seeds_that_it_never_used(poor, foe, dice_used):
    build, opponent = poor(), example(foe)
    advice = advice_for(build, opponent, 1000)[-1]
    improved = build.changed(**advice.best.fields)
    assert build.report.legal and improved.report.legal

    matches = [LineUp((each, opponent), Setup(seed=2024)).match(["standard"] * 2) for each in (build, improved)]
    assert not set(dice_used) & set(map(matches[0].seed, range(150)))
    before, after = (match.play(range(150)).interval() for match in matches)
    assert after[0] > before[1]

    # The finalists were confirmed on dice that had no part in choosing them.
    final, second = (each.fights * (FINALISTS + 1) for each in (advice.best.gain, advice.best.second_gain))
    chosen = advice.fights - second - final
    assert len(dice_used) >= advice.fights and not set(dice_used[:chosen]) & set(dice_used[chosen:])
    assert len(set(dice_used[chosen : chosen + final])) == advice.best.gain.fights
    assert len(advice.findings) == advice.changes > 4 * FINALISTS
    assert [finding.confirmed for finding in advice.findings[: FINALISTS + 1]] == [True] * FINALISTS + [False]
    assert advice.findings[-1].gain.fights >= 4


def test_changes_that_last_longer_are_tried_in_more_fights():
    findings = advice_for(unschooled_hussar(), example("hussar"), 2200, seed=2)[-1].findings
    assert 8 <= findings[-1].gain.fights < findings[FINALISTS].gain.fights < findings[0].gain.fights


def test_changes_that_alter_no_fight_gain_exactly_nothing_and_none_is_recommended(monkeypatch):
    def renamings(self, character, rules):
        return (Change(name, character.changed(name=name)) for name in "ABCDEFG")

    monkeypatch.setattr(FencingSparring, "changes", renamings)
    *early, advice = advice_for(example("knight"), example("knight"), 200)
    assert advice.finished and advice.best is None and not any(each.finished for each in early)
    assert 0 < advice.rate.value < 1
    assert all(finding.gain.low < finding.gain.value == 0 < finding.gain.high for finding in advice.findings)


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("fencer", ["Move 1 point from", "Change style to", "Change armour to"]),
        ("hussar", ["Move 1 point from", "Raise Sabre to", "Learn ", "Change armour to"]),
        ("orc-fighter", ["Swap ", "Add ", "Remove ", "Change armour to", "Change weapon to"]),
    ],
)
def test_each_game_offers_distinct_legal_changes_of_every_kind(name, wanted):
    build = example(name)
    changes = legal_changes(build)
    words = [str(change.what) for change in changes]
    assert len(set(words)) == len(words) <= 150
    assert all(change.after != build.character and build.of(change.after).report.legal for change in changes)
    assert all(any(each.startswith(start) for each in words) for start in wanted)


def test_an_illegal_build_is_offered_only_what_makes_it_legal():
    knight = example("knight")
    over = knight.changed(stats={"keen": 20, "cunning": 20, "power": 23, "agility": 20, "stamina": 20})
    assert {str(change.what) for change in legal_changes(over)} == {
        "Set Keen to 17",
        "Set Cunning to 17",
        "Set Power to 20",
        "Set Agility to 17",
        "Set Stamina to 17",
    }
    (advice,) = advice_for(over.changed(style="flail"), knight, 100)
    assert advice.finished and not advice.changes and advice.best is None


def test_the_advisor_keeps_to_the_rules_of_the_character_s_campaign():
    campaign = new_campaign("Veterans").with_pack("realistic-combat", {"limits": {"points": 104}})
    build = example("knight").joining(campaign)
    with OneThread() as pool:
        changes = DuelRunner(pool, build).ask(legal_changes, build.character)
    assert max(sum(change.after.stats.values()) for change in changes) == 104
