"""The earlier versions of each character. A portrait is stored once, however many versions show it."""

import hashlib
import json
from datetime import UTC, datetime

from sqlalchemy import Connection, func, insert
from sqlmodel import col, delete, select

from builder.core.frozen import frozen
from builder.core.io.files import MEGABYTE
from db.database import Database
from db.peek import parsed
from db.retention import worth_keeping
from db.tables import CharacterRow, PortraitRow, VersionRow

MOST_BYTES = 4 * MEGABYTE
"""Of one character's history, beyond its latest few versions."""
_WHATEVER_THEIR_SIZE = 3
_PORTRAIT = "portrait"


@frozen
class Version:
    number: int
    saved: datetime


class HistoryStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def versions(self, character_id: str) -> list[Version]:
        """The newest first."""
        statement = (
            select(VersionRow.number, VersionRow.saved)
            .where(VersionRow.character_id == character_id)
            .order_by(col(VersionRow.number).desc())
        )
        with self._database.reading() as connection:
            return [Version(number, moment(saved)) for number, saved in connection.execute(statement)]

    def document(self, character_id: str, number: int) -> str | None:
        ours = (VersionRow.character_id == character_id, VersionRow.number == number)
        with self._database.reading() as connection:
            row = connection.execute(select(VersionRow.document, VersionRow.portrait).where(*ours)).first()
            if row is None:
                return None
            picture = connection.scalar(
                select(PortraitRow.picture).where(
                    PortraitRow.character_id == character_id, PortraitRow.digest == row.portrait
                )
            )
        fields = parsed([("", row.document)]).get("")
        return json.dumps(fields | {_PORTRAIT: picture}) if picture and isinstance(fields, dict) else str(row.document)

    def keep(self, character_id: str, unless: str) -> None:
        """Add the character as it is stored now to its history, `unless` this is its document."""
        current = select(CharacterRow.document, CharacterRow.saved).where(CharacterRow.id == character_id)
        with self._database.writing() as connection:
            row = connection.execute(current).one()
            if row.document == unless:
                return
            document, picture = _without_portrait(row.document)
            digest = hashlib.sha256(picture.encode()).hexdigest() if picture else ""
            if picture:
                portrait = {"character_id": character_id, "digest": digest, "picture": picture}
                connection.execute(insert(PortraitRow).prefix_with("OR IGNORE"), portrait)
            saved = moment(row.saved).timestamp()
            version = {"character_id": character_id, "saved": saved, "document": document, "portrait": digest}
            connection.execute(insert(VersionRow), version)
            _thin_out(connection, character_id)

    def erase(self, character_id: str) -> None:
        with self._database.writing() as connection:
            connection.execute(delete(VersionRow).where(col(VersionRow.character_id) == character_id))
            connection.execute(delete(PortraitRow).where(col(PortraitRow.character_id) == character_id))


def moment(seconds: float) -> datetime:
    """A stored time. One that is spoilt reads as the start of 1970."""
    try:
        return datetime.fromtimestamp(seconds, UTC)
    except (TypeError, ValueError, OverflowError, OSError):
        return datetime.fromtimestamp(0, UTC)


def _without_portrait(document: str) -> tuple[str, str]:
    """A document that cannot be read is kept as it is."""
    fields = parsed([("", document)]).get("")
    if isinstance(fields, dict) and isinstance(picture := fields.pop(_PORTRAIT, None), str):
        return json.dumps(fields, ensure_ascii=False), picture
    return document, ""


def _thin_out(connection: Connection, character_id: str) -> None:
    versions, portraits = col(VersionRow.character_id) == character_id, col(PortraitRow.character_id) == character_id
    sizes = select(VersionRow.number, VersionRow.saved, VersionRow.portrait, func.length(VersionRow.document))
    rows = connection.execute(sizes.where(versions).order_by(col(VersionRow.number).desc())).all()
    lengths = connection.execute(select(PortraitRow.digest, func.length(PortraitRow.picture)).where(portraits))
    uncounted = {row[0]: row[1] for row in lengths}
    kept, total = [], 0
    for place in sorted(worth_keeping([moment(row.saved) for row in rows], latest=30, days=30, months=36)):
        number, _, digest, length = rows[place]
        size = length + uncounted.get(digest, 0)
        if total + size <= MOST_BYTES or place < _WHATEVER_THEIR_SIZE:
            kept.append(number)
            total += size
            uncounted.pop(digest, None)
    if len(kept) < len(rows):
        connection.execute(delete(VersionRow).where(versions, col(VersionRow.number).not_in(kept)))
        connection.execute(delete(PortraitRow).where(portraits, col(PortraitRow.digest).in_(uncounted)))
