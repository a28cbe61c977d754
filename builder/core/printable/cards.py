"""Playing cards as content, with no game in them.

A game says what is on a card. `card_design` decides how that looks, once, for the screen, the PDF and the images.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from typing import Literal, Self, TypeAlias

from builder.core.frozen import frozen
from builder.core.text.messages import Text

WIDTH = 63.0
HEIGHT = 88.0
"""A card's size in millimetres."""
PICTURE_PIXELS = (636, 358)
"""The largest picture on a card, at 300 dots an inch."""

Scenery: TypeAlias = Literal["spires", "battlements", "rooftops", "clouds", "forest", "hills", "peaks"]
Layers: TypeAlias = tuple[tuple[str, str], ...]
"""A drawing in the notation of resources/cards/emblems.toml: each layer's role and path."""
Deck: TypeAlias = Mapping[str, int]
"""Card ids, with the number of copies of each."""


@frozen
class Family:
    """The look that cards of one kind share. The scenery also decides the frame's ornament."""

    colour: str = "#7a6a55"
    emblem: str = "compass"
    """An id from resources/cards/emblems.toml."""
    scenery: Scenery = "hills"


@frozen
class CardFace:
    """The front of a card."""

    id: str
    name: Text
    family: Family = Family()
    descriptors: tuple[Text, ...] = ()
    text: Text = ""
    requires: Text = ""
    """What playing it needs, without the word "requires"."""
    motif: Layers = ()
    """The card's own drawing. Without one, the family's emblem takes its place."""
    badges: tuple[str, ...] = ()
    """Small emblems beside the picture, by id, which repeat the descriptors that matter in play."""
    figure: str = ""
    """A short number to show large, such as "+3"."""
    gilded: bool = False
    """Whether it is rare enough for a golden frame."""
    house: bool = False
    footnote: Text = ""
    owner: str = ""
    """Whose deck it belongs to, so that decks can be sorted after a game."""
    aliases: tuple[str, ...] = ()
    """Other spellings that lists may use. They are not printed."""
    flavour: Text = ""
    """Words under the effect that are no rule."""
    picture: str = field(default="", repr=False)
    """The user's own, in base64. It takes the place of the scenery and the motif."""


@frozen
class CardBack:
    title: Text
    family: Family = Family()


Side: TypeAlias = CardFace | CardBack


@frozen
class Pile:
    """Cards that share a back, each with its number of copies: a deck as it is printed or exported."""

    title: Text
    cards: Sequence[tuple[CardFace, int]]
    back: CardBack

    @property
    def size(self) -> int:
        return sum(count for _, count in self.cards)

    def owned_by(self, owner: str) -> Self:
        """The same pile with a name at the foot of every card."""
        return replace(self, cards=[(replace(face, owner=owner), count) for face, count in self.cards])
