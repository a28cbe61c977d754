"""Naming a Stealth card and accusing, from what a seat can know: the deck list, less the cards that it has seen.

A wrong accusation costs only the accuser's reactions. So it accuses freely when it holds none, and a lie pays mostly
by keeping the foe honest: the bot lies as often as it can afford to, and supposes that others do the same.
"""

from random import Random
from typing import Final

from builder.engine.protocol import Action
from builder.systems.deck_combat.fight.bot.dice_odds import table_of
from builder.systems.deck_combat.fight.bot.hand import HandValues, share_stopped
from builder.systems.deck_combat.fight.bot.reacting import threat
from builder.systems.deck_combat.fight.bot.values import Values
from builder.systems.deck_combat.fight.compile import DAMAGE_STEPS, CardUse
from builder.systems.deck_combat.fight.rules.hidden_cards import copies_in, could_be_face_down
from builder.systems.deck_combat.fight.rules.stealth import ACCUSE
from builder.systems.deck_combat.fight.state import NO_REACTIONS, PASS, Accusation, Fighter, Play
from builder.systems.deck_combat.fight.view import DeckCombatView

_BLUFF_BUDGET: Final = 0.012
"""The value that it gives up, for each claim, to lies that are caught."""
_MOST_BLUFFS: Final = 0.5
_LEAST_SUSPICION: Final = 0.1
"""How often it supposes that even a good card is named as another, since people bluff more than it does."""


def name_a_card(view: DeckCombatView, values: Values, target: Fighter, rng: Random) -> Action:
    """A trap needs a lie; any other card is sometimes talked up. The card named is one that it could still hold."""
    me, truth = view.me, ("claim", view.face_down)
    deck, gone = list(me.stats.deck), [*me.discard, *me.lost]
    menace = {action: max(values.gain(view, me.stats.uses[action[1]], target), 0.0) for action in view.choices}
    honest = menace.pop(truth, None)
    credible = {each: gain for each, gain in menace.items() if copies_in(deck, each[1]) > copies_in(gone, each[1])}
    lies = {each: gain for each, gain in (credible or menace).items() if gain > (honest or 0.0)}
    if honest is not None and not (lies and credible and rng.random() < _bluff_chance(honest)):
        return truth
    return rng.choices(list(lies), [gain * gain for gain in lies.values()])[0] if lies else view.choices[0]


def judge(view: DeckCombatView, values: Values, cards: HandValues, accusation: Accusation, rng: Random) -> Action:
    """It accuses the more often, the more a right accusation would gain beside what a wrong one would lose."""
    play = view.play_at(-2)
    at_stake = threat(view, values, play)
    targeted = view.seat in play.targets
    spared = _spared_by_reactions(view, values, cards, play, at_stake) if targeted else 0.0
    gain = loss = 0.0
    for use, chance in face_down_odds(view, values, play):
        if use.card == play.use.card:
            loss += chance * spared
        else:
            sprung = values.gain(view, use.trap, view.me) if use.trap is not None and targeted else 0.0
            gain += chance * (at_stake - spared - sprung)
    if gain <= 0 or (
        targeted and len(accusation.waiting) > 1
    ):  # A friend's accusation springs no trap, and risks less.
        return PASS
    return ACCUSE if rng.random() * (gain * gain + loss * loss) < gain * gain else PASS


def face_down_odds(view: DeckCombatView, values: Values, play: Play) -> list[tuple[CardUse, float]]:
    """The cards that may lie behind a claim, each with its chance."""
    player, target, unseen = view.fighters[play.seat], view.fighters[play.targets[0]], view.unseen(play.seat)
    weights = []
    for card in could_be_face_down(player, play.use.card):
        if copies := copies_in(unseen, card):
            use = player.stats.uses[card]
            lies = 1.0 if use.trap else max(_bluff_chance(values.gain(view, use, target)), _LEAST_SUSPICION)
            weights.append((use, copies * (1 - lies if card == play.use.card else lies)))
    total = sum([weight for _, weight in weights])
    return [(use, weight / total) for use, weight in weights]


def _bluff_chance(honest_gain: float) -> float:
    return min(_BLUFF_BUDGET / max(honest_gain, 1e-9), _MOST_BLUFFS)


def _spared_by_reactions(view: DeckCombatView, values: Values, cards: HandValues, play: Play, at_stake: float) -> float:
    """How much of a claim the seat's best reaction would save, less what that card is worth."""
    me, best = view.me, 0.0
    hurts = [step for step in play.use.steps if step.do == "damage"]
    for trigger in () if me.bans & NO_REACTIONS else ("played", *DAMAGE_STEPS) if hurts else ("played",):
        subject = play.seat if trigger == "played" else me.seat
        reactor = values.game.reactors[trigger, subject, "", play.use].get(me.seat)
        for use in reactor.uses if reactor else ():
            if view.chance_held(me.seat, use):
                share = 1.0 if trigger == "played" else share_stopped(use)  # DC-31
                for step in use.steps:
                    if step.do == "outroll":
                        share = table_of(step.roll).against(hurts[0].roll.mean() + 1)[0]
                best = max(best, share * at_stake - cards.cost(view, use.card, values.weights.spend_reaction))
    return best
