"""Every name that leads to a clan, indexed so that a list of any size is searched between two keystrokes."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cached_property
from string import ascii_lowercase

from builder.core.frozen import frozen
from builder.core.text.folding import squash
from builder.core.text.messages import Text, msg, term
from builder.heraldry.armorial import Armorial
from builder.heraldry.clan import MAX_NAME, Clan
from builder.heraldry.surnames import differs_in_marks, ends_like_a_surname, listed_forms, sound_of
from builder.heraldry.vocabulary import vocabulary

_SHORTEST_WITH_TYPO, _SHORTEST_WITH_ANY_TYPO = 4, 6
_LITTLE_KNOWN = 10_000
_WORD_BREAK = re.compile(r"[\s-]+")


class Via(IntEnum):
    """What led to a clan, the most telling first."""

    NAME = 0
    FAMILY = 1
    IMPORTED = 2
    ALIAS = 3
    CRY = 4
    REGION = 5
    PICTURE = 6


class Closeness(IntEnum):
    """How well the typed text fits, the best first."""

    EXACT = 0
    FORM = 1
    """A feminine, plural or other form of a surname."""
    START = 2
    PART = 3
    TYPO = 4


@frozen
class ClanMatch:
    """A clan that was found, and the `text` in its entry that was matched."""

    clan: Clan
    via: Via = Via.NAME
    text: str = ""
    closeness: Closeness = Closeness.EXACT

    @property
    def rank(self) -> tuple[int, int, int]:
        """Lower is better. Of the clans that share a surname, the one best known for it leads."""
        if self.via is not Via.FAMILY:
            return self.closeness, self.via, 0
        if self.text not in self.clan.families:
            return self.closeness, self.via, _LITTLE_KNOWN
        return self.closeness, self.via, 0 if self.begins_a_surname else self.clan.families.index(self.text)

    @property
    def by_surname(self) -> bool:
        return self.via in (Via.FAMILY, Via.IMPORTED)

    @property
    def begins_a_surname(self) -> bool:
        """Whether what was typed is only the start of the surname found, or of a later word in it."""
        return self.by_surname and self.closeness in (Closeness.START, Closeness.PART)

    @property
    def reason(self) -> Text:
        """Why it is among the results, unless that is plain."""
        match self.via:
            case Via.FAMILY | Via.IMPORTED:
                return self.text
            case Via.ALIAS:
                return msg("also {alias}", alias=self.text)
            case Via.CRY:
                return msg("cry: {cry}", cry=self.text)
            case Via.REGION:
                return msg("from {region}", region=term(self.text))
        return ""


class _Squashing(dict[int, str]):
    """`squash` as a table for `str.translate`, which is ten times as fast over a long list."""

    def __missing__(self, letter: int) -> str:
        self[letter] = squash(chr(letter))
        return self[letter]


class NameIndex:
    """Its methods take squashed text, and give each clan once, under its name, with its best match.

    `typed` is the text before it was squashed, whose Polish letters tell some surnames apart.
    """

    def __init__(self, armorial: Armorial) -> None:
        self._clans = armorial.clans
        squashing = _Squashing()
        keys: list[str] = []
        # A clan's number, a Via, a text, and whether the key is all of it. Plain values spare the garbage collector.
        entries: list[tuple[int, int, str, bool]] = []
        for number, clan in enumerate(self._clans):
            for via, texts in _names_of(clan, armorial):
                keys += [text.translate(squashing) for text in texts]
                entries += [(number, via.value, text, True) for text in texts]
                for text in texts:
                    if not text.isalpha():
                        later = _WORD_BREAK.split(text)[1:]
                        keys += [word.translate(squashing) for word in later]
                        entries += [(number, via.value, text, False)] * len(later)
        order = sorted(range(len(keys)), key=keys.__getitem__)
        self._keys = [keys[place] for place in order]
        self._entries = [entries[place] for place in order]
        self._known = set(keys)
        self._built_in = [place for place, entry in enumerate(self._entries) if entry[1] != Via.IMPORTED]

    def equal_to(self, key: str, typed: str = "") -> dict[str, ClanMatch]:
        """Where the whole name is `key`, or a form of it."""
        found: dict[str, ClanMatch] = {}
        for closeness, form in ((Closeness.EXACT, key), *((Closeness.FORM, form) for form in listed_forms(key))):
            self._add(found, self._places(form), closeness, typed)
        return found

    def starting_with(self, key: str, typed: str = "") -> dict[str, ClanMatch]:
        """What `equal_to` finds, and where the name or a later word in it starts with `key`."""
        found = self.equal_to(key, typed)
        self._add(found, self._places_from(key), Closeness.START, typed)
        return found

    def one_typo_from(self, key: str) -> dict[str, ClanMatch]:
        """Where one letter is wrong, missing or added, or two have changed places.

        A text that could be a surname of its own is no typo: Majewski must not be given the arms of Gajewski.
        """
        found: dict[str, ClanMatch] = {}
        for form in (key, *listed_forms(key)):
            if _SHORTEST_WITH_TYPO <= len(form) <= MAX_NAME:
                could_be_a_surname = len(form) < _SHORTEST_WITH_ANY_TYPO or ends_like_a_surname(key)
                for meant in self._known.intersection(typos_of(form)) - {form}:
                    places: Sequence[int] = self._places(meant)
                    if not self._is_plainly_a_slip(form, meant):
                        places = [] if could_be_a_surname else [at for at in places if not self._is_surname(at)]
                    self._add(found, places, Closeness.TYPO)
        return found

    def nearest(self, key: str, count: int) -> list[str]:
        """The names of clans and families that are least unlike `key`, however far off."""
        from rapidfuzz import fuzz, process

        # Of the imported names, which may be very many, only those with the same initial are compared.
        keys = {place: self._keys[place] for place in (*self._built_in, *self._places_from(key[:1] or "a"))}
        key = next((form for form in listed_forms(key) if form.endswith("ki")), key)
        entries = (
            self._entries[place] for *_, place in process.extract(key, keys, scorer=fuzz.ratio, limit=count * 20)
        )
        return list(dict.fromkeys(text for _, via, text, _ in entries if via <= Via.ALIAS))[:count]

    def _is_plainly_a_slip(self, key: str, meant: str) -> bool:
        """Whether `key` sounds just like `meant`, or has letters in an order that no built-in name has."""
        if sound_of(key) == sound_of(meant):
            return True
        # Three letters in a new order are common enough in real surnames, so they tell only against a swap.
        run, word = 3 if sorted(key) == sorted(meant) else 2, f" {key} "
        return any(word[start : start + run] not in self._spellings for start in range(len(word) - run + 1))

    @cached_property
    def _spellings(self) -> str:
        return f" {' '.join(self._keys[place] for place in self._built_in)} "

    def _is_surname(self, place: int) -> bool:
        return self._entries[place][1] in (Via.FAMILY, Via.IMPORTED)

    def _places_from(self, start: str) -> range:
        return range(bisect_left(self._keys, start), bisect_left(self._keys, f"{start}\U0010ffff"))

    def _places(self, key: str) -> range:
        return range(bisect_left(self._keys, key), bisect_right(self._keys, key))

    def _add(self, found: dict[str, ClanMatch], places: Sequence[int], closeness: Closeness, typed: str = "") -> None:
        best: dict[int, tuple[Closeness, int, bool, str]] = {}
        marked = not typed.isascii() and typed.isalpha()
        for place in places:
            number, via, text, whole = self._entries[place]
            if marked and whole and self._is_surname(place) and differs_in_marks(typed, text):
                continue
            little_known = via == Via.FAMILY and text not in self._clans[number].families
            candidate = (closeness if whole else max(closeness, Closeness.PART), via, little_known, text)
            if number not in best or candidate < best[number]:
                best[number] = candidate
        for number, (fit, via, _, text) in best.items():
            match = ClanMatch(self._clans[number], Via(via), text, fit)
            if match.clan.name not in found or match.rank < found[match.clan.name].rank:
                found[match.clan.name] = match


def typos_of(key: str) -> Iterator[str]:
    """Every slip of one key. Looking these up takes the same time however many names there are."""
    for place in range(len(key) + 1):
        before, after = key[:place], key[place:]
        yield before + after[1:]
        yield before + after[1:2] + after[:1] + after[2:]
        for letter in ascii_lowercase:
            yield before + letter + after
            yield before + letter + after[1:]


def _names_of(clan: Clan, armorial: Armorial) -> Iterator[tuple[Via, Sequence[str]]]:
    yield Via.NAME, (clan.name,)
    yield Via.FAMILY, armorial.listed(clan)
    yield Via.IMPORTED, armorial.imported(clan)
    yield Via.ALIAS, clan.aliases
    yield Via.CRY, clan.cry
    wider = (land for region in clan.regions for land in vocabulary().lands_of(region))
    yield Via.REGION, tuple(dict.fromkeys((*clan.regions, *(str(term(region)) for region in clan.regions), *wider)))
