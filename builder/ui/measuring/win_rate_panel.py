"""The inspector's "How does it fight?" panel. Folded, it does no work, and at start-up it waits for an edit."""

from __future__ import annotations

from collections import deque
from collections.abc import Generator, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from builder.core.errors import KarabelaError
from builder.core.frozen import frozen
from builder.core.text.messages import Text, msg, tr
from builder.ui.following import Follower
from builder.ui.icons import icon
from builder.ui.measuring.opponent_choice import OpponentChoice
from builder.ui.sandbox.entry import open_sandbox
from builder.ui.session import Session
from builder.ui.theme import sans, serif
from builder.ui.widgets.breakdown import Breakdown
from builder.ui.widgets.buttons import button
from builder.ui.widgets.labels import ElidedLabel, Label, heading, hint, tooltip
from builder.ui.widgets.layout import column, frame, row, rule
from builder.ui.widgets.rates import RateBar, interval_words, points, share

if TYPE_CHECKING:
    from builder.engine.workers import WorkerPool
    from builder.ui.runs import Run
    from builder.workspace.characters.build import AnyBuild
    from builder.workspace.measuring.cliffs import Cliff
    from builder.workspace.measuring.conditions import Opponents
    from builder.workspace.measuring.performance import Performance

_SETTING = "measuring"
_AFTER_EDITS_MS = 400
_REMEMBERED = 4
"""Finished answers, so that an edit and its undo need not measure the character before them again."""


@frozen
class _Question:
    build: AnyBuild
    opponent: Opponents
    before: AnyBuild | None
    """The character before the last edit, if that edit was to it and not to its rules."""


@frozen
class _Answer:
    question: _Question
    performance: Performance
    conditions: Text
    earlier: Performance | None = None
    """Of `question.before`, once that is known and if it fights any differently."""
    cliffs: Sequence[Cliff] = ()


