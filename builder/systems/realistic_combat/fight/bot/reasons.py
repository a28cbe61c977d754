"""The standard bot's choices in words, for Hint."""

from builder.core.text.messages import Text, msg
from builder.engine.protocol import Action
from builder.systems.realistic_combat.fight.bot.exchanges import Exchange
from builder.systems.realistic_combat.fight.bot.melee import Melee
from builder.systems.realistic_combat.fight.bot.prospects import Prospect
from builder.systems.realistic_combat.fight.state import ATTACKED, Fighter, Reaction
from builder.systems.realistic_combat.fight.view import RealisticCombatView


def for_an_attack(exchange: Exchange, pushes: bool, behind: bool) -> Text:
    if pushes:
        return msg("A push, {chance}% likely, gains more here than a blow would.", chance=round(100 * exchange.hit))
    if behind:
        return msg(
            "From behind only armour helps, so it wounds {dealt}% of the time.", dealt=round(100 * exchange.dealt)
        )
    return msg(
        "Against the best defence it wounds {dealt}% of the time, and the answer wounds you {taken}%.",
        dealt=round(100 * exchange.dealt),
        taken=round(100 * exchange.taken),
    )


def for_a_defence(exchange: Exchange) -> Text:
    own, other = round(100 * exchange.dealt), round(100 * exchange.taken)
    if not other:
        return msg("No defence leaves a smaller chance of a wound: {own}%.", own=own)
    return msg("The best trade: {own}% that you are wounded, and {other}% that the attacker is.", own=own, other=other)


def for_a_reaction(reaction: Reaction) -> Text:
    if reaction.effect == "disarm":
        return msg("An attack on you would then risk the foe's weapon, which is worth more than a blow of yours.")
    if reaction.trigger == "approach":
        return msg("The foe wants to come close, and you would strike first.")
    if reaction.effect == "strike":
        return msg("An attack on you can then be answered at once.")
    if reaction.effect == "step":
        return msg("It helps your Block, and a block brings you nearer.")
    return msg("It helps your Block, which is worth more here than an answering blow.")


def for_a_move(view: RealisticCombatView, cell: int, foe: Fighter, attacks: bool) -> Text:
    me, grid, name = view.fighters[view.seat], view.grid, view.names[foe.seat]
    distance = grid.distance[foe.cell][cell]
    if cell == me.cell:
        return msg("You must face {foe}.", foe=name)
    if attacks:
        if not grid.front[foe.cell][foe.facing] >> cell & 1 and not view.turns_to_meet(foe, me):
            return msg("From there you strike {foe} from behind, where only armour helps.", foe=name)
        if distance > foe.guard.reach:
            return msg("From there you can strike {foe}, who cannot reach back.", foe=name)
        return msg("That distance favours your weapon most against {foe}’s.", foe=name)
    if distance > foe.guard.movement + foe.kit.longest_reach:
        return msg("{foe} cannot get at you there in one turn.", foe=name)
    if not view.spent & ATTACKED and grid.walk[foe.cell][cell] < grid.walk[foe.cell][me.cell]:
        return msg("It brings you nearer {foe}.", foe=name)
    return msg("It is the best place in which to meet {foe}’s next attack.", foe=name)


def for_the_rest(action: Action, before_an_attack: bool) -> Text:
    match action[0]:
        case "stance" | "shield" if before_an_attack:
            return msg("It is the best guard for the attack that you can make now.")
        case "stance" | "shield":
            return msg("It is the best guard in which to meet the next attack.")
        case "face":
            return msg("You cannot strike at a foe who is behind you.")
        case "step" | "stay":
            return msg("It leaves the distance that suits your next blow best.")
        case "fling":
            return msg("To fetch it, the foe must stay near you.")
        case "retrieve" | "fight-on":
            return msg("It puts the best weapon that you can get in your hand.")
    return msg("Nothing else that you can still do would gain anything.")


def in_teams(view: RealisticCombatView, melee: Melee, prospect: Prospect, rivals: list[Prospect]) -> Text:
    action, strike, cell = prospect.action, prospect.strike, prospect.stand.cell
    attacks = strike is not None and strike.opening is not None
    match action[0]:
        case "prepare" if prospect.reaction is not None and not (prospect.danger.attackers or prospect.reaction.major):
            return msg("No foe should get at you before your next turn, but it does no harm to be ready.")
        case "prepare" if prospect.reaction is not None:
            return for_a_reaction(prospect.reaction)
        case "attack" if strike is not None and strike.opening is not None:
            return for_an_attack(strike.exchange, strike.opening.blow.pushes, strike.behind)
        case "defend" if strike is not None:
            risk = strike.exchange.taken
            if strike.exchange.dealt or all(risk <= each.strike.exchange.taken for each in rivals if each.strike):
                return for_a_defence(strike.exchange.reversed())
            return msg("Not the safest, at {own}% for a wound, but it leaves you better placed.", own=round(100 * risk))
        case "move" if strike is not None:
            return for_a_move(view, cell, strike.foe.fighter, True)
        case "move" if cell == melee.me.fighter.cell:
            return msg("You stand well where you are.")
        case "step" | "stay" if strike is not None:
            return msg("From there your prepared blow reaches {foe}.", foe=view.names[strike.foe.fighter.seat])
        case "move" | "step" | "stay":
            return _for_a_place(view, melee, prospect)
        case "face" if not attacks:
            return msg("It is the best way to face, with all the foes where they are.")
    return for_the_rest(action, attacks)


def _for_a_place(view: RealisticCombatView, melee: Melee, prospect: Prospect) -> Text:
    stand, danger = prospect.stand, prospect.danger
    pinned = melee.pinned(stand.cell, stand.facing, prospect.cover.guard.reach)
    if pinned and melee.friends and melee.turning:
        name = view.names[pinned.bit_length() - 1]
        return msg("From there you threaten {foe}, who then cannot turn to meet your friends.", foe=name)
    if not danger.attackers:
        return msg("As they stand, no foe can get at you there before your next turn.")
    if not danger.behind:
        return msg("As they stand, foes can get at you there, but not from behind.")
    return msg("A foe can get behind you there, but no other place serves your side better.")
