"""A walk through the whole window that reads no label, so that it works in any language and with any games.

Each leg yields a name and the widget that it has brought into view.
"""

import json

from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog

from builder.systems import all_games, load_game
from builder.ui.build.form import Form
from builder.ui.decks.transfer import copy_deck, paste_deck, print_deck
from builder.ui.gm.encounters.handout_dialog import HandoutDialog
from builder.ui.gm.encounters.recruiting import RecruitingDialog
from builder.ui.help.menu import HelpMenu
from builder.ui.measuring.controls import Controls
from builder.ui.pages import PAGES
from builder.ui.sandbox.page import ROOMS
from builder.ui.sandbox.picker import CharacterPicker
from builder.ui.widgets.fields import Choice
from builder.workspace.rules.campaign import new_campaign
from builder.workspace.sandbox.opponents import examples
from builder.workspace.sandbox.seating import Seating
from tests.ui.driving import find, unfinished
from tests.workspace.encounters.meetings import meeting

MOVES = 8
"""How many decisions of a fight are shown on its board."""


def games():
    return [load_game(about.id) for about in all_games()]


def _pause(window, wait):
    """As between two of a user's actions."""
    wait(lambda: True)
    wait(lambda: not unfinished(window))


def _pick(parent, value, wait):
    """In the drop-down list in view that has this value."""
    _pause(parent.window(), wait)
    QApplication.processEvents()
    choice = next(each for each in parent.findChildren(Choice) if each.isVisible() and value in each._values)
    choice.setCurrentIndex(place := choice._values.index(value))
    choice.activated.emit(place)
    _pause(parent.window(), wait)


def _turn(window, page, wait, section=""):
    """As a click on its tab does."""
    _pause(window, wait)
    window.tabs.setCurrentIndex([plan.id for plan in PAGES].index(page))
    _pause(window, wait)
    shown = window.page(page)
    if section:
        shown.setCurrentIndex([plan.id for plan in shown._plans].index(section))
        _pause(window, wait)
    return shown.show_section(section) if section else shown


def _dialog(window, name, wait):
    wait(lambda: any(each.isVisible() for each in window.findChildren(QDialog)))
    dialog = next(each for each in window.findChildren(QDialog) if each.isVisible())
    yield name, dialog
    dialog.reject()


def building(window, wait):
    yield "welcome", window
    for about in all_games():
        window.session.close()
        _pause(window, wait)
        find(window.build_page, json.loads(about.example_files()[0].read_bytes())["name"], QAbstractButton).click()
        _pause(window, wait)
        game = load_game(about.id)
        window.session.add(examples(game.id)[0])  # A test may have put its own in the examples' place.
        _pause(window, wait)
        form = next(form for form in window.findChildren(Form) if form.isVisible())
        for step in range(form.count()):
            form.setCurrentIndex(step)
            _pause(window, wait)
            yield f"{game.id}-step-{step}", window
        if game.decks():
            copy_deck(window.session)
            paste_deck(window, window.session)
            yield from _dialog(window, f"{game.id}-import", wait)
            print_deck(window, window.session)
            yield from _dialog(window, f"{game.id}-printing", wait)
    _turn(window, "sheet", wait)
    wait(lambda: window.page("sheet").preview.pdf is not None)
    yield "sheet", window
    window.library.history_action.trigger()
    yield from _dialog(window, "history", wait)
    window.show_backups()
    yield from _dialog(window, "backups", wait)
    _turn(window, "armorial", wait)
    yield "armorial", window
    menu = window.findChild(HelpMenu)
    menu.about.trigger()
    yield from _dialog(window, "about", wait)
    menu.show_rules()
    wait(lambda: not menu.rules.loading)
    yield from _dialog(window, "rules", wait)


def playing(window, wait):
    page = _turn(window, "sandbox", wait)
    for game in games():
        seating = Seating.facing(examples(game.id)[0], examples(game.id)[-1]).with_setup(seed=1)
        page.set_up(seating)
        yield f"{game.id}-set-up", window
        page.play(seating)
        _pause(window, wait)
        controller = page.fight_room.table.controller
        for move in range(MOVES):
            if controller.live.deciding is not None:
                controller.live.take(controller.live.thought("standard")())
                controller.settle()
                yield f"{game.id}-board-{move}", window
    window.session.add(examples(games()[0].id)[0])
    _turn(window, "sandbox", wait)
    page.set_up(page.seating_for(games()[0].id))
    _pause(window, wait)
    CharacterPicker(window, window.session, games()[0].id).open()
    yield from _dialog(window, "picker", wait)
    for room in ROOMS:
        page.show_room(room.id)
        yield room.id, window
        if controls := page.room(room.id).findChild(Controls):
            yield from _measured(window, room.id, controls, wait)


def _measured(window, name, controls, wait):
    controls.go.click()
    wait(lambda: controls._played or not controls.run.running)
    controls.run.cancel()
    wait(lambda: not controls.run.running)
    yield f"{name}-result", window


def running_a_table(window, wait):
    session = window.session
    for section in ("encounters", "party"):
        _turn(window, "gm", wait, section)
        yield f"{section}-empty", window
    campaign = new_campaign("1648")
    session.library.campaigns.save(campaign)
    session.take_campaign(campaign.id)
    for game in games():
        session.library.add(examples(game.id)[0].joining(campaign))
        _pause(window, wait)
        if game.npcs():
            yield from _preparing(window, game, campaign, wait)
    _turn(window, "gm", wait, "party")
    yield "party", window
    for section in ("character", "party", "journal"):
        _turn(window, "play", wait, section)
        yield f"play-{section}", window


def _preparing(window, game, campaign, wait):
    npcs = _turn(window, "gm", wait, "npcs")
    _pick(npcs, game.id, wait)
    npcs.form.roll.click()
    wait(lambda: npcs.band.members and npcs.band.members[0].game is game)
    yield f"{game.id}-npcs", window
    section, encounter = (
        _turn(window, "gm", wait, "encounters"),
        meeting(examples(game.id)[:1], examples(game.id)[1:2], campaign),
    )
    section._add(encounter)
    yield f"{game.id}-encounter", window
    RecruitingDialog(window, encounter).open()
    yield from _dialog(window, f"{game.id}-recruiting", wait)
    HandoutDialog(window, window.session, encounter).open()
    yield from _dialog(window, f"{game.id}-tonight", wait)
    section._sit_down()
    yield f"{game.id}-tracker", window
    if section.table:
        section.table.overrule(0)
        yield from _dialog(window, f"{game.id}-overrule", wait)


def brewing(window, wait):
    campaign = new_campaign("1648")
    window.session.library.campaigns.save(campaign)
    window.session.take_campaign(campaign.id)
    for game in games():
        _pick(_turn(window, "gm", wait, "house-rules"), game.id, wait)
        yield f"{game.id}-house-rules", window
        section = _turn(window, "gm", wait, "homebrew")
        _pick(section, game.id, wait)
        for kind in game.homebrew().kinds:
            _pick(section, kind.table, wait)
            yield f"{game.id}-homebrew-{kind.table}", window


def tabulating(window, wait):
    """Not among `LEGS`: a grid looks up a translation for every name, and most have none."""
    for game in games():
        if game.homebrew().kinds:
            _pick(_turn(window, "gm", wait, "tables"), game.id, wait)
            yield f"{game.id}-tables", window


LEGS = (building, playing, running_a_table, brewing)
