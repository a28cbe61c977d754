"""Who acts first: the highest figure, with ties rolled off until none is left."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

RollOff: TypeAlias = Callable[[list[int]], Sequence[int]]
"""Throws a die for each of the tied seats, in the order given, and notes the game's own events."""


def ranked(figures: Mapping[int, int], roll_off: RollOff) -> list[int]:
    """Every seat, highest figure first. Each tie is settled in full before the next lower one."""
    order: list[int] = []
    if len(figures) == 2:  # The same, much sooner.
        (one, high), (other, low) = figures.items()
        while high == low:
            high, low = roll_off([one, other])
        return [one, other] if high > low else [other, one]
    for figure in sorted(set(figures.values()), reverse=True):
        tied = [seat for seat in figures if figures[seat] == figure]
        order += ranked(dict(zip(tied, roll_off(tied), strict=True)), roll_off) if len(tied) > 1 else tied
    return order


def first(figures: Mapping[int, int], roll_off: RollOff) -> int:
    """The seat with the highest figure. Ties for lower places throw no dice."""
    best = max(figures.values())
    tied = [seat for seat in figures if figures[seat] == best]
    return first(dict(zip(tied, roll_off(tied), strict=True)), roll_off) if len(tied) > 1 else tied[0]
