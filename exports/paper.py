"""Paper sizes, and a finished PDF. Naming these loads no ReportLab."""

from enum import StrEnum

from builder.core.frozen import frozen
from builder.core.text.messages import Message, Text, msg

MM = 72 / 25.4
"""A millimetre, in points."""


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"

    @property
    def size(self) -> tuple[float, float]:
        """Width and height, in points."""
        return (210 * MM, 297 * MM) if self is Paper.A4 else (612, 792)

    @property
    def label(self) -> Message:
        return msg("A4") if self is Paper.A4 else msg("US Letter")


@frozen
class Pdf:
    """A PDF's bytes, and what could not be printed as it was asked for."""

    data: bytes
    pages: int
    warnings: tuple[Text, ...] = ()
