"""How cards are to be printed. Apart from the printing, so that a sheet need not load it."""

from collections.abc import Mapping
from dataclasses import field

from builder.core.frozen import frozen


@frozen
class CardChoice:
    """Which of a character's cards to print. By default, the whole active deck."""

    version: str | None = None
    """Another version, in place of the active deck."""
    whole_catalogue: bool = False
    """One of every card in the rules, in place of the deck."""
    since: str | None = None
    """Only the copies that this version lacks."""
    only: Mapping[str, int | None] | None = None
    """Only these cards, by id or name: so many of each, or for None as many as the deck has, and at least one."""
    extras: tuple[str, ...] | None = None
    """The game's extra piles to print as well, by id. For None, a whole deck brings those that it needs."""


@frozen
class CardOptions:
    backs: bool = False
    back_offset: tuple[float, float] = (0, 0)
    """Millimetres right and down, to make up for a printer that shifts the second side."""
    low_ink: bool = False
    owner_names: bool = False
    choice: CardChoice = field(default_factory=CardChoice)
