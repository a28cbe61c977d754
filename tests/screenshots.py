"""Renews the manual's pictures of the window and the sheet: `python -m tests.screenshots [SCENE...]`."""

import sys
from pathlib import Path
from random import Random

import pypdfium2
from PIL import Image, ImageQt
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QListWidget

from builder.cli import main as karabela
from builder.engine.real_dice import FACE
from builder.systems import all_games
from builder.ui import slices
from builder.ui.application import start_qt
from builder.ui.measuring.controls import Controls
from builder.ui.sandbox.entry import open_sandbox
from builder.ui.theme import apply_theme
from builder.ui.widgets.fields import SearchField
from builder.ui.window import MainWindow
from builder.workspace.rules.campaign import new_campaign
from builder.workspace.sandbox.opponents import examples
from builder.workspace.sandbox.seating import Seating
from builder.workspace.storage.library import Library
from tests.benchmarks.scratch import scratch_home
from tests.examples import example, example_path
from tests.ui.driving import choose, click_row, click_tab, find, open_example, press, type_number, type_text
from tests.ui.gm.encounters.test_section import planned
from tests.workspace.encounters.meetings import meeting

IMAGES = Path(__file__).parents[1] / "docs/images"
PARTY = ("hussar", "duellist", "cavalier")
# Each board's picture, its two fighters, and what the first of them is about to do.
BOARDS = {
    "dzikie-pola": ("duel-board", ("hussar", "cavalier"), "defend"),
    "deck-combat": ("deck-board", ("elf-mage", "orc-fighter"), "play"),
    "realistic-combat": ("sandbox", ("fencer", "knight"), "attack"),
}


def pause(milliseconds=100):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def until(condition):
    for _ in range(2400):
        if condition():
            return
        pause()
    raise TimeoutError


def save(picture, name):
    picture.convert("RGB").quantize(256, dither=Image.Dither.NONE).save(IMAGES / f"{name}.png", optimize=True)


def search(parent, words):
    QApplication.processEvents()
    type_text([each for each in parent.findChildren(SearchField) if each.isVisible()][-1], words)


def in_a_campaign(window, game="dzikie-pola"):
    campaign = new_campaign("Ukraine, 1648", game).changed(date="1648-05-16")
    window.session.library.campaigns.save(campaign)
    window.session.take_campaign(campaign.id)
    return campaign


def party_of(window):
    campaign = in_a_campaign(window)
    return window.session.library.add_all(example(name).joining(campaign) for name in PARTY)


def builder(window):
    window.session.library.add_all(each for game in all_games()[1:3] for each in examples(game.id))
    for name in reversed(PARTY):
        open_example(window, name)
    yield "builder", window
    open_example(window, "human-skirmisher")
    click_tab(window, "Deck")
    search(window.build_page, "reaction")
    yield "deck-workshop", window
    window.show_page("armorial")
    search(window.page("armorial"), "the blue one with a horseshoe")
    yield "armorial-page", window


def boards(window):
    page = open_sandbox(window.session)
    for game in all_games():
        name, fighters, verb = BOARDS.get(game.id, (game.id, None, "play"))
        builds = map(example, fighters) if fighters else examples(game.id)[:1] * 2
        page.play(Seating.facing(*builds).with_setup(seed=2))
        controller = page.fight_room.table.controller
        choose(find(page, "Speed"), "Instant")
        for move in range(60):
            until(lambda: not controller.runs)  # noqa: B023 - it is called at once
            live = controller.live
            if move > 2 and any(action[0] == verb for action in live.state.choices):
                break
            live.take(live.thought("standard")())
            controller.settle()
        yield name, window


def measuring(window):
    hussar = open_example(window, "hussar").build
    page = open_sandbox(window.session)
    page.set_up(Seating.facing(hussar, example("cavalier")).with_setup(seed=7))
    for room, name in (("simulate", "simulation"), ("advisor", "advisor")):
        page.show_room(room)
        controls = page.room(room).findChild(Controls)
        controls.go.click()
        pause(500)
        until(lambda: not controls.run.running)  # noqa: B023 - it is called at once
        yield name, window


def preparing(window):
    party_of(window)
    window.show_page("gm")
    npcs = window.page("gm").show_section("npcs")
    type_number(find(npcs, "How many"), 4)
    npcs.form.roll.click()
    until(lambda: len(npcs.band.members) == 4)
    yield "npcs", window
    press(npcs, "Make an encounter")
    section = window.page("gm").show_section("encounters")
    type_text(section.planner.name, "Ambush at the ford")
    press(section, "Balance")
    pause(500)
    until(lambda: not section.planner.odds.balancing.running and not section.planner.odds.measuring.running)
    yield "encounter", window
    press(section, "Run at the table")
    dice = Random(1)
    for move in range(200):
        fight, live = section.table.fight, section.table.fight.live
        if move > 24 and live.die:
            break
        fight.take((FACE, dice.choice(live.die.faces)) if live.die else live.thought("standard")())
    section.table.show_fight(section.table.fight)
    yield "table", window


def tracking(window):
    section = planned(window, meeting(["fencer", "highlander"], ["knight"]))
    press(section, "Run at the table")
    press(section, "Next turn")
    yield "tracker", window


def playing(window):
    party_of(window)
    window.session.section_wanted.emit("play", "party")
    type_number(find(window, "Find a test"), "riding")
    find(window, "Find a test").clear()
    yield "party", window


def brewing(window):
    in_a_campaign(window)
    window.show_page("gm")
    section = window.page("gm").show_section("tables")
    tables = find(section, "Tables", QListWidget)
    until(tables.count)
    click_row(tables, tables.row(tables.findItems("Weapons", Qt.MatchFlag.MatchStartsWith)[0]))
    grid = find(section, "Rows of the table")
    grid.setCurrentIndex(grid.model().index(0, 0))
    QApplication.clipboard().setText("Name\tSkill\nRapier\tRapir\n")
    QTest.keySequence(grid, QKeySequence.StandardKey.Paste)
    yield "tables", window
    press(section, "Discard")
    in_a_campaign(window, "deck-combat")
    section = window.page("gm").show_section("homebrew")
    search(section, "Spell Surge")
    pause(3000)
    yield "homebrew", window


def printing(window):
    file = window.session.library.path.with_name("sheet.pdf")
    karabela(["pdf", str(example_path("hussar")), "-o", str(file)])
    pages = [page.render(scale=1.25).to_pil() for page in pypdfium2.PdfDocument(file.read_bytes())]
    (width, height), gap = pages[0].size, 6
    both = Image.new("RGB", (2 * width + 3 * gap, height + 2 * gap), "#bbb")
    for place, page in enumerate(pages[:2]):
        both.paste(page, (gap + place * (width + gap), gap))
    save(both, "sheet")
    yield from ()


SCENES = {each.__name__: each for each in (builder, boards, measuring, preparing, tracking, playing, brewing, printing)}


def main():
    slices._SLICE_SECONDS, slices._BREATH_MS = 3_600, 0  # So that each page is whole as soon as it is asked for.
    with scratch_home():
        start_qt()
    for name in sys.argv[1:] or SCENES:
        with scratch_home(), Library() as library:
            window = MainWindow(library)
            apply_theme("light")
            window.show()
            window.activateWindow()
            for picture, widget in SCENES[name](window):
                window.banner.hide()
                pause(1500)
                save(ImageQt.fromqpixmap(widget.grab()), picture)
                print(picture, flush=True)
            window.session.workbenches.clear()
            window.close()


if __name__ == "__main__":
    main()
