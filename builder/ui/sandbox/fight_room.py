"""The room in which a fight is played. It also shows the stored events of a fight that can no longer be played."""

from collections.abc import Iterator
from functools import partial
from typing import Protocol

from PySide6.QtWidgets import QStackedWidget, QWidget

from builder.core.text.messages import Text, msg, tr
from builder.ui.fight_in_play import in_play
from builder.ui.sandbox.fight_panel import FightPanel
from builder.ui.sandbox.log import Log
from builder.ui.session import Session
from builder.ui.slices import paint_later
from builder.ui.widgets.buttons import action, button
from builder.ui.widgets.labels import Label
from builder.ui.widgets.layout import MARGIN, Notice, Panel, column, frame, row
from builder.workspace.sandbox.fights import Replay
from builder.workspace.sandbox.live_fight import LiveFight
from builder.workspace.sandbox.saved_fights import seating_of
from builder.workspace.sandbox.seating import Seating


class _Page(Protocol):
    session: Session
    seating: Seating

    def show_room(self, room_id: str) -> None: ...
    def set_up(self, seating: Seating) -> None: ...
    def play(self, seating: Seating) -> None: ...
    def play_again(self, seating: Seating) -> None: ...
    def sit_down(self, live: LiveFight) -> None: ...


class FightRoom(QStackedWidget):
    def __init__(self, page: _Page) -> None:
        super().__init__()
        self._page = page
        self.table: FightPanel | None = None
        start = button(msg("Start the fight"), lambda: page.play(page.seating), "sword-cross", "primary")
        change = button(msg("Go to the set-up"), partial(page.show_room, "set-up"))
        invitation = msg("Start the fight that is set up, or press “Try it” on any character.")
        self._shown: QWidget = Notice("sword-cross", msg("Nobody is fighting yet"), invitation, start, change)
        self._waiting = Notice("dice-multiple-outline", "", "")
        self.addWidget(self._shown)
        self.addWidget(self._waiting)

    def setting_out(self, live: LiveFight) -> Iterator[None]:
        """Show a fight, in short steps."""
        if self.table is not None:
            self.table.keep_draft()
            yield
        table = FightPanel(self._page.session, live)
        yield
        yield from table.setting_out()
        yield
        table.again_wanted.connect(lambda: self._page.play_again(live.seating))
        table.set_up_wanted.connect(lambda: self._page.set_up(live.seating))
        if self.table is not None:
            back = partial(self._page.sit_down, self.table.live)
            previous = action(table.menu, tr("&Back to the previous fight"), back, "arrow-u-left-top")
            table.menu.insertAction(table.menu.actions()[1], previous)
        # The old fight is in play until the new one has been painted, which serving the phones would slow down.
        old = self._replace(table)
        self.table = table
        self._page.show_room("fight")
        yield
        in_play(self._page.session).put(table)
        yield
        _discard(old)

    def show_stored(self, replay: Replay) -> None:
        """A record with which today's engine disagrees."""
        people = [seat for seat, player in enumerate(replay.record.players) if player is None]
        # Nothing can be played on, so there is no secret left to keep from several people.
        lines = replay.log(people[0] if len(people) == 1 else None)
        words = {id(event): text for event, text in lines}
        log = Log(lambda event: (words[id(event)], "plain", None), rewinds=False)
        log.show_events([event for event, _ in lines])
        why = msg(
            "This version of Karabela plays this fight differently. Its events are shown as they were saved, "
            "and play cannot go on."
        )
        head = row((Label(why, "warning", wrap=True), 1))
        if seating := seating_of(replay):
            head.addWidget(button(msg("Set it up again"), partial(self._page.set_up, seating), "tune-variant"))
        panel = Panel(msg("A fight from another version"), head, (log, 1))
        _discard(self._replace(frame(column(panel, margin=MARGIN))))

    def show_waiting(self, what: Text) -> None:
        self._waiting.title.say(what)
        self.setCurrentWidget(self._waiting)

    def show_current(self) -> None:
        self.setCurrentWidget(self._shown)

    def _replace(self, widget: QWidget) -> QWidget:
        self.setFocusProxy(widget)
        old, self._shown, self.table = self._shown, widget, None
        paint_later(self)
        self.addWidget(widget)
        self.show_current()
        self.removeWidget(old)
        return old


def _discard(widget: QWidget) -> None:
    if isinstance(widget, FightPanel):
        widget.keep_draft()
    widget.deleteLater()
