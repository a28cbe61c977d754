"""A neural network with one hidden layer of rectified units, and one output.

The units' levels are fixed-point numbers, 32 bits each, side by side in one integer. One multiplication then feeds an
input to all of them, which is far quicker in Python than a loop, and gives the same result on every machine.
"""

from collections.abc import Sequence
from typing import Final

from mypy_extensions import i64

_INPUT_ONE: Final = 1 << 8
_WEIGHT_ONE: Final = 1 << 14
_LEVEL_ONE: Final = _INPUT_ONE * _WEIGHT_ONE
_ZERO: Final = 1 << 31
"""Added to each level, so that none borrows from its neighbour. A level must stay within ±512."""


class Network:
    def __init__(self, rows: list[list[float]], biases: list[float], outputs: list[float]) -> None:
        """Each unit has a row of weights for the inputs, a bias, and a weight in the output."""
        self.unfed = _packed([_ZERO + round(bias * _LEVEL_ONE) for bias in biases])
        """The levels before any input."""
        self._columns = [_packed([round(each * _WEIGHT_ONE) for each in column]) for column in zip(*rows, strict=True)]
        self._outputs = [weight / _LEVEL_ONE for weight in outputs]

    def fed(self, levels: int, inputs: list[float], start: int) -> int:
        """The levels with these inputs added, of which the first is number `start`."""
        columns = self._columns
        for place, value in enumerate(inputs):
            if value != 0.0 and start + place < len(columns):
                levels += int(value * _INPUT_ONE) * columns[start + place]
        return levels

    def rated(self, inputs: list[float]) -> float:
        """The output for all the inputs at once."""
        return self.output(self.fed(self.unfed, inputs, 0))

    def output(self, levels: int) -> float:
        raw, total = levels.to_bytes(4 * len(self._outputs), "little"), 0.0
        at: i64 = 0
        for weight in self._outputs:  # Compiled, reading the bytes is twice as quick as `struct`.
            top: i64 = raw[at + 3]
            if top >= 128:
                total += float((top - 128) << 24 | raw[at + 2] << 16 | raw[at + 1] << 8 | raw[at]) * weight
            at += 4
        return total


def within(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


def flag(holds: bool) -> float:
    return 1.0 if holds else 0.0


def _packed(numbers: Sequence[int]) -> int:
    return sum([number << 32 * place for place, number in enumerate(numbers)])
