"""The standard bot. It takes the action that most raises its chance of winning, as far as the rules' odds can tell.

`chances` works out single rolls, `blows` what a blow is worth, `rounds` what CP are worth, and `pairings` which weapon
to hold. `turns`, `answers` and `spending` weigh the legal actions by them. In teams, `corrections` and
`answer_corrections` mend those sums. `critic` says who is winning, for a search.
"""

from builder.systems.dzikie_pola.fight.bot.standard import DzikiePolaBot

__all__ = ["DzikiePolaBot"]
