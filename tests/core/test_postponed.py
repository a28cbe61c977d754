import subprocess
import sys


def printed(folder, script):
    """In a process of its own: PySide looks into every module that is imported, which would set this one off."""
    (folder / "slow.py").write_text("print('ran')\nSIDES = 20\ndef twice(n): return 2 * n\n")
    start = f"import sys; sys.path.append({str(folder)!r}); from builder.core.postponed import postpone"
    command = [sys.executable, "-c", f"{start}; postpone('slow', 'twice'); {script}"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()


def test_a_postponed_module_runs_once_when_its_function_is_first_called(tmp_path):
    script = "from slow import twice; print('imported'); print(twice(2), twice(n=3))"
    assert printed(tmp_path, script) == ["imported", "ran", "4", "6"]


def test_anything_else_of_it_is_there_when_it_is_asked_for(tmp_path):
    script = "import slow; print('imported'); print(slow.SIDES, hasattr(slow, 'FACES'))"
    assert printed(tmp_path, script) == ["imported", "ran", "20", "False"]