class WinRatePanel(QWidget):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session
        self.standing: Performance | None = None
        self._latest: AnyBuild | None = None
        self._before: AnyBuild | None = None
        self._asked: _Question | None = None
        self._shown: _Question | None = None
        self._answers: deque[_Answer] = deque(maxlen=_REMEMBERED)
        self._run: Run[_Answer] | None = None
        self._awake = False
        self._pause = QTimer(self, singleShot=True, interval=_AFTER_EDITS_MS)
        self._pause.timeout.connect(self._measure)

        self._fold = button(msg("How does it fight?"), self._toggle, kind="flat")
        self._fold.setObjectName("fold")
        self._fold.setFont(serif(1.2))
        self._open = bool(session.setting(_SETTING, False))
        self.setLayout(column(rule(), self._fold, gap=4))
        session.opened.connect(self._turn_to_another)
        session.edited.connect(self._note_edit)
        Follower(self, session, self._follow)
        self._begin_anew()

    @cached_property
    def dial(self) -> WinRateDetails:
        dial = WinRateDetails(self._session)
        dial.opponent.changed.connect(self._measure)
        dial.again.clicked.connect(self._measure)
        layout = self.layout()
        assert layout is not None
        layout.addWidget(dial)
        return dial

    @property
    def busy(self) -> bool:
        """Whether a figure is on its way."""
        return self._pause.isActive() or bool(self._run and self._run.running)

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop()

    def showEvent(self, event: QShowEvent) -> None:
        if event.spontaneous():  # Minimising the window has stopped the fights.
            self._follow()

    def _stop(self) -> None:
        self._pause.stop()
        if self._run and self._run.running:
            self._run.cancel()
            self._asked = None

    def _wake(self) -> None:
        self._awake = True
        if self._open:
            self._pause.start()

    def _turn_to_another(self) -> None:
        self._awake = True
        self._begin_anew()
        self._wake()

    def _note_edit(self) -> None:
        """Even while folded or out of sight, so that the last edit is never taken for the sum of several."""
        if (editor := self._session.editor) and (latest := self._latest):
            if editor.character != latest.character:
                self._before = latest
            elif editor.rules is not latest.rules:
                self._before = None
            self._latest = editor.build
        self._wake()

    def _follow(self) -> None:
        """A figure that no longer holds goes at once, and a new one is measured after a pause."""
        editor = self._session.editor
        if editor is None or not self._open:
            return
        self.dial.opponent.show_game(editor.build.game.id)
        if self.standing and self._shown and not _same_fight(self._shown, editor.build, self.dial.opponent.opponent()):
            self._stop()
            self.standing = self._asked = None
            self.dial.show_waiting()
        if self._awake:
            self._pause.start()

    def _toggle(self) -> None:
        self._open = not self._open
        self._session.remember(_SETTING, self._open or None)
        self._begin_anew()
        self.dial.setVisible(self._open)
        self._measure()

    def _begin_anew(self) -> None:
        editor = self._session.editor
        self._stop()
        self.standing = self._asked = None
        if (editor and editor.character.id) != (self._latest and self._latest.character.id):
            self._latest, self._before = editor.build if editor else None, None
        self._fold.setIcon(icon("chevron-down" if self._open else "chevron-right", "muted"))
        self._fold.setAccessibleDescription(tr("state::Open") if self._open else tr("Folded"))
        self.setHidden(editor is None or not editor.build.game.offers("sparring"))
        if editor and self._open:
            self.dial.opponent.show_game(editor.build.game.id)
            self.dial.show_waiting() if self._awake else self.dial.show_idle(tr("Measured after the next edit."))

    def _measure(self) -> None:
        editor = self._session.editor
        if editor is None or not self._open or not self.isVisible():
            return
        self._awake = True
        try:
            question = _Question(editor.build, self.dial.opponent.opponent(), self._before)
        except KarabelaError as error:
            self._fail(error)
            return
        if self._asked and _same_question(self._asked, question):
            return
        if not (self.standing and self._shown and _same_fight(self._shown, question.build, question.opponent)):
            self.standing = None
            self.dial.show_waiting()
        if self._run is None:
            from builder.ui.runs import Run

            self._run = Run(self, self._session, self._show, self._fail)
        self._asked, known = question, tuple(self._answers)
        self._run.start(lambda pool: _answers(pool, question, known))

    def _show(self, answer: _Answer) -> None:
        self.standing, self._shown = answer.performance, answer.question
        if answer.performance.finished and all(answer.performance is not each.performance for each in self._answers):
            self._answers.append(answer)
        self.dial.show_standing(answer.performance, answer.earlier)
        self.dial.show_cliffs(answer.cliffs)
        self.dial.conditions.say(answer.conditions)

    def _fail(self, error: KarabelaError) -> None:
        self.standing = self._asked = None
        self.dial.show_idle(tr("Not measured: {cause}", cause=error), "error")


def _alike(one: Opponents, other: Opponents) -> bool:
    from builder.workspace.measuring.conditions import listed
    from builder.workspace.measuring.duels import fight_alike

    return len(listed(one)) == len(listed(other)) and all(map(fight_alike, listed(one), listed(other)))


def _same_fight(question: _Question, build: AnyBuild | None, opponent: Opponents) -> bool:
    return _alike(question.build, build) and _alike(question.opponent, opponent)


def _same_question(one: _Question, other: _Question) -> bool:
    return _same_fight(one, other.build, other.opponent) and _alike(one.before, other.before)


