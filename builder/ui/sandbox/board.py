"""What a game's board is to the sandbox.

The sandbox owns the prompt, the list of actions with their odds, the log, the bots, rewinding and privacy. A board
pictures one seat's view, and may let a person pick actions in the picture. A game's is the `BOARD` of
`builder/ui/games/<game>/board/__init__.py`.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QMenu, QWidget

from builder.core.frozen import frozen
from builder.core.text.messages import Text, msg
from builder.engine.events import Event
from builder.engine.protocol import Action, Game, ViewT
from builder.systems.table import Stress as Stress
from builder.ui.sandbox.action_buttons import odds_line
from builder.ui.widgets import buttons
from builder.ui.widgets.labels import caption
from builder.workspace.sandbox.fights import LineUp
from builder.workspace.sandbox.seating import Player

GameT = TypeVar("GameT", bound=Game)

_USUAL_STRESS: dict[str, Stress] = {"round": "heading", "end": "heading", "turn": "turn"}


@frozen
class Scene(Generic[ViewT]):
    """All that a board may show."""

    view: ViewT
    """Of the person at the screen, who need not be deciding. When only bots play, of the seat that decides."""
    deciding: int | None
    """None once the game is over."""
    choices: Sequence[Action]
    """What may be picked now. Light up these and no others: it is empty while a bot or a replay has the move."""
    players: Sequence[Player]
    news: Sequence[Event] = ()
    """What the last action brought, to be animated. Empty after a jump in time."""
    pace: int = 0
    """How many milliseconds an animation may take; 0 for none."""


@frozen
class StandingAnswer:
    """An answer that a person may give once and for all to a prompt that would nag."""

    key: str
    """The same for every prompt that the answer covers."""
    label: Text
    """For its tick box: "Always pass"."""
    action: Action | None = None
    """None leaves it to the standard bot."""


class Board(QWidget, Generic[GameT, ViewT]):
    """Made once for each fight. It has about 860 by 630 pixels in the smallest window."""

    acted = Signal(object)
    """Emit one of `scene.choices` to take it."""
    narrowed = Signal()
    """Emit when `on_board` or `guidance` has changed within one scene, as when a card is picked up."""

    serves_onlookers: ClassVar[bool] = False
    """Whether it can show an `ONLOOKER`'s view. If not, it is covered while a shared screen changes hands."""
    scene: Scene[ViewT]

    def __init__(self, game: GameT, line_up: LineUp) -> None:
        """`line_up` is for portraits, arms, card faces and rule texts. The state of play comes only from the view."""
        super().__init__()
        self.game = game
        self.line_up = line_up

    @staticmethod
    def load_art() -> None:
        """Called while the window is idle, for what the first fight would otherwise wait for."""

    def show_scene(self, scene: Scene[ViewT]) -> None:
        self.scene = scene
        self.refresh()

    def refresh(self) -> None:
        """Show `self.scene`."""
        raise NotImplementedError

    def take_one(self, actions: Sequence[Action], at: QPoint) -> None:
        """Take the one action that a click means, or ask which in a menu at that point of the screen."""
        if len(actions) == 1:
            self.acted.emit(actions[0])
        elif actions:
            menu, view = QMenu(self), self.scene.view
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            for each in actions:
                text = "\t".join(
                    [caption(self.caption(each)), *(caption(odds_line(odds)) for odds in view.odds(each)[:1])]
                )
                menu.addAction(buttons.action(menu, text, partial(self.acted.emit, each)))
            menu.popup(at)
            menu.setActiveAction(menu.actions()[0])

    def mark(self, action: Action | None) -> None:
        """Point out the action that is hinted at, or whose button is under the mouse or has the focus."""

    def on_board(self, action: Action) -> bool:
        """Whether an action, legal or not, gets no button. The board must then offer it to mouse and keyboard."""
        return False

    def selected(self) -> Sequence[str] | None:
        """The cards picked so far, while the board gathers the view's `selection` for one confirmation."""
        return None

    def guidance(self) -> Text:
        """A line under the prompt that says how to pick what is on the board."""
        return ""

    def caption(self, action: Action) -> Text:
        return self.scene.view.label(action)

    def group(self, action: Action) -> Text:
        """The heading over an action's button. Headings come in the order of their first actions."""
        return ""

    def explain(self, action: Action) -> Text:
        """What the rules say of an action, for its tooltip."""
        return ""

    def closes(self, action: Action) -> bool:
        """Whether it ends the turn or declines the prompt. That button always has the same place and key."""
        return action in (("end",), ("pass",))

    def routine(self, view: ViewT) -> StandingAnswer | None:
        """The standing answer that this prompt allows. `view` is the deciding seat's: show nothing of it."""
        return StandingAnswer("pass", msg("Always pass"), ("pass",)) if ("pass",) in view.choices else None

    def stress(self, event: Event) -> Stress:
        return _USUAL_STRESS.get(event["event"], "plain")


AnyBoard: TypeAlias = Board[Any, Any]
