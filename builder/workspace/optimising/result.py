"""What the optimiser has found, while it works and when it is done."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from builder.core.errors import KarabelaError
from builder.core.frozen import frozen
from builder.core.text.messages import Text, msg
from builder.systems.sparring import PartValue
from builder.workspace.characters.build import AnyBuild
from builder.workspace.measuring.cliffs import Cliff
from builder.workspace.measuring.rates import Estimate
from builder.workspace.measuring.trials import Comparison, depends_on_style, style_note


class NoLegalBuildError(KarabelaError):
    """The character is illegal in something that the optimiser may not change."""


class Stage(Enum):
    SEARCHING = auto()
    CONFIRMING = auto()
    DONE = auto()


@frozen
class PartChange:
    part: str
    label: Text
    before: PartValue
    after: PartValue
    before_words: Text
    after_words: Text
    worth: Estimate | None = None
    """What the build loses without it. None if it only pays for other changes, or follows from them."""

    @property
    def words(self) -> Text:
        return msg("{part}: {before} → {after}", part=self.label, before=self.before_words, after=self.after_words)


@dataclass(frozen=True)
class Optimum:
    """The best build so far. Only when it is `done` do its figures come from dice that had no part in choosing it."""

    start: AnyBuild
    opponents: tuple[str, ...]
    planned: int
    fights: int = 0
    tried: int = 0
    """How many different builds have fought."""
    stage: Stage = Stage.SEARCHING
    stopped: bool = False
    """Whether the search was cut short. What it had found is still confirmed."""
    fields: Mapping[str, Any] | None = None
    """For `Character.changed`."""
    changes: tuple[PartChange, ...] = ()
    rough: Estimate | None = None
    """Its rate in its latest race, which flatters the winner."""
    measured: Comparison | None = None
    second_gain: Estimate | None = None
    """The gain in the second style of play."""
    cliffs: tuple[Cliff, ...] = ()

    @property
    def done(self) -> bool:
        return self.stage is Stage.DONE

    @property
    def build(self) -> AnyBuild:
        return self.start.changed(**self.fields) if self.fields else self.start

    @property
    def clearly_better(self) -> bool:
        return bool(self.done and self.measured and self.measured.gain.low > 0)

    @property
    def depends_on_style(self) -> bool:
        return bool(self.measured and depends_on_style(self.measured.gain, self.second_gain))

    @property
    def style_note(self) -> Text:
        return style_note(self.measured.gain, self.second_gain) if self.measured and self.second_gain else ""

    def verdict(self) -> Iterator[Text]:
        """Sentences on a finished search."""
        assert self.measured is not None
        (before, after), gain = self.measured.rates, self.measured.gain
        if not self.fields:
            yield msg(
                "It wins {rate:.0%} as it is, and no other build did better on fresh dice (builds tried: {tried:,}).",
                rate=before.value,
                tried=self.tried,
            )
        else:
            yield msg(
                "On fresh dice it wins {after:.1%} instead of {before:.1%}: {gain:+.1f} points "
                "(95% interval {low:+.1f} to {high:+.1f}).",
                before=before.value,
                after=after.value,
                gain=100 * gain.value,
                low=100 * gain.low,
                high=100 * gain.high,
            )
            if not self.start.report.legal:
                yield msg("The character was illegal, and this build is legal.")
            elif not self.clearly_better:
                yield msg("That could be chance.")
        if self.stopped:
            yield msg("The search was stopped early, so there may be better.")
