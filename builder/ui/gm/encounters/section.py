"""The list of a campaign's encounters, beside the one that is being planned; or else its fight at the table."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any
from uuid import uuid4

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QMenu, QStackedWidget

from builder.core.errors import KarabelaError
from builder.core.text.messages import msg, tr
from builder.engine.dice import Dice
from builder.systems import all_games, load_game
from builder.systems.character import MAX_NAME
from builder.ui import dialogs
from builder.ui.background import Job
from builder.ui.fight_in_play import in_play
from builder.ui.following import Follower
from builder.ui.gm.encounters.planner import Planner
from builder.ui.gm.encounters.table.panel import TablePanel
from builder.ui.gm.encounters.tracker_panel import TrackerPanel
from builder.ui.session import Session
from builder.ui.slices import paint_later
from builder.ui.widgets.buttons import action, button, icon_button
from builder.ui.widgets.labels import caption
from builder.ui.widgets.layout import MARGIN, Notice, column, frame, row, stacked
from builder.ui.widgets.lists import NarrowList
from builder.workspace.characters.build import AnyBuild
from builder.workspace.encounters.aftermath import FightUnderWay, follow_luck
from builder.workspace.encounters.encounter import Encounter, EncounterStore
from builder.workspace.encounters.replaying import Replaying
from builder.workspace.encounters.table_fight import TableFight, table_obstacle
from builder.workspace.encounters.tracker import Tracker
from builder.workspace.sandbox.fights import new_seed
from builder.workspace.sandbox.live_fight import LiveFight

_CHOSEN, _AT_THE_TABLE = "encounter", "encounter-at-the-table"
_Failed = Callable[[KarabelaError], object]


class EncountersSection(QStackedWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._ids: list[str] = []
        self.tracking: TrackerPanel | None = None
        self.table: TablePanel | None = None
        self._on_the_engine: TableFight | None = None
        self._replay: tuple[str, Job[LiveFight]] | None = None
        """The encounter whose fight is being made ready on a thread."""
        self.list, self.planner = NarrowList(tr("Encounters"), "flat"), Planner(session)
        games = [about for about in all_games() if load_game(about.id).offers("referee")]
        self.new_menu = menu = QMenu(self)
        menu.addActions([action(menu, caption(each.name), partial(self.add, each.id), each.icon) for each in games])
        new = button(msg("encounter::New"), icon_name="plus")
        new.setMenu(menu)
        copy = icon_button("content-copy", msg("Duplicate the encounter"), self._duplicate)
        delete = icon_button("delete-outline", msg("Delete the encounter"), self._delete)
        side = frame(column(row((new, 1), copy, delete, gap=2), (self.list, 1), margin=MARGIN), "side")
        side.setFixedWidth(200)
        self._damaged = Notice("file-alert-outline", msg("This encounter is damaged"), "")
        self._panes = stacked(self.planner, self._damaged)
        self._planning = frame(row(side, (self._panes, 1), gap=0))
        invitation = msg(
            "Set some foes against the party, see its chances, balance the fight and print it for tonight."
        )
        starts = [button(each.name, partial(self.add, each.id), each.icon) for each in games]
        self._empty = Notice("sword-cross", msg("Plan an encounter"), invitation, *starts)
        self.addWidget(self._empty)
        self.addWidget(self._planning)

        self.list.currentRowChanged.connect(lambda place: self._choose(self._ids[place]) if place >= 0 else None)
        self.planner.renamed.connect(self._rename)
        self.planner.table_wanted.connect(self._sit_down)
        self.planner.tracker_wanted.connect(partial(self._sit_down, simple=True))
        self.planner.odds.finishing.connect(self._refresh)
        Follower(self, session, self._refresh)

    @property
    def store(self) -> EncounterStore:
        return EncounterStore(self._session.library, self._session.campaign)

    def add(self, game_id: str, foes: Sequence[AnyBuild] = ()) -> None:
        with self._session.reporting():
            self._add(self.store.new(load_game(game_id), foes))

    def _refresh(self) -> None:
        with self._session.reporting():
            names, chosen = self.store.names(), self._session.setting(_CHOSEN, "")
            self._ids = list(names)
            with QSignalBlocker(self.list):
                self.list.clear()
                self.list.addItems([name or tr("Unnamed") for name in names.values()])
                for place in range(len(names)):
                    self.list.item(place).setSizeHint(QSize(0, self.fontMetrics().height() + 16))
                self.list.setCurrentRow(self._ids.index(chosen) if chosen in names else 0)
            if names:
                self._show(self._ids[self.list.currentRow()])
            else:
                self._stop_replaying()
                self._put_on_the_table(None)
                self.setCurrentWidget(self._empty)

    def _rename(self, name: str) -> None:
        if item := self.list.currentItem():  # Another window may have deleted the last one.
            item.setText(name or tr("Unnamed"))

    def _choose(self, encounter_id: str) -> None:
        self._session.remember(_CHOSEN, encounter_id)
        self._show(encounter_id)

    def _show(self, encounter_id: str) -> None:
        store, fight = self.store, None
        if self._replay and self._replay[0] != encounter_id:
            self._stop_replaying()
        try:
            encounter = store.get(encounter_id)
        except KarabelaError as error:
            self._damaged.text.say(str(error))
            self._panes.setCurrentWidget(self._damaged)
        else:
            if self._session.setting(_AT_THE_TABLE) == encounter_id:
                with self._session.reporting():
                    if not self._replays_first(encounter, self._refresh, self._give_up):
                        fight = self._under_way(encounter)
            self.planner.show_encounter(store, encounter, under_way=store.has_fight(encounter_id))
            self._panes.setCurrentWidget(self.planner)
        self._put_on_the_table(fight)

    def _kept(self, encounter: Encounter) -> TableFight | None:
        """One on the engine is not played through again unless it has changed elsewhere."""
        kept = self._on_the_engine
        if kept and (kept.encounter.id, kept.store.campaign_id) == (encounter.id, self.store.campaign_id):
            kept.encounter = encounter
            return kept if kept.is_as_stored else None
        return None

    def _under_way(self, encounter: Encounter) -> FightUnderWay | None:
        self._on_the_engine = self._kept(encounter) or TableFight.resume(self.store, encounter)
        return self._on_the_engine or Tracker.resume(self.store, encounter, Dice(new_seed()))

    def _replays_first(self, encounter: Encounter, then: Callable[[], object], failed: _Failed) -> bool:
        """Whether the fight under way is too long to be taken up at once. If so, `then` is called when it can be."""
        resuming = None if self._replay or self._kept(encounter) else TableFight.resuming(self.store, encounter)
        if resuming and resuming.is_long:
            self._play_through(encounter, resuming, then, failed)
        return self._replay is not None

    def _play_through(
        self, encounter: Encounter, replaying: Replaying[TableFight], then: Callable[[], object], failed: _Failed
    ) -> None:
        def take_up(live: LiveFight) -> None:
            with self._session.reporting():
                self._on_the_engine = replaying.finish(live)
                then()

        job = Job(self, lambda _: replaying.play(), take_up, failed)
        job.ended.connect(lambda: self._stop_replaying() if self._replay == (encounter.id, job) else None)
        self._replay = encounter.id, job
        self.setCursor(Qt.CursorShape.BusyCursor)

    def _stop_replaying(self) -> None:
        if self._replay:
            self._replay[1].cancel()
            self._replay = None
            self.unsetCursor()

    def _give_up(self, error: KarabelaError) -> None:
        self._session.complain(error)
        self._get_up()

    def _put_on_the_table(self, fight: FightUnderWay | None) -> None:
        old, ours = self.tracking or self.table, (fight.encounter.id if fight else None)
        if fight:
            with self._session.reporting():
                follow_luck(self._session.library, fight)
        if isinstance(fight, TableFight) and self.table and self.table.fight.encounter.id == ours:
            self.table.show_fight(fight)
            return
        shown = self.tracking and (self.tracking.tracker.encounter.id, self.tracking.tracker.rules)
        if isinstance(fight, Tracker) and self.tracking and shown == (ours, fight.rules):
            self.tracking.show_tracker(fight)
            return
        self.tracking = TrackerPanel(self._session, fight) if isinstance(fight, Tracker) else None
        self.table = TablePanel(self._session, fight) if isinstance(fight, TableFight) else None
        if new := self.tracking or self.table:
            new.left.connect(self._get_up)
            paint_later(self)
            self.addWidget(new)
        self.setCurrentWidget(new or self._planning)
        if isinstance(old, TablePanel):
            in_play(self._session).drop(old)
        if old:
            self.removeWidget(old)
            old.deleteLater()

    def _sit_down(self, simple: bool = False) -> None:
        encounter, start_anew = self.planner.encounter, partial(self._start_anew, self.planner.encounter, simple)
        self._stop_replaying()
        with self._session.reporting():
            try:
                if self._replays_first(encounter, partial(self._sit_down, simple), start_anew):
                    return
                fight = self._under_way(encounter)
            except KarabelaError as error:
                start_anew(error)
            else:
                self._sit_at(fight) if fight else self._start(encounter, simple)

    def _start_anew(self, encounter: Encounter, simple: bool, error: KarabelaError) -> None:
        question = msg("{cause}. Start a new fight? The old one is kept under File → Backups.", cause=error.message)
        if dialogs.confirm(self, question, msg("Start a new fight")):
            with self._session.reporting():
                self.store.set_fight_aside(encounter.id)
                self._start(encounter, simple)

    def _start(self, encounter: Encounter, simple: bool) -> None:
        if simple or (obstacle := table_obstacle(encounter)):
            self._sit_at(Tracker.start(self.store, encounter, Dice(new_seed())))
            if not simple and encounter.game.offers("table"):
                self._session.tell(msg("{cause} This is the simple tracker.", cause=obstacle))
        elif (starting := TableFight.starting(self.store, encounter)).is_long:
            self._play_through(encounter, starting, self._sit_down, self._session.complain)
        else:
            self._on_the_engine = starting.now()
            self._sit_at(self._on_the_engine)

    def _sit_at(self, fight: FightUnderWay) -> None:
        self._session.remember(_CHOSEN, fight.encounter.id)
        self._session.remember(_AT_THE_TABLE, fight.encounter.id)
        self._put_on_the_table(fight)
        if self.tracking:
            self.tracking.setFocus()
        elif self.table:
            self.table.take_focus()

    def _get_up(self) -> None:
        self._session.remember(_AT_THE_TABLE, None)
        self._refresh()

    def _add(self, encounter: Encounter) -> None:
        self.store.save(encounter)
        self._session.remember(_CHOSEN, encounter.id)
        self._refresh()
        self.planner.name.setFocus()
        self.planner.name.selectAll()

    def _duplicate(self) -> None:
        with self._session.reporting():
            encounter = self.store.get(self._ids[self.list.currentRow()])
            self._add(replace(encounter, id=str(uuid4()), name=tr("{name} (copy)", name=encounter.name)[:MAX_NAME]))

    def _delete(self) -> None:
        store, key, name = self.store, self._ids[self.list.currentRow()], self.list.currentItem().text()

        def restore(removed: dict[str, Any]) -> None:
            store.restore(key, removed)
            self._session.remember(_CHOSEN, key)
            self._refresh()

        with self._session.reporting():
            self._session.offer_undo(msg("Deleted {name}.", name=name), partial(restore, store.delete(key)))
            self._refresh()
