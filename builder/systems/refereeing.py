"""What a game offers a GM who runs it with real dice: stat blocks, a rules aid, harm, tests and recovery."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar, Generic, Literal, TypeAlias

from pydantic import Field

from builder.core.frozen import frozen
from builder.core.io.validation import MAX_NUMBER, Count, Whole
from builder.core.printable.sheet import Part
from builder.core.printable.stat_block import StatBlock
from builder.core.report import Value
from builder.core.text.messages import Text, msg
from builder.engine.protocol import View
from builder.systems.base import C, Capability, R
from builder.systems.character import ALIVE, DEAD, Character, Choices

Fate: TypeAlias = Literal["", "out", "dead"]


class Injury(Choices):
    """One wound, in a game that tells them apart."""

    grade: str
    location: str = ""
    days: Count = 0


class Health(Choices):
    """How a character is faring. A game uses the fields that it needs."""

    lost: Count = 0
    """Hit points, or wounds where they are only counted."""
    wounds: Annotated[tuple[Injury, ...], Field(max_length=1000)] = ()
    luck: Count = 0
    fate: Fate = ""
    days: Count = Field(0, exclude_if=lambda days: not days)
    """Of rest towards healing the next of what is `lost`."""


def fate_of(character: Character) -> Fate:
    return "dead" if character.status == DEAD else ""


def fated(character: C, health: Health, date: str, note: str) -> C:
    """The character dead or not, as its health says."""
    if (health.fate == "dead") == (character.status == DEAD):
        return character
    return character.with_status(DEAD if health.fate == "dead" else ALIVE, date, note)


@frozen
class HealthSummary:
    """Health in words."""

    summary: Text
    share: float
    """How much fight is left in it, from 0 to 1."""
    wounds: Sequence[Text] = ()
    """A line for each of `Health.wounds`."""


@frozen
class RollableSkill:
    """Something that can be tested."""

    value: Value
    group: Text
    against: int | None = None
    """Its difficulty, where the rules fix one."""
    fells: bool = False
    """Whether to fail it puts the character out of a fight."""


class RolledTest(Choices):
    """A test that has been rolled."""

    bonus: Whole
    against: Whole
    face: Count
    nudge: Whole = 0
    """What luck has added, besides `bonus`."""
    final: bool = False
    """Whether it has had its reroll."""


@frozen
class RollResult:
    passed: bool
    working: Text
    shortfall: int | None
    """The points of luck that would make it pass; None if none can."""


class Tests(ABC, Generic[C, R]):
    """One die against a difficulty. A point of luck buys a reroll, or ±1."""

    sides: ClassVar[int]

    @abstractmethod
    def skills(self, character: C, rules: R, health: Health) -> Mapping[str, RollableSkill]:
        """All that the character can test, with its wounds counted."""

    @abstractmethod
    def difficulties(self, rules: R) -> Mapping[int, Text]:
        """The named ones, easiest first."""

    @abstractmethod
    def chance(self, bonus: int, against: int) -> float: ...

    @abstractmethod
    def verdict(self, throw: RolledTest) -> RollResult: ...


class Recovery(ABC, Generic[C, R]):
    """Wounds and luck that outlast a fight."""

    @abstractmethod
    def bearing(self, character: C, rules: R, health: Health, date: str, note: str = "") -> C:
        """The character with these wounds, this much luck and this fate. Luck and death go in the ledger."""

    @abstractmethod
    def rested(self, health: Health, rules: R, days: int) -> Health:
        """Some days later. The dead stay as they are."""

    @abstractmethod
    def after_fight(self, view: View[Any], before: Health) -> Health:
        """The health of a view's own seat, as the fight stands."""

    def wounded(self, health: Health, rules: R, injury: Injury) -> Health:
        """With one more wound. A game in which wounds combine does that here."""
        return health.changed(wounds=[*health.wounds, injury])


class Referee(Capability[C, R], ABC):
    """The capability that `GameSystem.referee` returns."""

    lowest_first: ClassVar[bool] = False
    """Whether the lowest `precedence` acts first."""
    harm_label: ClassVar[Text] = msg("Damage")
    mends: ClassVar[bool] = False
    """Whether harm can be taken off by amount, and not only wound by wound."""
    luck_label: ClassVar[Text] = ""
    """Empty in a game without luck."""
    loss_label: ClassVar[Text] = msg("Someone in the party dies")
    tests: Tests[C, R] | None = None
    recovery: Recovery[C, R] | None = None

    @abstractmethod
    def stat_block(self, character: C, rules: R) -> StatBlock: ...

    @abstractmethod
    def rules_aid(self, rules: R, cast: Sequence[C]) -> Sequence[Part]:
        """What a fight between these characters calls for, in about a page. Players may see it."""

    @abstractmethod
    def precedence(self, character: C, rules: R, health: Health) -> Value:
        """The number that sets the turn order."""

    @abstractmethod
    def standing(self, character: C, rules: R, health: Health) -> HealthSummary: ...

    @abstractmethod
    def harmed(self, character: C, rules: R, health: Health, amount: int, place: str = "") -> tuple[Health, Text]:
        """Health after some harm, and a sentence on what came of it. Where harm `mends`, an amount below 0 heals."""

    def health(self, character: C, rules: R) -> Health:
        """As the character comes to a fight."""
        return Health(fate=fate_of(character))

    def precedence_among(self, character: C, rules: R, health: Health, friends: int, foes: int) -> Value:
        """The `precedence` of one who is among so many `friends` on their feet, itself included, and so many `foes`."""
        return self.precedence(character, rules, health)

    def places(self, rules: R) -> Mapping[str, Text]:
        """Where a blow can land, the usual place first."""
        return {}

    def usual_harms(self, rules: R) -> Mapping[int, Text]:
        """Amounts of harm that have a name."""
        return {}

    def usual_effects(self, rules: R) -> Sequence[Text]:
        """Names to offer for effects that count down."""
        return ()


class CountingReferee(Referee[C, R]):
    """For a game in which harm adds up to a limit."""

    mends = True
    at_the_limit: ClassVar[Fate]

    @abstractmethod
    def limit(self, character: C, rules: R) -> int: ...

    def harmed(self, character: C, rules: R, health: Health, amount: int, place: str = "") -> tuple[Health, Text]:
        limit = min(max(self.limit(character, rules), 1), MAX_NUMBER)
        lost = min(max(health.lost + amount, 0), limit)
        fate = self.at_the_limit if lost == limit else "" if health.lost >= limit else health.fate
        after = health.changed(lost=lost, fate=fate)
        terms = {"harm": self.harm_label, "amount": abs(amount), "left": self.standing(character, rules, after).summary}
        if amount < 0:
            return after, msg("Healed by {amount}: {left}.", **terms)
        return after, msg("{harm} {amount}: {left}.", **terms)


AnyReferee: TypeAlias = Referee[Any, Any]
