import sys

import pytest

from builder.core.postponed import postpone


@pytest.fixture
def slow(tmp_path, monkeypatch):
    """A module that says when it runs."""
    (tmp_path / "slow.py").write_text("print('ran')\nSIDES = 20\ndef twice(n): return 2 * n\n")
    monkeypatch.syspath_prepend(tmp_path)
    postpone("slow", "twice")
    yield
    del sys.modules["slow"]


def test_a_postponed_module_runs_once_when_its_function_is_first_called(slow, capsys):
    from slow import twice

    assert capsys.readouterr().out == ""
    assert (twice(2), twice(n=3), capsys.readouterr().out) == (4, 6, "ran\n")


def test_anything_else_of_it_is_there_when_it_is_asked_for(slow):
    import slow

    assert slow.SIDES == 20
    assert not hasattr(slow, "FACES")
