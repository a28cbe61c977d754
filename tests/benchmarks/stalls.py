"""How long the UI thread is held on a walk through the whole window, in which everything is shown for the first time.

Run as `python -m tests.benchmarks.stalls [--hurried]`. Each figure is the longest turn of the event loop, with the
action that began it, in processor time. The window has time to prepare between actions, unless it is `--hurried`.
"""

import argparse
import gc
import time

from tests.benchmarks.scratch import scratch_home

TARGET, SHOWN = 100, 12


def turn():
    from PySide6.QtCore import QEvent
    from PySide6.QtWidgets import QApplication

    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def longest_turn(deed, busy):
    longest, until = 0, time.monotonic() + 0.6
    while deed or busy() or time.monotonic() < until:
        began = time.thread_time()
        deed = deed and deed() and None
        turn()
        longest = max(longest, time.thread_time() - began)
        time.sleep(0.002)
    return 1000 * longest


class Stopwatch:
    def __init__(self):
        self.longest, self.began = 0, time.thread_time()

    def wait(self, done):
        while True:
            turn()
            self.longest = max(self.longest, 1000 * (time.thread_time() - self.began))
            time.sleep(0.002)
            finished, self.began = done(), time.thread_time()
            if finished:
                return

    def take(self):
        longest, self.longest = self.longest, 0
        return longest


def many_versions(window, wait):
    from builder.workspace.sandbox.opponents import examples
    from tests.translations.tour import games

    for build in (examples(game.id)[0] for game in games()):
        if "decks" in type(build.character).model_fields:
            build = build.changed(decks={str(n): build.character.deck for n in range(200)})
            wait(lambda: True)
            window.session.add(build)
            for index in range((form := window.build_page.form).count()):
                yield f"200 versions, step {index}", window
                form.setCurrentIndex(index)


def measure(window, busy):
    from tests.translations.tour import LEGS, tabulating

    watch, stalls = Stopwatch(), {}

    def rest(name):
        until = time.monotonic() + 0.15
        watch.wait(lambda: time.monotonic() > until and not busy())
        stalls[name] = max(watch.take(), stalls.get(name, 0))

    rest("getting ready")
    for leg in (*LEGS, tabulating, many_versions):
        for name, _ in leg(window, watch.wait):
            rest(name)
    print(f"The longest of {len(stalls)} stops (target: {TARGET} ms)")
    for name in sorted(stalls, key=stalls.get, reverse=True)[:SHOWN]:
        print(f"{stalls[name]:5.0f} ms  {name}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hurried", action="store_true")
    hurried = parser.parse_args().hurried
    with scratch_home():
        from builder.ui.application import start_qt
        from builder.ui.preparing import Preparing
        from builder.ui.window import MainWindow
        from builder.workspace.storage.library import Library

        gc.set_threshold(50_000)  # As the command does.
        start_qt()
        with Library() as library:
            window = MainWindow(library)
            window.show()
            window.resize(1280, 720)
            longest_turn(None, bool)
            preparing = None if hurried else Preparing(window)
            measure(window, lambda: preparing and (preparing.running or preparing.waiting.isActive()))
            window.close()


if __name__ == "__main__":
    main()
