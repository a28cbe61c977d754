"""The standard bot."""

from builder.systems.monomyth.fight.bot.standard import MonomythBot

__all__ = ["MonomythBot"]
