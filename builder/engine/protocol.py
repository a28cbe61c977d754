"""What every game is to the engine: a compiled game, its state, a seat's view of that, and a bot.

Nothing here assumes sides, a grid or hit points. A person, a bot, a replay and a simulation all read `State.seat`
and call `State.apply`.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import Any, ClassVar, Final, Generic, NamedTuple, Self, TypeAlias, TypeVar

from mypy_extensions import mypyc_attr

from builder.core.errors import KarabelaError
from builder.core.text.messages import Text, gendered, joined, msg, plural
from builder.engine import is_compiled
from builder.engine.dice import Dice, Throw
from builder.engine.events import Event, seen_by
from builder.engine.extensible import Extensible
from builder.engine.setup import Setup

Action: TypeAlias = tuple[Any, ...]
"""A verb, then strings and whole numbers: `("move", 3, 4)`, `("play", "parry")`."""

YIELD: Final[Action] = ("yield",)
SELECT: Final = "@select"
"""`(SELECT, *cards)` stands for the series of actions that picks those cards of a `Selection`."""
ONLOOKER: Final = -1
"""The seat of someone who has none, and sees only what is public."""

_COMPILED: Final = is_compiled()


def _holds(choices: Sequence[object], action: object) -> bool:
    """Whether this very object is among them. Compiled, that is found much sooner than an equal one."""
    for choice in choices:  # noqa: SIM110
        if choice is action:
            return True
    return False


class IllegalActionError(KarabelaError):
    """An action that the state does not list. The state is unchanged."""


class Outcome(NamedTuple):
    """How a game ended: a score for each seat, an id for the reason, and the seats that died."""

    scores: tuple[float, ...]
    reason: str
    dead: tuple[int, ...] = ()

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the top score, or none if all scored alike."""
        best = max(self.scores)
        return () if best == min(self.scores) else tuple(s for s, score in enumerate(self.scores) if score == best)


class Odds(NamedTuple):
    """The exact chance of one thing that an action may lead to."""

    label: Text
    chance: Fraction


class Selection(NamedTuple):
    """A series of decisions that picks cards one by one, each as `(verb, card)`. A person may pick them all at once."""

    verb: str
    cards: tuple[str, ...]
    """With every copy."""
    least: int
    most: int
    closing: Action | None = None
    """What ends the series, unless it ends by itself."""
    whole: Action | None = None
    """What picks every card, if one action does."""

    def allows(self, picked: Sequence[object]) -> bool:
        held = all(picked.count(card) <= self.cards.count(card) for card in picked[: self.most])
        return held and max(self.least, 1) <= len(picked) <= self.most


class Figure(NamedTuple):
    """A number of a fighter's that the GM may set. `Game.name_of` names its id."""

    id: str
    value: int
    least: int
    most: int


class Overrulable(NamedTuple):
    """What the GM may change about one seat, as it stands now."""

    figures: tuple[Figure, ...]
    out: str
    """Why it is out of the fight, if it is."""
    reasons: tuple[str, ...]
    """Those for which it can be put out, the mildest first, for `Game.name_of`."""
    no_turn: Text = ""
    """Why it cannot be given the turn, if it cannot."""
    effects: tuple[tuple[str, int, int], ...] | None = None
    """Each one's name, rounds left and modifier. None in a game that takes none."""
    kinds: tuple[str, ...] = ()
    """The game's own kinds of ruling, which it checks itself."""


