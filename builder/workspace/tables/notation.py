"""One value as the text of a cell, and back. What is written always reads back as the very same value."""

from __future__ import annotations

import json
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from copy import deepcopy
from dataclasses import field
from functools import cache
from typing import Any

from builder.core.errors import KarabelaError
from builder.core.frozen import frozen
from builder.core.io.validation import parse_json
from builder.core.io.workbooks import UNSTORABLE, is_kept_whole
from builder.core.text.folding import fold
from builder.core.text.messages import in_every_language, joined, msg, number, tr
from builder.systems.field_types import FieldType
from builder.workspace.rules.packs import MAX_LIST, MAX_TEXT
from builder.workspace.tables.names import Names, quoted

NOTHING = "—"
"""For no value, where an empty cell would mean the usual one."""
_EXACT = "json:"
"""Starts a value that a cell cannot hold plainly, such as a text that ends in a space."""
_DASHES = ("-", "–", "—", "−")
_NUMBER = r"[-+−–]?\s?\d{1,9}"
_WHOLE = re.compile(rf"({_NUMBER})(?:[.,]00?)?")
_PAIRS = (
    re.compile(rf"(?P<key>.+?)\s*[:=×(]?\s*(?P<figure>{_NUMBER})\)?"),
    re.compile(rf"(?P<figure>{_NUMBER})(?:\s*×\s*|x?\s+)(?P<key>.+)"),
)
_SENTENCE = re.compile(r"[.!?…”\"]$")


@cache
def _flags() -> dict[str, bool]:
    yes = [*in_every_language(msg("yes")), "true", "prawda", "x", "y", "t", "1", "+", "✓", "✔"]
    no = [*in_every_language(msg("no")), "false", "falsz", "n", "0", *_DASHES]
    return dict.fromkeys(map(fold, yes), True) | dict.fromkeys(map(fold, no), False)


