"""What a fighter may do, and what bars each other action that a player would look for.

Fights ask again and again, so each weapon keeps its menus by their arguments. They are given no fighter, and so cannot
depend on anything that it overlooks.
"""

from bisect import bisect_right
from typing import Final, TypeAlias

from builder.engine.protocol import Action
from builder.systems.dzikie_pola.fight.compile import (
    APART,
    CLOSE,
    NO_FOE,
    SWORD,
    Arm,
    BodyPart,
    CompiledFighter,
    FightTerms,
    Menu,
    WeaponMove,
)
from builder.systems.dzikie_pola.fight.state import DROPPED, LOST, Blow, Fighter

PASS: Final[Action] = ("pass",)
TAKE: Final[Action] = ("take",)
GO_ON: Final[Action] = ("go-on",)
RELOAD: Final[Action] = ("reload",)
BUY_CP: Final[Action] = ("buy-cp",)
_CROWD: Final = 8

_Means: TypeAlias = tuple[int, tuple[int, ...], bool, bool, bool]
"""A fighter's CP and distances, and whether it cannot move, has the weapon loaded, and has Fortune."""


def in_melee(gaps: tuple[int, ...]) -> bool:
    return SWORD in gaps or CLOSE in gaps


def surcharge(terms: FightTerms, fighter: Fighter) -> int:
    """What the fighter's next attack costs extra, for the attacks that it has made in a row."""
    return terms.sustained_cp if fighter.run >= terms.sustained_after else 0


def attack_cost(move: WeaponMove, part: BodyPart, gaps: tuple[int, ...], extra: int) -> int:
    """A tiny target costs more (DP-41). A shot is aimed at no part, and is free out of melee (DP-32)."""
    if move.kind != "shot":
        return move.cp + part.cp + extra
    return move.cp + extra if in_melee(gaps) else 0


def draw_cost(terms: FightTerms, place: int) -> int:
    return terms.pick_up_cp if place == DROPPED else terms.draw_cp


def cost(terms: FightTerms, fighter: Fighter, action: Action) -> int:
    """The CP that an action asks. An attack that names no location is priced at its cheapest."""
    match action:
        case ["draw", _, slot]:
            return draw_cost(terms, fighter.places[slot])
        case ["attack" | "counter" | "shoot", key, *_]:
            move, where = fighter.arm.moves[key], action[2:]
            part = terms.parts[where[0]] if where and move.kind != "shot" else min(move.parts, key=lambda part: part.cp)
            return attack_cost(move, part, fighter.gaps, surcharge(terms, fighter))
        case ["defend" | "step", key, *_]:
            return fighter.arm.moves[key].cp
    return 0


def hindrance(move: WeaponMove, gap: int, gaps: tuple[int, ...], rooted: bool, loaded: bool) -> str:
    """What bars an attack, a shot or a step, CP aside."""
    if move.footwork and rooted:
        return "rooted"
    if move.kind == "shot" and not loaded:
        return "unloaded"
    if move.aimed and in_melee(gaps):
        return "melee"
    return "" if gap in move.ranges else "distance"


def kind_of(move: WeaponMove) -> str:
    """What a defence must be able to stop."""
    return "shot" if move.kind == "shot" else move.blow


def guard_hindrance(guard: WeaponMove, kind: str, rooted: bool) -> str:
    """What bars a defence against this kind of attack, CP aside."""
    if kind not in guard.stops:
        return "shot" if kind == "shot" else "blow"
    return "rooted" if guard.footwork and rooted else ""


def turn_menu(terms: FightTerms, me: Fighter) -> Menu:
    means, extra = _means(me), surcharge(terms, me)
    key = means, me.places, extra
    return me.arm.menus.get(key) or _kept(me, key, _turn(me.arm, means, terms, me.base, me.places, extra))


def answer_menu(blow: Blow) -> Menu:
    """Against an attack or a counterattack. Being attacked has ended the target's run, so there is no surcharge."""
    me, foe, move = blow.target, blow.attacker, blow.move
    # A counterattack must be ahead with both moves counted (DP-10), and cannot itself be countered (DP-27).
    speeds, lead = me.arm.speeds, foe.initiative + move.initiative - me.initiative
    slow = None if blow.abandoned else speeds if me.done else speeds[: bisect_right(speeds, lead)]
    means, kind, gap = _means(me), kind_of(move), me.gaps[foe.seat]
    key = means, kind, gap, slow, me.done
    return me.arm.menus.get(key) or _kept(me, key, _answer(me.arm, means, kind, gap, slow, me.done))


