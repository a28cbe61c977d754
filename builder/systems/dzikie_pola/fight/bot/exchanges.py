"""What an attack or an answer is worth: the exchange that it leads to against the best reply, and the CP left after."""

from typing import Final

from builder.engine.protocol import Action
from builder.systems.dzikie_pola.fight.bot.blows import Blows, Estimates
from builder.systems.dzikie_pola.fight.bot.candidates import Answer, Candidate, Plan
from builder.systems.dzikie_pola.fight.bot.foes import pressure_on
from builder.systems.dzikie_pola.fight.bot.pairings import Pairing
from builder.systems.dzikie_pola.fight.bot.positions import Position, Pressure
from builder.systems.dzikie_pola.fight.bot.prospects import Prospect
from builder.systems.dzikie_pola.fight.bot.rounds import WIDEST_LEAD
from builder.systems.dzikie_pola.fight.bot.tempo import USUAL_CP
from builder.systems.dzikie_pola.fight.compile import NO_FOE, Arm, WeaponMove
from builder.systems.dzikie_pola.fight.rules.legality import BUY_CP
from builder.systems.dzikie_pola.fight.state import Fighter

TIE_BREAK: Final = 0.001
_DEAREST_CP: Final = 0.5
"""A combat point is seldom worth more."""
WORTHLESS: Final = -1e18


