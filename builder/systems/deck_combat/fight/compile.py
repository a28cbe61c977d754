"""Characters and cards as a fight uses them: compiled once, never changed, and shared by every state."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Final, NamedTuple

from builder.core.errors import KarabelaError
from builder.core.text.messages import Text, msg
from builder.engine.grids import FAR, SquareGrid
from builder.engine.protocol import Action
from builder.engine.rolls import Roll
from builder.engine.setup import Place, Setup
from builder.systems.deck_combat.character import Adventurer
from builder.systems.deck_combat.copy_limits import copy_limit
from builder.systems.deck_combat.dice_text import roll_of
from builder.systems.deck_combat.profile import Profile, precedence, profile_of
from builder.systems.deck_combat.rules import MARTIAL, Card, DeckRules, Environment
from builder.systems.deck_combat.vocabulary import Descriptors, Effect, Use

LARGEST_DECK: Final = 1_000
HIGHEST_LEVEL: Final = 1_000
BASIC: Final = "basic-attack"
"""What stands for the basic weapon attack wherever a card's id would."""

# DC-36 asks for reactions to damage in three steps, so the trigger "damage" is compiled to one of these.
SOFTENING, PREVENTION, LAST_CHANCE = "damage-softening", "damage-prevention", "damage-last-chance"
DAMAGE_STEPS: Final = (SOFTENING, PREVENTION, LAST_CHANCE)


COVER_START, FAR_START, CLOSE_START = "cover", "far", "close"
_GATEHOUSE: Final = (
    "....##....",
    "....##....",
    ".#.####.#.",
    ".#......#.",
    ".#.####.#.",
    ".#.####.#.",
    ".#......#.",
    ".#.####.#.",
    "....##....",
    "....##....",
)
"""Nobody can strike on the first turn here, and a caster has no room to keep away."""
_GATEHOUSE_WALLS: Final = tuple(
    [(x, y) for y, row in enumerate(_GATEHOUSE) for x, square in enumerate(row) if square == "#"]
)


def _is_in_the_gatehouse(setup: Setup) -> bool:
    own_arena = setup.size is not None or setup.walls or any(setup.places)
    return not own_arena and len(setup.teams) == 2 and setup.options.get("start", COVER_START) == COVER_START


class DeckCombatGrid(SquareGrid):
    """The sides start at opposite edges, unless the set-up asks for a close start.

    A duel that starts under cover, and gives no size, wall or place of its own, is fought in a gatehouse.
    """

    default_size: ClassVar[int] = 18

    @classmethod
    def size_of(cls, setup: Setup) -> int:
        if setup.size is not None:
            return setup.size
        if setup.options.get("start") == CLOSE_START:
            return SquareGrid.default_size
        return len(_GATEHOUSE) if _is_in_the_gatehouse(setup) else cls.default_size

    @classmethod
    def walls_of(cls, setup: Setup) -> Sequence[Place]:
        return _GATEHOUSE_WALLS if _is_in_the_gatehouse(setup) else setup.walls

    def deploy(self, setup: Setup) -> tuple[int, ...]:
        if setup.options.get("start") == CLOSE_START:
            return SquareGrid.of(replace(setup, size=self.size)).deploy(setup)
        return super().deploy(setup)

    def _rank(self, place: Place) -> tuple[int, ...]:
        x, y = place
        return x, abs(2 * y - self.size + 1), y


@dataclass(slots=True)
class EffectStep:
    """An effect, with its player's level and weapon filled in. A plain number is a roll of no dice."""

    do: str
    roll: Roll
    unarmed: Roll
    """What replaces `roll` while its player has no weapon."""
    per: str | None
    on_self: bool
    away: bool
    condition: str
    lasts: str
    duration: Roll
    cards: frozenset[str]
    percent: int
    coin: bool
    banish: bool
    stays: bool


