"""The deck editor in the real window: keystrokes and scrolling among 5,000 cards, and an edit with its repaint."""

import argparse
import gc
import os
import tempfile
import time
from dataclasses import replace
from itertools import cycle
from random import Random
from statistics import median
from unittest.mock import patch

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QListView

from builder.systems.deck_combat.game import GAME
from builder.ui.application import start_qt
from builder.ui.background import Job
from builder.ui.window import MainWindow
from builder.workspace.storage.library import Library
from tests.benchmarks.stalls import longest_turn
from tests.ui.driving import click_tab, find, open_example

QUERIES = ("riposte", "d:magic d:reaction -d:prepared", 'req:shield or "your level"', "is:playable heal", "asasinate")
FRAME, KEYSTROKE = 16, 50


def catalogue_of(size):
    """The built-in rules, grown by cards that differ in name and text, so that none shares another's picture."""
    rules, random = GAME.built_in_rules, Random(1)
    words = [word for card in rules.cards.values() for word in card.name.split()]
    cards = dict(rules.cards)
    for number, card in zip(range(size - len(cards)), cycle(rules.cards.values())):
        name = f"{random.choice(words)} {random.choice(words)} {number}"
        cards[f"card-{number}"] = card.model_copy(update={"name": name, "text": f"{card.text} Variant {number}."})
    return rules.model_copy(update={"cards": cards})


def timed(deed, *arguments):
    """Milliseconds until the window has repainted: by the clock, and on the processor."""
    start, used = time.perf_counter(), time.thread_time()
    deed(*arguments)
    for _ in range(2):
        QApplication.processEvents()
    return (time.perf_counter() - start) * 1000, (time.thread_time() - used) * 1000


def report(name, times, target=None):
    wall, processor = (sorted(each) for each in zip(*times, strict=True))
    high = int(len(wall) * 0.95)
    print(
        f"  {name:<34} median {median(wall):5.1f}  95% {wall[high]:5.1f}  worst {wall[-1]:5.1f} ms"
        f"  (processor {median(processor):.1f}, {processor[high]:.1f}, {processor[-1]:.1f})"
        + (f"  target {target}" if target else "")
    )


def typing(box):
    for query in QUERIES:
        for letter in query:
            yield timed(QTest.keyClick, box, letter)
        yield timed(QTest.keyClick, box, Qt.Key.Key_Escape)


def scrolling(view):
    """A notch of the wheel each frame, with the event loop idle for what is left of it."""
    bar = view.verticalScrollBar()
    for _ in range(min(200, bar.maximum() // (3 * bar.singleStep()))):
        took = timed(bar.setValue, bar.value() + 3 * bar.singleStep())
        yield took
        QTest.qWait(max(int(FRAME - took[0]), 0))


def editing(view):
    view.setFocus()
    view.go_to("dodge")
    QApplication.processEvents()
    for key in 5 * (10 * [Qt.Key.Key_Plus] + 10 * [Qt.Key.Key_Minus]):
        yield timed(QTest.keyClick, view, key)


def measure(size):
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, KARABELA_HOME=home), Library() as library:
        window = MainWindow(library)
        window.show()
        longest_turn(lambda: open_example(window, "orc-fighter"), bool)
        editor = window.session.editor
        editor.build = replace(editor.build, rules=catalogue_of(size))
        window.session.edited.emit()
        longest_turn(None, bool)
        print(f"{size:,} cards, in a window of {window.width()}×{window.height()}")
        print(f"  first showing the Deck step: {longest_turn(lambda: click_tab(window, 'Deck'), bool):.0f} ms")
        view, box = find(window, "Catalogue", QListView), find(window, "Search the cards")
        assert len(view.keys) == size
        QTest.qWait(200)
        while view.window().findChildren(Job):  # The index is finished on a thread, before a person could type.
            time.sleep(0.01)
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            QApplication.processEvents()
        report("baseline: repainting the window", [timed(window.update) for _ in range(30)])
        report("a keystroke in the search", list(typing(box)), KEYSTROKE)
        report("a frame of scrolling", list(scrolling(view)), FRAME)
        report("adding or removing a card", list(editing(view)), FRAME)
        window.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cards", type=int, default=5000)
    size = parser.parse_args().cards
    gc.set_threshold(50_000)  # As the command does.
    start_qt()
    measure(len(GAME.built_in_rules.cards))
    measure(size)


if __name__ == "__main__":
    main()
