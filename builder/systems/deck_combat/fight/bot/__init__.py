"""The standard bot."""

from builder.systems.deck_combat.fight.bot.standard import DeckCombatBot

__all__ = ["DeckCombatBot"]
