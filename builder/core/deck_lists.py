"""What reading a deck list finds. Every line that says anything is accounted for."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from enum import StrEnum

from builder.core.frozen import frozen
from builder.core.text.messages import Message, Text, msg


class LineStatus(StrEnum):
    CARD = "card"
    UNKNOWN = "unknown"
    """Not understood."""
    SIDEBOARD = "sideboard"
    TITLE = "title"
    HEADING = "heading"


@frozen
class DeckLine:
    number: int
    """From 1. A line that names several cards comes once for each."""
    text: str
    verdict: LineStatus
    card: str = ""
    """The card's id, if it is known."""
    count: int | None = None
    """How many copies; None if that is not clear."""
    nearest: tuple[str, ...] = ()
    """For a line that is not understood, the ids of the cards that may be meant, best first."""
    ignored: tuple[str, ...] = ()
    """The words and cells on it that were not used. A cell under a heading is given by its heading."""

    @property
    def trouble(self) -> Message:
        """Why a line is not understood."""
        return msg("the number of copies is not clear") if self.count is None else msg("no such card")


@frozen
class DeckList:
    lines: tuple[DeckLine, ...]
    title: Text = ""
    remarks: tuple[Text, ...] = ()
    """How the file as a whole was read, where that was not plain."""
    last_block: range = range(0)
    """The numbers of the lines after the last empty one, if they may be a sideboard, as some programs write it."""
    last_block_aside: bool = False

    def with_last_block(self, *, aside: bool) -> DeckList:
        """The list with the cards of its `last_block` in the sideboard, or in the deck."""
        was, now = (LineStatus.CARD, LineStatus.SIDEBOARD) if aside else (LineStatus.SIDEBOARD, LineStatus.CARD)
        lines = (
            replace(line, verdict=now) if line.verdict is was and line.number in self.last_block else line
            for line in self.lines
        )
        return replace(self, lines=tuple(lines), last_block_aside=aside)

    def having(self, verdict: LineStatus) -> list[DeckLine]:
        return [line for line in self.lines if line.verdict is verdict]

    @property
    def deck(self) -> dict[str, int]:
        """Card id to count. Repeated lines add up."""
        counts: Counter[str] = Counter()
        for line in self.having(LineStatus.CARD):
            counts[line.card] += line.count or 0
        return dict(+counts)

    def corrected(self, line: DeckLine, card: str, count: int) -> DeckList:
        """The list with one line read as the user says."""
        aside = self.last_block_aside and line.number in self.last_block
        mended = replace(line, verdict=LineStatus.SIDEBOARD if aside else LineStatus.CARD, card=card, count=count)
        return replace(self, lines=tuple(mended if other == line else other for other in self.lines))
