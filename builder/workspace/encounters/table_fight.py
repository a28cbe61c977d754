"""An encounter run at the table on the engine. The window, or any other driver, reads `live` and calls the rest."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from pydantic import Field

from builder.core.errors import KarabelaError, errors_within
from builder.core.io.validation import Count, Whole, validated
from builder.core.text.messages import Text, joined, msg
from builder.engine import rulings
from builder.engine.protocol import Action, IllegalActionError
from builder.engine.real_dice import DICE, FACE, SOURCES, TYPED
from builder.engine.record import FORMAT, Record
from builder.engine.setup import Setup
from builder.systems.character import DEAD, Choices
from builder.systems.refereeing import Health
from builder.systems.table import AnyTable
from builder.workspace.characters.build import AnyBuild
from builder.workspace.encounters.encounter import (
    CAST_KIND,
    FOES,
    PARTY,
    TABLE_KIND,
    Encounter,
    EncounterStore,
    copy_of,
)
from builder.workspace.encounters.replaying import Replaying
from builder.workspace.sandbox.fights import LineUp, new_seed
from builder.workspace.sandbox.live_fight import LiveFight
from builder.workspace.sandbox.saved_fights import known_players
from builder.workspace.sandbox.seating import USUAL_BOT, Player, Seat, Seating


class _Settled(Choices):
    health: Health
    awarded: Whole = 0
    """The luck that the fight had taken in from the library by then."""


class _Stored(Choices):
    """What changes at every step. The characters and the rules are a document of their own."""

    steps: list[list[str | int]]
    position: Count
    routine: list[Count] = Field(default_factory=list)
    players: list[str | None]
    settled: dict[int, _Settled] = Field(default_factory=dict)
    events: list[Any]
    """Up to `position`."""


def table_obstacle(encounter: Encounter) -> Text | None:
    """Why an encounter can be run only in the simple tracker, if so."""
    fights = encounter.game.fights()
    if fights is None or not encounter.game.offers("table"):
        return msg("this fight cannot be run at the table")
    sizes = [len(side) for side in _living(encounter)]
    if not min(sizes):
        return msg("The rules run a fight only with someone on each side.")
    most = fights.largest_at_the_table
    return msg("The rules run a fight of at most {most} a side.", most=most) if max(sizes) > most else None


def _living(encounter: Encounter) -> list[list[AnyBuild]]:
    sides = (encounter.party, encounter.foes)
    return [[build for build in side if build.character.status != DEAD] for side in sides]


class TableFight:
    """Get one from `start` or `resume`. It keeps its own copy of the characters and the rules.

    Every change is saved before it is shown, and one that is refused or cannot be saved changes nothing. `live` is
    replaced rather than changed, so another thread may read it; only one thread at a time may make changes.
    """

    def __init__(self, store: EncounterStore, encounter: Encounter, live: LiveFight) -> None:
        table = encounter.game.table()
        assert table is not None
        self.encounter, self.live = encounter, live
        self.table: AnyTable = table
        self.listeners: list[Callable[[], object]] = []
        """Called after every change."""
        self.store = store
        self._settled: dict[int, _Settled] = {}
        self._luck_outside: Mapping[int, int] = {}
        self._written: object = None
        self._ended: dict[str, Any] = {}
        self._proposed: tuple[LiveFight, Action] | None = None

    @classmethod
    def start(cls, store: EncounterStore, encounter: Encounter, seed: int | None = None) -> TableFight:
        """In place of any that was under way. The party throws real dice, and bots propose for the foes."""
        return cls.starting(store, encounter, seed).now()

    @classmethod
    def starting(cls, store: EncounterStore, encounter: Encounter, seed: int | None = None) -> Replaying[TableFight]:
        if obstacle := table_obstacle(encounter):
            raise KarabelaError(obstacle)
        rules, (party, foes) = encounter.rules, _living(encounter)
        seats = [Seat(_as_kept(build, rules), PARTY, None, dice=TYPED) for build in party]
        seats += [Seat(_as_kept(build, rules), FOES, USUAL_BOT) for build in foes]
        setup = Setup(options=encounter.offered_options, seed=new_seed(seed), table=True)

        def begin(live: LiveFight) -> TableFight:
            fight = cls(store, encounter, live)
            with fight._changing(cast=True):
                pass
            return fight

        return Replaying(len(seats), 0, partial(LiveFight, Seating(tuple(seats), setup)), begin)

    @classmethod
    def resume(cls, store: EncounterStore, encounter: Encounter) -> TableFight | None:
        """The fight under way, if there is one."""
        resuming = cls.resuming(store, encounter)
        return resuming.now() if resuming else None

    @classmethod
    def resuming(cls, store: EncounterStore, encounter: Encounter) -> Replaying[TableFight] | None:
        document, unreadable = store.document(TABLE_KIND, encounter.id), msg("the fight under way cannot be read")
        if document is None:
            return None
        with errors_within(unreadable):
            stored = validated(_Stored, document)
        cast = store.document(CAST_KIND, encounter.id)

        def play() -> LiveFight:
            with errors_within(unreadable):
                return _replayed(Record.from_json(json.dumps(cast)), stored, encounter.game.id)

        def take_up(live: LiveFight) -> TableFight:
            fight = cls(store, encounter, live)
            fight._settled, fight._written = stored.settled, document
            return fight

        return Replaying(len(stored.players), len(stored.steps), play, take_up)

    @property
    def is_as_stored(self) -> bool:
        """False once another window or an import has changed it, when it must be resumed anew."""
        return bool(self.store.document(TABLE_KIND, self.encounter.id) == self._written)

    @property
    def builds(self) -> Sequence[AnyBuild]:
        """By seat, as each joined."""
        return self.live.seating.line_up.builds

    def out(self, seat: int) -> str:
        """Why a fighter is out of the fight, if it is."""
        allowed = self.live.view(seat).overrulable()
        return allowed.out if allowed else ""

    def side(self, team: int) -> list[int]:
        """Its seats, with the fallen, but without those who have been removed."""
        return [seat for seat in self.live.seating.side(team) if self.out(seat) not in (rulings.LEFT, rulings.ABSENT)]

    @property
    def proposal(self) -> Action | None:
        """What the bot would do, when the decision is that of a seat which is left to one."""
        live = self.live
        if live.deciding is None or live.die is not None or _by_hand(live):
            return None
        if self._proposed is None or self._proposed[0] is not live:
            self._proposed = live, live.thought()()
        return self._proposed[1]

    def take(self, step: Action) -> None:
        """A legal action for the seat that decides; or for the die that is awaited, `(FACE, 14)` or `ROLL_IT`."""
        with self._changing() as live:
            live.take(step)

    def let_stand(self) -> None:
        """No person spends luck on the roll in question. A bot that would is still heard."""
        keep = self.table.keep
        assert keep is not None
        with self._changing() as live:
            events = live.event_count
            live.take(keep)
            while _by_hand(live) and live.event_count == events and self._may_keep(live):
                live.take(keep, routine=True)

    def overrule(self, steps: Sequence[Action], players: Mapping[int, Player] | None = None) -> None:
        """Rulings and changes of dice, undone as one; and who plays some seats from now on, which is no step."""
        for step in steps:
            if step[1:2] == ("in",) and self.out(step[2]) == rulings.LEFT:
                self._check_room(self.live.seating.seats[step[2]].team)
        with self._changing(forward=bool(steps)) as live:
            live.overrule(steps)
            for seat, player in (players or {}).items():
                live.give_seat(seat, player)

    def join(self, build: AnyBuild, team: int) -> None:
        """Played and rolled for as the last of its side is."""
        self.joining(build, team).now()

    def joining(self, build: AnyBuild, team: int) -> Replaying[None]:
        self._check_room(team)
        live, seats = self.live, list(self.live.seating.seats)
        while self.out(len(seats) - 1) == rulings.ABSENT:  # Its joining was undone.
            seats.pop()
        last = max(seat for seat, each in enumerate(seats) if each.team == team)
        newcomer = _as_kept(self.encounter.with_side(team, [build]).side(team)[0], self.builds[0].rules)
        seats.append(Seat(newcomer, team, seats[last].player, dice=live.dice[last], late=True))

        def bring_in(larger: LiveFight) -> None:
            if self.live is not live:  # Play has gone on meanwhile.
                self.join(build, team)
                return
            larger.invited = live.invited
            with self._changing(larger, cast=True):
                larger.overrule([rulings.bring_in(len(seats) - 1)])

        play = partial(LiveFight, replace(live.seating, seats=tuple(seats)), live.actions, set(live.routine))
        return Replaying(len(seats), live.position, play, bring_in)

    @property
    def undoes(self) -> Text | None:
        point = self._chosen_before(self.live.position)
        return None if point is None else self._words(point)

    @property
    def redoes(self) -> Text | None:
        return None if self.live.upcoming is None else self._words(self.live.position)

    def undo(self) -> None:
        if (point := self._chosen_before(self.live.position)) is not None:
            self.go_to(point)

    def redo(self) -> None:
        point, routine = self.live.position + 1, set(self.live.routine)
        while point in routine:
            point += 1
        self.go_to(point)

    def go_to(self, position: int) -> None:
        """What comes after it is kept until something else is done."""
        with self._changing(forward=False) as live:
            live.go_to(position)

    def health(self, seat: int) -> Health:
        health = self.live.health(seat) or Health()
        return health.changed(fate="out") if self.out(seat) and not health.fate else health

    def settled(self, seat: int) -> Health:
        """The health that the library has accounted for: as it joined or was last carried over, with luck since."""
        return self._settled_in(self.live, seat)

    def settle(self, seat: int, health: Health) -> None:
        """Note what has been carried over. Only that is written, since the fight may have gone on or ended."""
        settled = _Settled(health=health, awarded=self._awarded(self.live, seat))
        document, current = self.store.document(TABLE_KIND, self.encounter.id), self.is_as_stored
        if isinstance(document, dict) and document.get("events", [])[:1] == self.live.events()[:1]:
            document["settled"] = document.get("settled", {}) | {str(seat): settled.model_dump(mode="json")}
            self.store.restore(self.encounter.id, {TABLE_KIND: document})
            self._written = document if current else None
        self._settled[seat], self._luck_outside = settled, {}

    def follow_luck(self, outside: Mapping[int, int]) -> None:
        """By seat, the luck that the library has now. What it has gained or lost there comes into the fight."""
        self._luck_outside = outside
        if self.live.upcoming is None and self._awards(self.live):
            with self._changing():
                pass

    def end(self) -> None:
        self._ended = {kind: self.store.document(kind, self.encounter.id) for kind in (CAST_KIND, TABLE_KIND)}
        self.store.restore(self.encounter.id, dict.fromkeys(self._ended))

    def reopen(self) -> None:
        """Take `end` back, unless another fight has begun since."""
        if not self.store.has_fight(self.encounter.id):
            self.store.restore(self.encounter.id, self._ended)

    def _check_room(self, team: int) -> None:
        most = self.live.seating.line_up.fights.largest_at_the_table
        if len(self.side(team)) >= most:
            raise KarabelaError(msg("A side has room for {most}. Remove one of the fallen first.", most=most))

    def _may_keep(self, live: LiveFight) -> bool:
        return live.deciding is not None and self.table.keep in live.view(live.deciding).choices

    @contextmanager
    def _changing(
        self, live: LiveFight | None = None, *, forward: bool = True, cast: bool = False
    ) -> Iterator[LiveFight]:
        live = live or self.live.clone()
        if forward:
            live.forget_the_rest()
        yield live
        if forward:
            for award in self._awards(live):
                live.take(award, routine=True)
            while not _by_hand(live) and self._may_keep(live):
                if (action := live.thought()()) != self.table.keep:
                    break
                live.take(action, routine=True)
        self._save(live, cast)
        self.live = live
        for listener in self.listeners:
            listener()

    def _save(self, live: LiveFight, cast: bool) -> None:
        documents: dict[str, Any] = {CAST_KIND: _cast(live)} if cast else {}
        documents[TABLE_KIND] = {
            "steps": [list(step) for step in live.line],
            "position": live.position,
            "routine": live.routine,
            "players": list(live.seating.players),
            "settled": {str(seat): each.model_dump(mode="json") for seat, each in self._settled.items()},
            "events": live.view(0).events(),
        }
        with self.store.library.transaction():
            self.store.restore(self.encounter.id, documents)
        self._written = documents[TABLE_KIND]

    def _awarded(self, live: LiveFight, seat: int) -> int:
        kind = rulings.award(seat, self.table.luck, 0)[:-1]
        return sum(step[-1] for step in live.actions if step[:-1] == kind)

    def _settled_in(self, live: LiveFight, seat: int) -> Health:
        build, referee = live.seating.line_up.builds[seat], self.encounter.game.referee()
        assert referee is not None
        settled = self._settled.get(seat) or _Settled(health=referee.health(build.character, build.rules))
        return settled.health.changed(luck=max(settled.health.luck + self._awarded(live, seat) - settled.awarded, 0))

    def _awards(self, live: LiveFight) -> list[Action]:
        awards = []
        for seat, luck in self._luck_outside.items():
            allowed = live.view(seat).overrulable()
            used = allowed and allowed.out != rulings.ABSENT and self.table.luck in (f.id for f in allowed.figures)
            if used and (gain := luck - self._settled_in(live, seat).luck):
                awards.append(rulings.award(seat, self.table.luck, gain))
        return awards

    def _chosen_before(self, position: int) -> int | None:
        routine = set(self.live.routine)
        return next((point for point in reversed(range(position)) if point not in routine), None)

    def _words(self, point: int) -> Text:
        step, live = self.live.line[point], self.live
        if step[0] == FACE:
            return msg("The die showing {face}", face=step[1]) if step[1:] else msg("A die that the app rolled")
        if step[0] == DICE:
            return joined([SOURCES[step[1]], joined(live.game.names[seat] for seat in step[2:])], ": ")
        if step[0] == rulings.RULING:
            return msg("The GM's word on {name}", name=live.game.names[step[2]])
        return msg("A decision of {name}", name=live.game.names[live.decider(point)])


def _replayed(cast: Record, stored: _Stored, game_id: str) -> LiveFight:
    if cast.system != game_id or not cast.setup.table:
        raise KarabelaError(msg("it names someone who is not in it"))
    seating = Seating.of(LineUp.of_record(cast), known_players(stored.players), cast.dice)
    different = msg("this version plays it differently")
    try:
        live = LiveFight(seating, [tuple(step) for step in stored.steps], set(stored.routine))
    except IllegalActionError as error:
        raise KarabelaError(different) from error
    live.go_to(stored.position)
    if json.loads(json.dumps(live.view(0).events())) != stored.events:
        raise KarabelaError(different)
    return live


def _by_hand(live: LiveFight) -> bool:
    return live.deciding is not None and live.seating.seats[live.deciding].player is None


def _as_kept(build: AnyBuild, rules: Any) -> AnyBuild:
    return replace(build, rules=rules, campaign=None)


def _cast(live: LiveFight) -> dict[str, Any]:
    """A record with no steps. Unlike one that may be handed round, it has the GM's notes."""
    line_up = live.seating.line_up
    record = Record(
        record=FORMAT,
        system=line_up.host.game.id,
        characters=tuple(map(copy_of, line_up.builds)),
        rules=line_up.host.rules.model_dump(mode="json", by_alias=True),
        setup=live.game.setup,
        players=live.seating.players,
        dice=live.seating.dice,
        actions=(),
        events=(),
    )
    return record.model_dump(mode="json")
