"""A character in a few lines, as a GM needs it in play. Like a sheet, it has no game and no page size in it."""

from __future__ import annotations

from collections.abc import Sequence

from builder.core.frozen import frozen
from builder.core.printable.sheet import Emblem, Prose, Ticks, Tile
from builder.core.text.messages import Text


@frozen
class Track:
    """Named boxes to tick in play."""

    label: Text
    ticks: Ticks


@frozen
class StatBlock:
    """A game gives the first four. The rest is the same for every game, and the workspace fills it in."""

    figures: Sequence[Tile]
    """The numbers most used in play."""
    stats: Sequence[Tile] = ()
    lines: Sequence[Prose] = ()
    tracks: Sequence[Track] = ()
    name: str = ""
    summary: Text = ""
    emblem: Emblem | None = None
    legal: bool = True
    notes: str = ""
    gm_notes: str = ""
