"""Undo and Redo in the window: they act on what is on screen, and say what they did."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QToolButton, QWidget
from shiboken6 import isValid

from builder.core.frozen import frozen
from builder.core.text.messages import Text, msg, tr
from builder.ui.session import Notification, Session
from builder.ui.widgets.buttons import action, icon_button
from builder.ui.widgets.fields import LineField, TextField
from builder.ui.widgets.labels import caption, tooltip
from builder.ui.widgets.text_undo import TextUndo, is_undo_or_redo
from builder.workspace.editing.undo import Undoable

_LONGEST_NAME = 60


def retrace(session: Session, steps: Undoable, *, back: bool) -> None:
    """Undo or redo one step, and say which, unless there is something worse to say."""
    if (edit := steps.undoes if back else steps.redoes) is None:
        return
    session.tell(msg("Undone: {edit}", edit=edit) if back else msg("Redone: {edit}", edit=edit))
    with session.reporting():
        steps.undo() if back else steps.redo()


def undo_buttons(session: Session, steps: Undoable) -> tuple[QToolButton, QToolButton]:
    undo, redo = (partial(retrace, session, steps, back=back) for back in (True, False))
    return icon_button("undo", msg("Undo"), undo), icon_button("redo", msg("Redo"), redo)


@frozen
class PaneSteps:
    """The steps of whatever a pane shows at the time. `travel` takes the step that it is given, and shows it."""

    steps: Callable[[], Undoable]
    travel: Callable[[Callable[[], object]], object]

    @property
    def undoes(self) -> Text | None:
        return self.steps().undoes

    @property
    def redoes(self) -> Text | None:
        return self.steps().redoes

    def undo(self) -> None:
        self.travel(self.steps().undo)

    def redo(self) -> None:
        self.travel(self.steps().redo)


@frozen
class _Offer:
    """A change that no stack holds, such as a deletion, whose message offered to undo it."""

    undoes: Text
    undo: Callable[[], object]
    redoes: None = None

    def redo(self) -> None: ...


class UndoActions(QObject):
    """Each acts on the first of these that has a step for it.

    1. What was typed in the field that has the focus, if that edits no document.
    2. The change that the latest message offered to undo, until the next edit or another page.
    3. The open character on a page that shows it, and elsewhere the pane in view, from `Session.undo_in`.
    """

    def __init__(self, window: QWidget, session: Session, shows_character: Callable[[], bool]) -> None:
        super().__init__(window)
        self._window, self._session, self._shows_character = window, session, shows_character
        self._named: object = None
        keys = QKeySequence.StandardKey
        self.undo = action(window, "", partial(self._retrace, back=True), "undo", keys.Undo)
        self.redo = action(window, "", partial(self._retrace, back=False), "redo", keys.Redo)
        session.edited.connect(self._forget_typing)
        session.changed.connect(self.refresh)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # No pane need report its steps: they cannot change without the window being repainted.
        kind = event.type()
        if kind == QEvent.Type.UpdateRequest or (kind == QEvent.Type.ShortcutOverride and is_undo_or_redo(event)):
            self.refresh()
        return False

    def refresh(self) -> None:
        back, forth = self._steps(back=True), self._steps(back=False)
        undoes, redoes = named = (back.undoes if back else None, forth.redoes if forth else None)
        if named != self._named:
            self._named = named
            for each, edit, text, bare in (
                (self.undo, undoes, tr("&Undo: {edit}", edit=_brief(undoes)), tr("&Undo")),
                (self.redo, redoes, tr("&Redo: {edit}", edit=_brief(redoes)), tr("&Redo")),
            ):
                each.setEnabled(edit is not None)
                each.setText(text if edit else bare)
            self.undo.setToolTip(tooltip(undoes or "", title=tr("Undo")))
            self.redo.setToolTip(tooltip(redoes or "", title=tr("Redo")))

    def _retrace(self, back: bool) -> None:
        if steps := self._steps(back):
            retrace(self._session, steps, back=back)
        self.refresh()

    def _steps(self, back: bool) -> Undoable | None:
        session = self._session
        found: list[Undoable | None] = [self._typing(), _offer(session.offered_undo)]
        if self._shows_character():
            found.append(session.editor)
        else:
            found += [steps for pane, steps in session.undo_panes if isValid(pane) and pane.isVisible()]
        return next((each for each in found if each and (each.undoes if back else each.redoes) is not None), None)

    def _typing(self) -> TextUndo | None:
        field = self._window.focusWidget()
        return field.steps if isinstance(field, LineField | TextField) and field.isVisible() else None

    def _forget_typing(self) -> None:
        """After a search and then an edit, Undo means the edit."""
        if typing := self._typing():
            typing.forget()


def _offer(notification: Notification | None) -> _Offer | None:
    return _Offer(notification.text, notification.accept) if notification and notification.accept else None


def _brief(edit: Text | None) -> str:
    words = " ".join(str(edit or "").split()).rstrip(".")
    return caption(words if len(words) <= _LONGEST_NAME else words[:_LONGEST_NAME] + "…")
