"""The window as a table's host: it keeps the guests and their pages in step with the fight and the party."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer, Signal
from shiboken6 import isValid

from builder.core.text.messages import joined, msg, tr
from builder.engine.protocol import Action
from builder.ui.background import relayed
from builder.ui.fight_in_play import FightInPlay, in_play
from builder.ui.hosting.handed_in import review_handed_in
from builder.ui.keeping import keep_change
from builder.ui.sandbox.entry import open_sandbox
from builder.ui.session import Session
from builder.ui.slices import Slices
from builder.web.addresses import Address
from builder.web.guests import Guest
from builder.web.party import NEWCOMERS, HandedIn, HostedParty
from builder.web.resuming import TableKeeper, kept_table
from builder.web.server import Server
from builder.web.table import HostedTable
from builder.workspace.journal.changes import Change
from builder.workspace.sandbox.live_fight import LiveFight
from builder.workspace.sandbox.seating import Player

PHONE = "phone"
"""Among those who may play a seat."""
_PAGES_FIRST_MS = 40


class TableHost(QObject):
    """It listens from the moment that it is made."""

    changed = Signal()

    def __init__(
        self, session: Session, address: Address, campaign_id: str, guests: Sequence[Guest] = (), step: int = 0
    ) -> None:
        """With a campaign, the phones follow its party and its fights at the table; without, the sandbox."""
        super().__init__(session)
        self._session, self._in_play, self.campaign_id = session, in_play(session), campaign_id
        self._live: LiveFight | None = None
        self._seen: set[Guest] = set()
        """Those who have opened their links."""
        self._seating = Slices(self)
        self._asked: deque[Callable[[], None]] = deque()
        self._answering = QTimer(self, interval=0)
        self._answering.timeout.connect(self._answer)
        self.table = HostedTable(guests or [Guest(tr("Spectators"))], relayed(self, self._queue), step)
        self.server = Server(self.table, address, relayed(self, self._greet))
        try:
            self.server.start()
        except BaseException:
            self.deleteLater()
            raise
        self._in_play.host = self
        if campaign_id:
            self.table.party = HostedParty(session.library, campaign_id, self._keep, self.table.show_members)
            self.table.party.listeners.append(self._tell_handed_in)
        self._follow()
        self._keeper = TableKeeper(self.table, self.server.address, campaign_id)
        if self._keeper.trouble:
            session.complain(msg("this table cannot be resumed: {cause}", cause=self._keeper.trouble.strerror))
        self._in_play.changed.connect(self._follow_fight)
        session.changed.connect(self._follow)
        session.closing.connect(self.server.stop)
        self._greet()

    @classmethod
    def resumed(cls, session: Session) -> TableHost:
        kept = kept_table()
        if kept.live:
            (sandbox := open_sandbox(session)).sit_down(kept.live)
            sandbox.starting.finish()
        elif kept.campaign:
            session.take_campaign(kept.campaign)
            session.page_wanted.emit("gm")
        host = cls(session, kept.address, kept.campaign, kept.guests, kept.step)
        host._seen = {guest for guest in kept.guests if kept.live and guest.seat in kept.live.invited}
        return host

    @property
    def fight(self) -> FightInPlay | None:
        return self._in_play.fight(self.campaign_id or None)

    def player_of(self, guest: Guest) -> Player:
        """Who plays a guest's seat in the sandbox: `PHONE`, a bot, or None for someone at the window."""
        if self._live is None or guest.seat is None:
            return None
        return PHONE if guest.seat in self._live.remote else self._live.seating.players[guest.seat]

    def give_seat(self, guest: Guest, player: Player) -> None:
        """A phone whose seat goes to a bot still sees its cards. One whose seat is taken to the window does not."""
        if (fight := self.fight) and guest.seat is not None:
            self._seen.add(guest)
            if player == PHONE:
                fight.live.invited |= {guest.seat}
            elif player is None:
                fight.live.invited -= {guest.seat}
            fight.give_seat(guest.seat, None if player == PHONE else player)
            self.changed.emit()

    def revoke(self, guest: Guest) -> None:
        self.table.revoke(guest)
        self.changed.emit()

    def stop(self) -> None:
        """For good. The phones' seats are then played at the window."""
        session, fight = self._session, self.fight
        self._in_play.changed.disconnect(self._follow_fight)
        session.changed.disconnect(self._follow)
        session.closing.disconnect(self.server.stop)
        self._seating.stop()
        self.server.stop()
        self._keeper.forget()
        if fight:
            _paint(fight)
        if fight and (seats := fight.live.invited):
            fight.live.invited = frozenset()
            fight.give_seat(seat := min(seats), fight.live.seating.players[seat])
        self._in_play.host = None
        self._in_play.hosting_changed.emit("")
        self.deleteLater()

    def review(self, handed: HandedIn) -> None:
        if (party := self.table.party) and any(each is handed for each in party.waiting):

            def settle(accepted: bool) -> None:
                party.settle(handed, accepted=accepted)
                self.changed.emit()

            with self._session.reporting():
                review_handed_in(self._session, handed, settle)

    def _keep(self, change: Change) -> None:
        """A player's roll, which the GM hears of at once and finds in the journal."""
        keep_change(self._session, change)
        self._session.tell(joined([change.entries[0].text, *change.entries[0].lines], " · "))

    def _tell_handed_in(self, handed: HandedIn) -> None:
        told = msg("{name} has been handed in from a phone.", name=handed.build.character.name[:60])
        self._session.tell(told, msg("Look at it…"), partial(self.review, handed))
        self.changed.emit()

    def _follow(self) -> None:
        if party := self.table.party:
            with self._session.reporting():
                players = self._session.library.campaigns.players_characters(self.campaign_id)
                guests = [Guest(each.character.name, character=each.character.id) for each in players]
                self._invite([*guests, Guest(tr("New players"), character=NEWCOMERS)])
                party.follow(players)
        self._follow_fight()

    def _follow_fight(self) -> None:
        fight, before = self.fight, self._live
        self._live = fight.live if fight else None
        if fight and not self.campaign_id and fight.live is not before:
            self._invite([Guest(name, seat) for seat, name in enumerate(fight.live.game.names)])
            # Those who were playing by phone play the next fight too. A fight that comes back has its own seats.
            if before and not fight.live.invited:
                fight.live.invited = frozenset(before.remote) & set(range(len(fight.live.game.names)))
                for seat in fight.live.invited:
                    fight.live.give_seat(seat, None)
                if fight.live.invited:  # Once is enough for the panel to show them all.
                    self._serve_pages_first(fight)
                    fight.give_seat(min(fight.live.invited), None)
        self.table.show(self._live, partial(self._take, fight) if fight else None)
        self.changed.emit()

    def _queue(self, call: Callable[[], None]) -> None:
        """What the server asks for is done a call to a turn, with the user's events between them."""
        self._asked.append(call)
        self._answering.start()

    def _answer(self) -> None:
        call = self._asked.popleft()
        if not self._asked:
            self._answering.stop()
        call()

    def _take(self, fight: FightInPlay, step: Action) -> None:
        self._serve_pages_first(fight)
        fight.take_remote(step)

    def _serve_pages_first(self, fight: FightInPlay) -> None:
        """The window paints once the pages have been served. Both at once would only wait for each other."""
        if fight.updatesEnabled():
            fight.setUpdatesEnabled(False)
            QTimer.singleShot(_PAGES_FIRST_MS, fight, partial(self.server.stand_by, partial(_paint, fight)))

    def _invite(self, wanted: Sequence[Guest]) -> None:
        """Whoever has a link keeps it."""
        held = {(each.seat, each.character): each for each in self.table.guests}
        guests = [replace(held.get((each.seat, each.character), each), name=each.name) for each in wanted]
        guests += [each for each in self.table.guests if each.watches]
        if [(each, each.name) for each in guests] != [(each, each.name) for each in self.table.guests]:
            self.table.invite(guests)

    def _greet(self) -> None:
        """The first time that a seat's link is opened, the seat goes to that phone."""
        if self._in_play.host is not self:
            return
        present = [guest for guest in self.table.guests if self.server.attendance[guest]]
        self._seating.start(self._seat(present))
        self._in_play.hosting_changed.emit(tr("Hosting a table. Connected: {count}", count=len(present)))
        self.changed.emit()

    def _seat(self, present: Sequence[Guest]) -> Iterator[None]:
        for guest in present:
            if guest not in self._seen:
                if fight := self.fight:
                    self._serve_pages_first(fight)
                self.give_seat(guest, PHONE)
                yield


def _paint(fight: FightInPlay) -> None:
    if isValid(fight):
        fight.setUpdatesEnabled(True)
        QCoreApplication.sendPostedEvents(fight.window(), QEvent.Type.UpdateRequest)
