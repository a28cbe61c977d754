"""What may be done on one's own turn, and at what. The list of actions and the reasons both come from here."""

from collections.abc import Hashable
from typing import Final

from builder.core.text.messages import Text, msg
from builder.engine.protocol import Action
from builder.systems.deck_combat.fight.compile import BASIC, CardUse
from builder.systems.deck_combat.fight.rules import piles
from builder.systems.deck_combat.fight.rules.hidden_cards import copies_in
from builder.systems.deck_combat.fight.rules.move_options import options_at
from builder.systems.deck_combat.fight.rules.movement import charge_ends, zone
from builder.systems.deck_combat.fight.state import (
    NO_ATTACK_CARDS,
    NO_MOVE,
    NO_REACTIONS,
    NO_WEAPON,
    NOBODY,
    DeckCombatState,
    Fighter,
    KnownActions,
    Play,
)

END: Final[Action] = ("end",)

NO_WEAPON_IN_HAND = msg("You have no weapon just now.")
CANNOT_REACT = msg("You can't react just now.")
NO_ENVIRONMENT = msg("Its environment is not in play.")
MOVED = msg("You have already moved this turn.")
HELD = msg("An effect keeps you from moving.")
_PACIFIED = msg("An effect keeps you from playing Attack cards this turn.")
_ATTACKED = msg("You have already played an Attack card this turn.")
ATTACK_SPENT = msg("You have already attacked this turn.")
_KEEN = msg("Your sight is already doubled.")
_ASKED_AFRESH: Final = frozenset(["charge", "echo", "heal"])
_UNAIMED: Final = ("none", "self")
_MOST_SITUATIONS: Final = 20_000
_ONLY_HEALS: Final = frozenset(["heal"])
_ONLY_SIGHT: Final = frozenset(["keen-sight"])


def turn_actions(state: DeckCombatState, fighter: Fighter) -> list[Action]:
    """Ending the turn comes first, and the squares to move to last."""
    stats, grid = fighter.stats, state.grid
    # All that `objection` and `legal_aims` read for most cards, as the digits of one number.
    distance, code = grid.distance[fighter.cell], stats.seat * 8 + state.attacks * 2 + state.may_move
    for seat in stats.others:
        other, code = state.fighters[seat], code * 32
        if other.hp and (not grid.walls or grid.sight[fighter.cell][other.cell]):
            code += stats.range_needed[distance[other.cell]]
    unusual = fighter.bans or fighter.keen or state.environments
    situation = (code, fighter.bans, fighter.keen, state.environments) if unusual else code
    basic, cards, may_move = state.game.legal.get(situation) or _remember(state, fighter, situation)
    actions = [END, *basic] if state.may_strike else [END]
    playable = playable_cards(state, fighter)
    for use, known in cards:
        if copies_in(playable, use.card):
            actions += known or legal_aims(state, fighter, use, use.head)
    for card in stats.layable:
        if copies_in(playable, card):
            actions.append(("lay", card))
    if stats.has_actions:
        _add_features(state, fighter, actions)
    if may_move:
        options_at(grid, fighter.cell, fighter.speed).add_moves(actions, state.occupied)
    return actions


def _remember(state: DeckCombatState, fighter: Fighter, situation: Hashable) -> KnownActions:
    """Ask the rules once for all that a situation settles. A card whose targets depend on more is asked every time."""
    stats, cards = fighter.stats, list[tuple[CardUse, list[Action]]]()
    for use in stats.on_turn:
        if objection(state, fighter, use, use.attack):
            continue
        if use.does & _ASKED_AFRESH or use.target in ("dead", "spell") or not (use.range or use.target in _UNAIMED):
            cards.append((use, []))
        elif actions := legal_aims(state, fighter, use, use.head):
            cards.append((use, actions))
    known = legal_aims(state, fighter, stats.basic, stats.basic.head), cards, not move_objection(state, fighter)
    if len(state.game.legal) < _MOST_SITUATIONS:
        state.game.legal[situation] = known
    return known


def _add_features(state: DeckCombatState, fighter: Fighter, actions: list[Action]) -> None:
    stats, hand = fighter.stats, state.hands[fighter.seat]
    if card := piles.recallable(fighter):
        if card in stats.layable:
            actions.append(("recall", card))
        elif (use := stats.uses.get(card)) and not objection(state, fighter, use, use.attack):
            actions += legal_aims(state, fighter, use, ("recall", card))
    if stats.queue and hand:
        actions.append(("discard", hand[0]))
    if "search" not in state.spent and any(card in state.decks[fighter.seat] for card in stats.searches):
        actions += [("search", card) for card in stats.searches if card in hand]
    if stats.redraws and "redraw" not in state.spent:
        actions += [("redraw", seat) for seat in stats.others if state.fighters[seat].hp]


def playable_cards(state: DeckCombatState, fighter: Fighter) -> list[str]:
    """DC-7: of a queue, only the front card."""
    return state.hands[fighter.seat][:1] if fighter.stats.queue else state.hands[fighter.seat]


def move_objection(state: DeckCombatState, fighter: Fighter) -> Text | None:
    return MOVED if not state.may_move else HELD if fighter.bans & NO_MOVE else None


