"""The standard bot's reactions: each is played when it saves or gains more than it is worth in hand."""

from builder.engine.protocol import Action
from builder.systems.deck_combat.fight.bot.attacks import remaining_harm, untargeted_gain
from builder.systems.deck_combat.fight.bot.dice_odds import table_of
from builder.systems.deck_combat.fight.bot.hand import HandValues
from builder.systems.deck_combat.fight.bot.values import Values
from builder.systems.deck_combat.fight.compile import DAMAGE_STEPS, CardUse, EffectStep
from builder.systems.deck_combat.fight.rules.reactions import reaction_targets
from builder.systems.deck_combat.fight.state import NOBODY, PASS, Play, ReactionWindow
from builder.systems.deck_combat.fight.view import DeckCombatView


def react(view: DeckCombatView, values: Values, cards: HandValues, window: ReactionWindow) -> Action:
    known, hand, share = view.me.stats.reactions[window.trigger], view.hand, values.weights.spend_reaction
    best, most = PASS, 0.0
    for action in view.choices:
        verb: str = action[0]
        if verb == "discard":  # A queue is discarded down to its reaction.
            given_up = 0.0
            for place in range(1, len(hand)):
                given_up += cards.cost(view, hand[place - 1], values.weights.spend_other)
                if (use := known.get(hand[place])) is not None and view.could_answer(window, use):
                    gain = (
                        reaction_gain(view, values, cards, window, use) - cards.cost(view, use.card, share) - given_up
                    )
                    best, most = (action, gain) if gain > most and best == PASS else (best, most)
        elif verb != "pass":
            gain = reaction_gain(view, values, cards, window, known[action[1]])
            gain -= 0.0 if verb == "recall" else cards.cost(view, action[1], share) * _risk(view, known[action[1]])
            if gain > most:
                best, most = action, gain
    return best


def threat(view: DeckCombatView, values: Values, play: Play, power: float = 1.0, time: float = 1.0) -> float:
    """What the viewer's side loses if a play resolves."""
    for percent, _, scope in play.scales:
        power *= percent / 100 if scope != "duration" else 1.0
        time *= percent / 100 if scope != "damage" else 1.0
    gain = sum([values.gain(view, play.use, view.fighters[seat], power, time) for seat in play.targets])
    if play.window != NOBODY and not play.targets and (answered := view.answered_by(play)) is not None:
        return -threat(view, values, answered)
    if not play.targets:
        gain = 0.5 * values.paces[play.seat].total
    return gain if play.seat in view.me.stats.foes else -gain


def reaction_gain(
    view: DeckCombatView, values: Values, cards: HandValues, window: ReactionWindow, use: CardUse
) -> float:
    me = view.me
    gain = untargeted_gain(view, values, cards, use)
    for seat in reaction_targets(window, me, use) or (me.seat,):
        gain += values.gain(view, use, view.fighters[seat])
    for step in use.steps:
        if window.trigger in DAMAGE_STEPS:
            gain += _saving(view, values, step)
        elif step.do == "push" and step.away:
            gain += _attack_denied(view, values, window, step)
        elif step.do == "dispel":
            bearer = view.fighters[window.subject]
            relief = remaining_harm(values, bearer, view.play_at(window.play).use.card)
            gain += -relief if bearer.seat in me.stats.foes else relief
        elif step.do == "negate" or step.do == "redirect" or step.do == "scale":
            gain += _spoiling(view, values, step, view.play_at(window.play))
    if gain > 0:
        for follow_up in me.stats.reactions.get("follow-up", {}).values():
            if follow_up.follows == use.card and follow_up.card in view.hand:
                gain += max(values.gain(view, follow_up, view.fighters[window.attacker]), 0.01)
    return gain


def _risk(view: DeckCombatView, use: CardUse) -> float:
    """The chance that the card is used up: one that stays when it works is lost only when it fails."""
    for step in use.steps:
        if step.do == "outroll" and step.stays:
            return 1 - table_of(view.me.roll_of(step)).against(view.blow_at(-2).amount + 1)[0]
    return 1.0


def _spoiling(view: DeckCombatView, values: Values, step: EffectStep, play: Play) -> float:
    before = threat(view, values, play)
    if step.do == "negate":
        return before / 2 if step.coin else before
    if step.do == "scale":
        return before - threat(view, values, play, step.percent / 100, step.percent / 100)
    return before + max([redirected_gain(view, values, play, seat) for seat in view.new_targets(play)], default=0.0)


def redirected_gain(view: DeckCombatView, values: Values, play: Play, seat: int) -> float:
    gain = values.gain(view, play.use, view.fighters[seat])
    return -gain if play.seat in view.me.stats.foes else gain


def _saving(view: DeckCombatView, values: Values, step: EffectStep) -> float:
    blow = view.blow_at(-2)
    victim, saved = view.fighters[blow.victim], 0.0
    whole = values.wound(victim, blow.amount)
    if step.do == "soften":
        saved = whole - values.wound(victim, blow.amount * step.percent // 100)
    elif step.do == "outroll":
        saved = whole * table_of(view.me.roll_of(step)).against(blow.amount + 1)[0]
    elif step.do == "prevent":  # About half of what it saves is paid for in cards.
        saved = (whole - values.wound(victim, max(blow.amount - step.roll.mean() * (len(view.hand) - 1), 0.0))) / 2
    if saved > 0 and blow.amount >= victim.hp and victim is view.me:
        saved += 1.0  # The dead keep no cards.
    return -saved if victim.seat in view.me.stats.foes else saved


def _attack_denied(view: DeckCombatView, values: Values, window: ReactionWindow, step: EffectStep) -> float:
    """A foe who is pushed out of range loses its basic attack, or must spend its move to come back."""
    foe = view.fighters[window.attacker]
    basic, gap = foe.stats.basic, view.grid.distance[view.me.cell][foe.cell]
    if foe is not view.active or foe.seat not in view.me.stats.foes or not view.may_strike:
        return 0.0
    if gap + step.roll.mean() <= basic.range:
        return 0.0
    return values.gain(view, basic, view.me) * (0.2 if view.may_move else 1.0)
