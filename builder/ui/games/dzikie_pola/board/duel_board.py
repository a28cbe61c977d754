"""Dzikie Pola's board: two nobles face to face under their cards and the initiative track, over the moves and odds."""

from PySide6.QtCore import Qt

from builder.core.text.messages import Text, msg
from builder.engine.events import Event
from builder.engine.protocol import Action
from builder.engine.rulings import ABSENT
from builder.systems.dzikie_pola.fight.game import DzikiePolaGame
from builder.systems.dzikie_pola.fight.rules import stages
from builder.systems.dzikie_pola.fight.rules.fortune import KEEP
from builder.systems.dzikie_pola.fight.rules.legality import PASS, TAKE
from builder.systems.dzikie_pola.fight.view import DzikiePolaView
from builder.systems.dzikie_pola.rules import NobleRules
from builder.systems.dzikie_pola.table import stress_of
from builder.systems.dzikie_pola.tabletop import GROUPS, action_explanation
from builder.ui.games.dzikie_pola.board.cards import SMALL_CARD, FighterCard, SeatEmblem, SmallCard
from builder.ui.games.dzikie_pola.board.duel_picture import DuelPicture
from builder.ui.games.dzikie_pola.board.figure import drawing
from builder.ui.games.dzikie_pola.board.initiative_track import InitiativeTrack
from builder.ui.games.dzikie_pola.board.moves import MoveTiles
from builder.ui.games.dzikie_pola.board.odds_strip import OddsStrip
from builder.ui.games.dzikie_pola.board.targeting import STRIKES, Targeting
from builder.ui.sandbox.board import Board, StandingAnswer, Stress
from builder.ui.sandbox.tokens import tokens_of
from builder.ui.widgets.layout import MARGIN, STRETCH, column, row
from builder.workspace.sandbox.fights import LineUp

_EDGE = 5
_MOST_CARDS = 6
_KEEP_FAILED = {
    stages.ATTACK: msg("Always keep a missed attack"),
    stages.DEFENCE: msg("Always keep a failed defence"),
    stages.PRECISION: msg("Always keep a missed tiny target"),
    stages.SHOT: msg("Always keep a missed shot"),
    stages.CONTEST: msg("Always keep a lost exchange"),
}


class DuelBoard(Board[DzikiePolaGame, DzikiePolaView]):
    def __init__(self, game: DzikiePolaGame, line_up: LineUp) -> None:
        super().__init__(game, line_up)
        self._rules: NobleRules = line_up.builds[0].rules
        tokens, teams = tokens_of(game.names, line_up), game.setup.teams
        emblems = [SeatEmblem(token, base.clan) for token, base in zip(tokens, game.combatants, strict=True)]
        self.aim = aim = Targeting(self, teams)
        self.cards = [FighterCard(aim, emblems, side) for side in range(2)]
        self.track = InitiativeTrack(aim, tokens)
        nobles = [build.character for build in line_up.builds]
        self.stage = DuelPicture(aim, self._rules, SMALL_CARD.width() + _EDGE if len(teams) > 2 else 0, nobles)
        self.moves, self.odds = MoveTiles(aim, self._rules), OddsStrip(aim, game)
        self.crowd = [SmallCard(aim, emblem, seat) for seat, emblem in enumerate(emblems)] if len(teams) > 2 else []
        left, right = (
            column(*(card for seat, card in enumerate(self.crowd) if bool(teams[seat]) == side), STRETCH, gap=3)
            for side in (False, True)
        )
        self.stage.setLayout(row(left, STRETCH, right, margin=_EDGE))
        self.setLayout(
            column(
                row(*self.cards),
                self.track,
                (self.stage, 1),
                self.moves,
                self.odds,
                gap=6,
                margin=(MARGIN, 10, MARGIN, 6),
            )
        )
        self.moves.setVisible(not game.terms.quick)
        self.stage.acted.connect(self.acted)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # So that the keys work after a click on any part.
        self.setFocusProxy(self.stage)

    @staticmethod
    def load_art() -> None:
        drawing()

    def refresh(self) -> None:
        self.aim.show_scene(self.scene)
        self.stage.animate()
        self._thin_the_crowd()

    def _thin_the_crowd(self) -> None:
        """A fight from the table may have more than there is room for. First come those in view, then the fit."""
        fighters = self.scene.view.fighters
        for team in (0, 1) if self.crowd else ():
            side = [each for each in fighters if each.base.team == team]
            side.sort(key=lambda each: (each.seat not in self.aim.pair, bool(each.out)))
            for place, each in enumerate(side):
                self.crowd[each.seat].setVisible(place < _MOST_CARDS and each.out != ABSENT)

    def mark(self, action: Action | None) -> None:
        self.aim.mark(action)

    def on_board(self, action: Action) -> bool:
        return action[0] in STRIKES

    def guidance(self) -> Text:
        view, strikes = self.scene.view, [action for action in self.scene.choices if self.on_board(action)]
        if not strikes:
            return ""
        if view.stage == stages.ANSWER:
            return msg("Or counterattack: click the foe.")
        if len({action[-1] for action in strikes}) > 1:
            return msg("Pick a foe by its small card (T) and a move (← →), then click where to strike (↑ ↓, Enter).")
        return msg("Pick a move under the fighters (← →), then click where to strike the foe (↑ ↓, Enter).")

    def caption(self, action: Action) -> Text:
        """A step that is barred is named once, not once for each foe."""
        if action[0] == "step" and action not in self.scene.choices:
            return self.game.name_of(action[1])
        return super().caption(action)

    def group(self, action: Action) -> Text:
        return GROUPS.get(action[0], "")

    def explain(self, action: Action) -> Text:
        return action_explanation(self.scene.view, self._rules, action)

    def closes(self, action: Action) -> bool:
        return action in (PASS, KEEP)

    def routine(self, view: DzikiePolaView) -> StandingAnswer | None:
        """No standing answer gives up a roll that would put the fighter out."""
        match view.stage:
            case stages.TURN if not view.me.cp:
                return StandingAnswer("spent", msg("Always pass when I have no CP"), PASS)
            case stages.ANSWER if view.blow.move.kind == "shot":
                return StandingAnswer("shot", msg("Always stand a shot"), TAKE)
            case stages.ANSWER if (basic := view.me.arm.basic) and ("defend", basic.id) in view.choices:
                return StandingAnswer(
                    "defend", msg("Always answer with {move}", move=basic.label), ("defend", basic.id)
                )
            case stages.COUNTERED:
                return StandingAnswer("countered", msg("Always let the bot meet a counterattack"))
            case stages.LUCK if (purpose := view.trial[0]) in _KEEP_FAILED:
                return StandingAnswer(f"keep-{purpose}", _KEEP_FAILED[purpose], KEEP)
            case stages.PRESS:
                return StandingAnswer("press", msg("Always keep the damage that I deal"), KEEP)
            case stages.WARD if not view.may_fell:
                return StandingAnswer("ward", msg("Ask only about wounds that may fell me"), KEEP)
            case stages.ENGAGE:
                return StandingAnswer("engage", msg("Always let the bot choose my foe"))
        return None

    def stress(self, event: Event) -> Stress:
        return stress_of(event)
