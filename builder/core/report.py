"""What checking a character finds: explained numbers, budgets and problems."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import field
from enum import StrEnum

from builder.core.frozen import frozen
from builder.core.text.messages import Message, Text, joined, msg, number, signed


@frozen
class Value:
    """A derived number, and the working that gives it: "(Dexterity 9 + Awareness 8) / 2, rounded up"."""

    label: Text
    amount: int
    working: Text
    modifier: bool = False
    """Whether it is added to something, and so shown with its sign."""
    unit: str = ""

    @property
    def shown(self) -> str:
        return (signed(self.amount) if self.modifier else number(self.amount)) + self.unit

    @property
    def breakdown(self) -> Message:
        return msg("{amount} = {working}", amount=self.shown, working=self.working)


def total(label: Text, terms: Iterable[tuple[Text, int]], *, modifier: bool = False) -> Value:
    """A sum whose terms remember their sources: "Type 7, bought +3". Zeros after the first term go unsaid."""
    (first_source, first), *others = terms
    parts = [msg("{source} {amount}", source=first_source, amount=number(first))]
    parts += [msg("{source} {amount}", source=source, amount=signed(amount)) for source, amount in others if amount]
    return Value(label, first + sum(amount for _, amount in others), joined(parts), modifier)


@frozen
class Budget:
    """Something spent out of what is available. `minimum` is the least that must be spent, as in a deck."""

    label: Text
    spent: int
    available: int
    explanation: tuple[Text, ...] = ()
    """Where the points come from and where they went, a line each."""
    minimum: int = 0

    @property
    def left(self) -> int:
        return self.available - self.spent


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"


@frozen
class Problem:
    """A broken rule. The message says how to mend it."""

    rule: str
    severity: Severity
    subject: str
    """The id of the card, skill or field at fault."""
    message: Text
    field: str = ""
    """The character's field that holds the subject, such as `deck`; empty if the subject is itself a field."""


def error(rule: str, subject: str, message: Text, field: str = "") -> Problem:
    return Problem(rule, Severity.ERROR, subject, message, field)


def warning(rule: str, subject: str, message: Text, field: str = "") -> Problem:
    return Problem(rule, Severity.WARNING, subject, message, field)


@frozen
class Report:
    """Everything that follows from a character's choices."""

    values: Mapping[str, Value]
    """The headline numbers, always in view."""
    budgets: Mapping[str, Budget]
    problems: tuple[Problem, ...]
    details: Mapping[str, Value] = field(default_factory=dict)
    """Every other derived number, by a dotted key such as `skills.riding.test`."""
    headings: Mapping[str, Text] = field(default_factory=dict)
    """What some details are about, by the start of their keys, such as `weapons.karabela`."""

    @property
    def legal(self) -> bool:
        return all(problem.severity is not Severity.ERROR for problem in self.problems)
