import pytest

from builder.core.errors import KarabelaError
from builder.workspace.campaigns.files import export_campaign, read_campaign_file
from builder.workspace.characters.share_codes import read_share_code, share_code
from builder.workspace.encounters.encounter import FOES, KIND, EncounterStore
from builder.workspace.rules.campaign import NPC_LABEL, new_campaign
from builder.workspace.storage.library import Library
from tests.examples import example
from tests.workspace.encounters.meetings import meeting


def test_an_encounter_follows_the_librarys_characters_and_outlives_them(shelf):
    library = shelf.library
    hero = library.add(example("fencer"))
    shelf.save(encounter := meeting([hero], ["knight"], notes="At dawn"))
    assert shelf.get(encounter.id) == encounter
    library.save(hero.changed(name="Renamed"), 1)
    assert shelf.get(encounter.id).party[0].character.name == "Renamed"
    library.delete([hero.character.id])
    library.purge([hero.character.id])
    assert shelf.get(encounter.id).party[0].character == hero.character


def test_a_new_encounter_starts_with_the_campaigns_party_of_that_game(shelf):
    library, campaign = shelf.library, new_campaign("Ukraine")
    library.campaigns.save(campaign)
    members = [example("hussar"), example("duellist", labels=(NPC_LABEL,)), example("fencer")]
    hussar, *_ = library.add_all(each.joining(campaign) for each in members)
    assert [each.character for each in EncounterStore(library, campaign).new(hussar.game).party] == [hussar.character]


def test_encounters_and_secrets_travel_in_the_gms_file_and_not_in_the_players(shelf, tmp_path):
    library, campaign = shelf.library, new_campaign("Ukraine")
    library.campaigns.save(campaign)
    hero = library.add(example("hussar", gm_notes="SECRET debt").joining(campaign))
    EncounterStore(library, campaign).save(encounter := meeting([hero], ["duellist"], campaign, notes="SECRET plan"))
    export_campaign(library, campaign, tmp_path / "players.json", for_gm=False)
    export_campaign(library, campaign, tmp_path / "gm.json", for_gm=True)
    assert "SECRET" not in (tmp_path / "players.json").read_text(encoding="utf-8")
    with Library(tmp_path / "fresh.sqlite") as fresh:
        read_campaign_file(tmp_path / "gm.json").import_into(fresh)
        arrived = EncounterStore(fresh, campaign).get(encounter.id)
    assert (arrived.notes, arrived.party[0].character.gm_notes) == ("SECRET plan", "SECRET debt")


def test_a_share_code_lacks_the_gms_notes_and_taking_it_back_keeps_them(shelf):
    hero = shelf.library.add(example("hussar", gm_notes="A spy"))
    theirs = read_share_code(share_code(hero))
    assert theirs.character.gm_notes == ""
    shelf.library.take_in(theirs.changed(horse="Grom"))
    kept = shelf.library.get(hero.character.id).character
    assert (kept.horse, kept.gm_notes) == ("Grom", "A spy")


@pytest.mark.parametrize("document", [7, {"name": "X"}, {"name": "X", "system": "dzikie-pola", "foes": [{"name": 1}]}])
def test_a_damaged_encounter_is_listed_and_refused_with_a_cause(shelf, document):
    shelf.library.campaigns.put_document("", KIND, "odd", document)
    assert list(shelf.names()) == ["odd"]
    with pytest.raises(KarabelaError, match="cannot be read"):
        shelf.get("odd")


def test_a_character_of_another_game_cannot_join():
    with pytest.raises(KarabelaError, match="not a character of"):
        meeting(["fencer"], ["knight"]).with_side(FOES, [example("hussar")])


def test_in_the_sandbox_people_play_the_party_under_the_terms_that_still_exist():
    seating = meeting(
        ["orc-fighter"], ["elf-mage"] * 2, options={"environment": "night-fighting", "gm": "gone"}
    ).seating()
    assert seating.players == (None, "standard", "standard")
    assert seating.line_up.game().setup.options == {"start": "cover", "environment": "night-fighting", "gm": "none"}


def test_a_side_too_large_for_bots_says_so():
    with pytest.raises(KarabelaError, match="at most 6 a side"):
        meeting(["fencer"], ["knight"] * 7).line_up()
