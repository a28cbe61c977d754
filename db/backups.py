"""Checked copies of a library, in a folder beside it. Each is a whole library in one file."""

import re
import sqlite3
import time
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path

from builder.core.errors import KarabelaError
from builder.core.frozen import frozen
from builder.core.io.files import make_folder
from db.connections import connect, damaged, naming_failures, open_file
from db.retention import worth_keeping

INTERVAL = timedelta(hours=1)
"""The least time between two routine backups."""
STAMP = "%Y%m%d-%H%M%S-%f"

_OF_EACH_OTHER_OCCASION = 5
_TALLY = "SELECT topic, changes FROM tally ORDER BY topic"


class Occasion(StrEnum):
    ROUTINE = "routine"
    ASKED = "asked"
    MIGRATION = "before-migration"
    RESTORE = "before-restore"


@frozen
class Backup:
    path: Path
    made: datetime
    occasion: Occasion

    def characters(self) -> int | None:
        """How many it holds outside the bin; None if it cannot be read."""
        with suppress(sqlite3.Error), closing(open_copy(self.path)) as connection:
            return int(connection.execute("SELECT count(*) FROM character WHERE NOT binned").fetchone()[0])
        return None


def backup_folder(library: Path) -> Path:
    return library.with_name("backups")


def backups_of(library: Path) -> list[Backup]:
    """The newest first."""
    name = re.compile(rf"{re.escape(library.stem)}-(\d{{8}}-\d{{6}}-\d{{6}})-([a-z-]+)\.sqlite")
    found = []
    with suppress(OSError):
        for path in backup_folder(library).iterdir():
            if match := name.fullmatch(path.name):
                with suppress(ValueError):
                    made = datetime.strptime(match[1], STAMP).replace(tzinfo=UTC)
                    found.append(Backup(path, made, Occasion(match[2])))
    return sorted(found, key=lambda backup: backup.made, reverse=True)


def open_copy(path: Path) -> sqlite3.Connection:
    """Read a backup, and leave no trace on it or beside it."""
    return open_file(path, "mode=ro&immutable=1")


def check_integrity(connection: sqlite3.Connection, path: Path) -> None:
    with naming_failures(path):
        (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise damaged(verdict.splitlines()[-1]).within(path)


def check_library(library: Path) -> None:
    with naming_failures(library), closing(connect(library)) as connection:
        check_integrity(connection, library)


def is_due(library: Path) -> bool:
    """Whether the library has changed since its newest backup, and that one is old enough."""
    newest = next(iter(backups_of(library)), None)
    if newest and timedelta() <= datetime.now(UTC) - newest.made < INTERVAL:
        return False
    with naming_failures(library), closing(connect(library)) as connection:
        changes = connection.execute(_TALLY).fetchall()
    if newest and changes:
        with suppress(sqlite3.Error), closing(open_copy(newest.path)) as copy:
            return changes != copy.execute(_TALLY).fetchall()
    return bool(changes)


def back_up(library: Path, occasion: Occasion, sparing: Path | None = None) -> Backup:
    """Check the library, copy it, and only then let older backups go. Others may write meanwhile."""
    made = datetime.now(UTC)
    backup = Backup(backup_folder(library) / f"{library.stem}-{made:{STAMP}}-{occasion}.sqlite", made, occasion)
    with naming_failures(library), closing(connect(library)) as source:
        source.execute("BEGIN")  # What is copied is the very state that was checked.
        check_integrity(source, library)
        make_folder(backup.path.parent)
        _copy(source, backup.path)
    with suppress(OSError, KarabelaError):
        _rotate(library, occasion, {backup.path, sparing})
    return backup


def _copy(source: sqlite3.Connection, path: Path) -> None:
    partial = path.with_suffix(".part")
    try:
        with naming_failures(path.parent):
            with closing(open_file(partial, "mode=rwc")) as copy:
                source.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
            partial.replace(path)
    finally:
        with suppress(OSError):
            partial.unlink()


def _rotate(library: Path, occasion: Occasion, spared: set[Path | None]) -> None:
    alike = [backup for backup in backups_of(library) if backup.occasion is occasion]
    if occasion is Occasion.ROUTINE:
        kept = worth_keeping([backup.made for backup in alike], latest=4, days=6, months=6)
    else:
        kept = set(range(_OF_EACH_OTHER_OCCASION))
    for place, backup in enumerate(alike):
        if place not in kept and backup.path not in spared:
            backup.path.unlink(missing_ok=True)
    for abandoned in backup_folder(library).glob("*.part*"):
        if time.time() - abandoned.stat().st_mtime > INTERVAL.total_seconds():
            abandoned.unlink()
