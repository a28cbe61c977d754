"""The Sandbox page: a rail of rooms that share one set-up and one fight."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QToolButton, QWidget

from builder.core.errors import KarabelaError
from builder.core.text.messages import Text, msg
from builder.systems import all_games, load_game
from builder.ui.background import Job
from builder.ui.following import Follower
from builder.ui.pages import PagePlan
from builder.ui.sandbox.fight_room import FightRoom
from builder.ui.session import Session
from builder.ui.slices import Slices
from builder.ui.widgets.buttons import icon_button
from builder.ui.widgets.labels import caption
from builder.ui.widgets.layout import STRETCH, column, frame, row
from builder.workspace.characters.build import AnyBuild, new_build
from builder.workspace.editing.undo import UndoStack
from builder.workspace.sandbox.fights import LineUp, Replay, new_seed
from builder.workspace.sandbox.live_fight import LiveFight
from builder.workspace.sandbox.opponents import candidates, examples, fair_opponent
from builder.workspace.sandbox.saved_fights import SavedFight, resumed, saved_fights, saved_record
from builder.workspace.sandbox.seating import Seating

_UNDO_STEPS = 200
_OFFERED = "sandbox.draft-offered"

ROOMS = (
    PagePlan("set-up", msg("Set-up"), "tune-variant", "builder.ui.sandbox.set_up:SetUpRoom"),
    PagePlan("fight", msg("Play"), "sword-cross", "builder.ui.sandbox.fight_room:FightRoom"),
    PagePlan("saved", msg("fights::Saved"), "bookmark-multiple-outline", "builder.ui.sandbox.saved_room:SavedRoom"),
    PagePlan(
        "simulate", msg("room::Simulate"), "chart-histogram", "builder.ui.measuring.simulation_room:SimulationRoom"
    ),
    PagePlan("round-robin", msg("League"), "table-large", "builder.ui.measuring.round_robin_room:RoundRobinRoom"),
    PagePlan("advisor", msg("Advisor"), "lightbulb-on-outline", "builder.ui.measuring.advisor_room:AdvisorRoom"),
    PagePlan(
        "optimiser", msg("room::Best build"), "trophy-outline", "builder.ui.measuring.optimiser_room:OptimiserRoom"
    ),
)


class SandboxPage(QWidget):
    seating_changed = Signal()
    """The set-up has changed, or the library has while the page is in view."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.seating = self._first_seating()
        """What the Set-up room shows. Its characters follow the library while the page is in view."""
        self._untouched = True
        self._rooms: dict[str, QWidget] = {}
        self._stack = QStackedWidget()
        self._search: Job[Any] | None = None
        self.starting = Slices(self)
        session.closing.connect(self.starting.stop)
        self._room_buttons = {room.id: self._room_button(room) for room in ROOMS}
        rail = frame(column(*self._room_buttons.values(), STRETCH, gap=4, margin=5), "side")
        self.setLayout(row(rail, (self._stack, 1), gap=0))
        # Or its width, with the library's and the inspector's, would widen the window on every other page.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        Follower(self, session, self._follow)
        self._steps = UndoStack(self._swap, _UNDO_STEPS)
        self.show_room("set-up")
        session.undo_in(self.room("set-up"), self._steps)
        self._offer_draft()

    @property
    def fight_room(self) -> FightRoom:
        room = self.room("fight")
        assert isinstance(room, FightRoom)
        return room

    def room(self, room_id: str) -> QWidget:
        if room_id not in self._rooms:
            self._rooms[room_id] = next(room for room in ROOMS if room.id == room_id).make(self)
            self._stack.addWidget(self._rooms[room_id])
        return self._rooms[room_id]

    def show_room(self, room_id: str) -> None:
        self.session.withdraw_undo()
        self._stack.setCurrentWidget(self.room(room_id))
        for key, made in self._room_buttons.items():
            made.setChecked(key == room_id)
        self.setFocusProxy(self.fight_room if room_id == "fight" else self._room_buttons[room_id])
        if room_id == "fight":
            self.fight_room.setFocus()

    def set_seating(self, seating: Seating) -> None:
        """Whichever result or fight it comes from, its characters are taken as they are now."""
        self._untouched = False
        if seating != self.seating and self.room("set-up").isVisible():
            self._steps.change(seating, msg("A change to the set-up"))
        else:
            self._show_seating(seating)

    def _swap(self, seating: Seating) -> Seating:
        before = self.seating
        self._show_seating(seating)
        return before

    def set_up(self, seating: Seating) -> None:
        """Show a seating in the Set-up room, to be changed before it is played."""
        self.set_seating(seating.afresh())
        self.show_room("set-up")
        self.room("set-up").setFocus()

    def play(self, seating: Seating) -> None:
        """Start a fight, and make its seating the set-up."""

        def work() -> Iterator[None]:
            with self.session.reporting():
                live = LiveFight(seating)
                yield
                yield from self.fight_room.setting_out(live)
                yield
                self.set_seating(seating)

        self._stop_searching()
        self.starting.begin(work())

    def play_again(self, seating: Seating) -> None:
        """As `play`, with new dice and the characters as they are now."""
        with self.session.reporting():
            self.play(self._refreshed(seating.afresh()).with_setup(seed=new_seed()))

    def watch(self, line_up: LineUp, bots: Sequence[str], index: int) -> None:
        """Play back one fight of the simulation `line_up.match(bots)`. The set-up is left alone."""
        self._prepare(msg("Fetching the fight…"))
        self._search = Job(self, lambda _: LiveFight.from_series(line_up, bots, index), self.sit_down, self._give_up)

    def try_out(self, build: AnyBuild) -> None:
        """Start a fight between a person with this character and a bot with a fair opponent."""
        with self.session.reporting():
            others = candidates(build, self.session.library)
            self._prepare(msg("Finding a fair opponent…"))
            self._search = Job(self, lambda _: fair_opponent(build, others), partial(self._face, build), self._give_up)

    def sit_down(self, live: LiveFight) -> None:
        """Put a fight on the table. That may take some turns of the event loop, unless `starting` is finished."""
        self._stop_searching()
        self.starting.begin(self.fight_room.setting_out(live))

    def resume(self, saved: SavedFight) -> None:
        with self.session.reporting():
            self.show_replay(Replay.of(saved_record(self.session.library, saved.key)), saved)

    def show_replay(self, replay: Replay, saved: SavedFight | None = None) -> None:
        """Put a record on the table, or only its events if it can no longer be played."""
        if live := resumed(replay, saved):
            self.sit_down(live)
        else:
            self._stop_searching()
            self.show_room("fight")
            self.fight_room.show_stored(replay)

    def seating_for(self, game_id: str) -> Seating:
        """A first set-up for a game: the open character, or else an example, against another."""
        editor = self.session.editor
        own = editor.build if editor and editor.build.game.id == game_id else None
        build = own or next(iter(examples(game_id)), None) or new_build(game_id)
        return Seating.facing(build, next(iter(candidates(build, self.session.library)), build))

    def warnings(self) -> list[Text]:
        """What is odd about the set-up, but stops no fight."""
        characters = (seat.build.character for seat in self.seating.seats)
        deleted = dict.fromkeys(each.name for each in characters if self.session.library.has_deleted(each.id))
        gone = (msg("{name} is no longer in the library, but may still play.", name=name) for name in deleted)
        return [*gone, *self.seating.warnings()]

    def _follow(self) -> None:
        """An example only holds the first seat until a character is open, or the user sets something up."""
        editor, stand_in = self.session.editor, self._untouched and not self.seating.seats[0].build.character.id
        self._show_seating(self._first_seating() if stand_in and editor else self.seating)

    def _show_seating(self, seating: Seating) -> None:
        self.seating = seating
        with self.session.reporting():
            self.seating = self._refreshed(seating)
        self.seating_changed.emit()

    def _refreshed(self, seating: Seating) -> Seating:
        return seating.refreshed(self.session.library, (editor.build for editor in self.session.unsaved))

    def _offer_draft(self) -> None:
        """Once for each time that a fight is left unfinished and unsaved."""
        with self.session.reporting():
            latest = next(iter(saved_fights(self.session.library)), None)
            if latest and latest.draft and not latest.ending and self.session.setting(_OFFERED) != str(latest.saved):
                self.session.remember(_OFFERED, str(latest.saved))
                left = msg("“{title}” was left unfinished. It is kept under Saved.", title=latest.title)
                self.session.tell(left, msg("Carry on"), partial(self.resume, latest))

    def _first_seating(self) -> Seating:
        ids = [self.session.editor.build.game.id] if self.session.editor else []
        ids += [about.id for about in all_games()]
        return self.seating_for(next(each for each in ids if load_game(each).offers("fights")))

    def _prepare(self, what: Text) -> None:
        self._stop_searching()
        self.show_room("fight")
        self.fight_room.show_waiting(what)

    def _stop_searching(self) -> None:
        self.starting.finish()
        if self._search is not None:
            self._search.cancel()
            self._search = None

    def _face(self, build: AnyBuild, opponent: AnyBuild) -> None:
        self.fight_room.show_current()
        self.play(Seating.facing(build, opponent))

    def _give_up(self, error: KarabelaError) -> None:
        self.fight_room.show_current()
        self.session.complain(error)

    def _room_button(self, room: PagePlan) -> QToolButton:
        made = icon_button(room.icon, room.title, partial(self.show_room, room.id))
        made.setText(caption(room.title))
        made.setToolTip("")
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        made.setIconSize(QSize(22, 22))
        made.setMinimumSize(max(60, made.fontMetrics().horizontalAdvance(made.text()) + 14), 54)
        made.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)
        made.setCheckable(True)
        return made
