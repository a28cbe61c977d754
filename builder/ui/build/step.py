"""One step of a form. It shows the open character and sends edits to the editor, and holds no state of its own."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from pkgutil import resolve_name
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QWidget
from shiboken6 import isValid

from builder.core.frozen import frozen
from builder.core.report import Problem, Report
from builder.core.text.messages import Text, msg
from builder.systems.game import C, R
from builder.ui.session import Session
from builder.ui.widgets.buttons import icon_button
from builder.ui.widgets.fields import Choice, LineField, NumberField, Stepper, TextField, Tick, run_of
from builder.ui.widgets.labels import ElidedLabel, Label, ValueLabel, restyle
from builder.ui.widgets.layout import MARGIN, STRETCH, Item, clear, column, frame, row, scrolling
from builder.ui.widgets.text_undo import share_undo
from builder.workspace.editing.editor import Editor

F = TypeVar("F", bound=Choice | NumberField | Stepper | Tick | LineField | TextField)


@frozen
class StepPlan:
    """A step before it is first shown. `fields` are the character's fields whose problems lead to it."""

    title: Text
    fields: tuple[str, ...]
    widget: type[Step[Any, Any]] | str
    """Its class; or "module:Name", for one that is not to be imported before it is shown."""

    def make(self, desk: Session) -> Step[Any, Any]:
        step = self.begin(desk)
        for _ in step.building:
            pass
        return step

    def begin(self, desk: Session) -> Step[Any, Any]:
        """The step with its `building` still to be run."""
        kind: type[Step[Any, Any]] = resolve_name(self.widget) if isinstance(self.widget, str) else self.widget
        return kind(desk)


class Step(QWidget, Generic[C, R]):
    """Built once for a set of rules, and then used for every character under them.

    A subclass builds its widgets in `__init__`, tying each to the character with `bind`, `figure` or `watch`.
    """

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.building: Iterator[object] = iter(())
        """A long step leaves its rows to this generator, so that it can be made a little at a time."""
        self._watchers: list[Callable[[], object]] = []
        self._anchors: dict[tuple[str, str], QWidget] = {}

    @property
    def desk(self) -> Session:
        """The first release's name for `session`."""
        return self.session

    @property
    def editor(self) -> Editor[C, R]:
        assert self.session.editor is not None
        return self.session.editor

    @property
    def character(self) -> C:
        return self.editor.character

    @property
    def rules(self) -> R:
        return self.editor.rules

    @property
    def report(self) -> Report:
        return self.editor.build.report

    def lay_out(self, *items: Item) -> None:
        """Stack panels from the top, scrolling if they need to."""
        self.setLayout(column(scrolling(frame(column(*items, STRETCH, gap=MARGIN, margin=MARGIN)))))

    def preparing(self) -> Iterator[None]:
        """Get ready to be shown, a little at a time."""
        for _ in self.building:
            yield
        for widget in self.findChildren(QWidget)[::-1]:
            if isValid(widget):
                widget.ensurePolished()
                widget.sizeHint()
            yield

    def refresh(self) -> None:
        """Show the open character. Called after every edit, while this step is the one in view."""
        for watcher in self._watchers:
            watcher()

    def watch(self, watcher: Callable[[], object]) -> None:
        """Call `watcher` at every refresh."""
        self._watchers.append(watcher)

    def bind(
        self,
        widget: F,
        field: str,
        subject: str = "",
        *,
        read: Callable[[C], Any] | None = None,
        write: Callable[[C, Any], C] | None = None,
    ) -> F:
        """Tie a widget to one of the character's fields, or to the `subject` within a field that is a table."""
        name = (widget.number if isinstance(widget, Stepper) else widget).accessibleName()
        share_undo(widget)

        def current(character: C) -> Any:
            return getattr(character, field)[subject] if subject else getattr(character, field)

        def changed(character: C, value: Any) -> C:
            return character.changed(**{field: {**getattr(character, field), subject: value} if subject else value})

        def send(value: Any) -> None:
            with self.session.reporting():
                self.editor.apply((write or changed)(self.character, value), name, run_of(widget))
            show()  # An edit that was refused, or came to nothing, must not stay in the field.

        def show() -> None:
            widget.show_value((read or current)(self.character))

        widget.edited.connect(send)
        self.watch(show)
        self.anchor(widget, field, subject)
        return widget

    def bind_member(self, tick: Tick, field: str, key: str) -> Tick:
        """Tie a tick box to whether a field that is a list holds an id."""

        def write(character: C, ticked: bool) -> C:
            others = [each for each in getattr(character, field) if each != key]
            return character.changed(**{field: [*others, key] if ticked else others})

        return self.bind(tick, field, key, read=lambda character: key in getattr(character, field), write=write)

    def figure(self, key: str, scale: float = 1.3) -> ValueLabel:
        """A derived number from the report, by its key among the values or the details."""
        figure = ValueLabel(scale)
        self.watch(lambda: figure.show_value(self.report.details.get(key) or self.report.values.get(key)))
        return figure

    def mark_faults(self, label: Label, field: str, subject: str) -> Label:
        """Colour a row's name while an error is about it."""

        def mark() -> None:
            at_fault = any((p.field, p.subject, p.severity) == (field, subject, "error") for p in self.report.problems)
            restyle(label, "tone", "error" if at_fault else "")

        self.watch(mark)
        return label

    def strays(self, field: str) -> QWidget:
        """A row for each id in a table or list that the rules do not know. It stays until the user removes it."""
        rows, shown = column(gap=2), list[str]()
        holder = frame(rows)
        holder.hide()

        def remove(key: str) -> None:
            held = getattr(self.character, field)
            kept = {k: held[k] for k in held if k != key} if isinstance(held, dict) else [k for k in held if k != key]
            self.editor.edit(msg("Remove {name}", name=key), **{field: kept})

        def show() -> None:
            unknown = [p.subject for p in self.report.problems if (p.rule, p.field) == ("unknown.id", field)]
            if unknown != shown:
                for key in shown:
                    self._anchors.pop((field, key), None)
                shown[:] = unknown
                clear(rows)
                for key in unknown:
                    drop = icon_button("close", msg("Remove {name}", name=key), partial(remove, key))
                    rows.addLayout(row((ElidedLabel(msg("Unknown: {id}", id=key), "error"), 1), drop))
                    self._anchors[field, key] = drop
                holder.setVisible(bool(unknown))

        self.watch(show)
        return holder

    def anchor(self, widget: QWidget, field: str, subject: str = "") -> None:
        """Say where a click on a problem leads. A field's first widget stands for the field as a whole."""
        self._anchors[field, subject] = widget
        self._anchors.setdefault((field, ""), widget)

    def reveal(self, problem: Problem) -> None:
        """Bring the widget at fault into view, and focus it."""
        field = problem.field or problem.subject
        widget = self._anchors.get((field, problem.subject)) or self._anchors.get((field, ""))
        if widget is not None:
            for area in self.findChildren(QScrollArea):
                if area.isAncestorOf(widget):
                    area.ensureWidgetVisible(widget, 0, 80)
            widget.setFocus(Qt.FocusReason.ShortcutFocusReason)
