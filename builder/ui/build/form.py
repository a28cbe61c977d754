"""A game's form: its steps as tabs, in the order in which one builds, each made when first shown."""

from collections.abc import Iterator
from importlib import import_module
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QLayout, QTabWidget, QWidget

from builder.core.report import Problem, Severity
from builder.core.text.messages import msg, tr
from builder.systems import About, load_game
from builder.systems.character import MAX_NAME
from builder.ui.build.step import Step, StepPlan
from builder.ui.icons import icon
from builder.ui.session import Session
from builder.ui.slices import Slices, importing
from builder.ui.widgets.fields import LineField, TextField
from builder.ui.widgets.labels import caption
from builder.ui.widgets.layout import MARGIN, STRETCH, Panel, column, row
from builder.ui.widgets.problem_list import severity_icon

_LEDGER = StepPlan(msg("Ledger"), ("ledger", "wounds"), "builder.ui.build.advancement_step:AdvancementStep")
_QUICK = StepPlan(msg("Quick stat block"), ("stat_block",), "builder.ui.build.quick_block:QuickBlockStep")


class NotesStep(Step[Any, Any]):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        person = self.editor.build.game.about.person
        prompt = tr("History, friends and debts…") if person else tr("Whatever the table should know…")
        notes = self.bind(TextField(tr("Notes"), prompt), "notes")
        secrets = self.bind(TextField(tr("GM's notes"), tr("Secrets, motives, what happens next…")), "gm_notes")
        public = Panel(tr("Notes"), notes, aside=tr("printed on the sheet"))
        private = Panel(tr("GM's notes"), secrets, aside=tr("kept off sheets and share codes"))
        top = [(self._person(), 2)] if person else []
        self.setLayout(column(*top, (public, 3), (private, 2), gap=MARGIN, margin=MARGIN))

    def _person(self) -> QLayout:
        looks = self.bind(TextField(tr("Appearance"), tr("Build, face, dress, scars…")), "appearance")
        player = self.bind(LineField(tr("Player"), tr("The player's name")), "player")
        player.setMaxLength(MAX_NAME)
        return row((Panel(tr("Appearance"), looks), 2), (Panel(tr("Player"), player, STRETCH), 1), gap=MARGIN)


def _mark(severity: Severity | None) -> QIcon:
    """Every tab has one, so that the tabs keep their places as problems come and go."""
    return severity_icon(severity) if severity else icon("circle-small", "faint")


class Form(QTabWidget):
    def __init__(self, session: Session, about: About) -> None:
        super().__init__()
        self._session = session
        game_steps: list[StepPlan] = import_module(f"builder.ui.games.{about.folder}.form").STEPS
        quick = session.editor is not None and session.editor.build.is_quick
        self._plans = [
            *([_QUICK] if quick else game_steps),
            StepPlan(msg("Notes"), ("notes", "gm_notes", "appearance", "player"), NotesStep),
        ]
        if load_game(about.id).offers("advancement") and not quick:
            self._plans.insert(-1, _LEDGER)
        self._steps: dict[int, Step[Any, Any]] = {}
        self._marks: dict[int, Severity] = {}
        self.tabBar().setAccessibleName(tr("Steps"))
        # A click on a step takes the keys away from the name, so that a paste goes to the step.
        self.tabBar().setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        for plan in self._plans:
            holder = QWidget()
            holder.setLayout(column())
            self.addTab(holder, _mark(None), caption(plan.title))
        self._turning = Slices(self)
        self.currentChanged.connect(self.refresh)

    @property
    def step(self) -> Step[Any, Any]:
        """The step in view."""
        return self._step_at(self.currentIndex())

    def refresh(self) -> None:
        """In a window that is in view, a step that has not been made follows within a few turns of the event loop."""
        self._turning.begin(self._turn())
        if not self.window().isVisible():
            self._turning.finish()

    def _show_step(self) -> None:
        step = self.step
        step.refresh()
        step.show()
        marks: dict[int, Severity] = {}
        for problem in step.report.problems:
            if marks.get(index := self._index_of(problem)) is not Severity.ERROR:
                marks[index] = problem.severity
        if marks != self._marks:
            self._marks = marks
            for index in range(self.count()):
                self.tabBar().setTabIcon(index, _mark(marks.get(index)))

    def reveal(self, problem: Problem) -> None:
        self.setCurrentIndex(self._index_of(problem))
        self._turning.finish()
        QApplication.sendPostedEvents()  # A step made just now has no layout to scroll in yet.
        self.step.reveal(problem)

    def preparing(self) -> Iterator[object]:
        """Make the steps before they are asked for. It must be dropped once another form's character is open."""
        for index in range(self.count()):
            if index not in self._steps:
                yield from self._making(index)
                yield from self._steps[index].preparing()

    def _turn(self) -> Iterator[None]:
        editor = self._session.editor
        rules = editor and editor.rules
        for _ in self._making(self.currentIndex()):
            yield
            if editor is None or self._session.editor is not editor or editor.rules is not rules:
                return
        self._show_step()

    def _making(self, index: int) -> Iterator[object]:
        if index not in self._steps:
            if isinstance(name := self._plans[index].widget, str):
                yield from importing(name)
            yield self._begun(index)
        for each in self._steps[index].building:  # noqa: UP028 - dropping this generator must not close that one
            yield each

    def _step_at(self, index: int) -> Step[Any, Any]:
        step = self._begun(index)
        for _ in step.building:
            pass
        return step

    def _begun(self, index: int) -> Step[Any, Any]:
        if index not in self._steps:
            self._steps[index] = self._plans[index].begin(self._session)
            holder = (self.widget(index) or self).layout()
            assert holder is not None
            holder.addWidget(self._steps[index])
            self._steps[index].hide()
        return self._steps[index]

    def _index_of(self, problem: Problem) -> int:
        field = problem.field or problem.subject
        return next((index for index, plan in enumerate(self._plans) if field in plan.fields), 0)
