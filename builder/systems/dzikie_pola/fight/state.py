"""What changes as a fight goes on: the fighters, the blow under way, and the roll in question."""

from __future__ import annotations

from typing import Final, Self, TypeVar

from mypy_extensions import mypyc_attr

from builder.engine.dice import Dice
from builder.engine.protocol import State
from builder.engine.rolls import Check
from builder.systems.dzikie_pola.fight.compile import Arm, BodyPart, CompiledFighter, CompiledGame, WeaponMove
from builder.systems.dzikie_pola.rolls import D20Test, DamageRoll, d20_test
from builder.systems.dzikie_pola.wounds import Wounds

T = TypeVar("T")

CARRIED, DROPPED, LOST = range(3)
"""Where a weapon is. One that is thrown or broken is lost."""
_NO_TEST: Final = D20Test(d20_test(0, 0), 1)
_NO_DAMAGE: Final = DamageRoll(0, 1)


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


@mypyc_attr(serializable=True)
class Fighter:
    """Every field is replaced rather than changed in place, so a shallow copy is independent."""

    def __init__(
        self,
        base: CompiledFighter,
        seat: int,
        arm: Arm,
        fortune: int,
        gaps: tuple[int, ...],
        places: tuple[int, ...],
        loads: tuple[int, ...],
        wounds: Wounds,
        penalty: int = 0,
        shaky: bool = False,
        rooted: bool = False,
        cp: int = 0,
        initiative: int = 0,
        opening_penalty: int = 0,
        done: bool = False,
        run: int = 0,
        aim: tuple[WeaponMove, int] | None = None,
        out: str = "",
    ) -> None:
        self.base = base
        self.seat = seat
        self.arm = arm
        """The weapon in hand."""
        self.fortune = fortune
        self.gaps = gaps
        self.places = places
        self.loads = loads
        """The rounds of reloading that each weapon still needs."""
        self.wounds = wounds
        self.penalty = penalty
        self.shaky = shaky
        """Whether its attacks need a test."""
        self.rooted = rooted
        """Whether it cannot move."""
        self.cp = cp
        self.initiative = initiative
        """As it stands now, with the weapon, wounds and all that has happened this round."""
        self.opening_penalty = opening_penalty
        """The penalty with which it began the round."""
        self.done = done
        """Whether it starts no more attacks this round (DP-19)."""
        self.run = run
        """Its attacks in a row."""
        self.aim = aim
        """An aimed shot that waits for its moment, and the target's seat."""
        self.out = out
        """Why it is out of the fight, if it is."""
        self.modifier = 0
        """What the GM adds to its next roll."""
        self.effects: tuple[tuple[str, int, int], ...] = ()
        """The GM's: each one's name, its rounds left, and what it adds to tests of skill."""

    def copy(self) -> Fighter:
        twin = Fighter(self.base, self.seat, self.arm, self.fortune, self.gaps, self.places, self.loads, self.wounds)
        twin.penalty, twin.shaky, twin.rooted, twin.cp = self.penalty, self.shaky, self.rooted, self.cp
        twin.initiative, twin.opening_penalty, twin.done = self.initiative, self.opening_penalty, self.done
        twin.run, twin.aim, twin.out = self.run, self.aim, self.out
        twin.modifier, twin.effects = self.modifier, self.effects
        return twin

    @property
    def skill(self) -> int:
        """With the weapon in hand, and the wounds."""
        return self.arm.skill + self.penalty

    @property
    def edge(self) -> int:
        """All that the GM adds to its next test of skill."""
        return self.modifier + sum([effect[2] for effect in self.effects]) if self.effects else self.modifier

    def initiative_with(self, move: WeaponMove) -> int:
        """What counts for the right to counterattack (DP-10)."""
        return self.initiative + move.initiative


