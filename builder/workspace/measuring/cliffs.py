"""Where one point or one card decides many fights. The game names its thresholds, and fights say which matter."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from builder.core.frozen import frozen
from builder.core.text.messages import Text, joined, plural
from builder.systems.character import Character
from builder.systems.sparring import Change
from builder.workspace.characters.build import AnyBuild
from builder.workspace.measuring.duels import DuelRunner
from builder.workspace.measuring.trials import Comparison, Trial, each_of

_MOST = 3
_STEEP = 0.07
"""The least change in the win rate that is worth a warning."""
_FIGHTS = 400


@frozen
class Cliff:
    what: Text
    across: Comparison

    @property
    def warning(self) -> Text:
        change = round(100 * self.across.gain.value)
        gaining = plural("That would gain about {count} point.", "That would gain about {count} points.", change)
        losing = plural("That would cost about {count} point.", "That would cost about {count} points.", -change)
        return joined([self.what, gaining if change > 0 else losing], " ")


def thresholds(opponents: Sequence[Character], build: AnyBuild) -> list[Change[Any]]:
    sparring = build.game.sparring()
    near = sparring.cliffs(build.character, opponents, build.rules) if sparring and not build.is_quick else ()
    return list(islice((step for step in near if build.of(step.after).report.legal), _MOST))


def measure_cliffs(
    runner: DuelRunner, character: Character, opponents: Sequence[Character], seed: int, fights: int = _FIGHTS
) -> Generator[tuple[Cliff, ...], None, None]:
    """Yields none while it works, and then the steepest first. A step that looks steep plays twice as many again."""
    steps = runner.ask(partial(thresholds, opponents), character)
    trial = Trial(runner, [character, *(step.after for step in steps)], opponents, seed)
    for least, more in ((_STEEP / 2, fights), (_STEEP, 2 * fights)):
        if len(trial.left) > 1:
            for _ in trial.play(each_of(more, len(opponents))):
                yield ()
            trial.left = [0, *(each for each in trial.left[1:] if abs(trial.comparison(0, each).gain.value) >= least)]
    found = (Cliff(steps[each - 1].what, trial.comparison(0, each)) for each in trial.left[1:])
    clear = (cliff for cliff in found if not cliff.across.gain.low <= 0 <= cliff.across.gain.high)
    yield tuple(sorted(clear, key=lambda cliff: -abs(cliff.across.gain.value)))
