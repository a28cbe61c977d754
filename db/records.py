"""Storing the user's other documents, as JSON values by kind and key."""

import json
import time
import uuid
from collections.abc import Callable, Collection, Mapping
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any, TypeAlias

from sqlalchemy import Connection, insert
from sqlmodel import col, delete, select

from builder.core.frozen import frozen
from builder.core.merging import UNKNOWN, Keep, Merger
from builder.core.text.splices import splice
from db.database import Database
from db.peek import parsed
from db.tables import RecordRow

SETTING = "setting"
"""The kind whose records are not worth keeping twice, nor telling other windows of."""

_DISPLACED, _MOST_DISPLACED = "displaced", 100
_REPLACED = "replaced"
"""What was replaced on purpose has a hundred places of its own, so that no run of conflicts pushes it out."""
_UNDONE = "undone"
"""And so has what Undo took back."""
_LAST_CONFLICT = "conflict"
CONFLICT_PAUSE = 2.0
"""Seconds without an edit here, or without a clash, after which a conflict is over."""
_BRIEF = 60
_KEYSTROKE = 20
"""Letters that one keystroke may erase."""

Place: TypeAlias = tuple[str, str]
"""A kind and a key."""


class Cause(StrEnum):
    """What took the place of some records."""

    CONFLICT = "conflict"
    """An edit here, after another window or command had saved them."""
    IMPORT = "import"
    OVERWRITE = "overwrite"
    DELETION = "deletion"
    RESTORE = "restore"
    UNDO = "undo"


@frozen
class Displaced:
    """An earlier version of some records."""

    key: str
    when: datetime
    values: Mapping[Place, Any]
    cause: Cause = Cause.CONFLICT
    rival: Any = None
    """After a merge, the first record as it would be had every conflict gone this version's way."""

    @property
    def name(self) -> str:
        """What the user calls it, if it says."""
        named = (
            value.get("name") or value.get("title") or str(value.get("text", ""))[:_BRIEF]
            for value in self.values.values()
            if isinstance(value, dict)
        )
        return str(next(filter(None, named), ""))


class RecordStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        # Each record as it was first read or last written here. Reading it again proves nothing: an open dialog may
        # still hold the older value.
        self._bases: dict[Place, str | None] = {}
        # Each as the pages show it, which is the base of a merge. It goes when they are told to read it again.
        self._shown: dict[Place, str | None] = {}
        self.listeners: list[Callable[[Displaced], None]] = []
        """Called when an edit has displaced one made elsewhere."""

    def get(self, kind: str, key: str) -> Any:
        """A record's value; None if there is none, or none that can be read."""
        with self._database.reading() as connection:
            body = _body(connection, (kind, key))
        self._note_read((kind, key), body)
        return _value(body)

    def all(self, kind: str, prefix: str = "") -> dict[str, Any]:
        """The readable records of a kind whose keys start with `prefix`."""
        key = col(RecordRow.key)
        within = key.between(prefix, f"{prefix}\U0010ffff")
        statement = select(key, RecordRow.body).where(RecordRow.kind == kind, within).order_by(key)
        with self._database.reading() as connection:
            rows = [(row.key, row.body) for row in connection.execute(statement)]
        for name, body in rows:
            self._note_read((kind, name), body)
        return parsed(rows)

    def put(self, kind: str, key: str, value: Any) -> None:
        """Add or replace a record. None deletes it."""
        self.put_many({(kind, key): value})

    def put_many(
        self,
        values: Mapping[Place, Any],
        *,
        is_sound: Callable[[Any], bool] | None = None,
        base: Any = UNKNOWN,
    ) -> None:
        """As `put` for each kind and key, all or nothing. An edit from elsewhere that this would undo is kept.

        With `is_sound`, the first record is merged with such an edit, if the result passes that test. `base` is the
        value that it was changed from, if that may be older than what the pages show.
        """
        bodies = {place: _as_body(value) for place, value in values.items()}
        written, rival = dict(bodies), None
        with self._database.writing(*{kind for kind, _ in values} - {SETTING}) as connection:
            held = {place: _body(connection, place) for place in values}
            clash = any(self._would_undo(place, held[place], bodies[place]) for place in values)
            first = next(iter(values), ("", ""))
            if is_sound and (merged := self._merged(first, base, bodies[first], held[first])):
                clash = True
                if is_sound(merged[0]):
                    written[first], clash = _as_body(merged[0]), merged[0] != merged[1]
                    rival = merged[1]
            if clash:
                self._drop_superseded(connection, held, written)
                self.note_conflict()
            displaced = self._displace(connection, held, rival=rival) if clash else None
            for place, body in written.items():
                _write(connection, place, body)
        self._note_written(written)
        self._shown.update({place: body for place, body in bodies.items() if body != written[place]})
        if displaced:
            for listener in self.listeners:
                listener(displaced)

    def replace(self, values: Mapping[Place, Any], cause: Cause) -> Displaced | None:
        """As `put_many`, keeping the records that it changes. The first, which names the rest, is kept with them."""
        bodies = {place: _as_body(value) for place, value in values.items()}
        with self._database.writing(*{kind for kind, _ in values}) as connection:
            held = {place: body for place in values if (body := _body(connection, place)) is not None}
            lost = {place for place, body in held.items() if _value(body) != _value(bodies[place])}
            kept = {place: body for place, body in held.items() if place in lost or place == next(iter(values))}
            displaced = self._displace(connection, kept, cause) if lost else None
            for place, body in bodies.items():
                _write(connection, place, body)
        self._note_written(bodies)
        return displaced

    def displaced(self) -> list[Displaced]:
        """The newest first."""
        entries = sorted((self.all(_DISPLACED) | self.all(_REPLACED) | self.all(_UNDONE)).items(), reverse=True)
        return [found for key, entry in entries if (found := _read_displaced(key, entry))]

    def swap(self, displaced: Displaced) -> None:
        """Put displaced records back. What stood in their place is displaced in its turn."""
        if displaced.cause is not Cause.CONFLICT:
            self.replace(displaced.values, Cause.RESTORE)
            return
        bodies = {place: _as_body(value) for place, value in displaced.values.items()}
        with self._database.writing(*(kind for kind, _ in bodies)) as connection:
            _write(connection, (_DISPLACED, displaced.key), None)
            self._displace(connection, {place: _body(connection, place) for place in bodies})
            for place, body in bodies.items():
                _write(connection, place, body)
        self._note_written(bodies)

    def forget(self) -> None:
        """Take the records as they are now for the starting point, as after a restore."""
        self._bases.clear()
        self._shown.clear()

    def note_shown(self, kinds: Collection[str]) -> None:
        """The pages are about to read the records of these kinds again."""
        self._shown = {place: body for place, body in self._shown.items() if place[0] not in kinds}

    def note_conflict(self) -> None:
        self.put(SETTING, _LAST_CONFLICT, time.time())

    def in_conflict(self) -> bool:
        """Whether something was changed here just now, and some window overwrote another's edit just now."""
        now = time.time()
        if not 0 <= now - self._database.last_change < CONFLICT_PAUSE:
            return False
        clash = self.get(SETTING, _LAST_CONFLICT)
        return isinstance(clash, float) and abs(now - clash) < CONFLICT_PAUSE

    def overwritten(self) -> Displaced | None:
        """The version that the latest conflict kept, if it is the one that was last written here."""
        newest = select(RecordRow.key).where(RecordRow.kind == _DISPLACED).order_by(col(RecordRow.key).desc()).limit(1)
        with self._database.reading() as connection:
            key = connection.scalar(newest)
            kept = _read_displaced(key, _value(_body(connection, (_DISPLACED, key)))) if key else None
        if kept and all(self._bases.get(place, "") == _as_body(value) for place, value in kept.values.items()):
            return kept
        return None

    def _note_read(self, place: Place, body: str | None) -> None:
        if place[0] != SETTING:
            self._bases.setdefault(place, body)
            self._shown.setdefault(place, body)

    def _note_written(self, bodies: Mapping[Place, str | None]) -> None:
        for known in (self._bases, self._shown):
            known.update({place: body for place, body in bodies.items() if place[0] != SETTING})

    def _merged(self, place: Place, base: Any, ours: str | None, theirs: str | None) -> list[Any]:
        """The value with both edits, twice: with any conflicts settled our way, and theirs. Empty if ours has all."""
        earlier = self._shown.get(place, theirs) if base is UNKNOWN else _as_body(base)
        if None in (earlier, ours, theirs) or theirs == earlier:
            return []
        was, mine, other = map(_value, (earlier, ours, theirs))
        if _includes(mine, other, was):
            return []
        return [Merger(otherwise=keep).merge(was, mine, other) for keep in (Keep.OURS, Keep.THEIRS)]

    def _drop_superseded(
        self, connection: Connection, theirs: Mapping[Place, str | None], ours: Mapping[Place, str | None]
    ) -> None:
        """One conflict keeps one version: the last one kept goes, if it is our own and we go on from it."""
        if (
            (kept := self.overwritten())
            and kept.values.keys() == ours.keys()
            and all(_goes_on(ours[place] or "", self._bases[place] or "", theirs[place] or "") for place in ours)
        ):
            _write(connection, (_DISPLACED, kept.key), None)

    def _would_undo(self, place: Place, theirs: str | None, ours: str | None) -> bool:
        if place[0] == SETTING or theirs is None or self._bases.get(place, theirs) == theirs:
            return False
        return not _includes(_value(ours), _value(theirs), _value(self._bases[place]))

    def _displace(
        self,
        connection: Connection,
        bodies: Mapping[Place, str | None],
        cause: Cause = Cause.CONFLICT,
        rival: Any = None,
    ) -> Displaced:
        values = {place: _value(body) for place, body in bodies.items()}
        displaced = Displaced(f"{time.time_ns()}-{uuid.uuid4().hex[:8]}", datetime.now(UTC), values, cause, rival)
        entry = {"when": displaced.when.timestamp(), "records": [[*place, value] for place, value in values.items()]}
        kind = {Cause.CONFLICT: _DISPLACED, Cause.UNDO: _UNDONE}.get(cause, _REPLACED)
        _write(connection, (kind, displaced.key), _as_body(entry | {"cause": cause, "rival": rival}))
        keys = connection.scalars(select(RecordRow.key).where(RecordRow.kind == kind))
        for key in sorted(keys)[:-_MOST_DISPLACED]:
            _write(connection, (kind, key), None)
        return displaced


