"""The command line. Worker processes import this module again, so it imports nothing heavy.

A command is a module of this package with an `add_command(commands)`, which adds its parser and sets `run` on it.
Only the module of the command that was asked for is imported.
"""

from __future__ import annotations

import atexit
import gc
import os
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module

from builder import __version__
from builder.cli.terminal import UNUSABLE, Parser, complain, prepare_streams, write_out
from builder.core.errors import KarabelaError, Mistakes
from builder.core.io.inputs import protecting_inputs
from builder.core.postponed import postpone
from builder.core.text.language import use_language
from builder.core.text.messages import tr
from builder.engine import is_compiled
from builder.systems import all_games
from builder.workspace.installation.language_setting import language_to_use

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    prepare_streams()
    if arguments is None:
        _start_quickly()
    use_language(language_to_use())
    try:
        status = _run(list(sys.argv[1:] if arguments is None else arguments))
        write_out("", flush=True)
    except KarabelaError as error:
        # A program is promised one line, and a person is better served by one for each mistake.
        listed = isinstance(error, Mistakes) and sys.stderr.isatty()
        for line in (error.summary, *error.mistakes) if isinstance(error, Mistakes) and listed else [error]:
            complain(line)
        return UNUSABLE
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Exception as error:
        if os.environ.get("KARABELA_DEBUG"):
            raise
        _report_unexpected(error)
        return UNUSABLE
    return status


def _report_unexpected(error: Exception) -> None:
    from builder.workspace.installation.error_log import log_error

    if log := log_error(error):
        complain(tr("unexpected error: {error}; the details are in {path}", error=repr(error), path=log))
    else:
        complain(tr("unexpected error: {error}; set KARABELA_DEBUG=1 to see where", error=repr(error)))


def _start_quickly() -> None:
    """Spare a whole process the collections that imports and exit set off, and pydantic's search for plugins."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    if sys.argv[1:2] == ["pdf"]:
        postpone("importlib.metadata", "entry_points")  # pydantic's, for those plugins.
        postpone("PIL.Image")  # ReportLab's.


def _run(arguments: list[str]) -> int:
    names = [module.name for module in pkgutil.iter_modules(__path__) if not module.name.startswith("_")]
    first = arguments[0] if arguments else ""
    if first in names:
        names = [first] if hasattr(import_module(f"{__name__}.{first}"), "add_command") else names
    elif first == "--version":
        names = []
    elif any(about.command and about.command.name == first for about in all_games()):
        names = ["round_table"]
    elif not first.startswith("-") and _means_the_window(first):
        from builder.cli.window import open_window

        return open_window(arguments)

    parser = Parser(
        prog="karabela",
        usage="karabela [FILE...] | karabela COMMAND ...",
        description=tr("Build, check and print characters. Without a command, opens the window and imports any FILE."),
    )
    version = f"karabela {__version__} (compiled)" if is_compiled() else f"karabela {__version__}"
    parser.add_argument("--version", action="version", version=version, help=tr("show the version"))
    commands = parser.add_subparsers(title=tr("commands"), metavar="COMMAND", required=True, prog="karabela")
    for name in names:
        if add_command := getattr(import_module(f"{__name__}.{name}"), "add_command", None):
            add_command(commands)
    with protecting_inputs():  # Parsing reads the file of --rules.
        options = parser.parse_args(arguments)
        status: int = options.run(options)
    return status


def _means_the_window(first: str) -> bool:
    """No argument, or one that looks like a file. A bare word is more likely a mistyped command."""
    return not first.isalpha() or os.path.isfile(first)  # noqa: PTH113 - unlike Path.is_file, this never raises