def objection(state: DeckCombatState, fighter: Fighter, use: CardUse, as_attack: bool = False) -> Text | None:
    """Why a card cannot be played at all, whatever its target. `as_attack` asks for room for an Attack card too."""
    if as_attack and state.attacks > use.second_attack:
        return ATTACK_SPENT if state.game.one_attack else _ATTACKED
    if fighter.bans:
        if as_attack and fighter.bans & NO_ATTACK_CARDS:
            return _PACIFIED
        if use.needs_weapon and fighter.bans & NO_WEAPON:  # DC-3
            return NO_WEAPON_IN_HAND
        if fighter.bans & NO_REACTIONS and not use.attack and "reaction" in use.descriptors:
            return CANNOT_REACT
    if use.environment and use.environment not in state.environments:
        return NO_ENVIRONMENT
    if "charge" in use.does:  # DC-15
        return move_objection(state, fighter)
    if fighter.keen and use.does == _ONLY_SIGHT:
        return _KEEN
    return None


def legal_aims(state: DeckCombatState, fighter: Fighter, use: CardUse, head: Action) -> list[Action]:
    """An action for each legal target: `head`, then what names the target."""
    fighters, target = state.fighters, use.target
    if "echo" in use.does and not (fighter.countered and _has_an_echo(state, fighter, use)):
        return []
    if target in _UNAIMED:
        return [head]
    found: list[Action] = []
    if "charge" in use.does:
        for seat in fighter.stats.foes:
            if fighters[seat].hp and charge_ends(state, fighter, fighters[seat], use.range, True):
                found.append((*head, seat))
        return found
    if target == "spell" and not any(other.effects for other in fighters):
        return found
    disarmed = fighter.bans & NO_WEAPON and use.card == BASIC
    near = zone(state.grid, fighter.cell, 1 if disarmed else use.range)
    if target == "foe":
        for seat in fighter.stats.foes:
            foe = fighters[seat]
            if near >> foe.cell & 1 and foe.hp and (not use.trap or claims(state, fighter, use, seat)):
                found.append((*head, seat))
        return found
    for other in fighters:
        if not near >> other.cell & 1 or (target == "dead") != (not other.hp):
            continue
        if target == "spell":
            for effect in other.effects:
                if use.answers <= effect.descriptors and (*head, other.seat, effect.card) not in found:
                    found.append((*head, other.seat, effect.card))
        elif other is not fighter or target == "anyone":
            if target == "around":
                return [head]
            if other.hp < other.stats.hp or use.does != _ONLY_HEALS:
                found.append((*head, other.seat))
    return found


def _has_an_echo(state: DeckCombatState, fighter: Fighter, use: CardUse) -> bool:
    return any(echoes(state, fighter, step.cards) for step in use.steps if step.do == "echo")


def use_of(fighter: Fighter, action: Action) -> CardUse:
    """The use of a card behind an action that attacks, or plays a card, on one's own turn."""
    stats = fighter.stats
    verb: str = action[0]
    if verb == "convert":
        return next(use for use in stats.on_turn if use.head == action[:2])
    return stats.basic if verb == "attack" else stats.uses[action[1]]


def aimed(state: DeckCombatState, fighter: Fighter, use: CardUse, card: str, aim: Action) -> Play:
    """The play of a card with one of its `legal_aims`."""
    play = Play(fighter.seat, use, card, aim)
    if use.target == "self":
        play.targets = (fighter.seat,)
    elif use.target == "spell":
        play.targets, play.spell = (), aim
    elif use.target == "around":
        play.targets = tuple(seat for seat in in_range(state, fighter, use) if seat != fighter.seat)
    return play


def in_range(state: DeckCombatState, fighter: Fighter, use: CardUse) -> list[int]:
    """Everyone standing within a card's range, its player included."""
    near = zone(state.grid, fighter.cell, use.range)
    return [other.seat for other in state.fighters if other.hp and near >> other.cell & 1]


def new_targets(state: DeckCombatState, play: Play) -> list[int]:
    """Those at whom a play can be redirected."""
    return [seat for seat in in_range(state, state.fighters[play.seat], play.use) if seat not in play.targets]


def claims(state: DeckCombatState, fighter: Fighter, real: CardUse, target: int) -> list[CardUse]:
    """The cards that a Stealth card may be named as: any that could have been played in its place."""
    distance = state.grid.distance[fighter.cell][state.fighters[target].cell]
    named = [
        use
        for use in fighter.stats.claims
        if use is not real and use.attack == real.attack and (not use.range or use.range >= distance)
    ]
    return named if real.trap else [real, *named]


def echoes(state: DeckCombatState, fighter: Fighter, cards: frozenset[str]) -> list[Action]:
    """DC-13: each card that can be borrowed, with each of its aims."""
    return [
        action
        for card, use in fighter.stats.uses.items()
        if cards <= use.descriptors
        and "echo" not in use.does
        and "stealth" not in use.descriptors
        and lender(state, fighter, card, cards) != NOBODY
        and objection(state, fighter, use) is None
        for action in legal_aims(state, fighter, use, ("echo", card))
    ]


def lender(state: DeckCombatState, fighter: Fighter, card: str, cards: frozenset[str]) -> int:
    """The opponent from whose discard pile `card` can be borrowed."""
    for seat, descriptors in fighter.countered:
        if seat in fighter.stats.foes and card in state.fighters[seat].discard and cards - {"attack"} <= descriptors:
            return seat
    return NOBODY
