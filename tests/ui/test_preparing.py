"""The window makes its steps ahead of the user, a little at a time."""

import pytest
from PySide6.QtWidgets import QApplication, QRadioButton, QSpinBox

from builder.systems import load_game
from builder.ui.fight_in_play import in_play
from builder.ui.preparing import Preparing
from builder.ui.sandbox.entry import open_sandbox
from builder.ui.sandbox.log import Log
from builder.ui.slices import Slices
from builder.workspace.rules.campaign import new_campaign
from builder.workspace.sandbox.seating import Seating
from tests.examples import example
from tests.ui.driving import click_tab, find, open_example, unfinished

pytestmark = pytest.mark.sliced


@pytest.fixture
def finely(monkeypatch):
    """Every step of some work has a turn of its own."""
    monkeypatch.setattr("builder.ui.slices._SLICE_SECONDS", -1)
    monkeypatch.setattr("builder.ui.slices._BREATH_MS", 0)


def settle(window):
    QApplication.processEvents()
    while unfinished(window):
        QApplication.processEvents()


def test_a_step_that_is_half_made_is_whole_when_it_is_opened(window):
    open_example(window, "hussar")
    settle(window)
    form = window.build_page.form
    work = form.preparing()
    while len(form.widget(1).findChildren(QSpinBox)) < 3:
        next(work)
    click_tab(window, "Skills")
    settle(window)
    assert (find(window, "Sabre", QSpinBox).value(), find(window, "Riding", QSpinBox).value()) == (12, 12)


def test_every_step_is_made_unseen_and_another_character_may_be_opened_meanwhile(window, qtbot):
    open_example(window, "hussar")
    preparing = Preparing(window)
    qtbot.waitUntil(lambda: preparing.running, timeout=30_000)
    editor = open_example(window, "orc-fighter")
    before, form = editor.character, window.build_page.form
    qtbot.waitUntil(lambda: not (preparing.running or preparing.waiting.isActive()), timeout=60_000)
    assert all(form.widget(index).layout().count() == 1 for index in range(form.count()))
    assert (form.currentIndex(), editor.character) == (0, before)


def test_sliced_work_may_start_other_work_in_its_place(window):
    slices, done = Slices(window), []

    def first():
        slices.start(map(done.append, "bc"))
        yield
        done.append("dropped")

    slices.begin(first())
    assert (done, slices.running) == ([], True)
    slices.finish()
    assert (done, slices.running) == (["b", "c"], False)


def test_a_page_that_is_still_being_made_gives_way_to_the_next_click(window, finely):
    for title in ("GM", "Armorial", "Build", "Sandbox"):
        click_tab(window, title)
    settle(window)
    assert find(window, "Start the fight").isEnabled()
    click_tab(window, "GM")
    settle(window)
    for title in ("Encounters", "Party", "Encounters"):
        click_tab(window, title)
    settle(window)
    assert window.page("gm").show_section("encounters").isVisible() and not window.page("sandbox").isVisible()


@pytest.mark.parametrize("turns", range(4))
def test_a_step_that_is_still_being_made_shows_whoever_is_open_by_then(window, finely, turns):
    for name in ("hussar", "orc-fighter", "duellist"):
        editor = open_example(window, name)
        for _ in range(turns):
            QApplication.processEvents()
    settle(window)
    assert find(window, "Age", QSpinBox).value() == editor.character.age != example("hussar").character.age


@pytest.mark.parametrize("turns", range(3))
def test_house_rules_that_are_still_being_made_show_the_game_chosen_last(window, finely, turns):
    window.session.library.campaigns.save(campaign := new_campaign("1648"))
    window.session.take_campaign(campaign.id)
    window.show_page("gm")
    section = window.page("gm").show_section("house-rules")
    for game in ("deck-combat", "realistic-combat"):
        section._game.edited.emit(game)
        for _ in range(turns):
            QApplication.processEvents()
    settle(window)
    readings = [each for each in section.findChildren(QRadioButton) if each.isVisible()]
    assert len(readings) == 2 * len(load_game("realistic-combat").built_in_rules.switches)


def test_a_long_log_that_is_wound_back_while_it_is_written_ends_with_the_lines_wanted(window, finely):
    log, events = Log(lambda event: (event["event"], "plain", None)), [{"event": str(n)} for n in range(300)]
    log.setParent(window)
    log.show_events(events)
    assert 0 < log.document().blockCount() < 300
    log.show_events([*events[:50], {"event": "anew"}, *events[100:]])
    settle(window)
    assert log.toPlainText().split() == [*map(str, range(50)), "anew", *map(str, range(100, 300))]


def test_of_two_wishes_made_while_their_games_load_the_later_is_met(window, finely):
    find(window, example("hussar").character.name).click()
    assert window.session.editor is None
    find(window, name := example("orc-fighter").character.name).click()
    settle(window)
    assert [each.name for each in window.session.library.find()] == [name] == [window.session.editor.character.name]


def test_a_character_chosen_while_its_game_loads_is_not_opened_once_it_is_deleted(window, finely):
    window.session.library.add(example("hussar"))
    settle(window)
    window.library.view.setCurrentIndex(window.library.model.index(0))
    window.library.delete_action.trigger()
    settle(window)
    assert (window.session.editor, window.session.library.find()) == (None, [])


@pytest.mark.parametrize("turns", range(0, 12, 2))
def test_a_fight_that_is_still_being_set_out_gives_way_to_the_next(window, finely, turns):
    page = open_sandbox(window.session)
    for seed in (1, 2):
        page.play(Seating.facing(example("hussar"), example("duellist")).with_setup(seed=seed))
        for _ in range(turns):
            QApplication.processEvents()
    settle(window)
    table = page.fight_room.table
    assert (table.live.seating.setup.seed, page.seating.setup.seed) == (2, 2)
    assert table.isVisible() and in_play(window.session).fight(None) is table
