"""Which legal change would win a build the most fights.

Every change is tried on the same dice as the build itself, and the worse half is dropped again and again. Those left
owe some of their lead to luck, so they are measured anew on fresh dice, and only that figure is trusted. They also
play in a second style, to show whether the gain is owed to the standard bot's habits.
"""

from __future__ import annotations

from collections.abc import Generator, Mapping
from dataclasses import replace
from typing import Any

from builder.core.errors import KarabelaError
from builder.core.frozen import frozen
from builder.core.text.messages import Message, Text, msg
from builder.engine.dice import derive_seed
from builder.engine.workers import WorkerPool
from builder.systems.quick_blocks import refuse_stat_block
from builder.systems.sparring import Change
from builder.workspace.characters.build import AnyBuild
from builder.workspace.measuring.cliffs import Cliff, measure_cliffs
from builder.workspace.measuring.conditions import Opponents
from builder.workspace.measuring.duels import DuelRunner, fighter
from builder.workspace.measuring.performance import names_of, opponents_of
from builder.workspace.measuring.rates import Estimate, gain, win_rate
from builder.workspace.measuring.trials import SECOND_STYLE, Trial, depends_on_style, each_of, style_note
from builder.workspace.sandbox.seating import USUAL_BOT

FINALISTS = 5
_CONFIRMING, _CHECKING = 0.35, 0.15
"""The shares of the fights that the finalists play on fresh dice, and in the second style."""
_FIRST_FIGHTS = 8
"""On fewer, luck would make the first cut. A small budget makes fewer and deeper cuts instead."""


@frozen
class Finding:
    what: Text
    fields: Mapping[str, Any]
    """For `Character.changed`."""
    gain: Estimate
    confirmed: bool
    """Whether the gain comes from dice that had no part in choosing this change."""
    against: tuple[tuple[Estimate, Estimate], ...] = ()
    """The rates without and with it, against each opponent."""
    second_gain: Estimate | None = None
    """A finalist's gain in the second style of play."""

    @property
    def depends_on_style(self) -> bool:
        return depends_on_style(self.gain, self.second_gain)

    @property
    def clearly_better(self) -> bool:
        return self.confirmed and self.gain.low > 0

    @property
    def verdict(self) -> Message:
        if not self.confirmed:
            return msg("Not confirmed")
        if self.clearly_better:
            return msg("Depends on play") if self.depends_on_style else msg("Clearly better")
        return msg("Clearly worse") if self.gain.high < 0 else msg("Could be chance")


@frozen
class Advice:
    changes: int
    """How many legal changes there are."""
    fights: int = 0
    planned: int = 0
    rate: Estimate | None = None
    """Of the build as it is."""
    findings: tuple[Finding, ...] = ()
    """Those that lasted longest first, and among them the best."""
    opponents: tuple[str, ...] = ()
    against: tuple[Estimate, ...] = ()
    """`rate`, against each opponent."""
    cliffs: tuple[Cliff, ...] = ()

    @property
    def finished(self) -> bool:
        return self.fights >= self.planned

    @property
    def best(self) -> Finding | None:
        """None if nothing is clearly better, or it is too early to say."""
        return next((finding for finding in self.findings if finding.clearly_better), None) if self.finished else None

    @property
    def best_in_second_style(self) -> Finding | None:
        """A finalist that clearly beats `best`, or leaving the build as it is, in the second style of play."""
        usual = self.best.second_gain if self.best else None
        gains = [(finding.second_gain, finding) for finding in self.findings if finding.second_gain]
        if not gains:
            return None
        most, leader = max(gains, key=lambda entry: entry[0].value)
        lead = most.value - (usual.value if usual else 0)
        return leader if most.low > 0 and lead > 2 * most.margin else None

    @property
    def depends_on_style(self) -> bool:
        return bool(self.best_in_second_style or (self.best and self.best.depends_on_style))

    @property
    def style_note(self) -> Text:
        """What the second style of play made of it; empty if there is nothing to say."""
        best, rival = self.best, self.best_in_second_style
        if rival and rival.second_gain:
            return msg(
                "The answer depends on the style of play. Between casual bots the best change is: {change} "
                "({gain:+.1f} points).",
                change=rival.what,
                gain=100 * rival.second_gain.value,
            )
        return style_note(best.gain, best.second_gain) if best and best.second_gain else ""


