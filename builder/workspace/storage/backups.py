"""Backing the library up, restoring it, and recovering from damage."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from builder.core.errors import KarabelaError
from builder.core.frozen import frozen
from builder.core.io.files import make_folder
from builder.core.io.validation import parse_json
from builder.core.text.messages import Message, Text, joined, msg, plural
from builder.workspace.characters.files import build_from_document
from builder.workspace.storage.library import ImportResult, Library
from db.backups import Backup, Occasion, back_up, backup_folder, backups_of, check_library, is_due
from db.connections import DamagedLibraryError
from db.database import Database
from db.peek import parsed
from db.records import Cause, Displaced
from db.recovery import check_backup, copy_back, readable_rows, set_aside

__all__ = [
    "CAUSES",
    "OCCASIONS",
    "Backup",
    "Cause",
    "DamagedLibraryError",
    "Displaced",
    "Occasion",
    "Restored",
    "back_up",
    "back_up_if_due",
    "backup_folder",
    "backups_of",
    "check_library",
    "is_sound",
    "newest_good_backup",
    "restore",
]

OCCASIONS = {
    Occasion.ROUTINE: msg("Routine"),
    Occasion.ASKED: msg("On request"),
    Occasion.MIGRATION: msg("Before an update"),
    Occasion.RESTORE: msg("Before a restore"),
}
CAUSES = {
    Cause.CONFLICT: msg("Changed in two windows"),
    Cause.IMPORT: msg("Imported over"),
    Cause.OVERWRITE: msg("Saved over"),
    Cause.DELETION: msg("cause::Deleted"),
    Cause.RESTORE: msg("Before a restore"),
    Cause.UNDO: msg("Taken back by Undo"),
}


@frozen
class Restored:
    earlier: Path | None
    """Where the library is that was replaced, if there was one."""
    damaged: bool = False
    salvaged: int = 0
    """How many characters were read from the damaged library that the backup lacked, or had otherwise."""

    @property
    def message(self) -> Message:
        if not self.damaged:
            kept = msg("The library is restored. As it was before, it is now the newest backup.")
            return kept if self.earlier else msg("The library is restored.")
        lines: list[Text] = [msg("The library works again. The damaged one is kept at {path}.", path=self.earlier)]
        if self.salvaged:
            lines.append(
                plural(
                    "{count} character was rescued from it.", "{count} characters were rescued from it.", self.salvaged
                )
            )
        return joined(lines, " ")


def back_up_if_due(path: Path) -> Backup | None:
    return back_up(path, Occasion.ROUTINE) if is_due(path) else None


def newest_good_backup(path: Path) -> Backup | None:
    for backup in backups_of(path):
        with suppress(KarabelaError):
            check_backup(backup.path)
            return backup
    return None


def is_sound(path: Path) -> bool:
    """Whether there is a library, and it passes the integrity check. One from a newer release is refused."""
    if not path.exists():
        return False
    try:
        Database(path).close()
        check_library(path)
    except DamagedLibraryError:
        return False
    return True


def backup_meant(path: Path, backup: Path | None) -> Path | None:
    """A backup by its path or its name; for None, and only if the library is damaged, the newest good one."""
    if backup is None:
        if is_sound(path):
            raise KarabelaError(msg("the library is sound; to go back, name one of `karabela library backups`"))
        newest = newest_good_backup(path)
        backup = newest.path if newest else None
    elif not backup.exists() and (backup_folder(path) / backup).exists():
        backup = backup_folder(path) / backup
    return backup


def restore(path: Path, backup: Path | None, opened: Library | None = None) -> Restored:
    """Put a backup in the place of the library at `path`, which is first backed up itself.

    A damaged library is set aside instead, and what can still be read in it is laid over the backup. Only then may
    `backup` be None. Whoever has the library open passes it as `opened`, since Windows cannot move an open file,
    and calls `Library.start_afresh` afterwards.
    """
    if backup is not None:
        check_backup(backup)
    if path.exists() and not is_sound(path):
        if opened is not None:
            opened.close()
        return _recover(path, backup)
    if backup is None:
        raise KarabelaError(msg("there is no backup to restore"))
    earlier = back_up(path, Occasion.RESTORE, sparing=backup).path if path.exists() else None
    make_folder(path.parent)
    copy_back(backup, path)
    return Restored(earlier)


def _recover(path: Path, backup: Path | None) -> Restored:
    wreck = set_aside(path)
    if backup is not None:
        copy_back(backup, path)
    with Library(path) as library:
        return Restored(wreck, damaged=True, salvaged=_salvage(wreck, library))


def _salvage(wreck: Path, library: Library) -> int:
    """A character that this replaces stays in its history."""
    for kind, key, body in readable_rows(wreck, "record", "kind", "key", "body"):
        if isinstance(kind, str) and isinstance(key, str):
            for value in parsed([(key, body)]).values():
                library.records.put(kind, key, value)
    salvaged = 0
    for document, binned in readable_rows(wreck, "character", "document", "binned"):
        try:
            build = build_from_document(parse_json(str(document)), library.find_campaign)
        except KarabelaError:
            continue
        imported = library.take_in(build)
        salvaged += imported.arrival is not ImportResult.UNCHANGED
        if binned:
            library.delete([imported.build.character.id])
    return salvaged