def _read_displaced(key: str, entry: Any) -> Displaced | None:
    try:
        values = {(kind, name): value for kind, name, value in entry["records"]}
        when = datetime.fromtimestamp(entry["when"], UTC)
        return Displaced(key, when, values, Cause(entry.get("cause", Cause.CONFLICT)), entry.get("rival"))
    except (KeyError, TypeError, ValueError):
        return None


def _goes_on(ours: str, base: str, theirs: str) -> bool:
    """Whether our body was made from `base`, rather than from theirs, and has lost next to nothing of it."""
    step = splice(base, ours)
    return len(step.removed) <= _KEYSTROKE and step.size <= splice(theirs, ours).size


def _includes(ours: Any, theirs: Any, base: Any) -> bool:
    """Whether all that changed from `base` to `theirs` is in `ours` too."""
    if theirs in (base, ours):
        return True
    if isinstance(ours, dict) and isinstance(theirs, dict):
        base = base if isinstance(base, dict) else {}
        return all(_includes(ours.get(key), theirs.get(key), base.get(key)) for key in {**base, **theirs})
    if isinstance(ours, str | list) and type(ours) is type(theirs):
        # Ours writes on from theirs, unless all that they did was to cut the end off.
        only_cut = type(base) is type(theirs) and base[: len(theirs)] == theirs
        return not only_cut and ours[: len(theirs)] == theirs
    return False


def _as_body(value: Any) -> str | None:
    return None if value is None else json.dumps(value, ensure_ascii=False)


def _value(body: str | None) -> Any:
    return None if body is None else parsed([("", body)]).get("")


def _body(connection: Connection, place: Place) -> str | None:
    return connection.scalar(select(RecordRow.body).where(RecordRow.kind == place[0], RecordRow.key == place[1]))


def _write(connection: Connection, place: Place, body: str | None) -> None:
    kind, key = place
    if body is None:
        connection.execute(delete(RecordRow).where(col(RecordRow.kind) == kind, col(RecordRow.key) == key))
    else:
        connection.execute(insert(RecordRow).prefix_with("OR REPLACE"), {"kind": kind, "key": key, "body": body})