@dataclass(slots=True, eq=False)
class CardUse:
    """One use of a card by one character, or its basic attack. A distance of 0 is any distance."""

    seat: int
    card: str
    head: Action
    """How its action begins; the target follows."""
    descriptors: frozenset[str]
    trigger: str
    who: str
    within: int
    answers: frozenset[str]
    """The descriptors of the card that triggers it, or whose effect it aims at."""
    aimed_at_you: bool
    melee_attack: bool
    follows: str | None
    environment: str | None
    target: str
    range: int
    unanswerable: bool
    steps: tuple[EffectStep, ...]
    trap: CardUse | None
    """What it becomes when its target accuses."""
    does: frozenset[str]
    """The verbs of its steps."""
    attack: bool
    second_attack: bool
    """Whether it may be its player's second Attack card of a turn."""
    melee: bool
    """Whether it is "a melee attack" (DC-26)."""
    prepared: bool
    needs_weapon: bool
    aimed: bool
    """Whether its player chooses a living character as its target, so that it can be redirected."""
    scalable: tuple[str, ...]
    """What can be enlarged or reduced: "damage", "duration", "both"."""


class ReactionBan(NamedTuple):
    """These seats cannot answer cards with the descriptors `cards` with reactions that have `reactions`."""

    cards: frozenset[str]
    reactions: frozenset[str]
    seats: frozenset[int]
    feature: Text


@dataclass(slots=True)
class FighterStats:
    """All that a character brings to a fight. It is open knowledge, the deck list included."""

    seat: int
    team: int
    foes: tuple[int, ...]
    others: tuple[int, ...]
    level: int
    hp: int
    first_hp: int
    """What it starts the fight with."""
    speed: int
    deck: tuple[str, ...]
    precedence: int
    draws: int
    hand_limit: int
    safe_hand: int
    """The largest hand that cannot be over that limit, whatever is in it."""
    free_cards: frozenset[str]
    """Those that don't count toward hand size."""
    heroic: frozenset[str]
    basic: CardUse
    uses: dict[str, CardUse]
    """The use on its own turn of each card that it could hold, borrow or claim."""
    on_turn: tuple[CardUse, ...]
    """Those of `uses` that it could hold, and their converted forms."""
    range_needed: tuple[int, ...]
    """For each distance, the least of its ranges that covers it, or 0. Distances that share one are alike to it."""
    layable: tuple[str, ...]
    reactions: dict[str, dict[str, CardUse]]
    """By trigger, then by card."""
    claims: tuple[CardUse, ...]
    barred: dict[str, Text]
    """Why it can never play a card (DC-3)."""
    recalls: frozenset[str]
    searches: tuple[str, ...]
    banishes: tuple[frozenset[str], ...]
    silences: tuple[ReactionBan, ...]
    has_actions: bool
    """Whether its features give it more to choose from on its turn."""
    reshuffles: bool
    death_draw_range: int
    heals_per_lost_card: int
    queue: bool
    sees_hands: bool
    steals_draws: bool
    redraws: int


@dataclass(slots=True)
class EnvironmentStats:
    copies: int
    halves_speed: bool
    sight: Roll | None
    boosts: frozenset[str]
    boost: Roll | None


def compile_environment(environment: Environment) -> EnvironmentStats:
    sight, boost = (roll_of(dice) if dice else None for dice in (environment.sight, environment.boost))
    return EnvironmentStats(environment.copies, environment.halves_speed, sight, frozenset(environment.boosts), boost)


