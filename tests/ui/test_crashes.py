import os
import re
import signal
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QApplication, QLabel, QPushButton, QWidget

from builder.ui.pages import PAGES
from builder.ui.widgets.layout import STRETCH, Flow, clear, column, frame, row
from builder.ui.widgets.tabbing import tab_stops
from builder.workspace.installation import error_log
from tests.examples import example
from tests.monkey.__main__ import ROOT, run
from tests.monkey.child import check_wrappers
from tests.monkey.confinement import refusal
from tests.ui.driving import click, click_tab, find, open_example, shortcut
from tests.workspace.campaigns.tables import ruled

CRASH = """
import faulthandler
from PySide6.QtCore import QTimer
from builder.ui import application, window

def reach_for_nothing():
    faulthandler._sigsegv()

window.MainWindow.show_whole = lambda *_: QTimer.singleShot(0, reach_for_nothing)
application.run([])
"""


def test_a_short_monkey_visits_every_page_unharmed():
    status, steps, errors = run(400, seed=1)
    assert (status, len(steps)) == (0, 400), "\n".join([*map(": ".join, steps[-25:]), errors])
    assert {plan.id for plan in PAGES} <= {page.split(" / ")[0] for page, _ in steps}


def test_the_monkey_is_refused_all_but_its_own_folder(tmp_path):
    inside, outside = tmp_path / "scratch", tmp_path / "scratch" / ".." / "other"
    assert refusal(inside, "open", (inside / "a.pdf", "w", os.O_WRONLY)) is None
    assert refusal(inside, "open", (outside, "r", os.O_RDONLY)) is None
    assert refusal(inside, "open", (outside, "w", os.O_WRONLY))
    assert refusal(inside, "os.rename", (inside / "a", outside, -1, -1))
    assert refusal(inside, "subprocess.Popen", ())


def test_no_source_asks_a_layout_for_its_items():
    asking = re.compile(r"\.takeAt\(|\.itemAt(Position)?\(|Q(Layout|Widget|Spacer)Item|class .*\(QLayout\)")
    assert [path for path in (ROOT / "builder").rglob("*.py") if asking.search(path.read_text(encoding="utf-8"))] == []


def test_tabbing_through_forms_that_replace_each_other_leaves_no_item_behind(window):
    library, campaign = window.session.library, ruled(limits={"deck_max": 60})
    library.campaigns.save(campaign)
    both = [library.add(example("orc-fighter", campaign=name)).character.id for name in ("", campaign.id)]
    for character_id in both * 2:
        window.session.open(character_id)
        click(find(window, "Name"))
        shortcut(window, "Tab")
        shortcut(window, "Tab")
    check_wrappers()


@pytest.mark.parametrize(("name", "step"), [("hussar", "Gear"), ("orc-fighter", "Deck")])
def test_tab_and_back_tab_visit_every_control_as_it_is_laid_out(window, name, step):
    open_example(window, name)
    click_tab(window, step)
    QApplication.processEvents()
    stops = list(tab_stops(window))
    stops[0].setFocus()
    assert [shortcut(window, "Tab") or window.focusWidget() for _ in stops] == [*stops[1:], stops[0]]
    assert [shortcut(window, "Shift+Tab") or window.focusWidget() for _ in stops] == stops[::-1]


def test_clearing_a_layout_takes_out_what_is_nested_and_nothing_beside_it(qtbot):
    kept, cleared = QLabel(), column(QLabel(), row(QLabel(), STRETCH, column(QLabel())))
    holder = frame(column(kept, cleared))
    qtbot.addWidget(holder)
    clear(cleared)
    assert cleared.count() == 0
    qtbot.waitUntil(lambda: holder.findChildren(QLabel) == [kept])


def test_a_flow_wraps_and_closes_the_gap_of_what_is_hidden(qtbot):
    chips = [QPushButton() for _ in range(3)]
    for chip in chips:
        chip.setFixedSize(40, 20)
    holder, below = QWidget(), QLabel("below")
    holder.setLayout(column(Flow(*chips, gap=5), below, STRETCH, gap=0))
    holder.setFixedSize(100, 200)
    qtbot.addWidget(holder)
    holder.show()
    qtbot.waitUntil(lambda: ([chip.pos().toTuple() for chip in chips], below.y()) == ([(0, 0), (45, 0), (0, 25)], 45))
    chips[0].hide()
    qtbot.waitUntil(lambda: (chips[2].pos().toTuple(), below.y()) == ((45, 0), 20))


def test_after_a_native_crash_the_log_holds_the_python_stack():
    done = subprocess.run([sys.executable, "-c", CRASH], cwd=ROOT, capture_output=True, check=False, timeout=60)
    assert done.returncode == (3 if sys.platform == "win32" else -signal.SIGSEGV)
    assert re.search(r"Segmentation fault.*in reach_for_nothing.*in run", error_log.log_path().read_text(), re.DOTALL)


def test_a_log_that_is_held_open_for_a_crash_stays_the_newest_one(monkeypatch):
    monkeypatch.setattr(error_log, "LARGEST", 10)
    log = error_log.log_error(ValueError("first"))
    with log.open("a") as held:
        error_log.log_error(ValueError("second"))
        held.write("crash")
    assert log.read_text().endswith("second\ncrash")
    assert "first" in log.with_suffix(".log.1").read_text()


def test_a_hidden_control_does_not_keep_the_keyboard(window, qtbot):
    open_example(window, "hussar")
    name = find(window, "Name")
    window.show_page("armorial")
    name.setFocus()
    qtbot.waitUntil(lambda: window.focusWidget().isVisible())
