"""The standard fencer: a duellist against one foe, who in teams weighs the whole field and mixes its close calls."""

from collections.abc import Sequence
from math import exp
from random import Random
from typing import Any, Final

from mypy_extensions import mypyc_attr

from builder.core.text.messages import Text
from builder.engine.grids import HexGrid
from builder.engine.network import Network
from builder.engine.protocol import Action, Bot
from builder.systems.realistic_combat.fight.bot import reasons
from builder.systems.realistic_combat.fight.bot.corrections import Choice, shipped_network
from builder.systems.realistic_combat.fight.bot.duellist import Duellist, ground, rearming_action
from builder.systems.realistic_combat.fight.bot.melee import Melee
from builder.systems.realistic_combat.fight.bot.moves import rings_of
from builder.systems.realistic_combat.fight.bot.outlook import Outlook
from builder.systems.realistic_combat.fight.bot.prospects import Prospect, drawback
from builder.systems.realistic_combat.fight.bot.repertoire import Repertoire
from builder.systems.realistic_combat.fight.bot.tactics import Setting
from builder.systems.realistic_combat.fight.bot.weights import Weights
from builder.systems.realistic_combat.fight.state import MOVED, PREPARED, Fighter, PlaceWeapon
from builder.systems.realistic_combat.fight.view import RealisticCombatView

_CLOSE_CALL: Final = 0.1
"""In teams, a search tries only what is worth within so many wounds of the best."""
_SHORTLIST: Final = 4
_ENDLESS: Final = 200
"""Teams who all still stand after so many turns may never fall. They then fence as duellists, which is far quicker."""


@mypyc_attr(allow_interpreted_subclasses=True)
class RealisticCombatBot(Bot[RealisticCombatView]):
    def __init__(
        self,
        fighters: list[Fighter],
        grid: HexGrid,
        turning: bool,
        reach_stops: bool,
        weights: Weights | None = None,
        network: Network | None = None,
    ) -> None:
        self._weights, self._network = weights or Weights(), network
        self._made_from = fighters, grid, turning, reach_stops, weights, network
        self._setting = Setting(Repertoire(fighters, 2 * grid.size), self._weights, grid.size, turning, reach_stops)
        self._rings = rings_of(grid)
        self._duellist = Duellist(self._setting, self._rings)
        self._latest: Melee | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        """What it has worked out is quicker to work out again than to send to a worker."""
        return RealisticCombatBot, self._made_from

    def choose(self, view: RealisticCombatView, rng: Random) -> Action:
        ranked, mixing = self._ranked(view), self._weights.mixing
        if not ranked:
            return self._duellist.choose(view)
        if len(ranked) == 1 or mixing <= 0:
            return ranked[0].action
        odds = [exp((drawback(ranked[0]) - drawback(each)) / mixing) for each in ranked]
        return rng.choices(ranked, odds)[0].action

    def hint(self, view: RealisticCombatView, rng: Random) -> tuple[Action, Text]:
        """The very best: advice is not mixed."""
        ranked = self._ranked(view)
        action = ranked[0].action if ranked else self._duellist.choose(view)
        return action, self.reason(view, action)

    def reason(self, view: RealisticCombatView, action: Action) -> Text:
        choice = self.choice_in_teams(view)
        offered = [] if choice is None else sorted(choice.offered, key=drawback)
        for prospect in offered:
            if prospect.action == action:
                return reasons.in_teams(view, self.melee(view), prospect, offered)
        return self._duellist.reason(view, action)

    def shortlist(self, view: RealisticCombatView, rng: Random) -> Sequence[Action]:
        """Its close calls over where to stand and whom to strike: there its picture of the field is roughest."""
        if view.step is not None or view.spent & (MOVED | PREPARED):
            return ()
        ranked = self._ranked(view)
        if not ranked:
            return self._duellist.shortlist(view)
        return [each.action for each in ranked[:_SHORTLIST] if drawback(each) < drawback(ranked[0]) + _CLOSE_CALL]

    def melee(self, view: RealisticCombatView) -> Melee:
        melee = self._latest  # Read once: a hint and a bot's move may be sought on two threads.
        if melee is None or not melee.holds(view):
            melee = self._latest = Melee(view, self._weights, self._duellist.against)
        return melee

    def choice_in_teams(self, view: RealisticCombatView) -> Choice | None:
        """None in a duel, and wherever else the duellist's choice will do."""
        me = view.fighters[view.seat]
        standing = len(me.foes) + len(view.fighters[me.foes[0]].foes)
        if standing == 2 or standing * view.round > _ENDLESS:
            return None
        if isinstance(view.step, PlaceWeapon) or rearming_action(view, me):
            return None
        melee, cells = self.melee(view), ground(view, me) if view.step is None else 0
        prospects = Outlook(view, melee, self._setting, self._rings, cells).prospects
        return Choice(view, melee, self._rings, prospects) if prospects else None

    def _ranked(self, view: RealisticCombatView) -> list[Prospect]:
        choice = self.choice_in_teams(view)
        return [] if choice is None else sorted(choice.corrected(self._network or shipped_network()), key=drawback)
