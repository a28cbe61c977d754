"""What a seat sees of a fight. Nothing in this game is hidden but the dice to come."""

from collections.abc import Mapping, Sequence
from typing import Any

from builder.core.text.messages import Text
from builder.engine.protocol import Action, Odds, View
from builder.systems.dzikie_pola.combat_rules import DISTANCES
from builder.systems.dzikie_pola.fight import prompts
from builder.systems.dzikie_pola.fight.compile import NO_FOE, Arm, BodyPart, FightTerms
from builder.systems.dzikie_pola.fight.rules import legality, odds, stages
from builder.systems.dzikie_pola.fight.rules.damage import result_of
from builder.systems.dzikie_pola.fight.rules.weapons import allowance
from builder.systems.dzikie_pola.fight.state import Blow, DzikiePolaState, Fighter
from builder.systems.dzikie_pola.rolls import D20Test, DamageRoll

_PLACES = ("carried", "dropped", "lost")


class DzikiePolaView(View[DzikiePolaState]):
    """The fighters and blows that it gives are live, and are only to be read."""

    __slots__ = ()

    @property
    def terms(self) -> FightTerms:
        return self._state.terms

    @property
    def names(self) -> tuple[str, ...]:
        return self._state.game.names

    @property
    def fighters(self) -> list[Fighter]:
        return self._state.fighters

    @property
    def me(self) -> Fighter:
        return self._state.fighters[self.seat]

    @property
    def deciding(self) -> int | None:
        return self._state.seat if self._state.outcome is None else None

    @property
    def stage(self) -> str:
        """One of `stages`."""
        return self._state.stage

    @property
    def exchanges(self) -> int:
        """The attacks that are over."""
        return self._state.exchanges

    @property
    def gaps_before(self) -> tuple[int, ...]:
        """At `stages.TURN`: the distances of the one who has the lead, before any steps that it has just taken."""
        return self._state.gaps_before

    @property
    def put_away(self) -> Arm | None:
        """The weapon that has just been changed for another."""
        return self._state.put_away

    @property
    def blow(self) -> Blow:
        """The blow under way, at any decision but a turn."""
        return self._state.blow

    @property
    def held(self) -> Blow | None:
        """The attack that waits beneath a counterattack."""
        return self._state.held

    @property
    def trial(self) -> tuple[str, D20Test]:
        """At `stages.LUCK`: the failed test's purpose, and the test."""
        return self._state.purpose, self._state.trial

    @property
    def damage(self) -> DamageRoll:
        """At `stages.PRESS` and `stages.WARD`: the roll in question."""
        return self._state.damage

    @property
    def wounded(self) -> tuple[Fighter, BodyPart]:
        """At `stages.PRESS` and `stages.WARD`: who has been hit, and where."""
        return self._state.victim, self._state.struck

    @property
    def may_fell(self) -> bool:
        """At `stages.PRESS` and `stages.WARD`: whether the roll, if it stands, may put its victim out."""
        table, harm = self.terms.wounds, result_of(self._state, self.damage)
        tested = table.grades[harm.grade].consciousness is not None
        return self.damage.kills or harm.dead or tested or (self.terms.first_blood and harm.grade > 0)

    def full_cp(self, fighter: Fighter) -> int:
        return allowance(self.terms, fighter.arm, fighter.opening_penalty, self.round)

    def cost(self, action: Action) -> int:
        """The CP that an action asks of this seat."""
        return legality.cost(self.terms, self.me, action)

    def prompt(self) -> Text:
        return prompts.prompt(self._state)

    def label(self, action: Action) -> Text:
        return prompts.label(self._state, action)

    def unavailable(self) -> Mapping[Action, Text]:
        return prompts.unavailable(self._state) if self.choices else {}

    def odds(self, action: Action) -> Sequence[Odds]:
        return odds.odds_of(self._state, action) if action in self.choices else ()

    def data(self) -> dict[str, Any]:
        state = self._state
        stage = state.stage if state.outcome is None else "end"
        pending = [] if stage in ("end", stages.TURN, stages.ENGAGE) else [state.held, state.blow]
        roll = None
        if stage == stages.LUCK:
            roll = {"purpose": state.purpose, **state.trial.shown()}
        elif stage in (stages.PRESS, stages.WARD):
            roll = {"purpose": "damage", **state.damage.shown()}
        return {
            "round": state.round,
            "stage": stage,
            "deciding": self.deciding,
            "fighters": [self._fighter_data(fighter) for fighter in state.fighters],
            "blows": [_blow_data(blow, stage) for blow in pending if blow],
            "roll": roll,
        }

    def _fighter_data(self, fighter: Fighter) -> dict[str, Any]:
        terms, base = self.terms, fighter.base
        return {
            "name": self.names[fighter.seat],
            "team": base.team,
            "arms": base.clan,
            "out": fighter.out or None,
            "cp": fighter.cp,
            "full_cp": self.full_cp(fighter),
            "initiative": fighter.initiative,
            "skill": fighter.skill,
            "fortune": fighter.fortune,
            "passed": fighter.done,
            "aiming_at": fighter.aim and fighter.aim[1],
            "wounds": terms.wounds.written(fighter.wounds),
            "penalty": fighter.penalty,
            "modifier": fighter.modifier,
            "effects": [{"name": name, "rounds": rounds, "modifier": by} for name, rounds, by in fighter.effects],
            "in_hand": fighter.arm.slot,
            "weapons": [
                {"id": arm.id, "place": _PLACES[fighter.places[arm.slot]], "reloading": fighter.loads[arm.slot]}
                for arm in base.arms
            ],
            "distances": [None if gap == NO_FOE or fighter.out else DISTANCES[gap] for gap in fighter.gaps],
        }


def _blow_data(blow: Blow, stage: str) -> dict[str, Any]:
    placed = blow.move.kind != "shot" or stage in (stages.PRESS, stages.WARD)
    return {
        "attacker": blow.attacker.seat,
        "target": blow.target.seat,
        "move": blow.move.id,
        "location": blow.part.id if placed else None,
        "defence": blow.guard and blow.guard.id,
        "clash": blow.clash,
    }
