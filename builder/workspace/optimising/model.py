"""What the fights so far say that each part is worth: a ridge regression on how builds differed from one another.

A race learns about one change from each fight. Here a build differs from its centre in many parts at once, so each
fight tells a little about all of them. The model only proposes: a build must win a race to be kept.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import log, sqrt
from random import Random
from typing import TypeAlias

from builder.core.frozen import frozen
from builder.systems.character import Character
from builder.systems.sparring import Part, PartValue, Purchase, Slot

Feature: TypeAlias = tuple[str, str, PartValue]
"""A kind, a part or a budget, and perhaps a value."""

_PROMISE: Feature = ("promise", "", None)
_SPREADS = {"promise": 0.4, "slot": 0.07, "stride": 0.018, "level": 0.006, "size": 0.06}
"""For each kind of feature, how large its weight is thought to be before any fight."""
_MISFIT = 0.025
"""How far a build's worth strays from the sum of its parts."""
_NEARNESS = 0.5
"""What evidence keeps of its weight for each slot in which its centre differs."""
_SWEEPS = 25


@frozen
class Candidate:
    """A legal build, as plain data that can cross between processes."""

    character: Character
    slots: Mapping[str, PartValue]
    levels: Mapping[str, int]
    strides: Mapping[str, int]
    """Of the purchases that can change a fight."""
    sizes: Mapping[str, int]
    promise: float

    @classmethod
    def of(cls, character: Character, parts: Sequence[Part], sizes: Mapping[str, int]) -> Candidate:
        purchases = [part for part in parts if isinstance(part, Purchase)]
        return cls(
            character,
            {part.id: part.value for part in parts if isinstance(part, Slot)},
            {part.id: part.value for part in purchases},
            {part.id: part.stride for part in purchases if part.useful},
            sizes,
            sum(part.promise(part.value) for part in purchases if part.useful),
        )

    @property
    def values(self) -> dict[str, PartValue]:
        return {**self.slots, **self.levels}

    @property
    def identity(self) -> tuple[PartValue, ...]:
        return (*self.slots.values(), *self.levels.values())

    def slots_apart(self, other: Candidate) -> int:
        return sum(value != other.slots.get(part) for part, value in self.slots.items())

    def parts_apart(self, other: Candidate) -> int:
        return self.slots_apart(other) + sum(level != other.levels.get(part) for part, level in self.levels.items())

    def features(self, centre: Candidate) -> dict[Feature, float]:
        found: dict[Feature, float] = {_PROMISE: self.promise - centre.promise}
        for kind, ours, theirs in (("slot", self.slots, centre.slots), ("size", self.sizes, centre.sizes)):
            for part, value in ours.items():
                if value != (was := theirs.get(part)):
                    found |= {(kind, part, value): 1, (kind, part, was): -1}
        for part, stride in self.strides.items():
            if part in centre.strides:
                found |= _steps(part, centre.levels[part], self.levels[part], stride)
        return found


def _steps(part: str, start: int, end: int, stride: int) -> dict[Feature, float]:
    if start == end:
        return {}
    passed = range(min(start, end) + 1, max(start, end) + 1)
    levels: dict[Feature, float] = {
        ("level", part, level): (1 if end > start else -1) / sqrt(stride) for level in passed
    }
    return levels | {("stride", part, None): (end - start) / stride}


@frozen
class Evidence:
    """How some builds fared that were made from one centre."""

    centre: Candidate
    results: Sequence[tuple[Mapping[Feature, float], int, int]]
    """For each: its features, its wins and its fights."""


@dataclass(frozen=True)
class Model:
    """Weights are changes in a win rate that is near 50%: a quarter of the change in its log-odds."""

    weights: Mapping[Feature, float] = field(default_factory=lambda: {_PROMISE: 1.0})
    doubts: Mapping[Feature, float] = field(default_factory=dict)
    """Standard errors."""

    @classmethod
    def fitted(cls, evidence: Sequence[Evidence], centre: Candidate) -> Model:
        """By coordinate descent. Each batch of evidence has an intercept, and counts for less the further it lies."""
        residuals: list[float] = []
        trust: list[float] = []
        batches: list[range] = []
        columns: dict[Feature, list[tuple[int, float]]] = {}
        for batch in evidence:
            nearness = _NEARNESS ** max(batch.centre.slots_apart(centre) - 1, 0)
            mean = (sum(wins for _, wins, _ in batch.results) + 1) / (sum(each for _, _, each in batch.results) + 2)
            batches.append(range(len(residuals), len(residuals) + len(batch.results)))
            for features, wins, fights in batch.results:
                for feature, amount in features.items():
                    columns.setdefault(feature, []).append((len(residuals), amount))
                residuals.append(log((wins + 0.5) / (fights - wins + 0.5)) / 4 - features[_PROMISE])
                noise = 1 / (16 * fights * mean * (1 - mean)) + _MISFIT**2 * (1 + len(features) / 20)
                trust.append(nearness / noise)
        priors = {feature: _SPREADS[feature[0]] ** -2 for feature in columns}
        precisions = {
            feature: priors[feature] + sum(trust[row] * amount * amount for row, amount in column)
            for feature, column in columns.items()
        }
        weights = dict.fromkeys([_PROMISE, *columns], 0.0)
        for _ in range(_SWEEPS):
            for rows in filter(None, batches):
                intercept = sum(trust[row] * residuals[row] for row in rows) / sum(trust[row] for row in rows)
                for row in rows:
                    residuals[row] -= intercept
            for feature, column in columns.items():
                pull = sum(trust[row] * amount * residuals[row] for row, amount in column)
                step = (pull - priors[feature] * weights[feature]) / precisions[feature]
                weights[feature] += step
                for row, amount in column:
                    residuals[row] -= step * amount
        weights[_PROMISE] += 1
        return cls(weights, {feature: precision**-0.5 for feature, precision in precisions.items()})

    def lead(self, candidate: Candidate, centre: Candidate) -> float:
        return sum(self.weights.get(feature, 0) * amount for feature, amount in candidate.features(centre).items())

    def hope(self, slot: Slot, value: PartValue) -> float:
        """What putting a value in a slot might gain, with the benefit of the doubt."""
        new, old = ("slot", slot.id, value), ("slot", slot.id, slot.value)
        return self.weights.get(new, 0) + self.doubts.get(new, _SPREADS["slot"]) - self.weights.get(old, 0)


class Hunch:
    """The model's weights, each moved at random by its doubt (Thompson sampling), so that the untried gets tried."""

    def __init__(self, model: Model, rng: Random, boldness: float) -> None:
        self._model, self._rng, self._boldness = model, rng, boldness
        self._drawn: dict[Feature, float] = {}

    def of_option(self, slot: Slot, value: PartValue) -> float:
        return self._weight(("slot", slot.id, value))

    def of_step(self, purchase: Purchase, start: int, end: int) -> float:
        steps = _steps(purchase.id, start, end, purchase.stride)
        promised = self._model.weights[_PROMISE] * (purchase.promise(end) - purchase.promise(start))
        return promised + sum(self._weight(feature) * amount for feature, amount in steps.items())

    def spurns(self, purchase: Purchase) -> bool:
        return not purchase.useful

    def _weight(self, feature: Feature) -> float:
        if feature not in self._drawn:
            spread = _SPREADS[feature[0]]
            # What is well known is still varied a little, or the search would never notice that it has changed.
            doubt = max(self._model.doubts.get(feature, spread), spread / 3)
            self._drawn[feature] = self._model.weights.get(feature, 0) + self._rng.gauss(0, self._boldness * doubt)
        return self._drawn[feature]