@mypyc_attr(serializable=True)
class Blow:
    """An attack or a shot, from its declaration until its end."""

    __slots__ = ("abandoned", "arm", "attacker", "clash", "guard", "guard_bonus", "move", "part", "target", "withdraws")

    def __init__(self, attacker: Fighter, target: Fighter, move: WeaponMove, part: BodyPart) -> None:
        self.attacker = attacker
        self.target = target
        self.move = move
        self.arm = attacker.arm
        self.part = part
        """Where it is aimed, and later where it lands. For a shot, it means nothing until it is rolled."""
        self.clash = False
        """Whether both attack and neither defends."""
        self.abandoned = False
        """Whether it is a counterattack, which its target must give up an attack to defend against."""
        self.guard: WeaponMove | None = None
        self.guard_bonus = 0
        self.withdraws = False

    def copy(self, fighters: list[Fighter]) -> Blow:
        """The same blow between the copies of its fighters."""
        twin = Blow(fighters[self.attacker.seat], fighters[self.target.seat], self.move, self.part)
        twin.arm, twin.clash, twin.abandoned = self.arm, self.clash, self.abandoned
        twin.guard, twin.guard_bonus, twin.withdraws = self.guard, self.guard_bonus, self.withdraws
        return twin


class DzikiePolaState(State):
    """The blow, the test (`trial`) and the damage are the latest ones; `stage` says which is still pending."""

    __slots__ = (
        "actor",
        "blow",
        "check",
        "damage",
        "exchanges",
        "fighters",
        "game",
        "gaps_before",
        "held",
        "passed",
        "purpose",
        "put_away",
        "rerolled_by",
        "rival_trial",
        "roller",
        "stage",
        "steps",
        "struck",
        "terms",
        "trial",
        "victim",
    )

    may_yield = True

    def __init__(self, game: CompiledGame, dice: Dice, events: bool) -> None:
        super().__init__(dice, events)
        self.game = game
        self.terms = terms = game.terms
        self.fighters: list[Fighter] = []
        for base in game.combatants:
            places, loads = (CARRIED,) * len(base.arms), (0,) * len(base.arms)
            fighter = Fighter(base, base.seat, base.first, base.fortune, base.gaps, places, loads, base.wounds)
            if base.wounds:
                fighter.penalty, fighter.shaky, fighter.rooted = terms.wounds.toll(base.wounds)
            self.fighters.append(fighter)
        first = self.fighters[0]
        self.stage = ""
        self.steps = 0
        """The actions taken so far."""
        self.exchanges = 0
        """The attacks that are over, each with any counterattack."""
        self.actor: Fighter | None = None
        """Who has the lead, from when that is settled until it is used."""
        self.gaps_before = first.gaps
        """Its distances when it took the lead."""
        self.put_away: Arm | None = None
        """The weapon that the latest draw replaced, until anyone attacks or passes."""
        self.blow = Blow(first, first, first.arm.plain, terms.quick_part)
        self.held: Blow | None = None
        """The attack that waits beneath a counterattack."""
        self.purpose = ""
        self.roller = first
        self.check: Check = _NO_TEST.check
        """The test that is about to be thrown."""
        self.trial = self.rival_trial = _NO_TEST
        self.passed = False
        self.victim = first
        self.struck = terms.quick_part
        self.damage = _NO_DAMAGE
        self.rerolled_by: int | None = None
        """The last seat to have had the damage rerolled. Each of the two may do so once."""

    def _copy_into(self, twin: Self) -> None:
        twin.game, twin.terms, twin.stage, twin.steps = self.game, self.terms, self.stage, self.steps
        twin.fighters = fighters = [fighter.copy() for fighter in self.fighters]
        twin.actor = self.actor and fighters[self.actor.seat]
        twin.blow = self.blow.copy(fighters)
        twin.held = self.held and self.held.copy(fighters)
        twin.purpose, twin.roller, twin.passed = self.purpose, fighters[self.roller.seat], self.passed
        twin.trial, twin.rival_trial, twin.rerolled_by = self.trial, self.rival_trial, self.rerolled_by
        twin.victim, twin.struck, twin.damage = fighters[self.victim.seat], self.struck, self.damage
        twin.exchanges = self.exchanges
        twin.check, twin.gaps_before, twin.put_away = self.check, self.gaps_before, self.put_away
