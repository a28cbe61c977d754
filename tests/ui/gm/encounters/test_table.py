"""A fight at the table, played from the keyboard."""

import threading
import time

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractScrollArea, QApplication, QLineEdit, QSpinBox

from builder.engine import rulings
from builder.engine.real_dice import TYPED
from builder.ui import dialogs
from builder.ui.background import THREAD_NAME
from builder.workspace.encounters.encounter import TABLE_KIND
from builder.workspace.journal.entries import ENTRY
from tests.examples import example
from tests.ui.driving import choose, click, find, open_example, press, type_text
from tests.ui.gm.encounters.test_section import dialog_of, planned, section_of
from tests.workspace.encounters.meetings import meeting

ENTER, SPACE, BACK = Qt.Key.Key_Return, Qt.Key.Key_Space, Qt.Key.Key_Backspace


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr("builder.workspace.encounters.table_fight.new_seed", lambda _: 1)


def until(condition):
    for _ in range(3_000):
        if condition():
            return
        QApplication.processEvents()
        time.sleep(0.01)
    raise AssertionError("it never happened")


def seated(window, party, foes, *, by_hand=True):
    """The first of the party has the turn. By hand, the foes throw real dice too."""
    section = planned(window, meeting(party, foes))
    press(section, "Run at the table")
    until(lambda: section.table)
    panel, seats = section.table, section.table.fight.side(1) if by_hand else []
    panel.fight.overrule([*panel.fight.live.dice_change(seats, TYPED), rulings.give_turn(0)], dict.fromkeys(seats))
    panel.show_fight(panel.fight)
    return panel


def keys(window, *pressed):
    for key in pressed:
        QTest.keyClick(window.focusWidget(), key)
        QApplication.processEvents()


def places(panel):
    QApplication.processEvents()
    controls = [each for kind in (QAbstractButton, QLineEdit, QAbstractScrollArea) for each in panel.findChildren(kind)]
    rows = [each.list.visualItemRect(each.list.item(n)) for each in panel.rosters for n in range(each.list.count())]
    return [(each.mapTo(panel, QPoint()), each.size()) for each in controls if each.isVisible()], rows


def test_an_exchange_with_real_dice_takes_eight_keys_besides_the_faces_and_no_control_moves(window):
    """At its longest: another foe, move and place, a failed defence, a wound, and Fortune on both sides."""
    foes = [example("hussar", name=f"Foe {number}", armor=None) for number in range(1, 5)]
    panel = seated(window, ["hussar"] * 3, foes)
    before, counted = places(panel), 0
    for key in ("3", "e", "d", "z", ["5"], ENTER, ENTER, ["4"], ENTER, SPACE):
        keys(panel.window(), *key) if isinstance(key, list) else keys(panel.window(), key)
        counted += not isinstance(key, list)
        assert places(panel) == before
    log = panel.log.toPlainText()
    assert "attacks Foe 3: Full-arm cut, Arm" in log and "Block: 12 + d20 (5) = 17 against 22, failed." in log
    assert log.count("Foe 3 is wounded") == 1 and "You have the lead" in panel.question.text()
    assert counted == 8


def test_a_face_is_refused_modified_and_taken_back_and_the_die_waits_through_a_restart(open_window):
    panel = seated(open_window(), ["hussar"], ["hussar"])
    keys(panel.window(), "w", "s", "z", "2", "1", ENTER)
    assert "A d20 shows 1 to 20, not “21”." in panel.question.text()
    keys(panel.window(), BACK, "+", "+", "9", ENTER)
    assert "14 + d20 (9) = 23 against 22, stopped" in panel.log.toPlainText()
    keys(panel.window(), BACK)
    panel = section_of(open_window()).table
    QApplication.processEvents()
    assert panel.question.text() == "Roll d20 for the defence (Block).\n14 + d20 against 22: it takes 9 or more"
    keys(panel.window(), SPACE)
    assert "Block: 14 + d20" in panel.log.toPlainText()


def test_a_key_shows_the_chance_of_what_it_is_chosen_for_and_a_greyed_one_says_why(window):
    panel = seated(window, ["hussar"], ["hussar"])
    keys(window, "w")
    head, eye = (panel.keypad.by_letter[letter].legend.detail for letter in "AG")
    assert (head, eye) == ("40%", "8%")  # A dodge with a block fails on 8 faces, and the eye is found on 4.
    keys(window, "a", "w")
    assert "Too slow: initiative 9 against 9." in panel.question.text()
    assert (panel.keypad.by_letter["Z"].legend.detail, panel.keypad.decline.legend.detail) == ("50%", "")


def test_one_key_accepts_a_bots_proposal_and_any_other_may_be_chosen(window):
    panel = seated(window, ["hussar"], ["duellist"], by_hand=False)
    keys(panel.window(), "w", "s")
    proposal, point = panel.fight.proposal, panel.fight.live.position
    assert panel.keypad.default.accessibleName() == str(panel.fight.live.view(1).label(proposal))
    keys(panel.window(), ENTER)
    assert panel.fight.live.actions[point] == proposal
    keys(panel.window(), BACK, "p")
    assert panel.fight.live.actions[point] == ("take",)


def test_twenty_a_side_are_all_in_view_and_each_is_picked_by_its_number(window):
    window.resize(1280, 720)
    panel = seated(window, [example("hussar")] * 20, [example("duellist")] * 20)
    QApplication.processEvents()
    for rows in (roster.list for roster in panel.rosters):
        assert rows.viewport().rect().contains(rows.visualItemRect(rows.item(19)))
    keys(panel.window(), "1", "7", Qt.Key.Key_Down, "w", "s")
    assert panel.fight.live.actions[-1] == ("attack", "forearm-cut", "body", 20 + 17)


