from functools import partial
from multiprocessing import active_children

import pytest

from builder.systems.dzikie_pola.sparring import NobleSparring
from builder.systems.sparring import Change
from builder.ui.runs import Workers
from builder.workspace.measuring import performance
from tests.ui.driving import choose, click, find, open_example, press, type_text
from tests.ui.measuring.driving import PATIENCE, run_to_the_end
from tests.workspace.measuring.builds import unschooled_hussar


@pytest.fixture
def few_fights(monkeypatch, in_threads):
    monkeypatch.setattr(performance, "measure", partial(performance.measure, fights=80))


def offer(monkeypatch, *changes):
    def offered(self, noble, rules):
        return (Change(what, noble.changed(**fields)) for what, fields in changes)

    monkeypatch.setattr(NobleSparring, "changes", offered)


def settled(qtbot, gauge, other_than=None):
    qtbot.waitUntil(lambda: gauge.standing not in (None, other_than) and gauge.standing.finished, timeout=PATIENCE)
    return gauge.standing


def test_the_panel_follows_edits_and_says_what_the_last_one_did(window, qtbot, few_fights):
    editor, gauge = open_example(window, "hussar"), window.gauge
    press(window, "How does it fight?")
    before = settled(qtbot, gauge)
    assert len(before.opponents) == 4 and gauge.dial.figure.text() == f"{round(100 * before.rate.value)}%"

    editor.apply(editor.character.changed(skills=unschooled_hussar().character.skills), "Forget the sabre")
    after = settled(qtbot, gauge, before)
    assert after.rate.value < before.rate.value and gauge.dial.trend.text().startswith("−")

    choose(gauge.dial.opponent, "Choose an opponent")
    type_text(find(window, "Search by name, summary or tag"), "Halszka")
    press(window, "Choose")
    assert [foe.name for foe in settled(qtbot, gauge, after).opponents] == ["Halszka Zawadzka"]
    assert gauge.dial.opponent.currentText() == "Against Halszka Zawadzka"


def test_nothing_is_measured_while_the_panel_is_folded_nor_at_start_up(open_window, qtbot, few_fights):
    window = open_window()
    open_example(window, "knight").edit("Strip", armor=None)
    assert window.session.findChild(Workers) is None
    press(window, "How does it fight?")

    window = open_window()
    qtbot.wait(450)
    assert window.session.findChild(Workers) is None and not active_children()
    press(window, "Measure")
    assert settled(qtbot, window.gauge).rate.fights == 78


def test_a_change_is_applied_with_one_click_and_undone_with_another(
    window, qtbot, in_threads, enter, export, monkeypatch
):
    poor = unschooled_hussar()
    schooled = poor.character.skills | {"sabre": 12}
    offer(monkeypatch, ("Buy a horse", {"horse": "Bay"}), ("Practise", {"skills": schooled}))
    window.session.add(poor)
    editor, room = window.session.editor, enter("Advisor", "advisor")
    run_to_the_end(qtbot, room, 600)
    best, idle = room.findings.lines[:2]
    assert (best.what.text(), idle.what.text(), idle.verdict.text()) == ("Practise", "Buy a horse", "Could be chance")
    assert best.verdict.text() == "Clearly better"
    assert export()[2].startswith("Buy a horse,72,0.0,-0.0")

    editor.edit("Rename", name="Renamed")
    click(best.apply)
    assert (editor.character.name, editor.character.skills) == ("Renamed", schooled)
    assert not idle.apply.isEnabled() and "has changed" in room.verdict.text()
    click(window.banner.offer)
    assert editor.character.skills == poor.character.skills and idle.apply.isEnabled()


def test_the_advisor_says_when_nothing_is_clearly_better(window, qtbot, in_threads, enter, monkeypatch):
    offer(monkeypatch, ("Buy a horse", {"horse": "Bay"}))
    room = enter("Advisor", "advisor")
    assert find(room, "Go to the builder")
    open_example(window, "hussar")
    run_to_the_end(qtbot, enter("Advisor", "advisor"), 100)
    assert room.headline.text() == "Nothing is clearly better"


def test_an_illegal_character_that_no_one_change_mends_is_sent_back_to_the_builder(window, qtbot, in_threads, enter):
    open_example(window, "knight").edit("Spoil", style="flail", armor="barrel")
    room = enter("Advisor", "advisor")
    run_to_the_end(qtbot, room, 100)
    press(room, "Go to the builder")
    assert window.build_page.isVisible()