@mypyc_attr(allow_interpreted_subclasses=True)
class State(Extensible, ABC):
    """A game in progress. Between calls it always rests at a real decision, or at its end."""

    __slots__ = ("choices", "dice", "events", "outcome", "round", "seat", "used")

    may_yield: ClassVar[bool] = False
    """Whether `YIELD` is legal at every decision. It is never among `choices`, so it makes no forced move a choice."""

    def __init__(self, dice: Dice, events: bool) -> None:
        self.dice = dice
        self.seat = 0
        """Who decides now."""
        self.choices: Sequence[Action] = ()
        """What that seat may do, yielding apart: two or more actions, or none once the game is over. Read-only."""
        self.round = 1
        self.outcome: Outcome | None = None
        self.events: list[Event] | None = [] if events else None
        """None in a simulation. Test that before working out an event's data."""
        self.used: list[tuple[int, str]] = []
        """A game appends `(seat, id)` whenever a card or move is used, for a simulation to count."""

    def actions(self) -> Sequence[Action]:
        """Every legal action."""
        return (*self.choices, YIELD) if self.may_yield and self.choices else self.choices

    def apply(self, action: Action | Any) -> None:
        """Take a legal action, and play on to the next real decision. Anything else is refused, whatever its type."""
        if (
            not (_COMPILED and _holds(self.choices, action))
            and action not in self.choices
            and action not in self.actions()
        ):
            raise IllegalActionError(self.view(self.seat).why_not(action) or "")
        self._perform(action)
        self.settle()

    def settle(self) -> None:
        """Play on to a real decision: after an action, after setting up, or after a test has arranged the state."""
        while self.outcome is None:
            choices = self._offer()
            if len(choices) > 1:
                self.choices = choices
                return
            if choices:
                self._perform(choices[0])
        self.choices = ()

    def advance(self, choice: tuple[int, Action] | None = None) -> bool:
        """One piece of `settle`, which takes a seat's action if that is on offer. Returns whether anything was."""
        choices = self._offer()
        self.choices = choices
        if choice is not None and choice[0] == self.seat and choice[1] in self.actions():
            self._perform(choice[1])
        elif len(choices) == 1:
            self._perform(choices[0])
        else:
            return len(choices) > 1
        self.choices = ()
        return True

    def announce(self, throw: Throw) -> None:
        """Say whose the next dice are, so that real ones can be asked for. Like events, a simulation skips it."""
        self.dice.expect(throw, self)

    def overrulable(self, seat: int) -> Overrulable | None:
        """None in a game that takes no rulings, and for a seat that it lacks."""
        return None

    def overrule(self, seat: int, fields: Event, arguments: tuple[Any, ...], ended: Outcome | None) -> None:
        """Carry out a ruling that `overrulable` allows, and emit `ruling` with its `fields`.

        It may come between any two calls of `_offer`. If the game had `ended`, end it again unless it can go on.
        """
        raise NotImplementedError

    def clone(self) -> Self:
        """An independent copy, which will roll the same dice."""
        kind: Any = type(self)
        twin: Self = kind.__new__(kind)
        twin.dice = self.dice.clone()
        twin.seat = self.seat
        twin.choices = self.choices
        twin.round = self.round
        twin.outcome = self.outcome
        twin.events = None if self.events is None else self.events.copy()
        twin.used = self.used.copy()
        self._copy_into(twin)
        return twin

    def emit(self, event: str, /, **data: object) -> None:
        """Note what happened, as JSON data. Pass what only some seats may know as `secret=events.secret(...)`."""
        if self.events is not None:
            self.events.append({"event": event, **data})

    def finish(self, scores: Sequence[float], reason: str, dead: Sequence[int] = ()) -> None:
        """End the game, with an `end` event. For teams, `Setup.scores` gives the scores."""
        self.outcome = outcome = Outcome(tuple(scores), reason, tuple(dead))
        if self.events is not None:
            self.emit("end", scores=list(scores), winners=list(outcome.winners), reason=reason, rounds=self.round)

    def cards(self) -> list[str]:
        """The id of every card in every place, out of play included. Play must never change this multiset."""
        return []

    def prospects(self, seat: int) -> float | None:
        """A rough chance from 0 to 1 that `seat` wins from here, if the game can tell. It shortens searches."""
        return None

    def period(self) -> int:
        """A count that rises wherever a search may stop a playout and ask for `prospects`."""
        return self.round

    def redeal(self, seat: int, dice: Dice) -> None:
        """Deal again, in place, all that `seat` cannot see.

        The result must not depend on how the hidden things lay before: sort them, then shuffle.
        """

    @abstractmethod
    def view(self, seat: int) -> View[Any]:
        """What `seat` may see."""

    @abstractmethod
    def _offer(self) -> Sequence[Action]:
        """Set `seat` and return its legal actions, each once. The engine itself takes a lone one.

        It may instead do a step that needs no decision and return nothing; it is then called again, unless the game
        has ended. Called twice at a decision, it gives the same answer. What it returns is never changed afterwards.
        """

    @abstractmethod
    def _perform(self, action: Action) -> None:
        """Carry out one of the offered actions, or `YIELD`, for `seat`."""

    @abstractmethod
    def _copy_into(self, twin: Self) -> None:
        """Fill a blank state's own slots: copy what play changes, and share the rest."""