def legal_changes(build: AnyBuild) -> list[Change[Any]]:
    """What the game offers, less whatever is illegal, repeated or no change at all."""
    sparring = build.game.sparring()
    if sparring is None:
        raise KarabelaError(msg("{game} has no advisor", game=build.game.about.name))
    refuse_stat_block(build.character)
    seen, legal = [build.character], []
    for change in sparring.changes(build.character, build.rules):
        if change.after not in seen and build.of(change.after).report.legal:
            seen.append(change.after)
            legal.append(change)
    return legal


def advise(
    pool: WorkerPool, build: AnyBuild, opponent: Opponents, fights: int, seed: int
) -> Generator[Advice, None, None]:
    """Yield the advice as it forms, spending about so many fights. Without an opponent, the standard set is met."""
    runner, character = DuelRunner(pool, build), fighter(build.character)
    changes = runner.ask(legal_changes, character)
    opponents = opponents_of(runner, build, opponent)
    if not changes:
        yield Advice(0)
        return
    *screening, (finalists, last) = stages = _stages(len(changes), len(opponents), fights)
    second = each_of(fights * _CHECKING, (finalists + 1) * len(opponents))
    planned = sum((left + 1) * each for left, each in (*stages, (finalists, second))) * len(opponents)
    advice = Advice(len(changes), planned=planned, opponents=names_of(opponents))
    yield advice

    def trial_of(number: int, bot: str = USUAL_BOT) -> Trial:
        entrants = [character, *(change.after for change in changes)]
        return Trial(runner, entrants, opponents, derive_seed(seed, number), bot)

    def finding(trial: Trial, entrant: int, confirmed: bool) -> Finding:
        change, measured = changes[entrant - 1], trial.comparison(0, entrant)
        fields = {name: value for name, value in change.after if value != getattr(character, name)}
        gained = gain(measured.after, measured.before, finalists if confirmed else 1)
        return Finding(change.what, fields, gained, confirmed, tuple(measured.by_opponent()))

    def standing(trial: Trial, confirmed: bool) -> Advice:
        trial.left = [0, *sorted(trial.left[1:], key=lambda entrant: (-trial.rate(entrant).value, entrant))]
        ranked = tuple(finding(trial, entrant, confirmed) for entrant in trial.left[1:])
        against = tuple(win_rate([series]) for series in trial.series(0))
        return replace(advice, rate=trial.rate(0), against=against, findings=ranked + dropped)

    trial = trial_of(0)
    dropped: tuple[Finding, ...] = ()
    for (left, each), (kept, _) in zip(screening, stages[1:], strict=True):
        for _ in trial.play(each):
            yield (advice := replace(advice, fights=trial.fights))
        advice = standing(trial, confirmed=False)
        dropped, trial.left = advice.findings[kept:left] + dropped, trial.left[: kept + 1]

    final = trial_of(1)
    final.left = trial.left
    for _ in final.play(last):
        advice = replace(
            standing(final, confirmed=True) if final.abreast else advice, fights=trial.fights + final.fights
        )
        yield advice

    check, start = trial_of(2, SECOND_STYLE), advice.fights
    check.left = final.left
    for _ in check.play(second):
        yield (advice := replace(advice, fights=min(start + check.fights, planned - 1)))
    for cliffs in measure_cliffs(runner, character, opponents, derive_seed(seed, 3), fights // 50):
        yield (advice := replace(advice, cliffs=cliffs))
    checked = (
        replace(found, second_gain=check.comparison(0, entrant).gain)
        for found, entrant in zip(advice.findings, final.left[1:], strict=False)
    )
    yield replace(advice, fights=planned, findings=(*checked, *dropped))


def _stages(changes: int, opponents: int, fights: int) -> list[tuple[int, int]]:
    """For each cut and then the final: how many changes take part, and their fights against each opponent."""
    fields = [changes]
    while fields[-1] > FINALISTS:
        fields.append(max((fields[-1] + 1) // 2, FINALISTS))
    halvings, screening = len(fields) - 1, 1 - _CONFIRMING - _CHECKING
    cuts = min(halvings, max(int(fights * screening / ((changes + 1) * _FIRST_FIGHTS)), 1))
    fields = [*(fields[cut * halvings // cuts] for cut in range(cuts)), fields[-1]]
    shares = [*[screening / max(cuts, 1)] * cuts, _CONFIRMING]
    return [(left, each_of(fights * share, (left + 1) * opponents)) for left, share in zip(fields, shares, strict=True)]
