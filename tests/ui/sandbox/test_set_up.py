from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from builder.ui.sandbox.entry import open_sandbox
from builder.workspace.sandbox.seating import Seating
from tests.examples import example
from tests.ui.driving import choose, click, find, open_example, press, type_number, type_text
from tests.ui.sandbox.playing import click_cell, table_of
from tests.ui.sandbox.seatings import duel
from tests.ui.sandbox.whispers import party


def setting_up(window, seating):
    page = open_sandbox(window.session)
    page.set_up(seating)
    return page


def pick(words):
    picker = QApplication.activeModalWidget()
    type_text(picker.search, words)
    QTest.keyClick(picker.search, Qt.Key.Key_Return)


def test_all_that_is_set_up_reaches_the_fight(window):
    window.session.library.add(example("knight").changed(name="Żelisław"))
    setting_up(window, duel())
    press(window, "Add to side 1")
    pick("zelis")
    press(window, "Replace Morag of the Isles")
    pick("aldous")
    choose(find(window, "Who plays Żelisław"), "Person")
    choose(find(window, "Who plays Sir Aldous Thorne"), "Random bot")
    type_number(find(window, "Size"), 4)
    arena = find(window, "Arena")
    click_cell(arena, (0, 0))
    click_cell(arena, (3, 0))
    click_cell(arena, (1, 2))
    click(find(window, "Free movement"))
    type_text(find(window, "Seed"), "4x2")
    press(window, "Start the fight")

    live = table_of(window).live
    setup = live.game.setup
    assert live.game.names == ("Inés de Carranza", "Żelisław", "Sir Aldous Thorne")
    assert live.seating.players == (None, None, "random")
    assert (setup.teams, setup.size, setup.walls, setup.seed) == ((0, 0, 1), 4, ((0, 0),), 42)
    assert setup.places == (None, None, (1, 2))
    assert live.seating.line_up.builds[0].rules.on("free_movement")


def test_dragging_moves_a_fighter_or_builds_a_row_of_walls(window):
    page = setting_up(window, duel())
    arena = find(window, "Arena")
    for way in ([(-3, 0), (-2, 1), (-2, 2)], [(0, -1), (0, 0), (0, 1)]):
        points = [arena.ground.centre(place).toPoint() for place in way]
        QTest.mousePress(arena, Qt.MouseButton.LeftButton, pos=points[0])
        for point in points:
            QTest.mouseMove(arena, point)
        QTest.mouseRelease(arena, Qt.MouseButton.LeftButton, pos=points[-1])
    assert page.seating.seats[0].place == (-2, 2)
    assert page.seating.setup.walls == ((0, -1), (0, 0), (0, 1))
    press(window, "Usual arena")
    press(window, "Open ground")
    assert (page.seating.seats[0].place, page.seating.setup.walls) == (None, ())


def test_the_gatehouse_of_a_duel_is_built_on_and_comes_back_as_the_usual_arena(window):
    page = setting_up(window, Seating.facing(example("elf-mage"), example("orc-fighter")))
    arena, usual = find(window, "Arena"), page.seating.grid
    QTest.mouseClick(arena, Qt.MouseButton.LeftButton, pos=arena.ground.centre((2, 0)).toPoint())
    assert (page.seating.grid.size, page.seating.grid.walls) == (10, usual.walls | {(2, 0)})
    press(window, "Open ground")
    assert (page.seating.grid.size, page.seating.grid.walls) == (10, set())
    press(window, "Usual arena")
    assert page.seating.grid is usual and not find(window, "Usual arena").isEnabled()
    for place in ((0, 4), (2, 5)):
        QTest.mouseClick(arena, Qt.MouseButton.LeftButton, pos=arena.ground.centre(place).toPoint())
    assert (page.seating.seats[0].place, page.seating.line_up.game().grid.walls) == ((2, 5), usual.walls)
    press(window, "Usual arena")
    page.set_seating(page.seating.with_seat(example("elf-mage"), 0))
    assert (arena.grid.size, arena.grid.walls) == (18, set())


def test_another_game_brings_its_own_options(window):
    page = setting_up(window, duel())
    choose(find(window, "Game"), "Deck Combat")
    choose(find(window, "Environment"), "Drawn")
    assert page.seating.line_up.game().setup.options["environment"] == "drawn"


def test_the_set_up_starts_from_the_open_character_and_follows_its_edits(window):
    editor = open_example(window, "knight")
    window.show_page("sandbox")
    assert find(window, "Who plays Sir Aldous Thorne").currentText() == "Person"
    window.show_page("build")
    editor.edit("Name", name="Sir Edited")
    window.show_page("sandbox")
    assert find(window, "Who plays Sir Edited")


def test_a_set_up_with_no_room_says_so_and_cannot_start(window):
    seating = duel().with_setup(size=2)
    setting_up(window, seating.with_setup(walls=seating.grid.outline[1:]))
    assert not find(window, "Start the fight").isEnabled()
    press(window, "Open ground")
    assert find(window, "Start the fight").isEnabled()


def test_a_game_of_one_document_is_set_up_as_seats_with_no_arena(window):
    setting_up(window, Seating.facing(party(5), party(5)))
    press(window, "Add a seat")
    assert not find(window, "Add a seat").isEnabled()
    press(window, "Remove Guest 2")
    choose(find(window, "Who plays Guest 5"), "Person")
    press(window, "Start the game")
    assert table_of(window).live.seating.players == (None, "standard", "standard", "standard", None)


def test_a_choice_of_character_ends_when_another_game_takes_the_set_up(window):
    page = setting_up(window, duel())
    press(window, "Replace Morag of the Isles")
    page.set_seating(page.seating.with_setup(seed=5))
    assert QApplication.activeModalWidget() is not None
    page.set_seating(page.seating_for("deck-combat"))  # As when a fair opponent is found only now.
    assert QApplication.activeModalWidget() is None