def _answers(pool: WorkerPool, question: _Question, known: Sequence[_Answer]) -> Generator[_Answer, None, None]:
    """The character's own figure comes first. It runs on a thread, where the engine can load unnoticed."""
    from builder.workspace.measuring.cliffs import measure_cliffs
    from builder.workspace.measuring.conditions import Conditions
    from builder.workspace.measuring.duels import DuelRunner
    from builder.workspace.measuring.performance import SAME_DICE, measure

    def performances(build: AnyBuild) -> Iterable[Performance]:
        found = [each.performance for each in known if _same_fight(each.question, build, question.opponent)]
        return found[:1] or measure(pool, build, question.opponent)

    conditions = Conditions.of_duels(question.build, question.opponent).sentence(brief=True)
    for performance in performances(question.build):
        yield (answer := _Answer(question, performance, conditions))
    if question.before and not _alike(question.before, question.build):
        for earlier in performances(question.before):
            yield (answer := replace(answer, earlier=earlier if earlier.finished else None))
    runner, fights = DuelRunner(pool, question.build), performance.rate.fights // 4
    for cliffs in measure_cliffs(runner, question.build.character, performance.opponents, SAME_DICE, fights):
        yield replace(answer, cliffs=cliffs)


class WinRateDetails(QWidget):
    """The unfolded panel."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.opponent, self.bar = OpponentChoice(session), RateBar(height=16)
        self.figure, self.margin, self.trend = heading("", 2), ElidedLabel(tone="muted"), ElidedLabel()
        self.figure.setMinimumWidth(self.figure.fontMetrics().horizontalAdvance("100%"))
        self.conditions, self.against, self.cliff = hint(), Breakdown(), Label(tone="warning", wrap=True)
        for label in (self.margin, self.trend, self.conditions, self.cliff):
            label.setFont(sans(0.9))
        self.note, self.again = Label(wrap=True), button(msg("Measure"))
        figures = row(self.figure, (column(self.margin, self.trend, gap=0), 1))
        self._reading = frame(column(figures, self.bar, self.against, self.cliff, self.conditions, gap=2))
        self._idle = frame(row((self.note, 1), self.again))
        advice = button(msg("Ask the advisor"), lambda: _ask_the_advisor(session), "lightbulb-on-outline")
        self.setLayout(column(self.opponent, self._reading, self._idle, advice, gap=6))

    def show_idle(self, why: str, tone: str = "muted") -> None:
        self.note.say(why, tone)
        self._reading.hide()
        self._idle.show()

    def show_waiting(self) -> None:
        self.figure.say("…", "muted")
        self.margin.say(tr("Bots are fighting…"))
        self.trend.say("")
        self.bar.show_rate(None)
        self.against.show_rates()
        self.show_cliffs(())
        self._reading.setToolTip("")
        self._idle.hide()
        self._reading.show()

    def show_cliffs(self, cliffs: Sequence[Cliff]) -> None:
        """The steepest, and the others in the tooltip."""
        self.cliff.say(cliffs[0].warning if cliffs else "")
        self.cliff.setToolTip(tooltip(*(cliff.warning for cliff in cliffs[1:])))
        self.cliff.setVisible(bool(cliffs))

    def show_standing(self, standing: Performance, earlier: Performance | None) -> None:
        rate = standing.rate
        self.figure.say(share(rate.value), "" if standing.finished else "muted")
        self.margin.say(tr("won, give or take {margin:.0f}", margin=max(100 * rate.margin, 1)))
        self.bar.show_rate(rate)
        gain = standing.gain_over(earlier) if earlier and standing.finished else None
        if gain is None:
            self.trend.say(tr("of {count:,} fights", count=rate.fights), "muted")
        elif gain.low <= 0 <= gain.high:
            self.trend.say(tr("no clear change"), "muted")
        else:
            words = tr("{points} with the last edit", points=points(gain.value, 0))
            self.trend.say(words, "good" if gain.value > 0 else "error")
        self.against.show_rates([name for name, _ in standing.against], [(each,) for _, each in standing.against])
        sure = tr("95% interval: {interval}, from {count:,} fights", interval=interval_words(rate), count=rate.fights)
        self._reading.setToolTip(tooltip(sure, title=tr("Fights won between standard bots")))


def _ask_the_advisor(session: Session) -> None:
    from builder.ui.measuring.advisor_room import AdvisorRoom

    page = open_sandbox(session)
    page.show_room("advisor")
    room = page.room("advisor")
    assert isinstance(room, AdvisorRoom)
    room.ask()
