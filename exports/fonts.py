"""The typeface of everything printed, and what to do about letters that it lacks."""

import unicodedata
from enum import StrEnum
from functools import cache, lru_cache
from pathlib import Path

import font_source_serif_pro
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from builder.core.printable.typeface import with_substitutes
from builder.core.text.messages import Text, msg, plural

STAND_IN = "☐"
"""Printed in place of a letter that the typeface lacks."""

_MISSING_SHOWN = 8
_INVISIBLE = ("Cc", "Cf")
_OPTIONAL_HYPHEN = "\x1f"
"""Word's own, which Python takes for a space."""
_VARIATION_SELECTORS = range(0xFE00, 0xFE10)


class Font(StrEnum):
    """A cut of Source Serif Pro, by its name in ReportLab."""

    REGULAR = "SourceSerifPro-Regular"
    BOLD = "SourceSerifPro-Semibold"
    ITALIC = "SourceSerifPro-It"

    @property
    def path(self) -> Path:
        return Path(font_source_serif_pro.font_directory, f"{self}.ttf")

    def for_text(self, text: str) -> "Font":
        """This cut, or the upright one if this lacks a letter: the italics have no Cyrillic."""
        return self if text.isascii() or _has_all(self, text) else Font.REGULAR


@cache
def register_fonts() -> dict[Font, TTFont]:
    """Make the cuts known to ReportLab, once. A PDF gets only the letters that it uses, and not all of ASCII."""
    faces = {font: TTFont(font.value, str(font.path), asciiReadable=False) for font in Font}
    for face in faces.values():
        pdfmetrics.registerFont(face)
    return faces


@lru_cache(maxsize=1024)
def _has(font: Font, letter: str) -> bool:
    return letter == "\n" or ord(letter) in register_fonts()[font].face.charToGlyph


@lru_cache(maxsize=1024)
def _has_all(font: Font, text: str) -> bool:
    return all(_has(font, letter) for letter in set(text))


def width(text: str, font: Font, size: float) -> float:
    """In points."""
    return _width_in_ems(text, font) * size


@lru_cache(maxsize=8192)
def _width_in_ems(text: str, font: Font) -> float:
    return register_fonts()[font].stringWidth(text, 1)


def printable(text: str) -> tuple[str, list[str]]:
    """The text as the typeface can set it, and the letters that had to give way to the stand-in."""
    if text.isprintable() and (text.isascii() or _is_ready(text)):
        return text, []
    composed = unicodedata.normalize("NFC", with_substitutes(text).replace("\r\n", "\n"))
    forms = {letter: _printed_form(letter) for letter in dict.fromkeys(composed)}
    missing = [letter for letter, form in forms.items() if form == STAND_IN != letter]
    return composed.translate(str.maketrans(forms)), missing


def missing_glyphs(letters: list[str]) -> Text:
    """The warning about letters that gave way to the stand-in."""
    named = [f"{letter if letter.isprintable() else ''} (U+{ord(letter):04X})".strip() for letter in letters]
    shown: Text = ", ".join(named[:_MISSING_SHOWN])
    if len(letters) > _MISSING_SHOWN:
        shown = msg("{letters} and {count} more", letters=shown, count=len(letters) - _MISSING_SHOWN)
    return plural(
        "The font has no glyph for {letters}. It prints as {stand_in}.",
        "The font has no glyphs for {letters}. They print as {stand_in}.",
        len(letters),
        letters=shown,
        stand_in=STAND_IN,
    )


def _is_ready(text: str) -> bool:
    return unicodedata.is_normalized("NFC", text) and _has_all(Font.REGULAR, text)


def _printed_form(letter: str) -> str:
    if letter in "\n\r\v\f\x85\u2028\u2029":
        return "\n"
    if letter.isspace() and letter != _OPTIONAL_HYPHEN:
        return "\u00a0" if letter in "\u00a0\u202f" else " "
    if unicodedata.category(letter) in _INVISIBLE or ord(letter) in _VARIATION_SELECTORS:
        return ""
    # Unicode knows plain forms of ligatures, Roman numerals, and wide or ornamental letters.
    forms = (letter, unicodedata.normalize("NFKC", letter))
    return next((form for form in forms if _has_all(Font.REGULAR, form)), STAND_IN)
