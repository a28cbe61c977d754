import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QPlainTextEdit, QSpinBox, QTableView

from builder.heraldry.blazon import Arms
from builder.heraldry.clan import built_in_clans
from builder.ui import dialogs
from builder.ui.armorial.charge_picker import ChargePicker
from builder.ui.armorial.clan_dialog import ClanDialog
from builder.ui.armorial.import_dialog import ImportDialog
from builder.workspace.editing.armorial import emblem_for, read_armorial
from tests.ui.armorial.looking import dialog, shown, words_in
from tests.ui.driving import choose, click_tab, find, open_example, press, type_number, type_text


@pytest.fixture
def offer_file(tmp_path, monkeypatch):
    def offer(name, text=""):
        (tmp_path / name).write_text(text, encoding="utf-8")
        monkeypatch.setattr(dialogs, "file_to_open", lambda *_: tmp_path / name)
        return tmp_path / name

    return offer


def test_the_gallery_follows_the_search_and_the_filters(page):
    type_text(page.gallery.query, "Potoccy")
    assert shown(page.gallery) == ["Pilawa", "Szreniawa", "Szeliga"]
    assert {"Arms of the Potocki family", "checked against a source", "model-compiled"} <= set(words_in(page.details))
    choose(page.gallery.tincture, "Red")
    choose(page.gallery.charge, "Crescent")
    assert shown(page.gallery) == ["Szeliga"]
    type_text(page.gallery.query, "Sapieha")
    press(page, "Clear the filters")
    assert shown(page.gallery) == ["Lis"]
    type_text(page.gallery.query, "Sobiebieski")
    assert "No arms found" in words_in(page)
    press(page, "Sobieski")
    assert page.details.name.text() == "Janina"


def test_surnames_that_begin_with_an_unlisted_one_are_offered_but_not_chosen(page):
    type_text(page.gallery.query, "Lewand")
    assert shown(page.gallery) == ["Dołęga"]
    assert page.gallery.match is None
    assert "“Lewand” is not listed. These surnames begin with it." in words_in(page)
    type_text(page.gallery.query, "Lewandowska")
    QApplication.processEvents()
    assert "Arms of the Lewandowski family" in words_in(page.details)
    assert any("Dołęga coat of arms" in words and "CC BY-SA" in words for words in words_in(page.details))


def test_the_page_does_not_widen_the_window(window, page):
    open_example(window, "hussar")
    assert find(window, "Choose arms…").window().minimumSizeHint().width() <= 1280


def test_only_a_noble_is_offered_the_arms(window, page):
    open_example(window, "fencer")
    click_tab(window, "Armorial")
    assert "Open a noble to give them these arms." in words_in(page)
    editor = open_example(window, "hussar")
    click_tab(window, "Armorial")
    type_text(page.gallery.query, "slepowron")
    press(page, "Use for this character")
    assert editor.character.arms == "Ślepowron"
    assert "Łukasz Żółkiewski bears these arms." in words_in(page)


def test_a_list_is_previewed_then_imported_and_can_be_undone(qtbot, window, page, offer_file):
    offer_file("rody.csv", "Nazwisko;Herb\nGadziński;Lis, Sas\nBąk;Smok\n")
    type_text(page.gallery.query, "Gadzińscy")
    press(page, "Import surnames…")
    preview = dialog(qtbot, ImportDialog)
    assert find(preview, "Surnames to import", QTableView).model().index(0, 1).data() == "Lis, Sas"
    assert find(preview, "Rows not understood", QTableView).model().index(0, 0).data() == "line 3"
    assert read_armorial().lists == ()
    press(preview, "Import")
    qtbot.waitUntil(lambda: shown(page.gallery) == ["Lis", "Sas"])
    press(window.banner, "Undo")
    qtbot.waitUntil(lambda: shown(page.gallery) == [])
    assert read_armorial().lists == ()


def test_a_bad_list_is_refused_with_the_cause(qtbot, window, page, offer_file):
    offer_file("rody.csv", 'Nazwisko;Herb\nGadziński;Lis\nBąk;"Sas\n')
    press(page, "Import surnames…")
    qtbot.waitUntil(window.banner.isVisible)
    assert "rody.csv: line 3 opens a quotation mark" in window.banner.text.text()
    assert read_armorial().lists == ()