def compile_fighter(
    seat: int, adventurers: Sequence[Adventurer], teams: Sequence[int], rules: DeckRules
) -> FighterStats:
    adventurer = adventurers[seat]
    profile = _fighting_build(adventurer, rules)
    features = profile.features
    own = {key for key, count in adventurer.deck.items() if count}
    in_fight = {key for other in adventurers for key, count in other.deck.items() if count}
    steals = any(feature.steals_draws for feature in features)
    cards = {key: card for key, card in rules.cards.items() if key in in_fight or "stealth" in card.descriptors}
    limits = {key: copy_limit(card, profile) for key, card in cards.items()}
    held = {key: card for key, card in cards.items() if key in (in_fight if steals else own)}
    usable = {key: card for key, card in cards.items() if not limits[key].lacks}
    every = [_card_use(seat, key, card, printed, profile) for key, card in usable.items() for printed in card.uses]
    uses = {use.card: use for use in every if use.trigger == "turn"}
    on_turn = [use for use in uses.values() if use.card in held]
    on_turn += list(_converted(on_turn, profile))
    reactions: dict[str, dict[str, CardUse]] = {}
    for use in every:
        if use.trigger != "turn" and use.card in held:
            reactions.setdefault(use.trigger, {})[use.card] = use
    claimable = own if rules.on("claim_from_own_deck") else uses  # DC-30
    foes = tuple(other for other, team in enumerate(teams) if team != teams[seat])
    others = tuple(other for other in range(len(teams)) if other != seat)
    basic, widest = _basic_attack(seat, profile), SquareGrid.sizes[-1]
    ranges = {min(each, widest) for each in (1, basic.range, *(use.range for use in uses.values()))}
    hand_limit = profile.hand_limit.amount if profile.hand_limit else FAR
    free_cards = frozenset(key for key, card in held.items() if profile.free_cards in card.descriptors)
    counted = sum(adventurer.deck.get(key, 0) for key in held if key not in free_cards)
    return FighterStats(
        seat=seat,
        team=teams[seat],
        foes=foes,
        others=others,
        level=profile.level,
        hp=profile.hp.amount,
        first_hp=adventurer.hp_left(profile.hp.amount),
        speed=profile.speed.amount,
        deck=tuple(key for key in held for _ in range(adventurer.deck.get(key, 0))),
        precedence=precedence(adventurer).amount,
        draws=profile.draws.amount,
        hand_limit=hand_limit,
        safe_hand=hand_limit if steals or counted > hand_limit else FAR,
        free_cards=free_cards,
        heroic=frozenset(key for key in cards if limits[key].heroic),
        basic=basic,
        uses=uses,
        on_turn=tuple(on_turn),
        range_needed=tuple(min((each for each in ranges if 0 < gap <= each), default=0) for gap in range(widest)),
        layable=tuple(key for key, card in usable.items() if key in held and "prepared" in card.descriptors),
        reactions=reactions,
        claims=tuple(use for key, use in uses.items() if "stealth" in use.descriptors and key in claimable),
        barred={key: limits[key].explanation for key in held if key not in usable},
        recalls=frozenset(_picked(held, [feature.recalls for feature in features])),
        searches=_picked(held, [feature.searches for feature in features]),
        banishes=tuple(frozenset(feature.banishes) for feature in features if feature.banishes),
        silences=tuple(_silences(profile, {foe: adventurers[foe] for foe in foes})),
        has_actions=any(each.recalls or each.queue or each.searches or each.redraws for each in features),
        reshuffles=any(feature.reshuffles for feature in features),
        death_draw_range=max((feature.draws_per_death_within for feature in features), default=0),
        heals_per_lost_card=sum(feature.heals_per_lost_card for feature in features),
        queue=any(feature.queue for feature in features),
        sees_hands=steals or any(feature.sees_hands for feature in features),
        steals_draws=steals,
        redraws=max((feature.redraws for feature in features), default=0),
    )


def _fighting_build(adventurer: Adventurer, rules: DeckRules) -> Profile:
    profile, name = profile_of(adventurer, rules), adventurer.name
    refusal: Text | None = None
    if profile.character_class is None and not adventurer.stat_block:
        refusal = msg("{name} cannot fight without a class that these rules know", name=name)
    elif adventurer.deck_size > LARGEST_DECK:
        refusal = msg("{name} cannot fight with more than {most} cards", name=name, most=LARGEST_DECK)
    elif profile.level > HIGHEST_LEVEL:
        refusal = msg("{name} cannot fight at a level above {most}", name=name, most=HIGHEST_LEVEL)
    if refusal:
        raise KarabelaError(refusal)
    return replace(profile, level=max(profile.level, 1))


def _picked(cards: dict[str, Card], pickers: Collection[Descriptors]) -> tuple[str, ...]:
    return tuple(key for key, card in cards.items() if any(picker and card.has(picker) for picker in pickers))


