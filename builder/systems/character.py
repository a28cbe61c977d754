"""What every game's character has in common. A character is the player's choices; totals are never stored."""

import base64
import binascii
import os
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from builder.core.io.images import LONGEST_SIDE, has_too_many_pixels
from builder.core.io.validation import Coins, Count, Whole, validated
from builder.core.text.messages import Text, msg, tr
from builder.systems.genders import recognised_gender

FORMAT = 1
"""The version of the character file that this release reads and writes."""
MAX_NAME = 1_000
MAX_NOTES = 1_000_000
MAX_LINES = 20_000
MAX_ENTRIES = 500
"""In one list or table, such as the weapons or the different cards of a deck."""
MAX_LEDGER = 2_000
ALIVE, DEAD = "alive", "dead"
STATUSES: Mapping[str, Text] = {
    ALIVE: msg("status::Alive"),
    DEAD: msg("status::Dead"),
    "retired": msg("status::Retired"),
}

_LEFT_OUT_WHEN_EMPTY = (
    "gender",
    "player",
    "appearance",
    "id",
    "campaign",
    "labels",
    "ledger",
    "notes",
    "gm_notes",
    "portrait",
)


def _few_enough_lines(notes: str) -> str:
    if len(notes) > MAX_LINES and len(notes.splitlines()) > MAX_LINES:
        raise ValueError(tr("should have at most {limit} lines", limit=MAX_LINES))
    return notes


def _as_a_status(typed: str) -> str:
    """One that is not known stays as it was typed, to be reported."""
    status = typed.strip().lower() or ALIVE
    return status if status in STATUSES else typed


@lru_cache(maxsize=4)  # Every edit asks again.
def _fit_to_show(portrait: str) -> str:
    try:
        picture = base64.b64decode(portrait, validate=True)
    except (binascii.Error, ValueError) as error:
        raise ValueError(tr("should be a picture in base64")) from error
    if picture and has_too_many_pixels(picture):
        raise ValueError(tr("should be at most {limit} pixels wide and high", limit=LONGEST_SIDE))
    return portrait


def _in_lower_case(numbers: dict[str, int]) -> dict[str, int]:
    """Two spellings of one key both stay, to be reported."""
    lowered = {key.strip().lower(): amount for key, amount in numbers.items()}
    return lowered if len(lowered) == len(numbers) else numbers


Id = Annotated[str, Field(max_length=MAX_NAME)]
"""An id as it was typed, or a short text."""
Ids = Annotated[tuple[Id, ...], Field(max_length=MAX_ENTRIES)]
Levels = Annotated[dict[Id, Whole], Field(max_length=MAX_ENTRIES)]
Deck = Annotated[dict[Id, Count], Field(max_length=MAX_ENTRIES)]
"""Card id to number of copies."""
Notes = Annotated[str, Field(max_length=MAX_NOTES), AfterValidator(_few_enough_lines)]


