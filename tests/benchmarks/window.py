"""Start-up against a bare Qt and SQLModel script, and the time from an edit to its repaint.

Run as `python -m tests.benchmarks.window`, under a real display or `xvfb-run`; offscreen if there is none.
With a command after it, such as a download's own Python, only that one's start-up is measured.
"""

import os
import statistics
import subprocess
import sys
import time

from tests.benchmarks.scratch import scratch_home

RUNS = 9

# Each script prints its peak memory once its window is painted, and is timed up to that line.
_PAINTED = """
def painted(application, window):
    from PySide6.QtCore import QTimer
    def report():
        if not window.windowHandle().isExposed():
            return QTimer.singleShot(1, report)
        application.processEvents()
        import os
        resource = os.name == "posix" and __import__("resource")
        print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss if resource else 1, flush=True)
        os._exit(0)
    QTimer.singleShot(0, report)
"""
BARE = f"""{_PAINTED}
import os
from PySide6.QtWidgets import QApplication, QMainWindow
from sqlmodel import Field, Session, SQLModel, create_engine, select
class Row(SQLModel, table=True):
    id: int = Field(primary_key=True)
application = QApplication([])
engine = create_engine("sqlite:///" + os.environ["KARABELA_HOME"] + "/bare.sqlite")
SQLModel.metadata.create_all(engine)
with Session(engine) as session:
    session.exec(select(Row)).all()
window = QMainWindow()
window.resize(1280, 720)
window.show()
painted(application, window)
application.exec()
"""
OURS = f"""{_PAINTED}
import sys
class Watch:
    # Steps in once the program has loaded Qt by itself, so as to leave the order of its imports alone.
    def find_spec(name, path, target=None):
        if name == "builder.ui.window":
            from PySide6.QtWidgets import QApplication
            loop = QApplication.exec
            def exec_(application):
                painted(application, next(w for w in application.topLevelWidgets() if w.inherits("QMainWindow")))
                return loop()
            QApplication.exec = exec_
sys.meta_path.insert(0, Watch)
from builder.cli import main
main()
"""


def start(script, home, python=(sys.executable,)):
    """Seconds until the window is painted, and megabytes by then."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    began = time.perf_counter()
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)  # Wine wants all three.
    with subprocess.Popen([*python, "-c", script], env=environment | {"KARABELA_HOME": str(home)}, **pipes) as process:
        kilobytes = int(process.stdout.readline())
        return time.perf_counter() - began, kilobytes / 1024


def fill(home, opened):
    """A library of all the examples, with one of them left open."""
    from builder.workspace.characters.files import read_build
    from builder.workspace.storage.library import Library
    from tests.examples import EXAMPLES

    with Library(home / "library.sqlite") as library:
        ids = {path.stem: library.add(read_build(path)).character.id for path in EXAMPLES}
        library.records.put("setting", "open", ids.get(opened))
    return ids


def start_up(folder, python):
    cases = {"bare script": (BARE, folder)}
    for opened in ("nothing", "hussar", "orc-fighter", "fencer"):
        # In a process of its own: a child's peak memory starts from its parent's.
        filling = "import sys, pathlib, tests.benchmarks.window as it; it.fill(pathlib.Path(sys.argv[1]), sys.argv[2])"
        subprocess.run([sys.executable, "-c", filling, folder / opened, opened], check=True)
        cases[f"{opened} open"] = (OURS, folder / opened)
    runs = [[start(*case, python) for case in cases.values()] for _ in range(RUNS + 1)][1:]
    medians = [[statistics.median(figures) for figures in zip(*case, strict=True)] for case in zip(*runs, strict=True)]
    print(f"Start-up, median of {RUNS} (target: 1.5x)")
    for name, (seconds, megabytes) in zip(cases, medians, strict=True):
        slower, larger = seconds / medians[0][0], megabytes / medians[0][1]
        print(f"  {name:18} {seconds:5.2f} s {slower:5.2f}x  {megabytes:4.0f} MB {larger:5.2f}x")


def edits(folder):
    from PySide6.QtWidgets import QSpinBox

    from builder.ui.application import start_qt
    from builder.ui.window import MainWindow
    from builder.workspace.storage.library import Library
    from tests.benchmarks.stalls import longest_turn
    from tests.ui.driving import click_tab, find

    application, ids = start_qt(), fill(folder / "edits", None)
    with Library(folder / "edits" / "library.sqlite") as library:
        window = MainWindow(library)
        window.show()
        print("An edit, checked, saved and repainted: median and 95th percentile of 200 (target: 16 ms)")
        for example, tab, field in (
            ("hussar", "Origin", "Strength"),
            ("hussar", "Skills", "Sabre"),
            ("orc-fighter", "", "Level"),
            ("fencer", "", "Keen"),
        ):
            window.session.open(ids[example])
            if tab:
                click_tab(window, tab)
            longest_turn(None, bool)  # The step is made over several turns.
            spin, times = find(window, field, QSpinBox), []
            for turn in range(220):
                began = time.perf_counter()
                spin.stepBy(-1 if turn % 2 else 1)
                application.processEvents()
                application.processEvents()
                times.append(1000 * (time.perf_counter() - began))
            times = sorted(times[20:])
            print(f"  {example + ', ' + field:22} {times[100]:5.1f} ms {times[190]:5.1f} ms")
        window.close()


if __name__ == "__main__":
    with scratch_home() as folder:
        start_up(folder, [*sys.argv[1:], "-I"] if sys.argv[1:] else [sys.executable])
        if not sys.argv[1:]:
            edits(folder)
