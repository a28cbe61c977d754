"""One fight in play: the game's board, with the prompt, the log and the timeline round it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QActionGroup, QHideEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QMenu, QSplitter

from builder.core.io.files import safe_file_name
from builder.core.text.messages import Text, msg, tr
from builder.engine.events import Event
from builder.engine.protocol import ONLOOKER, Action
from builder.engine.real_dice import APP, SOURCES
from builder.ui import dialogs
from builder.ui.fight_in_play import FightInPlay, in_play
from builder.ui.icons import icon
from builder.ui.sandbox.aftermath import offer_carry_over
from builder.ui.sandbox.board import AnyBoard, Scene
from builder.ui.sandbox.controller import FightController
from builder.ui.sandbox.curtain import Curtain
from builder.ui.sandbox.log import Line, Log
from builder.ui.sandbox.overruling import OverruleDialog
from builder.ui.sandbox.plain_board import make_board
from builder.ui.sandbox.prompt import Prompt
from builder.ui.sandbox.result_banner import ResultBanner, verdict
from builder.ui.sandbox.timeline import Timeline
from builder.ui.sandbox.tokens import PLAYER_NAMES
from builder.ui.session import Session
from builder.ui.widgets.buttons import action, button, menu_button
from builder.ui.widgets.labels import ElidedLabel, caption, heading, tooltip
from builder.ui.widgets.layout import MARGIN, Notice, column, frame, row, stacked
from builder.workspace.encounters.aftermath import carried_from_fight, filed_from_the_sandbox
from builder.workspace.sandbox.fights import write_record
from builder.workspace.sandbox.live_fight import LiveFight
from builder.workspace.sandbox.saved_fights import fight_title, keep_draft, save_fight
from builder.workspace.sandbox.seating import Player

_SIDE_WIDTH = 340
_LONGEST_ANIMATION = 380
_DRAFT_MS = 5_000


def _line(live: LiveFight, board: AnyBoard, event: Event) -> Line:
    """No method of the panel, which its log would then keep, with the whole fight, until a full collection."""
    seat = event.get("seat")
    team = live.game.setup.teams[seat] if isinstance(seat, int) else None
    return live.game.word(event), board.stress(event), team


class FightPanel(FightInPlay):
    again_wanted = Signal()
    set_up_wanted = Signal()

    def __init__(self, session: Session, live: LiveFight) -> None:
        super().__init__()
        self._session, self.live = session, live
        self.board = make_board(live.game, live.seating.line_up)
        self.controller = controller = FightController(self, live, self.board)
        self.prompt = Prompt(controller, self.board)
        self.timeline = Timeline(session, controller)
        self.log = Log(partial(_line, live, self.board))
        self.curtain = Curtain(controller)
        self._asking = stacked(self.prompt, self.curtain)
        self._cover = Notice("eye-off-outline", msg("The board is covered"), msg("It would show somebody’s secrets."))
        self._stage = stacked(self.board, self._cover)
        self._result = ResultBanner(self._stage)
        self._save = button(msg("Save"), self.save, "content-save-outline")
        referee = live.seating.seats[0].build.game.referee()
        self._wounds_last = bool(referee and referee.recovery) and not live.seating.setup.table
        self._carry = button(msg("Carry wounds over…"), self._carry_over, "bandage")
        self._saved_actions = live.actions if live.saved_as else None
        self._drafted_actions = live.actions if live.drafted_as else ()
        self._side = QSplitter(Qt.Orientation.Vertical)

    def setting_out(self) -> Iterator[None]:
        """The rest of its making, in short steps."""
        session, live, controller = self._session, self.live, self.controller
        self.menu = self._menu()
        yield
        self._lay_out()
        yield
        drafting = QTimer(self, interval=_DRAFT_MS)
        # A hosted table is kept at every step.
        drafting.timeout.connect(lambda: None if live.invited else self.keep_draft())
        drafting.start()
        session.closing.connect(self.keep_draft)
        session.undo_in(self, self)
        self.board.acted.connect(controller.take)
        self.board.narrowed.connect(self.prompt.list_again)
        self.prompt.again_wanted.connect(self.again_wanted)
        self.prompt.set_up_wanted.connect(self.set_up_wanted)
        self.prompt.seat_wanted.connect(lambda seat: self.give_seat(seat, None))
        self.prompt.die.field.taken_back.connect(self.timeline.take_back)
        self.log.wound_back.connect(lambda index: controller.go_to(live.before_event(index)))
        controller.changed.connect(self._refresh)
        controller.failed.connect(session.complain)
        controller.settle()

    def take_remote(self, step: Action) -> None:
        self.controller.take_remote(step)

    def save(self, *, anew: bool = False) -> None:
        with self._session.reporting():
            save_fight(self._session.library, self.live, anew=anew)
            self._saved_actions = self.live.actions
            self._show_saved()

    def keep_draft(self) -> None:
        """Keep what a person has played and not saved, so that closing the window or a crash does not lose it."""
        live = self.live
        if (not live.only_bots or set(live.dice) != {APP}) and live.actions not in (
            self._saved_actions,
            self._drafted_actions,
        ):
            self._drafted_actions = live.actions
            with self._session.reporting():
                keep_draft(self._session.library, live)

    def showEvent(self, event: QShowEvent) -> None:
        self.controller.set_in_view(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.controller.set_in_view(False)

    @property
    def undoes(self) -> Text | None:
        """It names no action, since that might give away a hidden card."""
        return msg("The last decision") if self.live.position else None

    @property
    def redoes(self) -> Text | None:
        return msg("The next decision") if self.live.upcoming is not None else None

    def undo(self) -> None:
        self.timeline.take_back()

    def redo(self) -> None:
        self.controller.go_to(self.live.position + 1)

    def _lay_out(self) -> None:
        keep = action(self, tr("Save"), self.save, keys=QKeySequence.StandardKey.Save)
        self.addAction(keep)
        self._save.setAccessibleName(tr("Save"))
        self._save.setToolTip(tooltip(tr("Keep this fight in the library, under Saved")))
        more = menu_button("dots-vertical", msg("More"), self.menu)
        bar = row((self.timeline, 1), self._carry, self._save, more, margin=(MARGIN, 0, MARGIN, 8))

        tip = ElidedLabel(msg("double-click a line to go back to it"), "muted")
        side = self._side
        side.addWidget(frame(column(self._asking, margin=MARGIN)))
        side.addWidget(frame(column(row(heading(msg("Log"), 1.2), (tip, 1)), self.log, gap=4, margin=MARGIN)))
        side.setChildrenCollapsible(False)
        side.setHandleWidth(1)
        self._share_the_side()
        pane = frame(column(side), "side")
        pane.setFixedWidth(_SIDE_WIDTH)
        self.setLayout(row((column((self._stage, 1), bar, gap=0), 1), pane, gap=0))
        self.setFocusProxy(self.board)

    def _share_the_side(self) -> None:
        """Those who only watch have no actions to pick, and more of the log to read."""
        self._side.setSizes([720, 280] if self.live.people else [360, 640])

    def _show_saved(self) -> None:
        saved = self._saved_actions == self.live.actions
        self._save.setText(tr("Saved") if saved else tr("Save"))
        self._save.setIcon(icon("check", "good") if saved else icon("content-save-outline"))

    def _menu(self) -> QMenu:
        menu = QMenu(self)
        menu.addAction(action(menu, tr("Play &again with new dice"), self.again_wanted.emit, "dice-multiple-outline"))
        menu.addAction(action(menu, tr("Change the set-&up…"), self.set_up_wanted.emit, "tune-variant"))
        menu.addAction(action(menu, tr("Save as a &new fight"), partial(self.save, anew=True), "content-save-plus"))
        menu.addAction(action(menu, tr("&Export to a file…"), self._export, "export"))
        if self._wounds_last:
            menu.addAction(action(menu, tr("&Carry wounds over…"), self._carry_over, "bandage"))
        menu.addSeparator()
        for seat, name in enumerate(self.live.game.names):
            players, group = menu.addMenu(tr("Who plays {name}", name=caption(name[:60]))), QActionGroup(menu)
            for player, label in PLAYER_NAMES.items():
                choice = action(group, caption(label), partial(self.give_seat, seat, player))
                choice.setCheckable(True)
                players.addAction(group.addAction(choice))
            players.addSeparator()
            dice = QActionGroup(menu)
            for source, label in SOURCES.items():
                choice = action(dice, caption(label), partial(self._set_dice, seat, source))
                choice.setCheckable(True)
                players.addAction(dice.addAction(choice))
            players.aboutToShow.connect(partial(self._tick_player, seat, group, dice))
        if self.live.view(0).overrulable() is not None:
            fighters = menu.addMenu(icon("gavel"), tr("&Overrule"))
            for seat, name in enumerate(self.live.game.names):
                fighters.addAction(action(fighters, caption(name[:60]), partial(self._overrule, seat)))
        menu.addSeparator()
        menu.addAction(tr("Seed: {seed}", seed=self.live.seating.setup.seed)).setEnabled(False)
        return menu

    def _tick_player(self, seat: int, choices: QActionGroup, dice: QActionGroup) -> None:
        dice.actions()[list(SOURCES).index(self.live.dice[seat])].setChecked(True)
        choices.actions()[list(PLAYER_NAMES).index(self.live.seating.players[seat])].setChecked(True)

    def _set_dice(self, seat: int, source: str) -> None:
        self.controller.overrule(self.live.dice_change([seat], source))

    def _overrule(self, seat: int) -> None:
        """Bots wait meanwhile, or the figures in the dialog would go stale."""
        self.controller.set_in_view(False)
        dialog = OverruleDialog(self, self.live, seat)
        dialog.save = lambda: self.controller.overrule(dialog.rulings())
        dialog.finished.connect(lambda: self.controller.set_in_view(self.isVisible()))
        dialog.open()

    def _refresh(self, new_events: int) -> None:
        live, controller, events = self.live, self.controller, self.controller.openings.events()
        opening, view = controller.openings.current, controller.openings.view()
        deciding = max(view.seat, 0) if opening else live.deciding
        if view.seat == ONLOOKER and not self.board.serves_onlookers:
            self._stage.setCurrentWidget(self._cover)
        else:
            # With every person on a phone, the pages have more need of the processor.
            pace = min(controller.pause, _LONGEST_ANIMATION) if live.people or not live.remote else 0
            latest = events[len(events) - new_events :]
            self.board.show_scene(Scene(view, deciding, controller.choices, live.seating.players, latest, pace))
            self._stage.setCurrentWidget(self.board)
        uncovered = not controller.covered and self._asking.currentWidget() is self.curtain
        self._asking.setCurrentWidget(self.curtain if controller.covered else self.prompt)
        self.prompt.refresh()
        if controller.covered:
            self.curtain.refresh()
        keys = self.curtain if controller.covered else self.board if self.prompt.die.isHidden() else self.prompt.die
        self.setFocusProxy(keys)
        if controller.covered or uncovered:
            keys.setFocus()
        self.timeline.refresh()
        self.log.show_events(events)
        self._show_saved()
        self._carry.setVisible(self._wounds_last and deciding is None)
        if deciding is not None:
            self._result.hide()
        elif new_events and controller.pause:
            self._result.announce(verdict(live))
        in_play(self._session).changed.emit()

    def give_seat(self, seat: int, player: Player) -> None:
        self.live.give_seat(seat, player)
        self._share_the_side()
        self.controller.set_autoplay(self.live.only_bots and self.live.deciding is not None)

    def _carry_over(self) -> None:
        with self._session.reporting():
            library = self._session.library
            fight = filed_from_the_sandbox(library, self.live)
            offer_carry_over(self, self._session, carried_from_fight(library, self.live), fight)

    def _export(self) -> None:
        name = safe_file_name(str(fight_title(self.live))) + ".json"
        if path := dialogs.file_to_save(self, msg("Export the fight"), name, tr("Fights") + " (*.json)"):
            with self._session.reporting():
                write_record(self.live.record(), path)
                self._session.tell(msg("Exported the fight to {file}.", file=path.name))
