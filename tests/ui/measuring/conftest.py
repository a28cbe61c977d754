import pytest

from builder.ui import dialogs, runs
from builder.ui.sandbox.entry import open_sandbox
from tests.ui.driving import press
from tests.workspace.measuring.builds import OneThread


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    """These rooms roll fresh dice for every run, whatever the set-up's seed."""
    for room in ("advisor_room", "optimiser_room"):
        monkeypatch.setattr(f"builder.ui.measuring.{room}.new_seed", lambda: 7)


@pytest.fixture
def in_threads(monkeypatch):
    """For the tests that are not about processes, and need not wait for them to start."""
    monkeypatch.setattr(runs, "WorkerPool", lambda polite: OneThread())


@pytest.fixture
def enter(window):
    def room(title, room_id):
        page = open_sandbox(window.session)
        press(window, title)
        return page.room(room_id)

    return room


@pytest.fixture
def export(window, monkeypatch, tmp_path):
    def lines():
        monkeypatch.setattr(dialogs, "file_to_save", lambda *_: tmp_path / "table.csv")
        press(window, "Export CSV…")
        return (tmp_path / "table.csv").read_text("utf-8-sig").splitlines()

    return lines
