"""A fight at the table: both sides, what is asked now, and the log. It is played from the keyboard."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QTabBar, QToolButton

from builder.core.errors import KarabelaError
from builder.core.text.messages import Text, joined, msg, number, tr
from builder.engine import rulings
from builder.engine.dice import Dice
from builder.engine.events import Event
from builder.engine.protocol import Action
from builder.engine.real_dice import SOURCES
from builder.ui.background import Job
from builder.ui.dialog import Dialog
from builder.ui.fight_in_play import FightInPlay, in_play
from builder.ui.gm.encounters.block_view import BlockView
from builder.ui.gm.encounters.ending import end_fight
from builder.ui.gm.encounters.table.keypad import Keypad
from builder.ui.gm.encounters.table.keys import Legend
from builder.ui.gm.encounters.table.roster import PLAYERS, Roster, Row
from builder.ui.gm.encounters.table.tests_dialog import SideTestsDialog
from builder.ui.sandbox.aftermath import offer_carry_over
from builder.ui.sandbox.die_entry import DieEntry
from builder.ui.sandbox.log import Line, Log
from builder.ui.sandbox.overruling import OverruleDialog
from builder.ui.sandbox.picker import CharacterPicker
from builder.ui.session import Session
from builder.ui.undoing import PaneSteps, retrace, undo_buttons
from builder.ui.widgets.buttons import action, button, icon_button, menu_button
from builder.ui.widgets.fields import Choice
from builder.ui.widgets.labels import ElidedLabel, Label, caption, heading, name_heading, small_print, tooltip
from builder.ui.widgets.layout import MARGIN, STRETCH, column, frame, row, rule, scrolling
from builder.workspace.characters.build import AnyBuild
from builder.workspace.encounters.aftermath import carried_from_the_table
from builder.workspace.encounters.encounter import FOES, PARTY
from builder.workspace.encounters.table_fight import TableFight
from builder.workspace.encounters.table_tests import SideTests
from builder.workspace.sandbox.fights import new_seed
from builder.workspace.sandbox.live_fight import LiveFight
from builder.workspace.sandbox.seating import USUAL_BOT, Player

_SECOND_DIGIT = 1.0
"""Seconds within which two digits make one foe's number."""
_NEXT_UP = 4
_BY_KEYBOARD = Qt.WidgetAttribute.WA_KeyboardFocusChange
_ARROWS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_Left: 0, Qt.Key.Key_Right: 0}


