"""Weighing Fortune: on a failed test, and on damage that is dealt or suffered."""

from typing import Final

from builder.engine.rolls import Contest
from builder.systems.dzikie_pola.fight.bot import chances
from builder.systems.dzikie_pola.fight.bot.blows import Blows, Estimates
from builder.systems.dzikie_pola.fight.bot.candidates import Candidate
from builder.systems.dzikie_pola.fight.bot.pairings import Pairings
from builder.systems.dzikie_pola.fight.bot.prospects import best_blade
from builder.systems.dzikie_pola.fight.bot.tempo import Tempo, ill_armed
from builder.systems.dzikie_pola.fight.rules import checks, stages
from builder.systems.dzikie_pola.fight.rules.fortune import KEEP, REROLL
from builder.systems.dzikie_pola.fight.state import Blow, Fighter
from builder.systems.dzikie_pola.fight.view import DzikiePolaView
from builder.systems.dzikie_pola.rolls import D20

_LAST_CHANCE: Final = 100.0
"""The stake of staying conscious: Fortune is no use to the fallen."""
_MOST_FORTUNE: Final = 12
"""More than this is never worth spending on one damage roll."""


def _tempo(pairings: Pairings, attacker: Fighter, victim: Fighter) -> Tempo | None:
    """During the attacker's blow, if either holds a weapon that makes the lead matter."""
    estimates, armed = pairings.estimates, not (ill_armed(attacker, attacker.arm) or ill_armed(victim, victim.arm))
    if armed or attacker is victim or not estimates.weights.opening:
        return None
    lead = attacker.initiative + estimates.terms.initiative_per_attack - victim.initiative
    return pairings.of(attacker, victim).tempo(attacker, attacker.arm, attacker.cp, lead, victim)


def _blows(estimates: Estimates, attacker: Fighter, victim: Fighter, tempo: Tempo | None) -> Blows:
    return estimates.blows(estimates.profile(attacker, attacker.arm), estimates.profile(victim, victim.arm)).at(tempo)


def _spent(fighter: Fighter) -> int:
    """The CP that it lacks of a round with its best blade."""
    return best_blade(fighter).skill - fighter.cp


def weigh_failed_test(pairings: Pairings, view: DzikiePolaView) -> list[Candidate]:
    me, blow, (purpose, test) = view.me, view.blow, view.trial
    foe = blow.target if blow.attacker is me else blow.attacker
    estimates, attacking = pairings.estimates, blow.attacker is me
    tempo = _tempo(pairings, blow.attacker, blow.target)
    mine = _blows(estimates, me, foe, tempo if attacking else None)
    theirs = _blows(estimates, foe, me, None if attacking else tempo)
    purse, missed = estimates.purse(me.fortune), 1.0
    if purpose == stages.CONSCIOUSNESS:
        level = stake = _LAST_CHANCE
    elif purpose == stages.CONTEST:
        level = theirs.hit(blow.move, blow.part)
        stake = level + (estimates.purse(foe.fortune).cost(1) / 2 if foe.fortune else mine.hit(me.arm.plain, blow.part))
    elif purpose == stages.DEFENCE:
        stake = theirs.hit(blow.move, blow.part)
        level = stake - theirs.hit(blow.move, blow.part.deflected_to or blow.part)
    else:
        level = stake = _attacker_s_stake(estimates, mine, blow, purpose)
        missed = mine.missed(stake)
    candidates = [Candidate(0.0, KEEP)]
    for action in view.choices[1:]:
        if action == REROLL:
            fails, spent = chances.last_throw(chances.needed(test.afresh()), purse, stake / missed, 1)
            candidates.append(Candidate((1 - fails) * stake - theirs.gain(missed * (purse.cost(1) + spent)), action))
        else:
            gained = stake if action[1] == test.shortfall else level
            candidates.append(Candidate(gained - theirs.gain(missed * purse.cost(action[1])), action))
    return candidates


def _attacker_s_stake(estimates: Estimates, mine: Blows, blow: Blow, purpose: str) -> float:
    move, part, guard = blow.move, blow.part, blow.guard
    if purpose == stages.PRECISION:
        return mine.landed(move, part) - mine.landed(move, part.within or part)
    if guard is None:
        return mine.hit(move, part)
    check = checks.defence_test(estimates.terms, blow.target, guard, blow.guard_bonus, blow.attacker, move)
    return mine.defended(chances.needed(check), blow.target.fortune, mine.hit(move, part))


def weigh_damage(pairings: Pairings, view: DzikiePolaView) -> list[Candidate]:
    """Each worth is a chance of winning."""
    (victim, part), damage = view.wounded, view.damage
    attacker = view.blow.target if view.blow.attacker is victim else view.blow.attacker
    estimates, tempo, shift = pairings.estimates, _tempo(pairings, attacker, victim), 0
    if tempo is not None:  # Whoever is ahead for the moment should take fewer chances.
        weights = estimates.weights
        shift = round(weights.tempo * tempo.worth() + weights.cp * (_spent(victim) - _spent(attacker)))
    stakes = _blows(estimates, attacker, victim, tempo).stakes(part.disarms, min(victim.fortune, _MOST_FORTUNE), shift)
    purse = estimates.purse(attacker.fortune)
    candidates: list[Candidate] = []
    for action in view.choices:
        points: int = action[1] if len(action) > 1 else 0
        if view.stage == stages.WARD:
            if action == REROLL:
                chance = stakes.rerolled(damage.bonus, damage.vital, damage.times)
            else:
                chance = stakes.standing(damage.nudged(points), -points)
            candidates.append(Candidate(1 - chance, action))
        elif action == REROLL:
            chance = stakes.landed(damage.bonus, damage.vital, damage.times, 0.0)
            candidates.append(Candidate(chances.after_paying(chance, purse.cost(1)), action))
        else:
            chance = stakes.warded(damage.nudged(points))
            candidates.append(Candidate(chances.after_paying(chance, purse.cost(points)), action))
    return candidates


def weigh_foes(estimates: Estimates, view: DzikiePolaView) -> list[Candidate]:
    """In quick combat, where the loser of an exchange is hurt whoever began it."""
    me, part = view.me, estimates.terms.quick_part
    profile, candidates = estimates.profile(me, me.arm), []
    for action in view.choices:
        foe: Fighter = view.fighters[action[1]]
        rival = estimates.profile(foe, foe.arm)
        mine, theirs = checks.quick_value(me), checks.quick_value(foe)
        gain = Contest(D20, mine, theirs).ways() * estimates.blows(profile, rival).hit(me.arm.plain, part)
        loss = Contest(D20, theirs, mine).ways() * estimates.blows(rival, profile).hit(foe.arm.plain, part)
        candidates.append(Candidate((gain - loss) / D20**2, action))
    return candidates
