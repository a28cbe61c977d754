"""The advisor's and the optimiser's results as plain data, for a script, a command or a spreadsheet."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import field, fields
from typing import Any

from builder.core.frozen import frozen
from builder.core.text.language import ENGLISH, speaking
from builder.workspace.characters.build import AnyBuild
from builder.workspace.measuring.advisor import Advice
from builder.workspace.measuring.rates import Estimate
from builder.workspace.measuring.spreadsheets import Rows, figures_of
from builder.workspace.optimising.result import Optimum


def _by_opponent(names: Sequence[str], rates: Iterable[tuple[Estimate, Estimate]]) -> list[dict[str, Any]]:
    return [
        {"name": name, "before": before.value, "after": after.value, "fights": after.fights}
        for name, (before, after) in zip(names, rates, strict=True)
    ]


def _value(estimate: Estimate | None) -> float | None:
    return estimate.value if estimate else None


@frozen
class AdvisedChange:
    """A line of `karabela advise --json`: see docs/simulation.md."""

    change: str
    gain: float
    low: float
    high: float
    confirmed: bool
    fights: int
    by_opponent: list[dict[str, Any]]
    casual_gain: float | None
    depends_on_style: bool
    seed: int
    build: AnyBuild = field(repr=False, compare=False)
    """The character with the change made."""

    @classmethod
    def all_of(cls, advice: Advice, build: AnyBuild, seed: int) -> list[AdvisedChange]:
        with speaking(ENGLISH):
            return [
                cls(
                    str(each.what),
                    each.gain.value,
                    each.gain.low,
                    each.gain.high,
                    each.confirmed,
                    each.gain.fights,
                    _by_opponent(advice.opponents, each.against),
                    _value(each.second_gain),
                    each.depends_on_style,
                    seed,
                    build.changed(**each.fields),
                )
                for each in advice.findings
            ]


@frozen
class OptimizedBuild:
    """What `karabela optimize --json` prints: see docs/simulation.md."""

    before: float
    after: float
    interval: list[float]
    """The 95% interval of `after`."""
    gain: float
    gain_interval: list[float]
    changes: list[dict[str, Any]]
    by_opponent: list[dict[str, Any]]
    casual_gain: float | None
    depends_on_style: bool
    cliffs: list[str]
    fights: int
    tried: int
    stopped: bool
    seed: int
    build: AnyBuild = field(repr=False, compare=False)

    @classmethod
    def of(cls, optimum: Optimum, seed: int) -> OptimizedBuild:
        assert optimum.measured is not None
        (before, after), gain = optimum.measured.rates, optimum.measured.gain
        with speaking(ENGLISH):
            changes = [
                {"part": each.part, "change": str(each.words), "before": each.before, "after": each.after}
                | {"worth": _value(each.worth), "interval": each.worth and [each.worth.low, each.worth.high]}
                for each in optimum.changes
            ]
            cliffs = [str(cliff.warning) for cliff in optimum.cliffs]
        return cls(
            before.value,
            after.value,
            [after.low, after.high],
            gain.value,
            [gain.low, gain.high],
            changes,
            _by_opponent(optimum.opponents, optimum.measured.by_opponent()),
            _value(optimum.second_gain),
            optimum.depends_on_style,
            cliffs,
            optimum.fights,
            optimum.tried,
            optimum.stopped,
            seed,
            optimum.build,
        )


def as_json(result: AdvisedChange | OptimizedBuild) -> dict[str, Any]:
    return {each.name: getattr(result, each.name) for each in fields(result) if each.name != "build"}


def optimum_rows(optimum: Optimum) -> Rows:
    assert optimum.measured is not None
    (before, after), gain = optimum.measured.rates, optimum.measured.gain
    yield "measure", "item", "before", "after", "fights", "gain", "low", "high"
    yield "wins", "", figures_of(before)[0], figures_of(after)[0], gain.fights, *figures_of(gain)
    for name, (old, new) in zip(optimum.opponents, optimum.measured.by_opponent(), strict=True):
        yield "wins against", name, figures_of(old)[0], figures_of(new)[0], new.fights, "", "", ""
    if second := optimum.second_gain:
        yield "casual bots", "", "", "", second.fights, *figures_of(second)
    for change in optimum.changes:
        worth = (change.worth.fights, *figures_of(change.worth)) if change.worth else ("",) * 4
        yield "change", change.label, change.before_words, change.after_words, *worth
