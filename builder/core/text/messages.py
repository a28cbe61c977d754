"""Texts for people: a key with values, turned into words only when shown.

As with gettext, a key is its own English wording, so the rules need neither Qt nor a table of keys.
Values are filled in after translation and are never read as templates, so users' text stays text.
"""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date
from typing import TypeAlias

from builder.core.frozen import frozen
from builder.core.text.language import CONTEXT, ENGLISH, LANGUAGES, current_language, speaking, speaking_of, translated


@frozen
class Message:
    """Something to say. `str(message)` says it. Make one with `msg`, `plural`, `term` or `joined`."""

    key: str
    values: tuple[tuple[str, object], ...] | None = None
    plural_key: str | None = None
    context: str = ""

    def __str__(self) -> str:
        if self.values is None:
            return (
                (self.context and translated(f"{self.context}{CONTEXT}{self.key}")) or translated(self.key) or self.key
            )
        values = dict(self.values)
        count = values.get("count")
        if self.plural_key is not None and isinstance(count, int):
            template = translated(self.key, count) or (self.key if abs(count) == 1 else self.plural_key)
        else:
            template = translated(self.key) or self.key
        if current_language() != ENGLISH:
            values = {name: _Number(each) if isinstance(each, int | float) else each for name, each in values.items()}
        return template.rpartition(CONTEXT)[2].format_map(values)

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


class _Number:
    def __init__(self, value: float) -> None:
        self._value = value

    def __format__(self, spec: str) -> str:
        return decimal(self._value, spec)


Text: TypeAlias = Message | str
"""A message, or words that need no translation: a user's own, or a number."""


def msg(key: str, /, **values: object) -> Message:
    """A message whose `{placeholders}` are filled from `values`, which may be messages too."""
    return Message(key, tuple(values.items()))


def plural(one: str, many: str, count: int, /, **values: object) -> Message:
    """A message whose wording depends on `{count}`."""
    return Message(one, (("count", count), *values.items()), many)


def term(text: str, context: str = "") -> Message:
    """A name or description from a rule pack: translatable, but never read as a template.

    A translation of "context::text" is preferred to one of the bare text.
    """
    return Message(text, context=context)


@frozen
class _Series:
    parts: tuple[Text, ...]
    separator: Text

    def __str__(self) -> str:
        return str(self.separator).join(map(str, self.parts))


def joined(parts: Iterable[Text], separator: Text = ", ") -> Message:
    """Several texts as one."""
    return Message("{parts}", (("parts", _Series(tuple(parts), separator)),))


@frozen
class _Reworded:
    usual: Text
    language: str
    words: str

    def __str__(self) -> str:
        return self.words if current_language() == self.language else str(self.usual)


def reworded(usual: Text, language: str, words: str) -> Message:
    """A text for which a user has given their own words in one language."""
    return Message("{words}", (("words", _Reworded(usual, language, words)),))


@frozen
class _Gendered:
    text: Text
    gender: str

    def __str__(self) -> str:
        with speaking_of(self.gender):
            return str(self.text)


def gendered(text: Text, gender: str | None) -> Text:
    """A text about someone of this gender, in the forms that the language has for it."""
    return Message("{words}", (("words", _Gendered(text, gender)),)) if gender else text


def tr(key: str, /, **values: object) -> str:
    """A message said at once, for a widget or a terminal."""
    return str(msg(key, **values))


def in_every_language(text: Text) -> list[str]:
    """Each way of saying it, English first: for recognising a name whatever language it was written in."""
    ways = []
    for code in LANGUAGES:
        with speaking(code):
            ways.append(str(text))
    return list(dict.fromkeys(ways))


def decimal(value: float, spec: str) -> str:
    """As `format`, with the language's own marks: 12,345.6 or 12 345,6. A message's placeholders do this unasked."""
    language = LANGUAGES[current_language()]
    thousands = language.thousands_mark if abs(value) >= language.least_grouped else ""
    return format(value, spec).translate({ord("."): language.decimal_mark, ord(","): thousands})


def day(written: str) -> str:
    """An ISO date as the language writes it. Any other text comes back unchanged."""
    try:
        parsed = date.fromisoformat(written)
    except ValueError:
        return written
    return parsed.strftime(LANGUAGES[current_language()].date_format) if str(parsed) == written else written


def number(value: int) -> str:
    """A number with a true minus sign."""
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    """A modifier: +2, 0 or −3."""
    return f"+{value}" if value > 0 else number(value)
