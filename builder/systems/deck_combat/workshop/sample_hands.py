"""A shuffled deck to draw from, turn by turn, with nothing played."""

from dataclasses import replace
from random import Random
from typing import Self

from builder.core.frozen import frozen
from builder.systems.deck_combat.workshop.draw_odds import DrawOdds

_MOST_DRAWN = 500
"""An illegal deck may claim millions of cards."""


@frozen
class SampleHand:
    drawing: DrawOdds
    shuffled: tuple[str, ...]
    turn: int = 0

    @property
    def cards(self) -> list[tuple[str, int]]:
        """Each card drawn so far, with the turn that brought it; 0 for the opening hand."""
        seen = [0, *(self.drawing.seen_by(turn) for turn in range(self.turn + 1))]
        return [(key, turn) for turn in range(self.turn + 1) for key in self.shuffled[seen[turn] : seen[turn + 1]]]

    @property
    def left(self) -> int:
        return self.drawing.size - self.drawing.seen_by(self.turn)

    @property
    def can_draw(self) -> bool:
        return self.drawing.seen_by(self.turn) < min(self.drawing.seen_by(self.turn + 1), len(self.shuffled))

    def next_turn(self) -> Self:
        return replace(self, turn=self.turn + 1) if self.can_draw else self


def deal(drawing: DrawOdds, random: Random) -> SampleHand:
    deck, most = drawing.deck, min(drawing.size, _MOST_DRAWN)
    return SampleHand(drawing, tuple(random.sample(list(deck), most, counts=list(deck.values()))) if most else ())
