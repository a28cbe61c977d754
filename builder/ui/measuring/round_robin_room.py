"""The League room: a round robin of several characters, each against every other."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from builder.core.text.messages import msg, tr
from builder.ui.measuring.controls import Controls
from builder.ui.measuring.simulation_room import SIDE_WIDTH, SimulationRoom
from builder.ui.sandbox.game_choice import GameChoice
from builder.ui.sandbox.picker import CharacterPicker, close_pickers
from builder.ui.sandbox.seat_list import described
from builder.ui.theme import sans
from builder.ui.widgets.buttons import button, icon_button
from builder.ui.widgets.figure_table import Cell, FigureTable
from builder.ui.widgets.labels import ElidedLabel, hint
from builder.ui.widgets.layout import MARGIN, STRETCH, Notice, Panel, clear, column, frame, row, scrolling
from builder.ui.widgets.rates import interval_words, share
from builder.workspace.characters.build import AnyBuild
from builder.workspace.measuring.conditions import Conditions
from builder.workspace.measuring.rates import Estimate, win_rate
from builder.workspace.measuring.round_robin import MOST_ENTRANTS, RoundRobin, round_robin
from builder.workspace.measuring.spreadsheets import round_robin_rows
from builder.workspace.sandbox.fights import host_among
from builder.workspace.sandbox.opponents import candidates
from builder.workspace.sandbox.seating import Seat, as_it_is_now

if TYPE_CHECKING:
    from builder.ui.sandbox.page import SandboxPage


class RoundRobinRoom(QWidget):
    def __init__(self, page: SandboxPage) -> None:
        super().__init__()
        self._page = page
        self.table: RoundRobin | None = None
        self._entered: dict[str, list[AnyBuild]] = {}
        self._game, self._list = GameChoice(page), column(gap=6)
        self._add = button(msg("Add"), self._pick, "plus", "flat")
        entrants = Panel(msg("Characters"), (scrolling(frame(column(self._list, STRETCH))), 1))
        entrants.header.addWidget(self._add)
        more = button(msg("Arena, rules and seed…"), partial(page.show_room, "set-up"), "tune-variant")
        left = frame(column(self._game, (entrants, 1), more, gap=MARGIN))
        left.setFixedWidth(SIDE_WIDTH)

        counts = [(count, msg("{count:,} fights a pair", count=count)) for count in (200, 1_000, 10_000)]
        self.controls = Controls(page.session, msg("Play them all"), counts, self.start, self._show)
        self.grid, self._results = FigureTable(msg("Win rates")), QStackedWidget()
        self.grid.cellActivated.connect(self._look_closer)
        self._promise = Notice("table-large", msg("Who is the strongest?"), "")
        self._results.addWidget(self._promise)
        guide = hint(msg("Double-click a figure, or press Enter on it, to simulate that pair in full."))
        aside = msg("how often the character of each row beats that of each column")
        self._results.addWidget(Panel(msg("Win rates"), (self.grid, 1), guide, aside=aside))
        self.setLayout(row(left, (column(self.controls, (self._results, 1), gap=MARGIN), 1), gap=MARGIN, margin=MARGIN))
        page.seating_changed.connect(self._refresh)

    @property
    def entrants(self) -> list[AnyBuild]:
        """At first, the set-up's first character and a few others."""
        first = self._page.seating.seats[0].build
        if first.game.id not in self._entered:
            self._entered[first.game.id] = [first, *candidates(first, self._page.session.library)][:MOST_ENTRANTS]
        return self._entered[first.game.id]

    def start(self) -> None:
        conditions, fights = self._conditions(self._playing()), self.controls.fights
        self._forget()
        self.controls.begin(lambda pool: round_robin(pool, conditions.builds, conditions.setup, fights), conditions)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _playing(self) -> list[AnyBuild]:
        """One who is deleted sits out, and is back if that is undone."""
        return [build for build in self.entrants if not self._page.session.library.has_deleted(build.character.id)]

    def _conditions(self, entrants: list[AnyBuild]) -> Conditions:
        """The entrants under the set-up's rules, and its ground, options and seed."""
        seating = self._page.seating
        host = seating.switched(host_among([seating.host, *entrants]))
        setup = replace(seating.line_up.setup, teams=(0, 1), places=())
        return Conditions(host, tuple(host.of(build.character) for build in entrants), setup, seeded=True)

    def _forget(self) -> None:
        self.controls.clear()
        self.table = None
        self._results.setCurrentIndex(0)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        self._game.refresh()
        session, seating, entrants = self._page.session, self._page.seating, list[AnyBuild]()
        close_pickers(self, unless_for=seating.host.game.id)
        if duels := not seating.shares_one_document:
            with session.reporting():
                unsaved = [editor.build for editor in session.unsaved]
                self.entrants[:] = [as_it_is_now(build, session.library, unsaved) for build in self.entrants]
                entrants = self._playing()
        if (measured := self.controls.note.conditions) and measured.host.game is not seating.host.game:
            self._forget()
        self.controls.note.compare(self._conditions(entrants))
        clear(self._list)
        for build in entrants:
            name, summary = ElidedLabel(build.character.name), ElidedLabel(described(build), "muted")
            summary.setFont(sans(0.9))
            remove = icon_button("close", msg("Remove {name}", name=name.text()), partial(self._remove, build))
            self._list.addLayout(row((column(name, summary, gap=0), 1), remove))
        self._add.setEnabled(duels and len(entrants) < MOST_ENTRANTS)
        self.controls.go.setEnabled(len(entrants) > 1)
        if not duels:
            self._promise.text.say(msg("This game has no characters to set against each other."))
        elif len(entrants) < 2:
            self._promise.text.say(msg("Add at least two characters."))
        else:
            self._promise.text.say(msg("Standard bots play each of these characters against every other."))

    def _pick(self) -> None:
        picker = CharacterPicker(self, self._page.session, self._page.seating.seats[0].build.game.id)
        picker.picked.connect(self._enter)
        picker.open()

    def _enter(self, build: AnyBuild) -> None:
        if any(each.character == build.character for each in self.entrants):
            self._page.session.tell(msg("{name} is in the league already.", name=build.character.name))
        else:
            self.entrants.append(build)
            self._refresh()

    def _remove(self, build: AnyBuild) -> None:
        self.entrants.remove(build)
        self._refresh()

    def _show(self, table: RoundRobin) -> None:
        self.table, order = table, table.ranking()
        names = [f"{rank}. {table.entrants[one].character.name}" for rank, one in enumerate(order, 1)]
        self._results.setCurrentIndex(1)
        width = min((self._results.width() - 230) // (len(order) + 1), 130)
        foes = (Cell(name if width > 80 else str(rank), name) for rank, name in enumerate(names, 1))
        self.grid.show_titles([Cell(msg("Character")), Cell(msg("All")), *foes], width)
        self.grid.verticalHeader().setDefaultSectionSize(min((self._results.height() - 140) // len(order), 52))
        rows = [
            [Cell(name, table.entrants[one].summary), replace(_cell(table.overall(one)), bold=True, wash=None)]
            + [Cell("") if other == one else _cell(win_rate([table.between(one, other)])) for other in order]
            for name, one in zip(names, order, strict=True)
        ]
        self.grid.show_rows(rows)
        self.controls.show_progress(table.fights, table.planned)
        self.controls.offer(tr("Round robin"), partial(round_robin_rows, table))

    def _look_closer(self, line: int, place: int) -> None:
        """The pair keeps the league's rules, even if the entrant who brought them is not one of the two."""
        if self.table is None or place < 2 or place - 2 == line:
            return
        table, order, page = self.table, self.table.ranking(), self._page
        host = host_among([page.seating.host, *self._playing()])
        pair = (host.of(table.entrants[order[rank]].character) for rank in (line, place - 2))
        seats = tuple(Seat(build, team) for team, build in enumerate(pair))
        page.show_room("simulate")
        page.set_seating(replace(page.seating, seats=seats, campaign_id=host.campaign.id if host.campaign else ""))
        room = page.room("simulate")
        assert isinstance(room, SimulationRoom)
        room.start()


def _cell(rate: Estimate) -> Cell:
    if not rate.fights:
        return Cell("…", ink="muted")
    tip = msg("95% interval: {interval}, from {count:,} fights", interval=interval_words(rate), count=rate.fights)
    return Cell(share(rate.value), tip, wash=("good" if rate.value > 0.5 else "error", abs(2 * rate.value - 1)))