def test_a_large_fight_takes_a_newcomer_off_the_ui_thread_and_loses_no_step_taken_meanwhile(window):
    panel = seated(window, [example("hussar")] * 10, [example("duellist")] * 10)
    panel.join(1, example("cavalier"))
    assert len(panel.fight.builds) == 20
    panel.take_remote(("attack", "forearm-cut", "body", 12))
    until(lambda: len(panel.fight.builds) == 21)
    assert panel.fight.live.actions[-2:] == (("attack", "forearm-cut", "body", 12), rulings.bring_in(20))
    assert panel.rosters[1].list.count() == 11


def test_a_large_fight_is_taken_up_again_by_a_new_window_unless_another_encounter_is_chosen_first(open_window):
    first = open_window()
    panel = seated(first, [example("hussar")] * 10, [example("duellist")] * 10)
    keys(first, "3", "w", "s")
    steps = panel.fight.live.actions
    first.close()
    section = section_of(open_window())
    until(lambda: section.table)
    assert section.table.fight.live.actions == steps

    press(section, "Back to the plan")
    section._on_the_engine = None
    section.planner.table_wanted.emit()
    section.add("dzikie-pola")
    until(lambda: not any(thread.name == THREAD_NAME for thread in threading.enumerate()))
    QApplication.processEvents()
    assert (section.table, section.planner.encounter.foes) == (None, ())


def test_a_large_fight_that_plays_differently_is_replaced_only_when_the_gm_agrees(window, monkeypatch):
    fight = seated(window, [example("hussar")] * 10, [example("duellist")] * 10).fight
    section, key, asked = section_of(window), fight.encounter.id, []
    press(section, "Back to the plan")
    section.store.restore(key, {TABLE_KIND: section.store.document(TABLE_KIND, key) | {"events": []}})
    monkeypatch.setattr(dialogs, "confirm", lambda _, question, __: asked.append(str(question)) or len(asked) == 2)
    press(section, "Back to the table")
    until(lambda: asked)
    assert "plays it differently" in asked[0] and section.table is None
    press(section, "Back to the table")
    until(lambda: section.table)
    assert rulings.give_turn(0) not in section.table.fight.live.actions


def test_the_gm_overrules_in_one_dialog_and_a_ruling_that_is_refused_leaves_it_open(window):
    panel = seated(window, ["hussar"], ["duellist", "duellist"])
    keys(panel.window(), "2", "o")
    dialog = dialog_of(window)
    type_text(find(dialog, "Combat points", QSpinBox), "3")
    type_text(find(dialog, "Effect", QLineEdit), "<b>Mud")
    press(dialog, "Light")
    press(dialog, "Has the turn now")
    choose(find(dialog, "State"), "Yielding")
    press(dialog, "Overrule")
    assert "cannot have the turn" in dialog.trouble.text()
    choose(find(dialog, "State"), "Fighting")
    press(dialog, "Overrule")
    assert "3 combat points" in panel.question.text() and panel.fight.live.deciding == 2
    assert "<b>Mud (1) · −2: Light (Body)" in panel.rosters[1].list.item(1).text()


def test_the_end_carries_wounds_over_and_files_the_fight_and_undo_takes_both_back(window):
    editor = open_example(window, "hussar")
    panel, campaigns = seated(window, [editor.build], ["duellist"]), window.session.library.campaigns
    editor.edit("Award", ledger=[{"awards": {"fortune": 2}}])
    assert "Fortune 7 → 9" in panel.log.toPlainText()
    panel.overrule(0)
    choose(find(dialog_of(window), "State"), "Death")
    press(dialog_of(window), "Overrule")
    click(panel.keypad.default)
    press(dialog_of(window), "Carry over")
    kinds = sorted(entry["kind"] for entry in campaigns.documents("", ENTRY).values())
    assert (editor.character.status, kinds, section_of(window).table) == ("dead", ["death", "fight"], None)
    window.menus.undo.trigger()
    assert (editor.character.status, campaigns.documents("", ENTRY)) == ("alive", {})
    press(window, "Back to the table")
    assert section_of(window).table.title.text() == "The fight is over"


def test_a_fight_that_cannot_be_read_is_replaced_only_when_the_gm_agrees_and_is_kept(window, monkeypatch):
    section = planned(window, encounter := meeting(["hussar"], ["duellist"]))
    section.store.restore(encounter.id, {TABLE_KIND: {"steps": "torn"}})
    window.session.library_changed.emit()
    for agreed in (False, True):
        monkeypatch.setattr(dialogs, "confirm", lambda *_, agreed=agreed: agreed)
        press(section, "Back to the table")
        assert (section.table is not None) == agreed
    assert {"steps": "torn"} in window.session.library.records.displaced()[0].values.values()


def test_a_test_in_mid_fight_counts_the_fights_wounds_spends_its_fortune_and_is_logged(window):
    panel = seated(window, ["hussar"], ["duellist"])
    wounded = panel.fight.health(0).changed(wounds=[{"grade": "light"}])
    panel.fight.overrule([panel.fight.table.wounds_ruling(0, wounded, panel.fight.builds[0].rules)])
    panel.chosen = 0
    keys(window, "j")
    dialog = dialog_of(window)
    type_text(find(dialog, "The die shows", QSpinBox), "9")
    press(dialog, "Test Sabre")
    press(dialog, "Pass for 2")
    press(dialog, "Keep in the log")
    assert "Sabre fails: 10 + d20 (9) = 19 against 20." in panel.log.toPlainText()
    assert panel.fight.health(0).luck == 7 - 2
