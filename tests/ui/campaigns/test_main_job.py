from PySide6.QtWidgets import QLineEdit

from builder.ui import dialogs
from builder.workspace.sandbox.seating import Seating
from tests.examples import example
from tests.exports.reading import text_of
from tests.ui.campaigns.running import dialog_of, from_the_menu
from tests.ui.driving import choose, click_tab, find, open_example, press, type_number, type_text
from tests.ui.games.deck_combat.workbench import card_lists, click_sign
from tests.ui.sandbox.playing import sit_down, take

TEXT = "Range 30. Deal 77 damage to a foe."


def test_a_homebrew_card_is_made_decked_printed_played_and_opened_in_a_fresh_library(
    open_window, qtbot, monkeypatch, tmp_path
):
    window = open_window()
    monkeypatch.setattr(dialogs, "file_to_save", lambda parent, title, name, kinds: tmp_path / name)
    editor = open_example(window, "orc-fighter")

    click_tab(window, "GM")
    click_tab(window, "Homebrew")
    press(window, "Start a campaign…")
    type_text(find(dialog_of(window), "Campaign's name"), "Żelazna Twierdza")
    press(dialog_of(window), "Start it")
    press(window, "New card")
    type_text(find(window, "Name", QLineEdit), "Grom z nieba")
    press(window, "Descriptors: Common")
    type_number(find(window, "Range"), 30)
    type_text(find(window, "Amount"), "77")
    qtbot.waitUntil(lambda: find(window, "The card as it prints").accessibleDescription() == TEXT)
    press(window, "Save")

    click_tab(window, "Build")
    choose(find(window, "Campaign"), "Żelazna Twierdza")
    click_tab(window, "Deck")
    click_sign(card_lists(window)[0], "grom-z-nieba", "+", 11)
    assert editor.character.deck["grom-z-nieba"] == 10
    assert editor.build.report.legal

    press(window, "Print the cards")
    press(dialog_of(window), "Export PDF…")
    qtbot.waitUntil(lambda: any(tmp_path.glob("*.pdf")), timeout=20_000)
    printed = " ".join(text_of(next(tmp_path.glob("*.pdf"))).split())
    assert printed.count("Grom z nieba") == printed.count("77") == 10
    dialog_of(window).close()

    # The foe has no cards to answer with, and 40 hit points.
    table = sit_down(
        window,
        Seating.facing(editor.build, example("orc-fighter").changed(deck={})).with_setup(
            seed=2, options={"start": "close"}
        ),
    )
    while not (play := [action for action in table.controller.choices if action[:2] == ("play", "grom-z-nieba")]):
        take(table, table.prompt.closing)
    take(table, play[0])
    assert "Grom z nieba" in table.log.toPlainText()
    assert table.prompt.title.text() == "Victory"

    click_tab(window, "GM")
    from_the_menu(window, "Export the GM's copy…")
    qtbot.waitUntil(lambda: "keep it from the players" in window.banner.text.text())
    monkeypatch.setenv("KARABELA_HOME", str(tmp_path / "fresh"))
    window = open_window()
    assert window.session.library.find() == []
    window.open_files([tmp_path / "Żelazna Twierdza (GM).campaign.karabela"])
    qtbot.waitUntil(lambda: window.session.campaign is not None, timeout=20_000)
    (listed,) = window.session.library.find()
    assert listed.legal
    window.session.open(listed.id)
    click_tab(window, "Deck")
    assert "grom-z-nieba" in card_lists(window)[1].keys
    assert window.session.editor.rules.cards["grom-z-nieba"].text == TEXT
