"""The outline of a list: telling its cards from its title, its headings and its sideboard."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise, takewhile

from builder.core.deck_lists import DeckLine, DeckList, LineStatus
from builder.core.errors import KarabelaError
from builder.core.frozen import frozen
from builder.core.text.folding import squash
from builder.core.text.messages import msg
from exports.decks.card_lines import COMMENT, CardMention
from exports.decks.headings import TOTALS, names_a_group, words_in, zone_of
from exports.decks.names import CardNames

_MARKED = re.compile(r"\[[^\]]*\].{0,8}|[^:]*:|([-=*_~]{2,}).*\1")
_LONGEST_GROUP = 100
_MOST_STRANGE_LINES = 5000
_CARD_LIKE = ("before", "cells")
"""Where the count stands in lines that are seldom anything but cards."""


@frozen
class ListEntry:
    """A line or a row that is not empty, before its neighbours are considered."""

    number: int
    text: str
    mentions: Sequence[CardMention] = ()
    verdict: LineStatus | None = None
    """What it is, if its format says so."""

    @property
    def known(self) -> bool:
        return any(mention.card for mention in self.mentions)


def classify_entries(entries: Iterable[ListEntry], names: CardNames, title: str = "") -> DeckList:
    """The list that these entries make."""
    lines = tuple(_lines(list(_within_reason(entries)), names))
    titles = (line.text for line in lines if line.verdict is LineStatus.TITLE)
    return DeckList(lines, title or next(titles, ""))


def noting_last_block(listed: DeckList, is_empty: Callable[[int], bool]) -> DeckList:
    """The list with its `last_block`, if an empty line and nothing else sets some last cards apart."""
    cards = [line.number for line in listed.lines if line.verdict in (LineStatus.CARD, LineStatus.UNKNOWN)]
    gaps = [gap for above, below in pairwise(cards) if any(map(is_empty, gap := range(above + 1, below)))]
    double_spaced = len(gaps) > 1 and len(gaps) == len(set(cards)) - 1
    if not gaps or double_spaced or listed.having(LineStatus.SIDEBOARD):
        return listed
    if any(line.number in gaps[-1] and words_in(line.text) for line in listed.lines):
        return listed  # A heading says what they are.
    return replace(listed, last_block=range(gaps[-1].stop, cards[-1] + 1))


def _within_reason(entries: Iterable[ListEntry]) -> Iterator[ListEntry]:
    strange = 0
    for entry in entries:
        strange += not entry.known
        if strange > _MOST_STRANGE_LINES:
            raise KarabelaError(
                msg("this is not a deck list: over {most} lines name no card", most=_MOST_STRANGE_LINES)
            )
        yield entry


def _lines(entries: Sequence[ListEntry], names: CardNames) -> Iterator[DeckLine]:
    zone, titles = LineStatus.CARD, _title_count(entries, names)
    for place, entry in enumerate(entries):
        verdict, unusual = entry.verdict, False
        if verdict in (None, LineStatus.HEADING) and not entry.known:
            if opened := zone_of(entry.text):
                zone, verdict = opened, LineStatus.HEADING
            elif _is_heading(entry, names) or _sums_up(entries, place, names):
                heads_nothing = entry is entries[-1] and not TOTALS.issuperset(words_in(entry.text))
                unusual = bool(entry.mentions) and (heads_nothing or not names_a_group(entry.text, names))
                verdict = LineStatus.HEADING
            elif place < titles:
                verdict = verdict or LineStatus.TITLE
        if verdict in (LineStatus.TITLE, LineStatus.HEADING):
            yield DeckLine(
                entry.number, entry.text, verdict, ignored=(entry.text,) if unusual and squash(entry.text) else ()
            )
            continue
        for mention in entry.mentions:
            aside = mention.aside or LineStatus.SIDEBOARD in (verdict, zone)
            if aside or mention.understood:
                kind = LineStatus.SIDEBOARD if aside else LineStatus.CARD
                yield DeckLine(entry.number, entry.text, kind, mention.card, mention.count, ignored=mention.ignored)
            else:
                nearest = (mention.card,) if mention.card else names.nearest(mention.name)
                yield DeckLine(entry.number, entry.text, LineStatus.UNKNOWN, "", mention.count, nearest)


def _is_heading(entry: ListEntry, names: CardNames) -> bool:
    text = COMMENT.split(entry.text[:200])[0].strip()
    words = words_in(text)
    if not words:
        return not squash(text) and text.isascii()  # A ruled line
    if not entry.mentions or TOTALS.issuperset(words):
        return True
    mention = entry.mentions[0]
    if mention.form in _CARD_LIKE and mention.count is not None and not words[-1].endswith("s"):
        return False  # "12 Attacks" is a heading, but "3 Attack" may be a card.
    return names_a_group(text, names) or (bool(_MARKED.fullmatch(text)) and not names.resembles(mention.name))


def _sums_up(entries: Sequence[ListEntry], place: int, names: CardNames) -> bool:
    """Whether this is a heading in the user's own words, "Nasty tricks (5)", over exactly that many cards."""
    heading = entries[place].mentions[0]
    if heading.form != "bracketed" or names.resembles(heading.name):
        return False
    below = (mention for entry in entries[place + 1 : place + _LONGEST_GROUP] for mention in entry.mentions)
    group = list(takewhile(lambda mention: mention.form != "bracketed" and (mention.card or mention.form), below))
    return bool(group) and sum(mention.count or 0 for mention in group) == heading.count


def _title_count(entries: Sequence[ListEntry], names: CardNames) -> int:
    """How many entries at the top are a title. One that might be a card is not, so that it is reported."""

    def is_wording(entry: ListEntry) -> bool:
        if entry.known or entry.verdict or not entry.mentions or zone_of(entry.text):
            return False
        mention = entry.mentions[0]
        return mention.form not in _CARD_LIKE and mention.count is not None and not names.resembles(mention.name)

    top = list(takewhile(is_wording, islice(entries, 10)))
    rest = entries[len(top) :]
    if not top or not any(entry.known or (entry.mentions and entry.mentions[0].form) for entry in rest):
        return 0
    first = rest[0]
    in_cells = any(mention.form == "cells" for mention in first.mentions)
    if (
        in_cells
        or first.number > top[-1].number + 1
        or first.verdict
        or (not first.known and _is_heading(first, names))
    ):
        return len(top)
    # With nothing to set it apart, only a first line that is written unlike the cards is a title.
    written_alike = top[0].mentions[0].form in {mention.form for entry in rest for mention in entry.mentions}
    calls_itself_one = not {"deck", "list", "talia"}.isdisjoint(words_in(top[0].text))
    mostly_counted = not top[0].mentions[0].form and any(mention.form for mention in first.mentions)
    return int(calls_itself_one or mostly_counted or not written_alike)
