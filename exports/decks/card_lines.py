"""One line of a typed list: which card it mentions, and how many times."""

import re
from collections.abc import Iterator
from dataclasses import replace

from builder.core.frozen import frozen
from builder.core.io.validation import MAX_NUMBER
from exports.decks.annotations import BareLine, bare_lines
from exports.decks.names import CardNames

COMMENT = re.compile(r"#|//")

_LONGEST = 600
_COUNT, _NAME, _TIMES = r"(?P<count>\d{1,9})", r"(?P<name>.+)", "[xX×✕✖*]"
_FORMS = {
    "before": (
        rf"{_COUNT} ?{_TIMES} {_NAME}",
        rf"{_COUNT}(?: cop(?:y|ies) of| ?[-–—:])? {_NAME}",
        rf"{_COUNT} {_NAME}",
        rf"{_COUNT} ?{_TIMES}{_NAME}",
        rf"{_TIMES} ?{_COUNT} {_NAME}",
        rf"[(\[]{_TIMES}?{_COUNT}{_TIMES}?[)\]] ?{_NAME}",
    ),
    "bracketed": (rf"{_NAME}[(\[] ?{_TIMES}?{_COUNT}{_TIMES}? ?[)\]]",),
    "after": (
        rf"{_NAME}(?: {_TIMES}|×) ?{_COUNT}",
        rf"{_NAME} {_COUNT} ?{_TIMES}?",
        rf"{_NAME}[:=]{_COUNT}",
    ),
}
_PATTERNS = [(form, re.compile(pattern)) for form, patterns in _FORMS.items() for pattern in patterns]
_BULLET = re.compile(r"(?:[-–—*+>] |[•·◦▪‣●○■□◆➢►⁃∙] ?)(?:\[[ xX]\] )?")
_SEPARATOR = re.compile(r"[,;] ?")


@frozen
class CardMention:
    name: str
    count: int | None = 1
    """None if it is not clear."""
    form: str = ""
    """Where the count stands: "before", "bracketed", "after" or in "cells"; empty for a bare name."""
    card: str = ""
    """The id, if the name is known."""
    ignored: tuple[str, ...] = ()
    """What else stands beside the name and the count."""
    aside: bool = False
    """Whether the line itself puts the card outside the deck."""

    @property
    def understood(self) -> bool:
        return bool(self.card) and self.count is not None


def mentions(text: str, names: CardNames) -> list[CardMention]:
    """The cards on a line whose spaces are single. If any is not understood, one mention with the best guess."""
    if len(text) > _LONGEST:
        return [CardMention(text[:_LONGEST])]
    whole = _mention(text, names)
    if not whole.card:
        pieces = _SEPARATOR.split(COMMENT.split(text)[0].strip())
        several = [_mention(piece, names) for piece in pieces if piece]
        if several and all(mention.understood for mention in several):
            return several
    return [whole]


def copies(digits: str) -> int | None:
    """A count, unless it is more than a character file can hold."""
    return int(digits) if len(digits) < 10 and int(digits) <= MAX_NUMBER else None


def _mention(text: str, names: CardNames) -> CardMention:
    # Known names come first, and exact ones before loose ones: "1000 Cuts" and "Hex x2" may be cards.
    wordings = list(_wordings(text))
    for wording in dict.fromkeys(wordings):
        readings = [reading for line in bare_lines(wording, names) for reading in _readings(line)]
        for find in (names.exactly, names.loosely):
            for reading in readings:
                # A loose match ignores punctuation, and would take the 3 of "Parry # 3" for a count.
                if (card := find(reading.name)) and (find == names.exactly or not COMMENT.search(reading.name)):
                    return replace(reading, card=card)
    # An annotation may hold a "#", and so is cut both before and after the comment.
    *_, outer = bare_lines(wordings[1], names)
    *_, inner = bare_lines(_uncommented(outer.text), names)
    readings = list(_readings(BareLine(inner.text, aside=outer.aside or inner.aside)))
    guess = next((reading for reading in readings if reading.form), readings[0])
    if names.loosely(re.sub(r"\d", "", guess.name)) or (not guess.form and re.match(r"\W?\d", guess.name)):
        return replace(guess, count=None)
    return guess


def _wordings(text: str) -> Iterator[str]:
    """The line as it is, and then with less and less of what may surround a card."""
    yield text
    text = text[bullet.end() :] if (bullet := _BULLET.match(text)) else text
    comments = [found.start() for found in COMMENT.finditer(text)][:3]
    for cut in (len(text), *reversed(comments)):
        yield text[:cut].strip()
    yield _uncommented(text)


def _uncommented(text: str) -> str:
    return COMMENT.split(text)[0].strip("\"'“”„*`,;. ")


def _readings(line: BareLine) -> Iterator[CardMention]:
    """The line as a bare name, and then in each way in which it may hold a count."""
    yield CardMention(line.text, None if line.numbered else 1, ignored=line.ignored, aside=line.aside)
    for form, pattern in _PATTERNS:
        if found := pattern.fullmatch(line.text):
            yield CardMention(
                found["name"].strip(), copies(found["count"]), form, ignored=line.ignored, aside=line.aside
            )
