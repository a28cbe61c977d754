"""The window makes its steps ahead of the user, a little at a time."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QSpinBox

from builder.ui.preparing import Preparing
from builder.ui.slices import Slices
from tests.ui.driving import click_tab, find, open_example


def test_a_step_that_is_half_made_is_whole_when_it_is_opened(window):
    open_example(window, "hussar")
    form = window.build_page.form
    work = form.preparing()
    while len(form.widget(1).findChildren(QSpinBox)) < 3:
        next(work)
    click_tab(window, "Skills")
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


def test_a_page_that_is_still_being_made_gives_way_to_the_next_click(window):
    for place in (4, 3, 0, 2):
        QTest.mouseClick(window.tabs, Qt.MouseButton.LeftButton, pos=window.tabs.tabRect(place).center())
    assert find(window, "Start the fight").isEnabled()
    click_tab(window, "GM")
    click_tab(window, "Encounters")
    assert not window.page("sandbox").isVisible() and window.page("gm").show_section("encounters").isVisible()