def _silences(profile: Profile, foes: dict[int, Adventurer]) -> Iterator[ReactionBan]:
    for feature in profile.features:
        if rule := feature.silences:
            seats = frozenset(
                seat
                for seat, foe in foes.items()
                if (not rule.tags or set(rule.tags) & set(foe.tags))
                and (not rule.up_to_own_level or foe.level <= profile.level)
            )
            yield ReactionBan(frozenset(rule.cards), frozenset(rule.reactions), seats, feature.label)


def _converted(uses: Iterable[CardUse], profile: Profile) -> Iterator[CardUse]:
    pairs = [frozenset(feature.converts) for feature in profile.features if feature.converts]
    for use in uses:
        pair = next((pair for pair in pairs if len(pair & use.descriptors) == 1), None)
        if pair and use.attack and "stealth" not in use.descriptors | pair:
            yield replace(use, head=("convert", use.card), descriptors=use.descriptors ^ pair)


def _basic_attack(seat: int, profile: Profile) -> CardUse:
    weapon = profile.weapon
    printed = Use(target="foe", range=weapon.range if weapon else 1, effects=(Effect(do="damage", amount="weapon"),))
    use = _card_use(seat, BASIC, Card(name=BASIC), printed, profile)
    return replace(use, head=("attack",), melee=weapon is None or weapon.size != "ranged")  # DC-26


def _card_use(seat: int, key: str, card: Card, printed: Use, profile: Profile) -> CardUse:
    melee = "melee" in card.descriptors
    martial = [MARTIAL] if melee and profile.weapon and profile.weapon.martial else []  # DC-6
    does = frozenset(effect.do for effect in printed.effects)
    sprung = (
        printed.model_copy(update={"effects": printed.if_accused, "if_accused": ()}) if printed.if_accused else None
    )
    trigger: str = printed.when
    if trigger == "damage":
        trigger = SOFTENING if "soften" in does else PREVENTION if "prevent" in does else LAST_CHANCE
    return CardUse(
        seat=seat,
        card=key,
        head=("play", key),
        descriptors=frozenset((*card.descriptors, *martial)),
        trigger=trigger,
        who=printed.who,
        within=printed.within or 0,
        answers=frozenset(printed.card),
        aimed_at_you=printed.aimed_at_you,
        melee_attack=printed.melee_attack,
        follows=printed.follows,
        environment=printed.environment,
        target=printed.target,
        range=printed.range or 0,
        unanswerable=printed.unanswerable,
        steps=tuple(_step(effect, profile) for effect in printed.effects if effect.do != "charge"),
        trap=_card_use(seat, key, card, sprung, profile) if sprung else None,
        does=does,
        attack="attack" in card.descriptors and printed.when == "turn",  # DC-12
        second_attack=any(feature.extra_attack and card.has(feature.extra_attack) for feature in profile.features),
        melee=melee,
        prepared="prepared" in card.descriptors,
        needs_weapon=card.requires.weapon is not None,
        aimed=printed.target in ("foe", "other", "anyone"),
        scalable=_scalable(printed),
    )


def _scalable(printed: Use) -> tuple[str, ...]:
    scopes = ["damage"] if any(effect.do in ("damage", "wager") for effect in printed.effects) else []
    if any(effect.condition and effect.lasts != "until-turn" for effect in printed.effects):
        scopes.append("duration")
    return (*scopes, "both") if len(scopes) > 1 else tuple(scopes)


def _step(effect: Effect, profile: Profile) -> EffectStep:
    times = profile.level if effect.times == "level" else effect.times
    armed = unarmed = effect.amount or "0"
    if effect.amount == "weapon":
        unarmed = str(profile.rules.limits.unarmed_damage)
        armed = profile.weapon.damage if profile.weapon else unarmed
    return EffectStep(
        do=effect.do,
        roll=roll_of(armed, times),
        unarmed=roll_of(unarmed, times),
        per=effect.per,
        on_self=effect.on_self,
        away=effect.away,
        condition=effect.condition or "",
        lasts=effect.lasts,
        duration=roll_of(str(profile.level) if effect.duration == "level" else effect.duration),
        cards=frozenset(effect.cards),
        percent=effect.percent or 0,
        coin=effect.coin,
        banish=effect.banish,
        stays=effect.stays and not profile.rules.on("veil_single_use"),  # DC-18
    )
