"""A campaign's party on their phones, with the window as GM."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from builder.ui.fight_in_play import in_play
from builder.ui.keeping import keep_change
from builder.workspace.characters.share_codes import share_code
from builder.workspace.encounters.table_fight import TableFight
from builder.workspace.journal.entries import Journal
from builder.workspace.play.condition import health_of
from builder.workspace.play.rewards import Reward, rewarding
from builder.workspace.rules.campaign import new_campaign
from tests.examples import example
from tests.ui.campaigns.running import dialog_of
from tests.ui.driving import press
from tests.ui.hosting.hosts import from_a_phone, start_hosting  # noqa: F401
from tests.web.browser import NO_BROWSER, Phones, chromium, chromium_path, shows, tap
from tests.web.guests import request, state
from tests.workspace.encounters.meetings import meeting

# ruff: noqa: F811


@pytest.fixture
def hosted(window):
    """The links dialog, and the links of the hussar, the duellist, newcomers and spectators."""
    library = window.session.library
    library.campaigns.save(campaign := new_campaign("Ogniem", "dzikie-pola"))
    for name in ("hussar", "duellist"):
        library.take_in(example(name, id=name, gm_notes="A traitor.").joining(campaign))
    window.session.take_campaign(campaign.id)
    dialog, host = start_hosting(window), in_play(window.session).host
    links = {guest.character: host.server.link(guest) for guest in host.table.guests}
    return dialog, *(links[key] for key in ("hussar", "duellist", "*", ""))


def fight_at_the_table(window):
    section = window.page("gm").show_section("encounters")
    section._add(
        encounter := meeting([window.session.library.get("hussar")], [example("lisowczyk", gm_notes="A spy.")])
    )
    TableFight.start(section.store, encounter, seed=1)
    section._sit_down()
    return section.table


def test_a_players_roll_is_in_the_journal_once_and_an_award_reaches_the_phone(window, hosted, from_a_phone):
    _, hussar, duellist, _, spectators = hosted
    session, asked = window.session, {"step": 0, "test": "skills.sabre", "against": 20, "face": 8}
    assert [from_a_phone(request, hussar + "/roll", asked)[0] for _ in range(2)] == [200, 409]
    assert from_a_phone(request, hussar + "/roll", {"step": 1, "spend": "raise"})[0] == 200
    (entry,) = Journal(session.library, session.campaign).search(kind="roll")
    assert (entry.throw.total, entry.throw.passed, health_of(session.library.get("hussar")).luck) == (21, True, 6)
    assert "Sabre passes" in window.banner.text.text()
    assert state(hussar)["member"]["roll"]["passed"] and state(duellist)["member"]["roll"] is None

    keep_change(session, rewarding(session.campaign, [session.library.get("hussar")], Reward(money=45, note="Ransom")))
    assert state(hussar)["member"]["play"]["purse"] == 45
    sheet = request(hussar + "/sheet")[1].decode()
    assert "Ransom" in sheet and "traitor" not in sheet + json.dumps(state(hussar))
    assert "member" not in state(spectators) and request(spectators + "/sheet")[0] == 404
    assert request(spectators + "/roll", asked)[0] == 404


@pytest.mark.parametrize(
    "asked", [{"test": "hat"}, {"test": "skills.sabre", "face": 21}, {"spend": "raise"}, {"face": "1"}, {"who": "x"}]
)
def test_a_roll_that_cannot_be_made_changes_nothing(window, hosted, from_a_phone, asked):
    assert from_a_phone(request, hosted[1] + "/roll", {"step": 0} | asked)[0] == 400
    assert Journal(window.session.library, window.session.campaign).search() == []


def test_what_is_handed_in_waits_for_the_gm_and_never_replaces_anothers_character(window, hosted, from_a_phone):
    dialog, hussar, _, newcomers, _ = hosted
    library = window.session.library
    for text in ("{", "no code", json.dumps({"format": 1})):
        assert from_a_phone(request, newcomers + "/hand-in", {"text": text})[0] == 400
    assert from_a_phone(request, newcomers + "/hand-in", {"text": "x" * 3_000_000})[0] == 413
    stranger = json.dumps(example("lisowczyk", id="duellist").document())
    assert from_a_phone(request, newcomers + "/hand-in", {"text": stranger})[0] == 200
    own = share_code(library.outgoing(library.get("hussar")).changed(notes="From the phone."))
    assert [from_a_phone(request, hussar + "/hand-in", {"text": own})[0] for _ in range(2)] == [200, 200]
    assert len(library.find()) == 2 and "waiting" in state(hussar)["member"]["handed"]

    press(dialog, "Handed in: 2")
    press(dialog_of(window), "Add to the party")
    assert len(library.campaigns.party(window.session.campaign.id)) == 3 == dialog.guests.topLevelItemCount() - 2
    assert library.get("duellist").character.name == example("duellist").character.name
    press(dialog, "Handed in: 1")
    press(dialog_of(window), "Keep what I have")
    assert library.get("hussar").character.notes != "From the phone." and "not" in state(hussar)["member"]["handed"]


def test_nobody_is_sent_a_foes_figures_or_notes(window, hosted):
    table, (_, hussar, duellist, _, spectators) = fight_at_the_table(window), hosted
    while table.live.deciding is not None and table.live.position < 60:
        table.take_remote(table.live.thought()())
    for url in (spectators, duellist):
        seen = state(url)
        assert len(seen["log"]) > 5 and not any(sign in line for line in seen["log"] for sign in ("d20", "CP"))
    for url in (spectators, hussar):
        own, foe = state(url)["view"]["plates"]
        assert "meter" in own and "meter" not in foe and "Initiative" not in str(foe) and "spy" not in str(state(url))


@pytest.mark.skipif(chromium_path() is None, reason=NO_BROWSER)
def test_a_player_strikes_and_types_the_die_on_a_phone_while_the_gm_runs_the_foe(window, hosted, qtbot):
    table, url, ways = fight_at_the_table(window), hosted[1], []

    def player():
        with chromium() as browser:
            page = (phones := Phones(browser)).open(url)
            while not ("figure" in ways and "die" in ways):
                now = state(url)
                assert not now["over"]
                if now["actions"]:  # A step that is the GM's may be over before the page shows it.
                    shows(page, now["step"])
                    offer = next((each for each in now["actions"] if "move" in each), now["actions"][-2])
                    offer = now["actions"][11] if "face" in offer else offer
                    with page.expect_response("**/act"):
                        how = tap(page, now, offer["action"])
                    ways.append("die" if "face" in offer else how)
            page.get_by_role("button", name="Sheet").tap()
            page.locator("#sheet h1", has_text="Żółkiewski").wait_for()
            page.get_by_role("button", name="Tests").tap()
            page.locator('[data-test="skills.riding"]').tap()
            page.locator("#result", has_text="Riding").wait_for()
            phones.close()

    def gm():
        if table.live.deciding == 1:
            table.keypad.default.click()
        return playing.done()

    with ThreadPoolExecutor(1) as thread:
        playing = thread.submit(player)
        qtbot.waitUntil(gm, timeout=120_000)
        playing.result()
    assert ("@face", 12) in table.live.actions and "d20 (12)" in table.log.toPlainText()
