"""Finding cards by what is printed on them, and by what one character may do with them."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial

from rapidfuzz import fuzz, process

from builder.core.errors import KarabelaError
from builder.core.frozen import frozen
from builder.core.text.folding import fold, squash
from builder.core.text.language import LANGUAGES, current_language, speaking
from builder.core.text.messages import Text, in_every_language, joined, msg
from builder.systems.deck_combat.character import Adventurer
from builder.systems.deck_combat.copy_limits import CopyLimit, copy_limit
from builder.systems.deck_combat.profile import Profile, profile_of
from builder.systems.deck_combat.requirements import descriptor_text, requirement_text
from builder.systems.deck_combat.rules import POWERS, Card, DeckRules
from builder.systems.deck_combat.workshop.query import CardQuery, Term

SYNTAX: dict[Text, Text] = {
    msg("search::parry"): msg("anywhere on the card"),
    msg("search::3 parry"): msg("Enter adds three"),
    msg('search::"your level"'): msg("these words together"),
    msg("search::d:magic d:reaction"): msg("with both descriptors"),
    msg("search::-d:prepared"): msg("without this one"),
    msg("search::req:shield"): msg("by what it requires"),
    "req:none": msg("requires nothing"),
    msg("search::name:ward"): msg("in the name only"),
    msg("search::text:heal"): msg("in the effect only"),
    "is:playable": msg("may be taken"),
    "is:deck": msg("in the deck"),
    "is:illegal": msg("in the deck, illegally"),
    "is:house": msg("house or homebrew"),
    msg("search::parry or block"): msg("either one"),
    msg("search::-(d:magic or d:divine)"): msg("neither one"),
}
"""An example of each part of the syntax, and what it finds."""

_FIELDS = {"n": "name", "t": "text", "o": "text", "r": "req", "requires": "req", "descriptor": "d", "type": "d"}
_COUNTED = (
    re.compile(r"[x×]?(?P<count>[1-9]\d{0,3}) ?[x×]? (?P<name>.+)", re.IGNORECASE),
    re.compile(r"(?P<name>.+) [x×]? ?(?P<count>[1-9]\d{0,3})[x×]?", re.IGNORECASE),
)
_NEAR = 72
"""How like a name a misspelling must be, out of 100."""


@frozen
class Found:
    cards: list[str]
    """Ids, best first: names before other matches, and cards that the character may take before the rest."""
    hint: Text = ""
    guessed: bool = False
    """Whether nothing matched, so that `cards` are only those with a similar name."""
    copies: int = 1
    """How many were asked for, as in "3 dodge"."""


def _plain(text: object) -> str:
    return fold(str(text).replace("’", "'").replace("×", "x")).replace("armor", "armour")


def _needs(card: Card, rules: DeckRules) -> str:
    powers = [rules.powers[power].label for power in POWERS if power in card.descriptors]
    return _plain(joined([requirement_text(card, rules), *powers], " ")).strip() or "none"


class _Words:
    """What the cards say in the current language, by their ids."""

    def __init__(self, rules: DeckRules) -> None:
        cards = rules.cards
        self.names = {key: squash(str(card.label)) for key, card in cards.items()}
        self.spellings = {key: " ".join([self.names[key], *map(squash, card.aliases)]) for key, card in cards.items()}
        self.texts = {key: _plain(card.description) for key, card in cards.items()}
        self.needs = {key: _needs(card, rules) for key, card in cards.items()}
        self.printed = {
            key: "\n".join([_plain(descriptor_text(card, rules)), self.texts[key], _plain(card.label)])
            for key, card in cards.items()
        }


class CardIndex:
    """A catalogue made ready for searching. Make it once for a set of rules."""

    def __init__(self, rules: DeckRules) -> None:
        self._rules, self._language = rules, current_language()
        self._profile: Profile | None = None
        self._limits: dict[str, CopyLimit] = {}
        self._barred: set[str] = set()
        self._in_other_languages: dict[str, CardIndex] = {}

    def learn_other_languages(self) -> None:
        """Do now, on any thread, what the first search would otherwise wait for."""
        for index in (self, *map(self._abroad, LANGUAGES.keys() - {self._language})):
            _ = index._words, index._whole_names

    @cached_property
    def _words(self) -> _Words:
        with speaking(self._language):
            return _Words(self._rules)

    def limits(self, adventurer: Adventurer) -> Mapping[str, CopyLimit]:
        """Every card's limit. The same mapping comes back until the class, race, level or gear changes."""
        profile = profile_of(adventurer, self._rules)
        if profile != self._profile:
            self._profile = profile
            self._limits = {key: copy_limit(card, profile) for key, card in self._rules.cards.items()}
            self._barred = {key for key, limit in self._limits.items() if not limit.allowed}
        return self._limits

    def search(self, text: str, adventurer: Adventurer, within: str = "") -> Found:
        """The cards that match `text`, among those that match the query `within`.

        A number beside a card's name is a count, as in a deck list, unless it is part of a name.
        """
        found, text = self._search(text, adventurer, within), " ".join(text.split())
        counted = next(filter(None, (form.fullmatch(text) for form in _COUNTED)), None)
        if counted is None or self._named(text):
            return found
        by_name = self._search(counted["name"], adventurer, within)
        if self._named(counted["name"]) and squash(counted["name"]):
            return replace(by_name, copies=int(counted["count"]))
        return by_name if by_name.guessed else found

    def _search(self, text: str, adventurer: Adventurer, within: str) -> Found:
        self.limits(adventurer)
        everything, look_up = set(self._rules.cards), partial(self._look_up, adventurer)
        query, offered = CardQuery(text, everything, look_up), CardQuery(within, everything, look_up).matches
        hint = query.hints[0] if query.hints else ""
        if matches := query.matches & offered:
            return Found(self._ranked(matches, squash("".join(query.words))), hint)
        if query.matches:
            return Found([], msg("The filters hide every card that matches."))
        if nearest := self._nearest(query.words, offered):
            return Found(nearest, msg("No card matches. These have the nearest names."), guessed=True)
        return Found([], hint or msg("No card matches all of that. Use fewer words, or put “or” between them."))

    def _ranked(self, matches: set[str], words: str) -> list[str]:
        cards, barred = self._rules.cards, self._barred

        def rank(key: str) -> tuple[bool, ...]:
            name = self._words.names[key]
            return name != words, words not in name, key in barred, not name.startswith(words)

        return sorted(filter(matches.__contains__, cards), key=rank if words else barred.__contains__)

    def _nearest(self, words: list[str], offered: set[str]) -> list[str]:
        typed = squash("".join(words))[:60]
        # A word that is on some card is not misspelt: it is the combination that fails.
        if not typed or all(self._anywhere(word) for word in words):
            return []
        names = {key: name for key, name in self._words.names.items() if key in offered}
        return [key for _, _, key in process.extract(typed, names, scorer=fuzz.ratio, limit=6, score_cutoff=_NEAR)]

    def _look_up(self, adventurer: Adventurer, term: Term) -> set[str]:
        """A word that the cards do not say in the current language is tried in the others."""
        try:
            return self._find(adventurer, term) or self._find_abroad(adventurer, term)
        except KarabelaError:
            if found := self._find_abroad(adventurer, term):
                return found
            raise

    def _find_abroad(self, adventurer: Adventurer, term: Term) -> set[str]:
        found: set[str] = set()
        for code in LANGUAGES.keys() - {current_language()} if term.field != "is" else ():
            with speaking(code), suppress(KarabelaError):
                found |= self._abroad(code)._find(adventurer, term)
        return found

    def _abroad(self, code: str) -> "CardIndex":
        if code not in self._in_other_languages:
            with speaking(code):
                index = CardIndex(self._rules)
            index._whole_names = self._whole_names
            self._in_other_languages[code] = index
        return self._in_other_languages[code]

    def _find(self, adventurer: Adventurer, term: Term) -> set[str]:
        finders: dict[str, Callable[[str], set[str]]] = {
            "": self._anywhere,
            "d": self._described,
            "req": self._requiring,
            "is": partial(self._being, adventurer),
            "name": self._named,
            "text": lambda value: _containing(self._words.texts, _plain(value)),
        }
        finder = finders.get(_FIELDS.get(term.field, term.field))
        if finder is None:
            known = joined(f"{field}:" for field in finders if field)
            raise KarabelaError(msg("“{field}:” is not a filter. There are {known}", field=term.field, known=known))
        return finder(term.value)

    def _anywhere(self, value: str) -> set[str]:
        return self._named(value) | _containing(self._words.printed, _plain(value))

    def _named(self, value: str) -> set[str]:
        letters = squash(value)
        if not letters:
            return set() if value else set(self._words.spellings)
        return _containing(self._words.spellings, letters) | {
            key for key, names in self._whole_names if letters in names
        }

    @cached_property
    def _whole_names(self) -> list[tuple[str, set[str]]]:
        """A card's whole name finds it in any language, whatever else the word matches."""
        return [(key, set(map(squash, in_every_language(card.label)))) for key, card in self._rules.cards.items()]

    def _described(self, value: str) -> set[str]:
        spellings = {str(entry.label).lower(): key for key, entry in self._rules.descriptors.items()}
        wanted = {spellings[spelling] for spelling in _completed("d", value, spellings)}
        return {key for key, card in self._rules.cards.items() if not wanted.isdisjoint(card.descriptors)}

    def _requiring(self, value: str) -> set[str]:
        if value and (found := _containing(self._words.needs, _plain(value))):
            return found
        raise KarabelaError(
            msg("After “req:”, name something that a card requires: shield, armour, bladed, elf, none.")
        )

    def _being(self, adventurer: Adventurer, value: str) -> set[str]:
        held = {key: count for key, count in adventurer.deck.items() if count and key in self._limits}
        states: dict[str, Callable[[], Iterable[str]]] = {
            "playable": lambda: self._limits.keys() - self._barred,
            "deck": lambda: held,
            "illegal": lambda: (key for key, count in held.items() if count > self._limits[key].allowed),
            "house": lambda: (key for key, card in self._rules.cards.items() if card.house),
        }
        return {key for state in _completed("is", value, states) for key in states[state]()}


def _containing(texts: Mapping[str, str], part: str) -> set[str]:
    return {key for key, text in texts.items() if part in text}


def _completed(field: str, typed: str, values: Iterable[str]) -> list[str]:
    """The value that was typed, or else those that begin so."""
    spelt, letters = {squash(value): value for value in values}, squash(typed)
    if letters in spelt:
        return [spelt[letters]]
    if letters and (begun := [value for spelling, value in spelt.items() if spelling.startswith(letters)]):
        return begun
    raise KarabelaError(msg("After “{field}:” comes one of: {values}.", field=field, values=joined(spelt.values())))