class Exchange:
    """One decision's sums against one foe. Every worth is to the one who decides."""

    def __init__(
        self, estimates: Estimates, pairing: Pairing, me: Fighter, foe: Fighter, fighters: list[Fighter], margin: float
    ) -> None:
        """`fighters` are those still standing.

        An action is dropped as soon as it is seen to fall short of an earlier one by `margin`.
        """
        self._margin, self._to_beat = margin, WORTHLESS
        self._estimates, self._terms, self._weights = estimates, estimates.terms, estimates.weights
        self.pairing, self._me, self._foe, self._fighters = pairing, me, foe, fighters
        self._rival = estimates.profile(foe, foe.arm)
        self._profile = estimates.profile(me, me.arm)
        self._foes = Pressure(foe.cp, foe.fortune, foe.done) if len(fighters) == 2 else pressure_on(me, fighters)
        self._lead = me.initiative - foe.initiative
        self._mine, self._theirs = (
            estimates.blows(self._profile, self._rival),
            estimates.blows(self._rival, self._profile),
        )
        self._purse = estimates.purse(me.fortune)
        if len(fighters) == 2 and (me.arm.reload or foe.arm.reload or pairing.fear):
            self._await_shots()
        fencing = self._profile if pairing.main is me.arm else estimates.profile(me, pairing.main)
        self._round = estimates.round_between(fencing, self._rival)
        self._position = self._position_at(me.arm, me.gaps[foe.seat])
        self.candidates: list[Candidate] = []

    def _await_shots(self) -> None:
        """In a duel. In teams a shot may well go to someone else."""
        me, foe, foes, looming = self._me, self._foe, self._foes, self._weights.looming
        feared = self.pairing.feared
        if _can_fire(foe, foe.arm):
            foes.shot, foes.in_hand = self._theirs.best_shot(), True
        elif feared is not None and _can_fire(foe, feared):
            gunman = self._estimates.profile(foe, feared)
            foes.shot = self.pairing.fear * self._estimates.blows(gunman, self._profile).best_shot()
        foes.spared = 1 - looming * foes.shot / self._theirs.decisive
        if _can_fire(me, me.arm):
            foes.spared *= 1 - looming * self._mine.best_shot() / self._mine.decisive

    def _timed(self, blows: Blows, arm: Arm, cp: int, lead: int) -> Blows:
        """My blows with this weapon, if I have these CP and this lead before one."""
        after = lead + self._terms.initiative_per_attack
        return blows.at(self.pairing.tempo(self._me, arm, max(cp - USUAL_CP, 0), after, self._foe))

    def _position_at(self, arm: Arm, gap: int) -> Position:
        return Position(self._estimates, self.pairing, self._round, arm, gap, self._foes)

    def _offer(
        self,
        worth: float,
        action: Action,
        bars: dict[Action, str],
        leads_to: str = "",
        plan: Plan | None = None,
        answer: Answer | None = None,
        reach: float = 0.0,
    ) -> None:
        """What only a lack of CP bars begins with buying one. The caller has counted the price.

        `reach` is by how much the worth may yet be corrected. Such an action rules no other out.
        """
        if worth + reach > self._to_beat:
            bar = bars.get(action)
            if bar == "" or (bar == "cp" and bars[BUY_CP] == ""):
                self.candidates.append(Candidate(worth, BUY_CP if bar else action, leads_to, plan, answer))
                if not reach:
                    self._to_beat = max(self._to_beat, worth - self._margin)

    def _dealt(self, worth: float, rest: float) -> float:
        """One of my blows and the `rest` of the round, which counts the less the likelier the blow is to end it all."""
        return worth + self._weights.goes_on * (1 - self._mine.decides * worth) * rest

    def _suffered(self, harm: float, rest: float) -> float:
        """The same for one of the foe's."""
        return self._weights.goes_on * (1 - self._theirs.decides * harm) * rest - harm

    def _striking_second(self, worth: float, harm: float, spoils: float, rest: float) -> float:
        return self._after_the_first(harm / self._theirs.decisive, spoils) * self._dealt(worth, rest) - harm

    def _after_the_first(self, decides: float, spoils: float) -> float:
        return max(1 - self._weights.first_strike * decides - self._weights.spoiling * spoils, 0.0)

    def _my_blow(self, position: Position, blow: Prospect, cp: int, lead: int, scale: float) -> float:
        """Against the foe's best defence. `cp` is what I have left."""
        foe_cp = self._foe.cp
        if blow.distracts and (lead > 0 or self._foe.done):  # There is the less to gain, the further ahead I am.
            scale *= 1 - blow.distracts * (1.0 if self._foe.done else min(lead / WIDEST_LEAD, 1.0))
        if blow.move.disarms:
            scale *= self._mine.timely(blow.move, foe_cp)
        lead += self._terms.initiative_per_attack
        if foe_cp >= blow.guard_cp:
            worth = self._dealt(scale * blow.met, self._after(position, blow, blow.met, cp, blow.guard_cp, lead))
            if scale * (blow.unmet - blow.met) < _DEAREST_CP * blow.guard_cp:  # The foe may do better to take it.
                rest = self._after(position, blow, blow.unmet, cp, 0, lead)
                worth = min(worth, self._dealt(scale * blow.unmet, rest))
        else:
            worth = self._dealt(scale * blow.exhausted, self._after(position, blow, blow.exhausted, cp, 0, lead))
        if 0 < blow.better_cp <= foe_cp + self._foe.fortune:
            rest = self._after(position, blow, blow.well_met, cp, blow.better_cp, lead)
            worth = min(worth, self._dealt(scale * blow.well_met + self._bought(blow.better_cp), rest))
        if 0 < blow.binding_cp <= foe_cp + self._foe.fortune and cp:
            rest = self._after(position, blow, blow.bound, cp, blow.binding_cp, lead)
            slowed = self._after(position, blow, blow.bound, cp, blow.binding_cp, lead - blow.slowed)
            rest += self._weights.foreseen * (slowed - self._weights.slowing - rest)
            worth = min(worth, self._dealt(scale * blow.bound + self._bought(blow.binding_cp), rest))
        return worth

    def _after(self, position: Position, blow: Prospect, worth: float, cp: int, foe_spent: int, lead: int) -> float:
        """The rest of the round. The nearer a distraction's `worth` is to its whole, the likelier it has landed."""
        rest = position.rest(cp, foe_spent, lead, self._me.done)
        if blow.distracts:
            ahead = position.rest(cp, foe_spent, lead - blow.move.foe_initiative, self._me.done)
            return rest + self._weights.outpacing * worth / blow.unmet * (ahead - rest)
        return rest

    def _forestalled(self, gunman: Fighter, move: WeaponMove) -> float:
        """What a move's maker gains if it lets a friend act before one who has a loaded gun in hand."""
        if gunman.arm.reload and not gunman.loads[gunman.arm.slot] and not gunman.done:
            for other in self._fighters:
                bystander = other is not self._me and other is not self._foe and not other.done
                overtakes = gunman.initiative + move.foe_initiative < other.initiative <= gunman.initiative
                if bystander and overtakes and gunman.gaps[other.seat] != NO_FOE:
                    return self._weights.forestalling * (self._mine if gunman is self._me else self._theirs).best_shot()
        return 0.0

    def _shot_cost(self, arm: Arm) -> float:
        """A thrown weapon is gone."""
        if arm.reload:
            return self._weights.primed if arm is self._me.arm else self._weights.powder
        return 2 * self.pairing.loss if arm is self.pairing.main else self._weights.throwing

    def _bought(self, cp: int) -> float:
        """What the foe must pay in Fortune to have so many CP."""
        return self._rival.purse.cost(cp - self._foe.cp)


def _can_fire(fighter: Fighter, arm: Arm) -> bool:
    return arm.reload > 0 and not fighter.loads[arm.slot] and not fighter.done and fighter.cp + fighter.fortune > 2
