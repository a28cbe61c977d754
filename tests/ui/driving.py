"""Working the window as a user does: widgets are found by their names, and get real clicks and keys."""

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QCheckBox, QTabBar, QWidget

from builder.ui.slices import Slices
from builder.workspace.characters.files import read_build
from tests.examples import example_path


def unfinished(window):
    return any(type(each) is Slices and each.running for each in window.findChildren(Slices))


def find(parent, name, kind=QWidget):
    """The visible widget with this accessible name, or the button with this text."""
    QApplication.processEvents()
    for widget in parent.findChildren(kind):
        text = widget.text().replace("&", "") if isinstance(widget, QAbstractButton) else None
        if name in (widget.accessibleName(), text) and widget.isVisible():
            return widget
    raise AssertionError(f"nothing called {name!r} is in view")


def click(widget, times=1):
    place = QPoint(8, widget.height() // 2) if isinstance(widget, QCheckBox) else widget.rect().center()
    for _ in range(times):
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=place)


def press(parent, name, times=1):
    click(find(parent, name, QAbstractButton), times)


def type_text(widget, text):
    """Replace a field's text key by key. QTest's own keyClicks cannot type Polish letters."""
    widget.setFocus()
    QTest.keyClick(widget, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    type_on(widget, text)


def type_on(widget, text):
    """Type at the caret."""
    widget.setFocus()
    for letter in text:
        QApplication.sendEvent(widget, QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, letter))


def type_number(widget, number):
    type_text(widget, str(number))
    QTest.keyClick(widget, Qt.Key.Key_Return)


def choose(combo, text):
    """Drop a list down and pick the entry that starts with `text`."""
    click(combo)
    index = combo.findText(text, Qt.MatchFlag.MatchStartsWith)
    assert index >= 0, f"{text!r} is not on offer"
    combo.view().setCurrentIndex(combo.model().index(index, 0))
    QTest.keyClick(combo.view(), Qt.Key.Key_Return)
    combo.window().activateWindow()  # Offscreen, a closed list does not hand the focus back.
    QApplication.processEvents()


def click_row(view, row, modifier=Qt.KeyboardModifier.NoModifier):
    QApplication.processEvents()
    place = view.visualRect(view.model().index(row, 0)).center()
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, modifier, place)


def click_tab(parent, title):
    for bar in parent.findChildren(QTabBar):
        for index in range(bar.count()):
            if bar.tabText(index).replace("&&", "&") == title and bar.isVisible():
                QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(index).center())
                return
    raise AssertionError(f"no tab {title!r} is in view")


def shortcut(window, keys):
    QTest.keySequence(QApplication.focusWidget() or window, keys)


def open_example(window, name):
    """Put a shipped example in the library and open it. Returns its editor."""
    window.session.add(read_build(example_path(name)))
    return window.session.editor
