"""A fight's data: what is compiled once, and the little that changes from blow to blow."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from builder.core.text.messages import Text
from builder.engine.dice import Dice
from builder.engine.grids import HexGrid
from builder.engine.protocol import Action, Game, State

MOVED, ATTACKED, PREPARED, CHANGED_STANCE, CHANGED_SHIELD = 1, 2, 4, 8, 16
"""What is done once a turn, as bits. A major reaction, or picking a weapon up, also sets `ATTACKED`."""

END: Action = ("end",)
STAY: Action = ("stay",)

Pair = tuple[int, int]
"""A figure outside in-fighting, then in it."""


@dataclass(slots=True, eq=False)
class Blow:
    """An attack, as one guard makes it."""

    key: str
    reach: int
    power: Pair
    reaction: Pair
    penalty: int = 0
    """To the attacker's reaction, until its next turn."""
    pushes: bool = False
    free: bool = False
    """Given by a reaction, so it triggers none (RC-17)."""


@dataclass(slots=True, eq=False)
class Defence:
    key: str
    action: Action
    contest: str | None
    figure: Pair
    save: int
    """The armour save against a hit that this defence lets through."""
    steps: bool
    strikes: bool


@dataclass(slots=True, eq=False)
class Reaction:
    key: str
    major: bool
    trigger: str | None
    effect: str | None
    block: int
    penalty: int
    """To the reaction of an attacker who was blocked."""
    forces: str | None


@dataclass(slots=True, eq=False)
class Guard:
    """All that follows from one fighter's style, stance and shield stance. Without a `style` it is disarmed."""

    style: str | None
    stance: str | None
    shield: str | None
    keen: int
    agility: int
    save: int
    movement: int
    reach: int
    in_fighting: int
    flows: bool
    blows: dict[str, Blow] = field(default_factory=dict)
    free_blows: dict[str, Blow] = field(default_factory=dict)
    """By the reaction that gives them; empty in a guard that allows no attacks."""
    defences: dict[str, Defence] = field(default_factory=dict)
    reactions: dict[str, Reaction] = field(default_factory=dict)
    stance_changes: tuple[Action, ...] = ()
    shield_changes: tuple[Action, ...] = ()
    menus: dict[tuple[int, tuple[int, ...]], tuple[Action, ...]] = field(default_factory=dict)
    """Where `guards.menu` keeps its answers."""


@dataclass(slots=True, eq=False)
class Kit:
    """What one seat brings to a fight."""

    team: int
    initiative: int
    fortitude: int
    guards: dict[tuple[str | None, str | None, str | None], Guard]
    """By style, stance and shield stance. The first is the one that it starts from."""
    spare_style: str | None
    """The style in which it may go on when disarmed."""
    longest_reach: int


@dataclass(slots=True, eq=False)
class Fighter:
    kit: Kit
    seat: int
    guard: Guard
    cell: int
    facing: int
    foes: tuple[int, ...]
    """The seats of those still standing."""
    wounds: int = 0
    out: bool = False
    penalty: int = 0
    """To its reaction, until its next turn."""
    ready: Reaction | None = None
    named: int | None = None
    """The foe against whom the reaction is prepared."""
    dropped: tuple[tuple[Guard, int], ...] = ()
    """Each weapon on the ground: the guard that it was lost from, and its cell."""

    def copy(self) -> Fighter:
        return Fighter(
            self.kit,
            self.seat,
            self.guard,
            self.cell,
            self.facing,
            self.foes,
            self.wounds,
            self.out,
            self.penalty,
            self.ready,
            self.named,
            self.dropped,
        )


class Pending:
    """Something that waits on the fight's stack for one seat. It never changes, so clones share it."""

    def __init__(self, seat: int) -> None:
        self.seat = seat


class Face(Pending): ...


class OpeningStance(Pending):
    """RC-21: fighters take their stances before the first round."""


class OpeningShield(Pending): ...


class StanceAfterAttack(Pending):
    """The change of stance that must follow a flowing style's attack."""


class Answer(Pending):
    """Something pending that answers what a foe has done."""

    def __init__(self, seat: int, foe: int) -> None:
        self.seat, self.foe = seat, foe


class Defend(Answer):
    def __init__(self, seat: int, foe: int, blow: Blow) -> None:
        self.seat, self.foe, self.blow = seat, foe, blow


class StepAway(Answer): ...


class StepIn(Answer): ...


class PlaceWeapon(Answer): ...


class FreeAttack(Answer): ...


class CompiledFight(Game):
    """All that a state knows of its game. It never changes."""

    grid: HexGrid
    fighters: list[Fighter]
    turning: bool
    """House: whether a fighter whom no other foe threatens turns to meet an attacker."""
    reach_stops_moves: bool
    labels: Mapping[tuple[str, str], Text]

    def label(self, kind: str, key: str) -> Text:
        """The name of a technique, a stance, a shield stance, a style, or a style's weapon."""
        return self.labels.get((kind, key), key)


class RealisticCombatState(State):
    __slots__ = ("active", "attacked_in", "fighters", "game", "grid", "occupied", "order", "pending", "spent", "step")

    may_yield = True

    def __init__(self, game: CompiledFight, dice: Dice, events: bool) -> None:
        super().__init__(dice, events)
        self.game = game
        self.grid = game.grid
        self.fighters = [fighter.copy() for fighter in game.fighters]
        self.occupied = sum(1 << fighter.cell for fighter in self.fighters)
        self.order: tuple[int, ...] = ()
        self.active = -1
        """Whose turn it is; -1 before the first."""
        self.spent = 0
        """What that fighter has done this turn."""
        self.attacked_in = 0
        """The last round in which a blow could have wounded anyone."""
        self.step: Pending | None = None
        """What is being decided; None for a fighter's own turn."""
        self.pending: list[Pending] = []

    def _copy_into(self, twin: Self) -> None:
        twin.game = self.game
        twin.grid = self.grid
        twin.fighters = [fighter.copy() for fighter in self.fighters]
        twin.occupied = self.occupied
        twin.order = self.order
        twin.active = self.active
        twin.spent = self.spent
        twin.attacked_in = self.attacked_in
        twin.step = self.step
        twin.pending = self.pending.copy()
