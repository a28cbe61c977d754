"""What a seat sees. This game hides nothing but the dice."""

from collections.abc import Mapping, Sequence
from typing import Any

from builder.core.text.messages import Text
from builder.engine.grids import HexGrid
from builder.engine.protocol import Action, Odds, View
from builder.systems.realistic_combat.fight import prompts
from builder.systems.realistic_combat.fight.rules.positions import destinations, turns_to_meet, warded, ways_back
from builder.systems.realistic_combat.fight.state import Fighter, Pending, RealisticCombatState


class RealisticCombatView(View[RealisticCombatState]):
    __slots__ = ()

    @property
    def grid(self) -> HexGrid:
        return self._state.grid

    @property
    def fighters(self) -> list[Fighter]:
        """By seat. Read them; never change them."""
        return self._state.fighters

    @property
    def names(self) -> tuple[str, ...]:
        return self._state.game.names

    @property
    def order(self) -> tuple[int, ...]:
        """The seats, in the order of their turns."""
        return self._state.order

    @property
    def turning(self) -> bool:
        """Whether a fighter whom nobody else threatens turns to meet an attacker."""
        return self._state.game.turning

    @property
    def step(self) -> Pending | None:
        """What is being decided, or None for a fighter's own turn."""
        return self._state.step

    @property
    def active(self) -> int:
        """Whose turn it is; -1 before the first."""
        return self._state.active

    @property
    def spent(self) -> int:
        """What has been done this turn, as bits such as `MOVED`."""
        return self._state.spent

    @property
    def lull(self) -> int:
        """For how many whole rounds nobody has tried to wound."""
        return max(self._state.round - self._state.attacked_in - 1, 0)

    def destinations(self, avoiding: int = 0) -> int:
        """The mask of hexes that the seat's fighter could move to, its own included."""
        return destinations(self._state, self._state.fighters[self.seat], avoiding)

    def destinations_of(self, fighter: Fighter) -> int:
        """The same for another fighter, were its turn now and the seat's own fighter out of its way."""
        return destinations(self._state, fighter, vacated=1 << self._state.fighters[self.seat].cell)

    def warded(self, foe: Fighter) -> int:
        """The mask of hexes that the seat's fighter cannot enter without that foe's prepared blow."""
        return warded(self._state, foe, self._state.fighters[self.seat])

    def ways_back(self, attacker: Fighter) -> list[int]:
        """The hexes to which the seat's fighter could dodge."""
        return ways_back(self._state, self._state.fighters[self.seat], attacker)

    def turns_to_meet(self, target: Fighter, attacker: Fighter) -> bool:
        return turns_to_meet(self._state, target, attacker)

    def data(self) -> dict[str, Any]:
        state = self._state
        fighters = [self._shown(fighter) for fighter in state.fighters]
        turn = state.active if state.active >= 0 else None
        return {"round": state.round, "order": list(state.order), "turn": turn, "fighters": fighters}

    def prompt(self) -> Text:
        return prompts.prompt(self._state)

    def label(self, action: Action) -> Text:
        return prompts.label(self._state, self.fighters[self.seat], action)

    def odds(self, action: Action) -> Sequence[Odds]:
        return prompts.odds(self._state, action) if action in self.choices else ()

    def unavailable(self) -> Mapping[Action, Text]:
        return prompts.unavailable(self._state) if self.choices else {}

    def _shown(self, fighter: Fighter) -> dict[str, Any]:
        place, guard = self.grid.place, fighter.guard
        return {
            "team": fighter.kit.team,
            "place": list(place[fighter.cell]),
            "facing": fighter.facing,
            "wounds": fighter.wounds,
            "fortitude": fighter.kit.fortitude,
            "out": fighter.out,
            "style": guard.style,
            "stance": guard.stance,
            "shield": guard.shield,
            "reach": guard.reach,
            "in_fighting": guard.in_fighting,
            "penalty": fighter.penalty,
            "prepared": fighter.ready and fighter.ready.key,
            "named": fighter.named,
            "dropped": [{"style": held.style, "place": list(place[cell])} for held, cell in fighter.dropped],
        }
