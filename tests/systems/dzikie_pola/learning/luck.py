"""What each die's face did for a team, so that it can be taken out of what an action seems to have gained.

A network rates every face that the die could have shown, and the luck is how far this one beat their mean. So it is 0
on average however poor the network, and takes away noise only (a control variate).
"""

import numpy as np

from builder.engine.dice import Dice
from builder.systems.dzikie_pola.fight.bot.chances import needed
from builder.systems.dzikie_pola.fight.rules import checks, stages
from builder.systems.dzikie_pola.rolls import D20

_DAMAGE, _LOCATION, _ROLL_OFF = "damage", "location", "roll-off"
_TESTS = stages.DEFENCE, stages.CONSCIOUSNESS, stages.SHOT, stages.ATTACK, stages.PRECISION
_KINDS = _DAMAGE, _LOCATION, _ROLL_OFF, *_TESTS
_FLAGS = {kind: [kind == each for each in _KINDS] for kind in _KINDS}
_FACES = np.arange(1, D20 + 1, dtype=np.float32)


class NotedDice(Dice):
    """Set `state` once the fight has started, and `turn` as it goes on. Call `note` after each action."""

    def __init__(self, seed):
        super().__init__(seed)
        self.state, self.turn, self._pending, self._ties = None, 0, None, 0
        self.rolls = []
        """For each: its turn, 1 or -1 for the team that a high face helps, the face, its bonus, then its context."""

    def roll(self, sides, first=1):
        self.note()
        face, state = Dice.roll(self, sides, first), self.state
        if state is not None and sides == D20:
            hurting, blow = state.stage in (stages.PRESS, stages.WARD), state.blow
            subject = state.victim if hurting else state.roller
            other = blow.attacker if subject is blow.target else blow.target
            teams = [each.base.team == subject.base.team for each in state.fighters if not each.out]
            figures = [sum(teams), len(teams), subject.fortune, subject.penalty, subject.cp, subject.skill]
            figures += other.fortune, other.cp, other.skill, checks.damage_bonus(blow.move, blow.part, blow.target)
            figures += blow.move.harmless, state.stage in (stages.LUCK, stages.WARD)
            side = 1 - 2 * subject.base.team
            self._pending = face, side, figures, state.stage, state.purpose, state.trial, state.damage
        return face

    def note(self):
        """What the last die was for shows only once it has been rolled."""
        if self._pending:
            state, (face, side, figures, stage, kind, trial, damage), self._pending = self.state, self._pending, None
            bonus, times, vital, ties, self._ties = 0, 1, False, self._ties, 0
            if state.trial is not trial:
                bonus = -needed(state.trial.check)
            elif state.damage is not damage:
                kind, side, damage = _DAMAGE, -side, state.damage
                bonus, times, vital = damage.bonus, damage.times, damage.vital
            elif stage != stages.TURN:
                kind = _LOCATION
            else:
                able = [each for each in state.fighters if not each.done and (each.cp or each.fortune or each.aim)]
                lead = max(each.initiative for each in able)
                tied = [each for each in able if each.initiative == lead]
                roller, self._ties = tied[ties % len(tied)], ties + 1
                kind, side, figures[2:6] = _ROLL_OFF, 1 - 2 * roller.base.team, (roller.fortune, 0, roller.cp, 0)
                figures[6:] = len({each.base.team for each in tied}), len(tied), roller.arm.reload, 0, 0, 0
            self.rolls.append((self.turn, side, face, bonus, times, vital, *_FLAGS[kind], *figures))


def by_face(rolls):
    """The inputs for every face of each roll, and their factors. These rolls have a stake in place of a turn."""
    totals = (rolls[:, 3:4] + _FACES) * rolls[:, 4:5]
    faces = np.broadcast_arrays(_FACES, totals.clip(-10, 45), totals >= 0, _FACES == 1, (_FACES == D20) * rolls[:, 5:6])
    context = np.broadcast_to(rolls[:, None, 3:], (*totals.shape, rolls.shape[1] - 3))
    inputs = np.concatenate([np.stack(faces, -1), context], -1, dtype=np.float32)
    return inputs, ((rolls[:, 2:3] == _FACES) - np.float32(1 / D20)) * rolls[:, :1] * rolls[:, 1:2]