class TablePanel(FightInPlay):
    left = Signal()

    def __init__(self, session: Session, fight: TableFight) -> None:
        super().__init__()
        self._session, self.fight = session, fight
        self.campaign_id = fight.store.campaign_id
        self.chosen = 0
        """The seat that the arrows move from, and that Overrule opens."""
        self._digit = 0, 0.0
        self._steps = PaneSteps(lambda: self.fight, self._do)
        session.undo_in(self, self._steps)
        self._undo, self._redo = undo_buttons(session, self._steps)
        self.round, self._next_up = heading("", 1.5), ElidedLabel(tone="muted")
        self.title, self.question, self.die, self.keypad = name_heading(1.45), Label(wrap=True), DieEntry(), Keypad()
        self.log, columns = Log(self._line), fight.table.columns(fight.live.view(0))
        self.rosters = [Roster(PARTY, msg("Party"), columns), Roster(FOES, msg("Foes"), columns)]
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(tr("The fight's keys"))
        self._lay_out()

        for team, roster in enumerate(self.rosters):
            roster.picked.connect(self._choose)
            roster.opened.connect(self.overrule)
            roster.player_wanted.connect(partial(self._give_side, team))
            roster.dice_wanted.connect(partial(self._set_dice, team))
            roster.newcomer_wanted.connect(partial(self._pick, team))
        self.keypad.acted.connect(self._take)
        self.keypad.let_stand.connect(lambda: self._do(self.fight.let_stand))
        self.die.answered.connect(self._take)
        self.die.refused.connect(self._ask)
        self.die.field.taken_back.connect(self._take_back)
        self.log.wound_back.connect(lambda n: self._do(partial(self.fight.go_to, self.fight.live.before_event(n))))
        self.show_fight(fight)
        in_play(session).put(self)

    def take_remote(self, step: Action) -> None:
        self._take(step)

    def give_seat(self, seat: int, player: Player) -> None:
        self._do(partial(self.fight.overrule, [], {seat: player}))

    def show_fight(self, fight: TableFight) -> None:
        self.fight = fight
        self.live = live = fight.live
        self.round.say(msg("Round {number}", number=live.view(0).round))
        self._undo.setEnabled(fight.undoes is not None)
        self._redo.setEnabled(fight.redoes is not None)
        rows = [[self._row(seat) for seat in fight.side(team)] for team in (PARTY, FOES)]
        for roster, side in zip(self.rosters, rows, strict=True):
            roster.show_rows(side)
        self._show_next_up([*rows[PARTY], *rows[FOES]])
        self.log.show_events(live.events())
        focused = self.window().focusWidget()
        ours = focused is not None and (focused is self or self.isAncestorOf(focused))
        if ours:
            self.setFocus()  # Or the focus would wander off from a key that is greyed.
        self.keypad.show_fight(fight)
        if live.deciding is None:
            self.keypad.default.show_legend(Legend(msg("End the fight…"), self._end, msg("Or overrule, and play on")))
        self.die.ask(live.die, live.die.question(live.game) if live.die else "")
        self._ask()
        self.chosen = next(seat for seat in (self.keypad.target, live.deciding, self.chosen) if seat is not None)
        self._mark()
        if ours:
            self.take_focus()
        in_play(self._session).changed.emit()

    def take_focus(self) -> None:
        (self.die if self.die.isEnabled() else self).setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        """It takes the keys, once the page has turned, unless someone is going through the tabs with them."""
        window = self.window()
        tabbing = isinstance(window.focusWidget(), QTabBar) and window.testAttribute(_BY_KEYBOARD)
        if not (event.spontaneous() or tabbing):
            QTimer.singleShot(0, self, self.take_focus)

    def overrule(self, seat: int) -> None:
        live = self.fight.live
        dialog, block = OverruleDialog(self, live, seat), BlockView()
        player, dice = Choice(msg("Who plays"), PLAYERS.items()), Choice(msg("Dice"), SOURCES.items())
        player.show_value(live.seating.players[seat] and USUAL_BOT)
        dice.show_value(live.dice[seat])
        dialog.body.addLayout(column(rule(), row((player, 2), (dice, 3))))
        block.show_build(self.fight.builds[seat])
        dialog.beside.addWidget(scrolling(block, sideways=False), 1)
        dialog.resize(940, 500)
        self._open(
            dialog,
            lambda: self.fight.overrule(
                [*dialog.rulings(), *self.live.dice_change([seat], str(dice.value))],
                {seat: USUAL_BOT if player.value else None},
            ),
        )

    def test(self, seat: int) -> None:
        tests = SideTests(self.fight, seat, Dice(new_seed()))
        if tests.referee.tests is not None:
            self._open(SideTestsDialog(self, tests), lambda: self.fight.overrule(tests.rulings()))

    def _open(self, dialog: Dialog, change: Callable[[], object]) -> None:
        def save() -> None:
            change()
            self._session.withdraw_undo()
            self.show_fight(self.fight)

        dialog.save = save
        dialog.finished.connect(self.take_focus)
        dialog.open()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, text, keypad = Qt.Key(event.key()), event.text(), self.keypad
        named = {Qt.Key.Key_Return: keypad.default, Qt.Key.Key_Enter: keypad.default, Qt.Key.Key_Space: keypad.stand}
        held = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier
        on_a_button = key in named and self.window().focusWidget() not in (self, self.log)
        if event.modifiers() & held or on_a_button:
            super().keyPressEvent(event)
        elif key in _ARROWS:
            self._move_choice(_ARROWS[key], key)
        elif event.isAutoRepeat():
            return
        elif key == Qt.Key.Key_Backspace:
            self._take_back()
        elif key == Qt.Key.Key_O:
            self.overrule(self.chosen)
        elif key == Qt.Key.Key_J:
            self.test(self.chosen)
        elif text in ("+", "-"):
            self._modify(1 if text == "+" else -1)
        elif text.isascii() and text.isdigit():
            self._type_digit(text)
        elif pressed := named.get(key) or keypad.by_letter.get(text.upper()):
            if pressed.legend and not pressed.legend.pressed:
                self._ask(pressed.legend.tip)
            pressed.click()
        else:
            super().keyPressEvent(event)

    def _lay_out(self) -> None:
        back = icon_button("arrow-left", msg("Back to the plan"), self.left.emit)
        self.round.setFixedWidth(self.round.fontMetrics().horizontalAdvance(tr("Round {number}", number=100)))
        overrule = button(msg("Overrule…"), lambda: self.overrule(self.chosen), "gavel")
        overrule.setToolTip(tooltip(msg("Change anything about the fighter in the frame (O, or a double click)")))
        test = button(msg("Test…"), lambda: self.test(self.chosen), "dice-d20-outline")
        test.setToolTip(tooltip(msg("Roll any test for the fighter in the frame (J)")))
        end = button(msg("End the fight…"), self._end, "flag-checkered")
        for each in (back, self._undo, self._redo, test, overrule, end):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        bar = row(back, self.round, self._undo, self._redo, (self._next_up, 1), test, overrule, end, self._more())
        self.question.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.question.setFixedHeight(3 * self.fontMetrics().lineSpacing() + 2)
        self.title.setFixedHeight(self.title.fontMetrics().height())
        keys = msg("1–20 or arrows: pick a foe · + −: modify the roll · O: overrule · Backspace: undo")
        asking = column(self.title, self.question, self.die, gap=2)
        prompt = frame(column(asking, self.keypad, STRETCH, small_print(keys, 0.85, wrap=True), margin=10), "panel")
        log = frame(column(self.log, margin=4), "panel")
        shares = (self.rosters[PARTY], 23), (self.rosters[FOES], 23), (prompt, 47), (log, 30)
        for pane, _ in shares:  # No pane's width may follow from its words.
            pane.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setLayout(column(bar, (row(*shares), 1), margin=(MARGIN, 6, MARGIN, MARGIN)))

    def _more(self) -> QToolButton:
        self.menu = menu = QMenu(self)
        menu.addAction(action(menu, tr("A &foe joins…"), partial(self._pick, FOES), "sword"))
        menu.addAction(action(menu, tr("A f&riend joins…"), partial(self._pick, PARTY), "shield-account-outline"))
        removed = menu.addMenu(tr("&Bring back"))
        menu.addAction(action(menu, tr("&Carry wounds over…"), self._carry_over, "bandage"))
        menu.aboutToShow.connect(partial(self._list_removed, removed))
        return menu_button("dots-vertical", msg("More"), menu)

    def _list_removed(self, menu: QMenu) -> None:
        menu.clear()
        for seat, name in enumerate(self.fight.live.game.names):
            if self.fight.out(seat) == rulings.LEFT:
                menu.addAction(action(menu, caption(name[:60]), partial(self._rule, [rulings.bring_in(seat)])))
        menu.setEnabled(not menu.isEmpty())

    def _row(self, seat: int) -> Row:
        fight, live = self.fight, self.fight.live
        brief, player = fight.table.brief(live.view(seat)), live.seating.seats[seat].player
        return Row(seat, live.game.names[seat], brief, fight.out(seat), player, live.dice[seat])

    def _show_next_up(self, rows: Sequence[Row]) -> None:
        able = sorted((each for each in rows if not each.brief.resting), key=lambda each: -each.brief.precedence)
        named = [msg("{source} {amount}", source=each.name, amount=number(each.brief.precedence)) for each in able]
        order = msg("Order now: {names}", names=joined(named[:_NEXT_UP], " · "))
        self._next_up.say(order if named and self.fight.live.deciding is not None else self.fight.encounter.name)

    def _ask(self, refusal: Text = "") -> None:
        live = self.fight.live
        title: Text
        if live.deciding is None:
            title, lines = msg("The fight is over"), [live.game.word(live.events()[-1])]
        elif live.die is not None:
            title, lines = live.game.names[live.deciding], [live.die.question(live.game), live.die.working()]
        else:
            title, lines = live.game.names[live.deciding], [live.view(live.deciding).prompt()]
        self.title.say(title)
        self.question.say(joined(filter(str, [*lines, refusal]), "\n"), "error" if str(refusal) else "")

    def _mark(self) -> None:
        live, target = self.fight.live, self.keypad.target
        marks = {} if target is None else {target: "target"}
        if live.deciding is not None:
            opposed = self.fight.table.opposed(live.view(live.deciding)) or ()
            marks |= dict(zip(opposed, ("sword", "shield-outline"), strict=False)) | {live.deciding: "play"}
            if not opposed and target is not None:
                self.title.say(f"{live.game.names[live.deciding]} → {live.game.names[target]}")
        for roster in self.rosters:
            roster.list.mark(marks, self.chosen)

    def _line(self, event: Event) -> Line:
        game, seat = self.fight.live.game, event.get("seat")
        table, team = self.fight.table, None if seat is None else game.setup.teams[seat]
        return table.word(game, event), table.stress(event), team

    def _choose(self, seat: int) -> None:
        self.chosen = seat
        self.keypad.aim_at(seat)
        self._mark()

    def _move_choice(self, by: int, key: Qt.Key) -> None:
        sides = [self.fight.side(team) for team in (PARTY, FOES)]
        side = sides[self.chosen not in sides[PARTY]]
        place = side.index(self.chosen) if self.chosen in side else 0
        if by and side:
            self._choose(side[(place + by) % len(side)])
        elif not by and (other := sides[key == Qt.Key.Key_Right]):
            self._choose(other[min(place, len(other) - 1)])

    def _type_digit(self, digit: str) -> None:
        live = self.fight.live
        if live.die is not None:
            self.die.setFocus()
            self.die.field.insert(digit)
        elif live.deciding is not None:
            side, (first, then) = self.fight.side(1 - live.game.setup.teams[live.deciding]), self._digit
            longer = first * 10 + int(digit) if time.monotonic() - then < _SECOND_DIGIT else 0
            place = longer if 10 <= longer <= len(side) else int(digit)
            self._digit = place, time.monotonic()
            if 0 < place <= len(side):
                self._choose(side[place - 1])

    def _modify(self, by: int) -> None:
        """The next roll of whoever decides, or is about to roll."""
        seat = self.fight.live.deciding
        allowed = None if seat is None else self.fight.live.view(seat).overrulable()
        for figure in allowed.figures if allowed else ():
            if seat is not None and figure.id == rulings.MODIFIER:
                self._rule([rulings.set_figure(seat, figure.id, figure.value + by)])

    def _do(self, command: Callable[[], object]) -> None:
        self._digit = 0, 0.0
        try:
            command()
        except KarabelaError as error:
            self._session.complain(error)
        else:
            self._session.withdraw_undo()
        self.show_fight(self.fight)

    def _take(self, step: Action) -> None:
        self._do(partial(self.fight.take, step))

    def _rule(self, steps: Sequence[Action]) -> None:
        self._do(partial(self.fight.overrule, steps))

    def _take_back(self) -> None:
        retrace(self._session, self._steps, back=True)

    def _give_side(self, team: int, player: Player) -> None:
        self._do(partial(self.fight.overrule, [], dict.fromkeys(self.fight.side(team), player)))

    def _set_dice(self, team: int, source: str) -> None:
        self._rule(self.fight.live.dice_change(self.fight.side(team), source))

    def _pick(self, team: int) -> None:
        picker = CharacterPicker(self, self._session, self.fight.encounter.game.id)
        picker.picked.connect(partial(self.join, team))
        picker.open()

    def join(self, team: int, build: AnyBuild) -> None:
        fight = self.fight

        def bring_in(larger: LiveFight) -> None:
            self._do(partial(joining.finish, larger) if self.fight is fight else partial(self.fight.join, build, team))

        with self._session.reporting():
            if (joining := fight.joining(build, team)).is_long:
                Job(self, lambda _: joining.play(), bring_in, self._session.complain)
            else:
                self._do(joining.now)

    def _carry_over(self) -> None:
        with self._session.reporting():
            offer_carry_over(self, self._session, carried_from_the_table(self._session.library, self.fight))

    def _end(self) -> None:
        end_fight(self, self._session, self.fight, self.left.emit)