def test_a_clan_is_composed_from_charges(qtbot, page):
    press(page, "New clan…")
    form = dialog(qtbot, ClanDialog)
    type_text(find(form, "Name of the clan", QLineEdit), "lis")
    type_text(find(form, "Families", QPlainTextEdit), "Gadziński, Bąk")
    choose(find(form, "Field", QComboBox), "Green")
    press(form, "Add a charge…")
    charges = dialog(qtbot, ChargePicker)
    type_text(charges.query, "horseshoe")
    press(charges, "Add")
    choose(find(form, "Colour", QComboBox), "Gold")
    type_number(find(form, "Turn", QSpinBox), 90)
    canvas = form.composer.canvas  # 2.4 pixels to a unit of the shield.
    QTest.mousePress(canvas, Qt.MouseButton.LeftButton, pos=QPoint(120, 120))
    QTest.mouseMove(canvas, QPoint(120, 144))
    QTest.mouseRelease(canvas, Qt.MouseButton.LeftButton, pos=QPoint(120, 144))
    QTest.keyClick(canvas, Qt.Key.Key_Left)
    press(form, "Save")
    assert form.trouble.text() == "Not saved: there is already a clan called Lis."
    type_text(find(form, "Name of the clan", QLineEdit), "Żmij")
    press(form, "Save")

    qtbot.waitUntil(lambda: page.details.name.text() == "Żmij")
    charge = {"kind": "horseshoe", "tincture": "or", "x": 49, "y": 66, "size": 70, "rotation": 90}
    assert read_armorial().clan("Żmij").arms == Arms.from_data({"field": "vert", "charges": [charge]})
    type_text(page.gallery.query, "Bąkówna")
    assert shown(page.gallery) == ["Żmij"]
    press(page, "Remove the clan")
    qtbot.waitUntil(lambda: shown(page.gallery) == [])


def test_a_built_in_clan_takes_a_picture_and_can_be_restored(qtbot, page, offer_file):
    type_text(page.gallery.query, "Janina")
    press(page, "Edit the clan")
    form = dialog(qtbot, ClanDialog)
    click_tab(form, "Use a picture")
    path = offer_file("arms.png", "not a picture")
    press(form, "Choose a picture…")
    qtbot.waitUntil(lambda: "this is not a picture" in form.trouble.text())
    Image.new("RGB", (40, 50), "green").save(path)
    press(form, "Choose a picture…")
    qtbot.waitUntil(lambda: form.preview.emblem is not None)
    press(form, "Save")
    qtbot.waitUntil(lambda: bool(page.details.arms.emblem.picture))
    assert emblem_for("Janina").picture == page.details.arms.emblem.picture
    assert page.gallery.clan.families == built_in_clans()["Janina"].families
    press(page, "Restore the built-in clan")
    qtbot.waitUntil(lambda: page.details.arms.emblem == built_in_clans()["Janina"].emblem(full=True))


def test_leaving_an_unsaved_clan_asks_first(qtbot, page, monkeypatch):
    press(page, "New clan…")
    form = dialog(qtbot, ClanDialog)
    type_text(find(form, "Name of the clan", QLineEdit), "Żmij")
    for discard in (False, True):
        monkeypatch.setattr(dialogs, "confirm", lambda *_, answer=discard: answer)
        press(form, "Cancel")
        assert form.isVisible() is not discard
    assert read_armorial().clan("Żmij") is None


def test_the_gallery_opens_with_the_nobles_arms_in_view(qtbot, window):
    open_example(window, "cavalier")
    click_tab(window, "Armorial")
    gallery = window.page("armorial").gallery
    qtbot.waitUntil(lambda: gallery.clan is not None)
    qtbot.wait(10)
    assert gallery.clan.name == "Lewart"
    assert gallery.view.viewport().rect().intersects(gallery.view.visualRect(gallery.view.currentIndex()))


def test_editing_a_clan_in_polish_leaves_its_other_facts_as_they_were(polish, qtbot, window):
    janina, saved = built_in_clans()["Janina"], []
    form = ClanDialog(window, janina, saved.append)
    form.open()
    assert find(form, "Opis herbu", QPlainTextEdit).toPlainText() == "W polu czerwonym tarcza rycerska purpurowa."
    type_text(find(form, "Klejnot", QLineEdit), "czapka")
    press(form, "Zapisz")
    assert (saved[0].crest, saved[0].blazon, saved[0].regions) == ("czapka", janina.blazon, janina.regions)
    assert str(saved[0].says("blazon")) == "W polu czerwonym tarcza rycerska purpurowa."
