"""An encounter played with real dice. Every change is a new state, saved at once, so undo outlives a restart."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any

from pydantic import Field

from builder.core.errors import KarabelaError, errors_within
from builder.core.frozen import frozen
from builder.core.io.validation import Count, validated
from builder.core.report import Value
from builder.core.text.messages import Text, joined, msg, plural
from builder.engine.dice import Dice
from builder.engine.turn_order import ranked
from builder.systems.character import Choices
from builder.systems.refereeing import AnyReferee, Health, HealthSummary
from builder.workspace.characters.build import AnyBuild
from builder.workspace.encounters.encounter import FOES, PARTY, TRACKER_KIND, Encounter, EncounterStore, copy_of
from builder.workspace.encounters.tracker_state import Combatant, TimedEffect, TrackerState
from builder.workspace.pdf.roster import told_apart

UNDO_STEPS = 200


class _StoredMember(Choices):
    character: dict[str, Any]
    team: Annotated[int, Field(ge=PARTY, le=FOES)]
    settled: Health | None = None


class _Stored(Choices):
    cast: list[_StoredMember]
    moments: Annotated[list[TrackerState], Field(min_length=1)]
    undone: Count = 0
    earlier: list[str] = Field(default_factory=list)


@frozen
class Member:
    """A character as it was when it joined the fight."""

    build: AnyBuild
    team: int


class Tracker:
    """Get one from `start` or `resume`."""

    def __init__(self, shelf: EncounterStore, encounter: Encounter, cast: Sequence[Member], dice: Dice) -> None:
        referee = encounter.game.referee()
        if referee is None:
            raise KarabelaError(msg("{game} has no fights", game=encounter.game.about.name))
        self.encounter, self.cast, self.dice = encounter, list(cast), dice
        self.referee: AnyReferee = referee
        self.rules = encounter.rules
        self.settled: dict[int, Health] = {}
        """By `who`, the health that the library has accounted for: as it joined, or as it was last carried over.

        Undo leaves it alone. A fight that was stored without it has none until something is carried over.
        """
        self._store = shelf
        self._ended: object = None
        self._states: list[TrackerState] = []
        self._written: list[Any] = []
        """The states as they are stored, so that a change need not write the old ones out anew."""
        self._undone = 0
        self._earlier: list[str] = []
        """The log's lines for the states that are no longer kept."""

    @classmethod
    def start(cls, shelf: EncounterStore, encounter: Encounter, dice: Dice) -> Tracker:
        """Round 1, in place of any fight that the encounter had under way."""
        cast = [Member(build, team) for team in (PARTY, FOES) for build in encounter.side(team)]
        if not cast:
            raise KarabelaError(msg("Put someone in the encounter first."))
        tracker = cls(shelf, encounter, cast, dice)
        order = tracker._in_order([tracker._entering(who) for who in range(len(cast))])
        tracker.record(TrackerState(order=order, turn=order[0].who), msg("Round 1 begins."))
        return tracker

    @classmethod
    def resume(cls, shelf: EncounterStore, encounter: Encounter, dice: Dice) -> Tracker | None:
        """The fight under way, if there is one."""
        document = shelf.fight_under_way(encounter.id)
        if document is None:
            return None
        with errors_within(msg("the fight under way cannot be read")):
            stored = validated(_Stored, document)
            cast = [Member(shelf.read_copy(each.character), each.team) for each in stored.cast]
            highest = max(each.who for state in stored.moments for each in state.order)
            if highest >= len(cast) or any(each.build.game is not encounter.game for each in cast):
                raise KarabelaError(msg("it names someone who is not in it"))
        tracker = cls(shelf, encounter, cast, dice)
        tracker._states, tracker._undone = stored.moments, min(stored.undone, len(stored.moments) - 1)
        tracker._written = [state.model_dump(mode="json") for state in stored.moments]
        tracker._earlier = stored.earlier
        tracker.settled = {who: each.settled for who, each in enumerate(stored.cast) if each.settled}
        return tracker

    @property
    def now(self) -> TrackerState:
        return self._states[-1 - self._undone]

    @property
    def log(self) -> list[str]:
        return [state.said for state in self._states[: len(self._states) - self._undone]]

    @property
    def whole_log(self) -> list[str]:
        """From the start, further back than undo goes."""
        return [*self._earlier, *self.log]

    @property
    def can_undo(self) -> bool:
        return self._undone < len(self._states) - 1

    @property
    def can_redo(self) -> bool:
        return self._undone > 0

    @property
    def undoes(self) -> str | None:
        """The log's line for what undo would take back; None if nothing."""
        return self.now.said if self.can_undo else None

    @property
    def redoes(self) -> str | None:
        return self._states[-self._undone].said if self.can_redo else None

    @property
    def names(self) -> list[str]:
        return told_apart([member.build for member in self.cast])

    def character(self, who: int) -> Any:
        return self.cast[who].build.character

    def healths(self, who: int) -> list[Health]:
        """How someone has fared at each step that is still kept."""
        return [each.health for state in self._states for each in state.order if each.who == who]

    def standing(self, who: int) -> HealthSummary:
        return self.referee.standing(self.character(who), self.rules, self.now.of(who).health)

    def precedence(self, combatant: Combatant, among: Sequence[Combatant] = ()) -> Value:
        """By default, among those who are in the fight now."""
        who = combatant.who
        others = [each.who for each in among or self.now.order if each.who != who and not each.health.fate]
        foes = sum(self.cast[other].team != self.cast[who].team for other in others)
        friends = 1 + len(others) - foes
        return self.referee.precedence_among(self.character(who), self.rules, combatant.health, friends, foes)

    def record(self, moment: TrackerState, said: Text) -> None:
        """Make a state the present one. If it cannot be saved, nothing changes."""
        moment, kept = moment.changed(said=str(said)), len(self._states) - self._undone
        written = [*self._written[:kept], moment.model_dump(mode="json")][-UNDO_STEPS - 1 :]
        earlier = [*self._earlier, *(state.said for state in self._states[: kept + 1 - len(written)])]
        self._save(written, 0, earlier=earlier)
        self._earlier = earlier
        self._states, self._written = [*self._states[:kept], moment][-len(written) :], written

    def undo(self) -> None:
        self._save(self._written, self._undone + self.can_undo)

    def redo(self) -> None:
        self._save(self._written, self._undone - self.can_redo)

    def end(self) -> None:
        self._ended = self._store.fight_under_way(self.encounter.id)
        self._store.restore(self.encounter.id, {TRACKER_KIND: None})

    def reopen(self) -> None:
        """Take `end` back, unless another fight has begun since."""
        if not self._store.has_fight(self.encounter.id):
            self._store.restore(self.encounter.id, {TRACKER_KIND: self._ended})

    def settle(self, who: int, health: Health) -> None:
        """Note what has been carried over. Only that is written, since the fight may have gone on or ended."""
        document = self._store.fight_under_way(self.encounter.id)
        with suppress(LookupError, TypeError):
            if document["cast"][who]["character"].get("id") == self.character(who).id:
                document["cast"][who]["settled"] = health.model_dump(mode="json")
                self._store.restore(self.encounter.id, {TRACKER_KIND: document})
        self.settled[who] = health

    def follow_luck(self, who: int, accounted: Health, luck: int) -> None:
        """The library, which had `accounted` for so much of someone's health, now has this luck for them.

        The difference goes into every state, since it is nothing that undo could take back.
        """
        if not (gain := luck - accounted.luck):
            return

        def shifted(state: TrackerState) -> TrackerState:
            if who not in state.present:
                return state
            health = state.of(who).health
            return state.changing(who, health=health.changed(luck=max(health.luck + gain, 0)))

        states, settled = list(map(shifted, self._states)), self.settled | {who: accounted.changed(luck=luck)}
        written = [state.model_dump(mode="json") for state in states]
        self._save(written, self._undone, settled=settled)
        self._states, self._written, self.settled = states, written, settled

    def next_turn(self) -> None:
        """To the first who has not acted. Whoever is out is passed over, though the effects on it still run down."""
        state, names, lines = self.now, self.names, list[Text]()
        anyone = any(not each.health.fate for each in state.order)
        while True:
            done = state.of(state.turn)
            ended = (each.name for each in done.effects if each.turns == 1 and not each.fresh)
            lines += [msg("{effect} ends for {name}.", effect=effect, name=names[done.who]) for effect in ended]
            state = state.changing(done.who, effects=done.after_its_turn().effects)
            if waiting := state.waiting:
                state = state.changed(turn=waiting[0].who, acted=(*state.done, done.who), trial=None)
            else:
                order = state.order if state.by_hand else self._in_order(state.order)
                state = state.changed(order=order, round=state.round + 1, turn=order[0].who, acted=(), trial=None)
                lines.append(msg("Round {number} begins.", number=state.round))
            if not (anyone and state.of(state.turn).health.fate):
                break
        self.record(state, joined([*lines, msg("{name} acts.", name=names[state.turn])], " "))

    def move(self, who: int, by: int) -> None:
        """Put someone earlier or later in the order. Each still acts once in this round."""
        order, place = list(self.now.order), self.now.place_of(who)
        if 0 <= place + by < len(order):
            order.insert(place + by, order.pop(place))
            said = msg("{name} now acts in place {place}.", name=self.names[who], place=place + by + 1)
            turn = order[0].who if self._is_opening else self.now.turn
            self.record(self.now.changed(order=order, by_hand=True, turn=turn, acted=self.now.done), said)

    def order_by_the_rules(self) -> None:
        state = self.reordered(self.now.changed(by_hand=False))
        if self._is_opening:
            order = self._in_order(state.order)
            state = state.changed(order=order, turn=order[0].who)
        self.record(state, msg("Back in the rules' order."))

    @property
    def _is_opening(self) -> bool:
        """Before anyone has acted, the turn belongs to the head of the order and not to a person."""
        return self.now.round == 1 and not self.now.done

    def reordered(self, state: TrackerState) -> TrackerState:
        """With those who have yet to act in the rules' order, unless the GM has set it."""
        state = state.changed(acted=state.done)
        if state.by_hand:
            return state
        waiting = {each.who for each in state.waiting}
        acted = [each for each in state.order if each.who in state.done]
        rest = [each for each in self._in_order(state.order) if each.who in waiting]
        return state.changed(order=[*acted, state.of(state.turn), *rest])

    def join(self, build: AnyBuild, team: int) -> None:
        """It has a turn in this round."""
        self.cast.append(Member(build, team))
        state = self.now.changed(order=[*self.now.order, self._entering(len(self.cast) - 1)])
        self.record(self.reordered(state), msg("{name} joins the fight.", name=self.names[-1]))

    def set_health(self, who: int, health: Health, said: Text) -> None:
        self.record(self.reordered(self.now.changing(who, health=health)), self.about(who, said))

    def harm(self, who: int, amount: int, place: str = "") -> None:
        self.set_health(
            who, *self.referee.harmed(self.character(who), self.rules, self.now.of(who).health, amount, place)
        )

    def add_effect(self, who: int, name: str, turns: int) -> None:
        """One of the same name is replaced."""
        if not (name := " ".join(name.split())):
            raise KarabelaError(msg("Give the effect a name."))
        effect = validated(TimedEffect, {"name": name, "turns": turns, "fresh": who == self.now.turn})
        others = [each for each in self.now.of(who).effects if each.name != name]
        said = plural("{effect} for {count} turn.", "{effect} for {count} turns.", turns, effect=name)
        self.record(self.now.changing(who, effects=[*others, effect]), self.about(who, said))

    def end_effect(self, who: int, name: str) -> None:
        others = [each for each in self.now.of(who).effects if each.name != name]
        self.record(
            self.now.changing(who, effects=others), msg("{effect} ends for {name}.", effect=name, name=self.names[who])
        )

    def about(self, who: int, said: Text) -> Text:
        return msg("{name} · {what}", name=self.names[who], what=said)

    def _entering(self, who: int) -> Combatant:
        health = self.settled[who] = self.referee.health(self.character(who), self.rules)
        return Combatant(who=who, health=health, roll_off=self.dice.roll(1000))

    def _in_order(self, combatants: Sequence[Combatant]) -> tuple[Combatant, ...]:
        def roll_off(tied: list[int]) -> Sequence[int]:
            """Each rolled on joining, so a tie falls the same way every round. Equal dice keep their order."""
            faces = [combatants[place].roll_off for place in tied]
            return faces if len(set(faces)) > 1 else [-place for place in tied]

        sign = -1 if self.referee.lowest_first else 1
        figures = {place: sign * self.precedence(each, combatants).amount for place, each in enumerate(combatants)}
        return tuple(combatants[place] for place in ranked(figures, roll_off))

    def _save(
        self,
        moments: Sequence[Mapping[str, Any]],
        undone: int,
        *,
        earlier: Sequence[str] = (),
        settled: Mapping[int, Health] | None = None,
    ) -> None:
        healths = {who: health.model_dump(mode="json") for who, health in (settled or self.settled).items()}
        cast = [
            {"character": copy_of(member.build), "team": member.team, "settled": healths.get(who)}
            for who, member in enumerate(self.cast)
        ]
        document = {"cast": cast, "moments": moments, "undone": undone, "earlier": earlier or self._earlier}
        self._store.restore(self.encounter.id, {TRACKER_KIND: document})
        self._undone = undone