class Choices(BaseModel):
    """An immutable part of a character. Fields from a newer version are kept, and saved again."""

    model_config = ConfigDict(
        frozen=True, extra="allow", validate_by_name=True, serialize_by_alias=True, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _read_as_typed(cls, data: Any) -> Any:
        """Take a field's name in any letter case, and null as a field left out."""
        if not isinstance(data, dict):
            return data
        fields = {info.alias or name: info for name, info in cls.model_fields.items()}
        read: dict[str, Any] = {}
        for key, value in data.items():
            name = str(key).strip().lower()
            if name not in fields:
                read[key] = value
            elif value is None and not fields[name].is_required():
                continue
            elif read.setdefault(name, value) != value:
                raise ValueError(tr("“{key}” is given twice, with different values", key=name))
        return read

    def changed(self, **changes: Any) -> Self:
        """A copy with some fields replaced, by their Python names. None puts a field back to its default."""
        fields = type(self).model_fields
        merged = {**self.__dict__, **changes}
        named = {(fields[name].alias or name) if name in fields else name: value for name, value in merged.items()}
        return validated(type(self), {**(self.model_extra or {}), **named})


class LedgerEntry(Choices):
    """Something that happened to a character after its creation."""

    id: Id = Field("", exclude_if=lambda key: not key)
    """Tells it from an entry that reads the same, when two copies merge. One without is known by its content."""
    date: Annotated[str, Field(max_length=MAX_NAME)] = ""
    """As in ISO 8601; empty for what a generated NPC starts with."""
    note: Annotated[str, Field(max_length=MAX_NAME)] = ""
    awards: Levels = Field(default_factory=dict)
    """Points by budget. Those below 0 are taken away."""
    deal: Id = Field("", exclude_if=lambda deal: not deal)
    """For money and goods: `bought`, `sold`, `gained`, `lost`, `given`, `received`, or the starting `means`."""
    purse: Coins = Field(0, exclude_if=lambda change: not change)
    goods: Levels = Field(default_factory=dict, exclude_if=lambda changes: not changes)
    """With `purse`, what it changed. The character's own fields hold the outcome."""
    other: Id = Field("", exclude_if=lambda name: not name)
    other_id: Id = Field("", exclude_if=lambda key: not key)
    """Whom they were given to or received from, whose own entry has the same `id`."""
    strength: Whole | None = None
    """Set on the one entry that brings an NPC to this strength."""
    before: dict[str, Any] | None = Field(None, exclude_if=lambda before: before is None)
    """The fields that it can buy, as they stood when it was awarded."""
    status: Id = Field("", exclude_if=lambda status: not status)
    """Set on an entry that records a change of status."""


class Character(Choices):
    """A game's character adds its own fields, each with a default."""

    format: Whole = FORMAT
    system: Id
    name: Annotated[str, Field(max_length=MAX_NAME)]
    id: Annotated[str, Field(coerce_numbers_to_str=True, max_length=MAX_NAME)] = ""
    """Recognises a character that is imported again."""
    gender: Annotated[Id | None, AfterValidator(recognised_gender)] = None
    player: Annotated[str, Field(coerce_numbers_to_str=True, max_length=MAX_NAME)] = ""
    """The name of whoever plays it."""
    appearance: Notes = ""
    campaign: Id = ""
    status: Annotated[Id, Field(coerce_numbers_to_str=True), AfterValidator(_as_a_status)] = Field(
        ALIVE, exclude_if=lambda status: status == ALIVE
    )
    labels: Ids = ()
    """The user's tags in the library."""
    ledger: Annotated[tuple[LedgerEntry, ...], Field(max_length=MAX_LEDGER)] = ()
    stat_block: Annotated[Levels, AfterValidator(_in_lower_case)] = Field(
        default_factory=dict, exclude_if=lambda numbers: not numbers
    )
    """The numbers of a quick stat block, which take the place of all that points would buy."""
    notes: Notes = ""
    gm_notes: Notes = ""
    """Left out of whatever is made for players: sheets, share codes and saved fights."""
    portrait: Annotated[str, AfterValidator(_fit_to_show)] = ""
    """A JPEG or PNG picture, in base64."""

    @property
    def portrait_bytes(self) -> bytes:
        return base64.b64decode(self.portrait)

    def with_entry(self, **fields: Any) -> Self:
        """With one more entry at the end of the ledger, under a new id unless it is given one."""
        entry = validated(LedgerEntry, {**fields, "id": fields.get("id") or os.urandom(6).hex()})
        return self.changed(ledger=(*self.ledger, entry))

    @property
    def in_play(self) -> bool:
        """Neither dead nor retired."""
        return self.status == ALIVE or self.status not in STATUSES

    def with_status(self, status: str, date: str, note: str = "") -> Self:
        """The ledger records it. Putting right a change of the same day leaves no trace of either."""
        if status == self.status:
            return self
        ledger = list(self.ledger)
        changes = [entry for entry in ledger if entry.status]
        if changes and (changes[-1].date, changes[-1].status) == (date, self.status):
            ledger.remove(changes.pop())
            if status == (changes[-1].status if changes else ALIVE):
                return self.changed(status=status, ledger=ledger)
        return self.changed(status=status, ledger=ledger).with_entry(date=date, note=note, status=status)

    def awarded(self, budget: str) -> int:
        """What the ledger adds to a budget."""
        return sum(entry.awards.get(budget, 0) for entry in self.ledger)

    def document(self) -> dict[str, Any]:
        """The character file's content, with the long texts last."""
        document = self.model_dump(mode="json")
        for name in _LEFT_OUT_WHEN_EMPTY:
            if value := document.pop(name):
                document[name] = value
        return document