StateT = TypeVar("StateT", bound=State)


@mypyc_attr(allow_interpreted_subclasses=True)
class View(Extensible, ABC, Generic[StateT]):
    """One seat's window on a state: all that a bot or a board is given.

    It copies nothing and follows the state as play goes on, so one view serves a whole game.
    """

    __slots__ = ("_state", "seat")

    def __init__(self, state: StateT, seat: int) -> None:
        self._state = state
        self.seat = seat

    @property
    def choices(self) -> Sequence[Action]:
        """The seat's legal actions but for yielding; none unless it decides now."""
        state = self._state
        return state.choices if state.seat == self.seat else ()

    @property
    def round(self) -> int:
        return self._state.round

    def actions(self) -> Sequence[Action]:
        """The seat's legal actions; none unless it decides now."""
        return self._state.actions() if self._state.seat == self.seat else ()

    def events(self, start: int = 0) -> list[Event]:
        """What has happened, as this seat saw it."""
        return [seen_by(event, self.seat) for event in (self._state.events or ())[start:]]

    def why_not(self, action: Action | Any) -> Text | None:
        """Why the seat cannot take an action, or None if it can."""
        if action in self.actions():
            return None
        if self._state.outcome is not None:
            return msg("The game is over.")
        if self._state.seat != self.seat:
            return msg("It is someone else's decision.")
        reasons = (reason for barred, reason in self.unavailable().items() if barred == action)
        return next(reasons, msg("That cannot be done now."))

    def imagine(self, seed: int) -> StateT:
        """A state that looks the same to the deciding seat, with hidden things dealt again, new dice and no events."""
        state = self._state.clone()
        state.events = None
        state.used = []
        state.dice = Dice(seed)
        state.redeal(self.seat, state.dice)
        return state

    def overrulable(self) -> Overrulable | None:
        """What the GM may change about this seat."""
        return self._state.overrulable(self.seat)

    def unavailable(self) -> Mapping[Action, Text]:
        """For the deciding seat: actions that a player would look for here but cannot take, each with the reason."""
        return {}

    def odds(self, action: Action) -> Sequence[Odds]:
        """What a legal action may lead to, where that can be worked out exactly. The headline comes first."""
        return ()

    def expected(self, action: Action) -> Text:
        """What a legal action does on average, in a few words, to stand under its odds."""
        return ""

    def selection(self) -> Selection | None:
        """For the deciding seat: the series of picks that this decision is part of, if any."""
        return None

    def selection_label(self, count: int) -> Text:
        """Picking so many cards of the `selection`, for a button."""
        return plural("Choose {count} card", "Choose {count} cards", count)

    def foregone(self) -> Action | None:
        """For the deciding seat: the action to take unasked, where no other would do anything."""
        return None

    def could_react(self) -> Sequence[int]:
        """The seats that might answer out of turn, or pass, at this moment, for all that is public.

        It is also asked between decisions, and must not depend on who really holds an answer.
        """
        return ()

    @abstractmethod
    def prompt(self) -> Text:
        """What the deciding seat is being asked."""

    @abstractmethod
    def label(self, action: Action) -> Text:
        """A legal or unavailable action in a few words, for a button."""

    @abstractmethod
    def data(self) -> dict[str, Any]:
        """All that the seat can see now, as fresh JSON data."""