def _kept(me: Fighter, key: tuple[object, ...], menu: Menu) -> Menu:
    """Against twenty foes a menu has a thousand actions, and seldom comes again, so few are kept."""
    menus = me.arm.menus
    if len(menus) >= (4 if len(me.gaps) > _CROWD else 2048):
        menus.clear()
    menus[key] = menu
    return menu


def _means(me: Fighter) -> _Means:
    arm = me.arm
    cp = me.cp if me.cp < arm.dearest else arm.dearest
    return cp, me.gaps, me.rooted, not me.loads[arm.slot], me.fortune > 0


def _turn(
    arm: Arm, means: _Means, terms: FightTerms, base: CompiledFighter, places: tuple[int, ...], extra: int
) -> Menu:
    cp, gaps, rooted, loaded, fortune = means
    bars: dict[Action, str] = {}
    for foe, gap in enumerate(gaps):
        if gap == NO_FOE:
            continue
        for move in arm.attacks:
            bar = hindrance(move, gap, gaps, rooted, loaded)
            if move.kind == "shot":
                bars["shoot", move.id, foe] = bar or _lack(cp, attack_cost(move, move.parts[0], gaps, extra))
            else:
                for part in move.parts:
                    bars["attack", move.id, part.id, foe] = bar or _lack(cp, attack_cost(move, part, gaps, extra))
        for move in arm.steps:
            bars["step", move.id, foe] = hindrance(move, gap, gaps, rooted, loaded) or _lack(cp, move.cp)
    if not loaded:
        bars[RELOAD] = "melee" if in_melee(gaps) else _lack(cp, 0)
    for other, place in zip(base.arms, places, strict=True):
        if other is not arm and place != LOST:
            bar = "rooted" if place == DROPPED and rooted else _lack(cp, draw_cost(terms, place))
            bars["draw", other.id, other.slot] = bar
    return _menu(bars | {PASS: ""}, fortune)


def _answer(arm: Arm, means: _Means, kind: str, gap: int, slow: tuple[int, ...] | None, done: bool) -> Menu:
    """`slow` are the initiative figures that are too low to counterattack with; None against a counterattack."""
    cp, gaps, rooted, loaded, fortune = means
    bars: dict[Action, str] = {}
    weakened = False
    for guard in arm.defences:
        bar = guard_hindrance(guard, kind, rooted) or ("" if guard.basic else _lack(cp, guard.cp))
        bars["defend", guard.id] = bar
        weakened = weakened or (not bar and cp < guard.cp)
        if guard.may_withdraw:
            bars["defend", guard.id, "withdraw"] = bar or ("distance" if gap == APART else "")
    if slow is None:
        return _menu(bars | {GO_ON: ""}, fortune, weakened)
    for move in arm.attacks:
        bar = "passed" if done else "slower" if move.initiative in slow else ""
        bar = bar or hindrance(move, gap, gaps, rooted, loaded)
        if move.kind != "shot":
            for part in move.parts:
                bars["counter", move.id, part.id] = bar or _lack(cp, attack_cost(move, part, gaps, 0))
        elif not move.aimed:
            bars["counter", move.id] = bar or _lack(cp, attack_cost(move, move.parts[0], gaps, 0))
    return _menu(bars | {TAKE: ""}, fortune, weakened)


def _lack(cp: int, needed: int) -> str:
    """At 0 CP even what is free is out of reach: only a basic defence is left."""
    return "cp" if cp < needed or not cp else ""


def _menu(bars: dict[Action, str], fortune: bool, weakened: bool = False) -> Menu:
    """A combat point is for sale only when the lack of one bars something, or has `weakened` a defence."""
    if weakened or "cp" in bars.values():
        bars[BUY_CP] = "" if fortune else "fortune"
    return Menu(tuple([action for action, bar in bars.items() if not bar]), bars)
