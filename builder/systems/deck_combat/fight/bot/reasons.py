"""Why the standard bot chose an action, in a line, for Hint."""

from typing import Final

from builder.core.text.messages import Text, msg
from builder.engine.protocol import Action
from builder.systems.deck_combat.fight import state
from builder.systems.deck_combat.fight.bot.attacks import foes_of
from builder.systems.deck_combat.fight.bot.bluffing import face_down_odds
from builder.systems.deck_combat.fight.bot.values import Values
from builder.systems.deck_combat.fight.rules.legality import use_of
from builder.systems.deck_combat.fight.view import DeckCombatView

_BY_VERB: Final[dict[str, Text]] = {
    "end": msg("Nothing left to do would gain more than it costs."),
    "lay": msg("A Prepared card works only once it is laid."),
    "search": msg("The deck holds a better card than this one."),
    "fetch": msg("Against these foes, it is the best card that you can take."),
    "take": msg("What you gain and what they lose is worth more than a card from your deck."),
    "draw": msg("A card from your deck is worth the most."),
    "redraw": msg("New hands favour your side."),
    "reshuffle": msg("Only cards better than the rest of your deck are worth drawing again."),
    "insert": msg("Cards to lay go first, and then the more valuable."),
    "bid": msg("Each of these cards is worth less than the damage that it deals or spares."),
    "spare": msg("Striking them would hurt your own side."),
    "push": msg("That distance suits your side best."),
}
_WORTH_THE_MOST: Final = msg("Of all that you could do with it, this gains your side the most.")


def reason_for(view: DeckCombatView, values: Values, action: Action) -> Text:
    top, verb = view.stack[-1] if view.stack else None, action[0]
    if isinstance(top, state.Accusation):
        return _on_a_claim(view, values, action)
    if isinstance(top, state.ClaimChoice):
        if action[1] == view.face_down:
            return msg("An accusation cannot stop the truth.")
        if view.me.stats.uses[view.face_down].trap:
            return msg("You must lie, and a frightening card draws the accusation that springs your trap.")
        return msg("A bluff: your real card would do little, and it keeps them guessing.")
    if isinstance(top, state.EnvironmentChoice):
        return msg("The GM changes the environment now and then, and favours nobody.")
    if verb == "discard":
        if isinstance(top, state.ReactionWindow) or (top is None and view.acting):
            return msg("A card behind it in the queue is worth more now.")
        return msg("Against these foes, it is the card that you would miss least.")
    if isinstance(top, state.ReactionWindow):
        if action == state.PASS:
            return msg("Your reactions are worth more in hand than they would gain here.")
        return msg("It gains more here than it is likely to later.")
    if top is None and verb == "move":
        return _on_a_move(view, values, view.grid.cell_at[action[1:]])
    if verb == "end" and view.may_move and _beyond_weapons(view, view.me.cell):
        return msg("No foe's weapon can reach you here next turn, and no move would gain more than it costs.")
    if top is None and verb in ("attack", "play", "recall", "convert"):
        return _on_a_card(view, action)
    if verb == "pass":
        return _BY_VERB["reshuffle"]
    if verb == "done" and isinstance(top, state.DiscardChoice):
        return msg("Another card is worth more than the damage that it would prevent.")
    return _BY_VERB.get(verb, _WORTH_THE_MOST)


def _on_a_claim(view: DeckCombatView, values: Values, action: Action) -> Text:
    play = view.play_at(-2)
    lie = sum([chance for use, chance in face_down_odds(view, values, play) if use.card != play.use.card])
    if not lie:
        return msg("It cannot be a lie: no other Stealth card of theirs is unseen.")
    share = min(max(round(100 * lie), 1), 100)
    if action == state.PASS:
        return msg("It is a lie about {share}% of the time: too little for what accusing would risk.", share=share)
    return msg("It is a lie about {share}% of the time, and accusing risks little beside that.", share=share)


def _on_a_card(view: DeckCombatView, action: Action) -> Text:
    if action[0] == "recall" and action[1] in view.me.stats.layable:
        return _BY_VERB["lay"]
    if action[0] == "convert":
        return msg("Played as the other kind, it is harder to answer or hits harder.")
    if use_of(view.me, action).trap:
        return msg("No card would gain more now, and a trap may draw an accusation.")
    if str(damage := view.expected(action)):
        return msg("It gains the most now: {outcome}.", outcome=damage)
    return msg("Its effect gains more now than the card is worth in hand.")


def _on_a_move(view: DeckCombatView, values: Values, cell: int) -> Text:
    me, walk, foes = view.me, view.grid.walk, foes_of(view)
    before, after = (min([walk[foe.cell][square] for foe in foes]) for square in (me.cell, cell))
    ranges = [use.range for use in me.stats.on_turn if use.card in view.hand and view.needs_only_a_target(use)]
    if any(after <= reach < before for reach in ranges + [me.stats.basic.range] * view.may_strike):
        return msg("From there you can attack this turn.")
    if _beyond_weapons(view, cell):
        return msg("No foe's weapon can reach you there next turn.")
    if after < before:
        return msg("It brings your attacks nearer to their range.")
    if after > before:
        return msg("The distance costs your foes more than it costs you.")
    return msg("It keeps your distance, with more room to move.")


def _beyond_weapons(view: DeckCombatView, cell: int) -> bool:
    return all(view.grid.walk[foe.cell][cell] > foe.speed + foe.stats.basic.range for foe in foes_of(view))