ViewT = TypeVar("ViewT", bound=View[Any])


@mypyc_attr(allow_interpreted_subclasses=True)
class Bot(Extensible, ABC, Generic[ViewT]):
    """A player. It remembers nothing between decisions, so one bot serves every seat and every game."""

    @abstractmethod
    def choose(self, view: ViewT, rng: Random) -> Action:
        """One of the view's legal actions. `rng` is the bots' own stream, apart from the dice."""

    def shortlist(self, view: ViewT, rng: Random) -> Sequence[Action]:
        """The actions worth a search's playouts here. Leave out the silly ones; return none to save the search."""
        return view.choices

    def reason(self, view: ViewT, action: Action) -> Text:
        """Why it chose this action here, in a line, from what the seat can know. Empty if it has no words for it."""
        return ""

    def hint(self, view: ViewT, rng: Random) -> tuple[Action, Text]:
        """Its choice, with the reason. One that mixes close calls may advise the best of them every time."""
        action = self.choose(view, rng)
        return action, self.reason(view, action)


@mypyc_attr(allow_interpreted_subclasses=True)
class Game(Extensible, ABC):
    """Characters, rules and a set-up, compiled once for any number of plays. It is pickled to reach workers."""

    def __init__(self, setup: Setup, names: Sequence[str]) -> None:
        self.setup = setup
        self.names = numbered(names)
        """A name for each seat; namesakes are numbered."""
        self.genders: tuple[str | None, ...] = (None,) * len(names)
        """For each seat, to inflect the words about it."""

    def search_limits(self) -> tuple[int, int] | None:
        """A `SearchBot`'s playouts and horizon, where the usual ones do not suit."""
        return None

    def about(self, seat: int | None, text: Text) -> Text:
        """A text in the forms that suit whoever has this seat."""
        return text if seat is None else gendered(text, self.genders[seat])

    def verdict(self, end: Event) -> Text:
        """The `end` event in words that suit any game."""
        winners, rounds = [self.names[seat] for seat in end["winners"]], end["rounds"]
        if not winners:
            return plural("It is a draw after {count} round.", "It is a draw after {count} rounds.", rounds)
        victory = msg("Victory for {names} in round {number}.", names=joined(winners), number=rounds)
        return self.about(end["winners"][0] if len(winners) == 1 else None, victory)

    def dealt(self, dice: Dice, events: bool = True) -> State:
        """A new state that may not be settled yet, so that a ruling can come before its first real die."""
        return self.start(dice, events)

    def purpose_of(self, throw: Throw) -> Text:
        """What dice are for, to follow "Roll d20 for"."""
        return throw.purpose

    @abstractmethod
    def start(self, dice: Dice, events: bool = True) -> State:
        """A new state, settled at its first decision."""

    @abstractmethod
    def standard_bot(self) -> Bot[Any]:
        """A bot that plays as a sensible person would."""

    @abstractmethod
    def word(self, event: Event) -> Text:
        """An event as a line of the log. The event is as `seen_by` gave it, so its secret fields may be absent."""

    @abstractmethod
    def name_of(self, key: str) -> Text:
        """The name of an id in `State.used`, or of an outcome's reason."""


def numbered(names: Sequence[str]) -> tuple[str, ...]:
    """The same names, with namesakes told apart: "Imp (1)", "Imp (2)"."""
    return tuple(
        f"{name} ({names[: seat + 1].count(name)})" if names.count(name) > 1 else name
        for seat, name in enumerate(names)
    )
