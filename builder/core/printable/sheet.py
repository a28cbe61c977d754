"""A printed character sheet as content, with no game and no page size in it.

A game says what is on its sheet; `exports` decides how that looks and where the pages break.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, TypeAlias

from builder.core.frozen import frozen
from builder.core.printable.names import Citation as Citation
from builder.core.printable.names import Named as Named
from builder.core.report import Problem
from builder.core.text.messages import Text


@frozen
class Ticks:
    """Boxes to tick in play, of which the first `filled` are ticked already."""

    count: int
    filled: int = 0
    key: str = ""
    """With one, each box is a form field on a fillable sheet, and is named after it."""
    label: Text = ""


@frozen
class Sum:
    """Numbers that change in play, each in a box with its unit after it. None leaves the box empty."""

    key: str
    label: Text
    parts: Sequence[tuple[int | None, str]]


@frozen
class Tracks:
    """Side by side, each under its label."""

    tracks: Sequence[Ticks | Sum]


@frozen
class Pips:
    """A scale from 1 to `maximum`, marked up to `value`."""

    value: int
    maximum: int


Cell: TypeAlias = Text | Named | Ticks | Pips


@frozen
class Column:
    title: Text
    weight: float = 1
    """Its share of the table's width."""
    align: Literal["left", "centre"] = "left"
    strong: bool = False
    """Whether it holds the figures that are looked up in play, which are set in bold."""


@frozen
class Subhead:
    """A row that names the group of rows below it."""

    title: Text
    aside: Text = ""


@frozen
class Table:
    """Rows under a header, which is left out if no column has a title."""

    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell] | Subhead]
    blank_rows: int = 0
    """Rows left empty for a pencil. A table that has some gets more where the page has room to spare."""
    roomy: bool = False
    """Whether its other rows are tall enough to write in too."""


@frozen
class Tile:
    """One large number with its name. An empty value leaves room to write one."""

    label: Text
    value: Text
    note: Text = ""


@frozen
class Tiles:
    tiles: Sequence[Tile]
    per_row: int = 0
    """0 puts them all in one row."""
    accented: bool = False
    """Whether these are the figures most used in play."""


@frozen
class Prose:
    """A paragraph that keeps its line breaks, after an optional bold lead-in."""

    text: Text
    lead: Text | Named = ""
    small: bool = False


@frozen
class Lines:
    """Ruled lines for a pencil: at least `count`, and more where the page has room to spare."""

    count: int


@frozen
class Diagram:
    """A drawing in SVG, as wide as its column."""

    svg: str


Block: TypeAlias = Table | Tiles | Prose | Lines | Ticks | Tracks | Diagram


@frozen
class Section:
    """Blocks under a title. One with nothing in it is left out."""

    title: Text
    blocks: Sequence[Block]
    aside: Text = ""
    """Lesser words beside the title."""


@frozen
class Band:
    """Columns side by side, each a stack of sections. `weights` are their shares of the width; equal if empty."""

    columns: Sequence[Sequence[Section]]
    weights: Sequence[float] = ()


@frozen
class Overleaf:
    """What follows begins the back of the sheet, unless the front has run over already."""


Part: TypeAlias = Section | Band | Overleaf


@frozen
class Fact:
    """A labelled entry under the name. An empty value leaves a line to write on."""

    label: Text
    value: Text | Named


@frozen
class Emblem:
    """A coat of arms or the like: `svg` markup, or else the bytes of a `picture`."""

    caption: Text
    svg: str = ""
    picture: bytes = b""


@frozen
class Ornament:
    """A game's own decoration, as SVG markup. Either may be empty."""

    frieze: str = ""
    """Repeated along the head of each page."""
    device: str = ""
    """Beside the name, where there is no emblem."""


@frozen
class Sheet:
    """A game gives `facts` and `parts`. The rest is the same for every game, and the workspace fills it in."""

    facts: Sequence[Fact]
    parts: Sequence[Part]
    name: str = ""
    """Empty on a blank sheet."""
    game: Text = ""
    credit: Text = ""
    portrait: bytes = b""
    emblem: Emblem | None = None
    problems: Sequence[Problem] = ()
    notes: str = ""
    ornament: Ornament = Ornament()
    blank: bool = False
    """Whether it is to be filled in by pencil."""
