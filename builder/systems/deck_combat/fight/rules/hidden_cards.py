"""What one seat cannot see: counting it, and dealing it again for a bot that searches."""

from collections.abc import Collection

from builder.engine.dice import Dice
from builder.systems.deck_combat.fight.compile import CardUse
from builder.systems.deck_combat.fight.state import DeckCombatState, Fighter, LaidCard, Play, Wager


def redeal(state: DeckCombatState, seat: int, dice: Dice) -> None:
    for fighter in state.fighters:
        if fighter.seat == seat:
            state.decks[seat].sort()
            dice.shuffle(state.decks[seat])
        else:
            _redeal_other(state, fighter, state.fighters[seat].stats.sees_hands, dice)
    wager = state.stack[-1] if state.stack else None
    if state.bid is not None and isinstance(wager, Wager) and wager.seats[0] != seat:
        state.bid = dice.roll(len(state.hands[wager.seats[0]]) + 1, first=0)


def unseen(state: DeckCombatState, fighter: Fighter, hand_is_seen: bool) -> list[str]:
    """Another's cards whose places are unknown, sorted. Anyone could count them from its deck list."""
    seat = fighter.seat
    cards = state.decks[seat] + [laid.card for laid in state.laid[seat] if not laid.face_up]
    cards += [] if hand_is_seen else state.hands[seat]
    cards += [state.face_down] if state.face_down and fighter is state.active else []
    return sorted(cards)


def copies_in(cards: list[str], card: str) -> int:
    """Compiled, it is several times quicker than `count`, or `in`."""
    copies = 0
    for each in cards:
        if each == card:
            copies += 1
    return copies


def chance_held(state: DeckCombatState, viewer: Fighter, seat: int, use: CardUse) -> float:
    """The chance that a seat has a reaction ready, as far as the viewer can tell by counting cards."""
    card, hand, hidden = use.card, state.hands[seat], list[str]()
    for laid in state.laid[seat]:
        if not laid.face_up and seat != viewer.seat:
            hidden.append(laid.card)
        elif laid.card == card:
            return 1.0
    seen = seat == viewer.seat or viewer.stats.sees_hands
    if not hidden if use.prepared else seen:
        return float(not use.prepared and card in hand)
    if use.prepared:
        pool, layable = state.decks[seat] + hidden + ([] if seen else hand), state.fighters[seat].stats.layable
        copies = copies_in(pool, card)
        places = copies + sum([copies_in(pool, each) for each in layable if each != card])
        return _chance_among(len(hidden), places, copies)
    deck = state.decks[seat]
    copies = copies_in(deck, card) + copies_in(hand, card) + copies_in(hidden, card)
    return _chance_among(len(hand), len(deck) + len(hidden) + len(hand), copies)


def _chance_among(picked: int, cards: int, copies: int) -> float:
    """That some of so many cards, picked at random, include one of these copies."""
    none = 1.0
    for placed in range(copies):
        none *= max(cards - picked - placed, 0) / (cards - placed)
    return 1 - none


def could_be_face_down(fighter: Fighter, claim: str) -> list[str]:
    """The Stealth cards that may lie behind a claim: a trap cannot be named as itself."""
    uses = fighter.stats.uses.items()
    return [card for card, use in uses if "stealth" in use.descriptors and not (use.trap and card == claim)]


def _redeal_other(state: DeckCombatState, fighter: Fighter, hand_is_seen: bool, dice: Dice) -> None:
    seat, pool = fighter.seat, unseen(state, fighter, hand_is_seen)
    dice.shuffle(pool)
    if state.face_down and fighter is state.active:
        claim = next((each.use.card for each in state.stack if isinstance(each, Play) and each.face_down), "")
        state.face_down = _deal(pool, could_be_face_down(fighter, claim))
    layable = fighter.stats.layable
    state.laid[seat] = tuple([laid if laid.face_up else LaidCard(_deal(pool, layable)) for laid in state.laid[seat]])
    # Dealing the first that fits has left the top of the pool short of such cards.
    dice.shuffle(pool)
    if not hand_is_seen:
        state.hands[seat] = [pool.pop() for _ in state.hands[seat]]
    state.decks[seat] = pool


def _deal(pool: list[str], fitting: Collection[str]) -> str:
    return pool.pop(next(place for place, card in enumerate(pool) if card in fitting))
