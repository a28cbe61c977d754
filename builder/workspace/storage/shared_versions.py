"""The versions of each character that have left the library or come into it, kept so that copies can be merged."""

from __future__ import annotations

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from builder.core.errors import KarabelaError
from builder.core.frozen import frozen
from builder.core.io.files import MEGABYTE
from builder.core.merging import UNKNOWN, Merger
from builder.workspace.characters.build import AnyBuild
from builder.workspace.characters.merging import Fields, merged_fields, with_defaults
from builder.workspace.characters.versions import content_of, digest_of, whole_lineage
from db.records import SETTING, RecordStore

SHARED = "shared/"
"""Begins the setting that holds a character's."""
_MOST_KEPT, _MOST_BYTES = 40, 4 * MEGABYTE
_SENT_IN_LINEAGE, _RECEIVED_IN_LINEAGE = 10, 6


@frozen
class _Version:
    id: str
    lineage: list[str]
    """Without its own id."""
    fields: Fields
    received: bool = False
    replaced: str = ""
    """The digest of the character that taking it in changed. If the character is that again, the import was undone."""


class SharedVersions:
    """Those of one character. Use it within a transaction."""

    def __init__(self, records: RecordStore, character_id: str, held: AnyBuild | None = None) -> None:
        self._records, self._key = records, SHARED + character_id
        self._versions: list[_Version] = []
        with suppress(TypeError):  # Damaged: the next merge is field by field.
            self._versions = [_Version(**each) for each in records.get(SETTING, self._key) or ()]
        if held and self._versions and self._versions[-1].replaced == digest_of(content_of(held)):
            self._versions.pop()

    def sending(self, build: AnyBuild) -> AnyBuild:
        """The character with the lineage that its copy is to carry."""
        fields, last = content_of(build), self._versions[-1] if self._versions else None
        if last is None or last.received or last.fields != fields:
            lineage = self._lineage()
            self._keep(last := _Version(digest_of(fields, lineage), lineage, fields))
        return replace(build, lineage=(*last.lineage, last.id))

    def receive(self, copy: AnyBuild, replaced: AnyBuild | None) -> None:
        """Note that the library's character has taken in a copy, and what it was before if that changed it."""
        if not self.includes(copy):
            self._keep(replace(_version_of(copy), replaced=digest_of(content_of(replaced)) if replaced else ""))

    def includes(self, copy: AnyBuild) -> bool:
        """Whether the library's character comes from this very copy."""
        key = _version_of(copy).id
        return any(key == each.id or key in each.lineage for each in self._versions)

    def base_of(self, copy: AnyBuild) -> Any:
        """The fields of the latest version that the copy and the library's character both come from, or `UNKNOWN`."""
        try:
            return self._latest([each for each in self._versions if each.id in copy.lineage], copy)
        except KarabelaError:
            return UNKNOWN

    def _latest(self, shared: Sequence[_Version], like: AnyBuild) -> Any:
        if not shared:
            return UNKNOWN
        last = shared[-1]
        fields = with_defaults(last.fields, like)
        # Two files that crossed in the post: each side has taken in the other's, so both together are the base.
        crossed = next((each for each in shared[-2::-1] if each.received != last.received), None)
        if crossed is None or crossed.id in last.lineage:
            return fields
        earlier = [each for each in self._versions if each.id in last.lineage and each.id in crossed.lineage]
        base = self._latest(earlier, like)
        return merged_fields(base, fields, with_defaults(crossed.fields, like), like, Merger(otherwise=None))

    def _lineage(self) -> list[str]:
        sent = [each.id for each in self._versions if not each.received][-_SENT_IN_LINEAGE:]
        received = [each for each in self._versions if each.received][-_RECEIVED_IN_LINEAGE:]
        # The sender of a file that was edited by hand knows only the version before it.
        return list(dict.fromkeys([*(key for each in received for key in (*each.lineage[-1:], each.id)), *sent]))

    def _keep(self, version: _Version) -> None:
        kept = [asdict(each) for each in (*self._versions, version)][-_MOST_KEPT:]
        while len(kept) > 2 and len(json.dumps(kept)) > _MOST_BYTES:
            del kept[0]
        self._records.put(SETTING, self._key, kept)


def _version_of(copy: AnyBuild) -> _Version:
    *lineage, key = whole_lineage(copy)
    return _Version(key, lineage, content_of(copy), received=True)
