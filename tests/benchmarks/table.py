"""A fight at the table: from a key to its repaint, with the step saved and the next proposal made.

Run as `python -m tests.benchmarks.table [--steps N]`, under a display or `xvfb-run`; offscreen if there is none.
"""

import argparse
import gc
import statistics
import time
from unittest.mock import patch

from tests.benchmarks.scratch import scratch_home
from tests.benchmarks.stalls import longest_turn


def timed(work):
    from PySide6.QtWidgets import QApplication

    began = time.thread_time()
    work()
    QApplication.processEvents()
    return 1000 * (time.thread_time() - began)


def longest(work):
    """Of the turns of the event loop in the next two seconds, by when what was left to a thread has been shown."""
    until = time.monotonic() + 2
    return longest_turn(work, lambda: time.monotonic() < until)


def fight(window, party, foes, steps):
    import karabela
    from tests.workspace.encounters.meetings import meeting

    sides = karabela.npcs("dzikie-pola", party, seed=1), karabela.npcs("dzikie-pola", foes, seed=2)
    section, encounter = window.page("gm").show_section("encounters"), meeting(*sides)
    section._add(encounter)
    longest(None)
    with patch("builder.workspace.encounters.table_fight.new_seed", lambda _: 1):
        opening, times = longest(section._sit_down), []
    panel = section.table
    while len(times) < steps and panel.live.deciding is not None:
        step = panel.live.thought()()
        times.append(timed(lambda step=step: panel.take_remote(step)))
    baseline = statistics.median(timed(window.update) for _ in range(9))
    undo = max(timed(panel._take_back) for _ in range(9))
    panel.fight.overrule([("@ruling", "out", party, "left")])
    joining = longest(lambda: panel.join(1, sides[1][0]))
    section._get_up()
    section._on_the_engine = None
    longest(None)
    resuming = longest(section._sit_down)
    assert len(section.table.fight.builds) == party + foes + 1
    section._get_up()
    print(
        f"{party} against {foes}, {len(times)} steps, processor ms: median {statistics.median(times):.0f}, "
        f"95% {statistics.quantiles(times, n=20)[-1]:.0f}, worst {max(times):.0f}; worst undo {undo:.0f}; "
        f"opening {opening:.0f}, joining {joining:.0f}, resuming {resuming:.0f}; baseline repaint {baseline:.0f}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=400)
    steps = parser.parse_args().steps
    with scratch_home():
        from builder.ui.application import start_qt
        from builder.ui.window import MainWindow
        from builder.workspace.storage.library import Library

        gc.set_threshold(50_000)  # As the command does.
        start_qt()
        window = MainWindow(Library())
        window.show()
        window.resize(1280, 720)
        window.show_page("gm")
        for party, foes in ((3, 4), (20, 20)):
            fight(window, party, foes, steps)
        window.close()
        window.session.library.close()


if __name__ == "__main__":
    main()