@frozen
class Notation:
    shape: FieldType
    names: Names | None = None
    """The ids or fixed words that the value, its items or its keys are from."""
    only_names: bool = False
    """Whether nothing else will do. Otherwise they may stand in place of a number or a text."""
    nothing: tuple[str, ...] = ()
    """Folded words for no value."""
    one_line: bool = False
    translations: Mapping[str, str] = field(default_factory=dict)
    """The game's own texts for this cell, by the way in which the sheet's language says them."""

    def write(self, value: Any, *, terse: bool = False) -> str:
        """`terse` leaves the cell empty for the usual value."""
        usual = not self.shape.required and value == self.shape.default and (terse or not value)
        ways = self._ways(value)
        for text in ["", *ways] if usual and value not in self.translations.values() else ways:
            try:
                if is_kept_whole(text) and self.read(text) == value:
                    return text
            except KarabelaError:
                continue
        exact = json.dumps(value, ensure_ascii=False)
        return _EXACT + UNSTORABLE.sub(lambda sign: f"\\u{ord(sign[0]):04x}", exact)

    def read(self, text: str) -> Any:
        shape = self.shape
        if not text:
            if shape.required and shape.inner is None:
                raise KarabelaError(msg("this must be filled in"))
            return ([] if shape.form == "list" else {}) if shape.required else usual_value(shape)
        if text.startswith(_EXACT):
            return parse_json(text.removeprefix(_EXACT))
        if (text in _DASHES or fold(text) in self.nothing) and not (self.names and self.names.find(text)):
            if shape.optional:
                return None
            if shape.inner:
                return [] if shape.form == "list" else {}
        if shape.inner is None:
            return self._single(shape, text)
        if shape.item.inner or shape.item.form == "record":
            raise KarabelaError(msg("this is too involved for a cell; change it in its form"))
        return self._items(text) if shape.form == "list" else self._figures(text)

    def _ways(self, value: Any) -> Iterator[str]:
        shape = self.shape
        if value is None or (shape.inner and not value):
            yield from ("", NOTHING)
        elif isinstance(value, list):
            items = [self._spelt(shape.item, item) for item in value]
            if not any(map(_SENTENCE.search, items)):
                yield "; ".join(items)
            yield "\n".join(items)
            yield "; ".join(map(str, value))
        elif isinstance(value, dict):
            keys = [self.names.spelt(key) if self.names else key for key in value]
            for spelt in (keys, list(value)):
                pairs = zip(spelt, value.values(), strict=True)
                yield "; ".join(f"{key}{':' * key[-1:].isdigit()} {figure}" for key, figure in pairs)
        else:
            yield from (self._spelt(shape, value), str(value))

    def _spelt(self, shape: FieldType, value: Any) -> str:
        if shape.form == "flag":
            return tr("yes") if value else tr("no")
        if self.names and isinstance(value, str):
            return self.names.spelt(value)
        return next((said for said, own in self.translations.items() if own == value), str(value))

    def _single(self, shape: FieldType, text: str) -> Any:
        if shape.form == "flag":
            if (flag := _flags().get(fold(text))) is None:
                raise KarabelaError(msg("“{text}” should be yes or no", text=quoted(text)))
            return flag
        if self.names and (self.only_names or self.names.find(text)):
            return self.names.key(text)
        if shape.form == "number":
            return _whole(shape, "0" if text in _DASHES else text)
        if len(text) > MAX_TEXT:
            raise KarabelaError(msg("should have at most {limit} characters", limit=MAX_TEXT))
        text = unicodedata.normalize("NFC", " ".join(text.split()) if self.one_line else text)
        return self.translations.get(text, text)

    def _items(self, text: str) -> list[Any]:
        item = self.shape.item

        def is_one(piece: str) -> bool:
            if self.only_names and self.names:
                return bool(self.names.find(piece))
            return item.form == "text" and bool(_SENTENCE.search(piece))

        items = _each(lambda piece: self._single(item, piece), _pieces(text, is_one))
        if len(items) > MAX_LIST:
            raise KarabelaError(msg("should have at most {limit} entries", limit=MAX_LIST))
        return items

    def _figures(self, text: str) -> dict[str, Any]:
        figures: dict[str, Any] = {}

        def add(piece: str) -> None:
            pair = self._pair(piece) or next(filter(None, (each.fullmatch(piece) for each in _PAIRS)), None)
            if pair is None:
                raise KarabelaError(msg("“{text}” needs a number after it", text=quoted(piece)))
            key = self.names.key(pair["key"]) if self.names else pair["key"]
            if key in figures:
                raise KarabelaError(msg("“{text}” is given twice", text=quoted(pair["key"])))
            figures[key] = _whole(self.shape.item, pair["figure"])

        if len(text) > 10 * MAX_TEXT:
            raise KarabelaError(msg("should have at most {limit} characters", limit=10 * MAX_TEXT))
        _each(add, _pieces(text, lambda piece: self._pair(piece) is not None))
        return figures

    def _pair(self, piece: str) -> re.Match[str] | None:
        """A name that is known, with its figure."""
        pairs = (pattern.fullmatch(piece) for pattern in _PAIRS)
        return next((pair for pair in pairs if pair and self.names and self.names.find(pair["key"])), None)


def usual_value(shape: FieldType) -> Any:
    return deepcopy(shape.default) if isinstance(shape.default, list | dict) else shape.default


def _whole(shape: FieldType, text: str) -> int:
    if not (digits := _WHOLE.fullmatch(text)):
        raise KarabelaError(msg("“{text}” should be a whole number", text=quoted(text)))
    value = int(re.sub("[−–]", "-", "".join(digits[1].split())))
    if not shape.least <= value <= shape.most:
        bounds = {"least": number(shape.least), "most": number(shape.most)}
        raise KarabelaError(msg("{value} should be from {least} to {most}", value=number(value), **bounds))
    return value


def _pieces(text: str, is_one: Callable[[str], bool], marks: str = "\n;,") -> Iterator[str]:
    """Parted at line ends, then at semicolons and then at commas, as far as a piece is not one item already."""
    for piece in filter(None, (" ".join(each.split()) for each in text.split(marks[0]))):
        yield from [piece] if len(marks) == 1 or is_one(piece) else _pieces(piece, is_one, marks[1:])


def _each(read: Callable[[str], Any], pieces: Iterator[str]) -> list[Any]:
    """Every piece's value, or an error that has every piece's fault."""
    values, faults = [], []
    for piece in pieces:
        try:
            values.append(read(piece))
        except KarabelaError as error:
            faults.append(error.message)
    if faults:
        raise KarabelaError(joined(faults[:MAX_LIST], ", "))
    return values
