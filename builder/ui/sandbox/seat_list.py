"""The seats of a set-up, side by side: each one's character, and who plays it, and who rolls its dice."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from builder.core.text.messages import Text, msg, tr
from builder.engine.real_dice import SOURCES
from builder.ui.sandbox.picker import CharacterPicker, close_pickers
from builder.ui.sandbox.tokens import PLAYER_NAMES, Token, TokenIcon, tokens_of
from builder.ui.session import Session
from builder.ui.widgets.buttons import button, icon_button
from builder.ui.widgets.fields import Choice, LineField
from builder.ui.widgets.labels import ElidedLabel, name_heading, small_print, tooltip
from builder.ui.widgets.layout import MARGIN, STRETCH, Panel, clear, column, row, rule
from builder.workspace.characters.build import AnyBuild
from builder.workspace.sandbox.seating import Player, Seating

_LONGEST_NAME = 60


class SeatList(QWidget):
    edited = Signal(object)
    """With the new seating."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._seating: Seating
        self._shown: object = None
        self._players: list[Choice] = []
        self._dice: list[Choice] = []
        self._names: list[LineField] = []
        self._icons: list[TokenIcon] = []
        self._panels = column(gap=MARGIN)
        self.setLayout(column(self._panels, STRETCH))

    def show_seating(self, seating: Seating, names: Sequence[str]) -> None:
        self._seating = seating
        close_pickers(self, unless_for=seating.seats[0].build.game.id)
        # Rows are made again only when characters come or go, so that a field keeps the focus.
        typed = seating.shares_one_document
        if (cast := (() if typed else names, [(seat.build, seat.team) for seat in seating.seats])) != self._shown:
            self._names, self._icons = [], []
            self._shown, self._players = cast, [self._player_choice(seat, name) for seat, name in enumerate(names)]
            self._dice = [self._dice_choice(seat, name) for seat, name in enumerate(names)]
            clear(self._panels)
            tokens = tokens_of(names, seating.line_up)
            self._add_table(tokens) if seating.shares_one_document else self._add_sides(tokens)
        for player, dice, seat in zip(self._players, self._dice, seating.seats, strict=True):
            player.show_value(seat.player)
            dice.show_value(seat.dice)
        for seat_number, token in enumerate(tokens_of(names, seating.line_up) if typed else ()):
            self._names[seat_number].show_value(seating.seats[seat_number].name)
            self._names[seat_number].setPlaceholderText(token.name)
            self._icons[seat_number].show_token(token)

    def _add_sides(self, tokens: Sequence[Token]) -> None:
        seating = self._seating
        for team in range(seating.sides):
            rows = [self._character(seat, tokens[seat]) for seat in seating.side(team)]
            panel = Panel(msg("Side {number}", number=team + 1), *rows)
            add = button(msg("Add"), partial(self._add, team), "plus", "flat")
            add.setAccessibleName(tr("Add to side {number}", number=team + 1))
            add.setEnabled(seating.may_add(team))
            panel.header.addWidget(add)
            self._panels.addWidget(panel)
        if seating.may_add(seating.sides):
            self._panels.addWidget(button(msg("Add a side"), partial(self._add, seating.sides), "plus"))

    def _add_table(self, tokens: Sequence[Token]) -> None:
        """One document for all, and seats that play for themselves."""
        seating, build = self._seating, self._seating.seats[0].build
        change = button(msg("Change…"), partial(self._pick, self._use_for_all), "swap-horizontal")
        self._panels.addWidget(
            Panel(msg("On the table"), row((_named(build.character.name, described(build)), 1), change))
        )
        panel = Panel(msg("Seats"), *(self._row(seat, token) for seat, token in enumerate(tokens)))
        add = button(
            msg("Add"), lambda: self.edited.emit(self._seating.with_seat(build, seating.sides)), "plus", "flat"
        )
        add.setAccessibleName(tr("Add a seat"))
        add.setEnabled(seating.may_add(seating.sides))
        panel.header.addWidget(add)
        self._panels.addWidget(panel)

    def _character(self, seat: int, token: Token) -> QLayout:
        replace = button(msg("Replace…"), icon_name="swap-horizontal", kind="flat")
        replace.setAccessibleName(tr("Replace {name}", name=token.name))
        replace.clicked.connect(lambda: self._pick(lambda build: self._seating.changing(seat, build=build)))
        above = row((_named(token.name, described(self._seating.seats[seat].build)), 1), *self._removal(seat, token))
        words = column(above, row((self._players[seat], 1), replace, gap=2), self._dice[seat], gap=5)
        return column(rule(), row(column(TokenIcon(token, 48), STRETCH), (words, 1)))

    def _row(self, seat: int, token: Token) -> QLayout:
        choices = column(self._players[seat], self._dice[seat], gap=3)
        name = LineField(msg("Name of player {number}", number=seat + 1))
        name.setMaxLength(_LONGEST_NAME)
        name.edited.connect(lambda text: self.edited.emit(self._seating.changing(seat, name=text)))
        self._names.append(name)
        self._icons.append(TokenIcon(token))
        return row(self._icons[-1], (name, 1), choices, *self._removal(seat, token))

    def _removal(self, seat: int, token: Token) -> list[QWidget]:
        def remove() -> None:
            self.edited.emit(self._seating.without_seat(seat))

        removable = self._seating.may_remove(seat)
        return [icon_button("close", msg("Remove {name}", name=token.name), remove)] if removable else []

    def _player_choice(self, seat: int, name: str) -> Choice:
        def choose(player: Player) -> None:
            self.edited.emit(self._seating.changing(seat, player=player))

        choice = Choice(msg("Who plays {name}", name=name), PLAYER_NAMES.items())
        choice.setMinimumWidth(105)
        choice.edited.connect(choose)
        return choice

    def _dice_choice(self, seat: int, name: str) -> Choice:
        choice = Choice(msg("Dice of {name}", name=name), SOURCES.items())
        choice.setMinimumContentsLength(11)
        choice.edited.connect(lambda source: self.edited.emit(self._seating.changing(seat, dice=source)))
        return choice

    def _add(self, team: int) -> None:
        self._pick(lambda build: self._seating.with_seat(build, min(team, self._seating.sides)))

    def _use_for_all(self, build: AnyBuild) -> Seating:
        fresh = Seating.facing(build, build)
        for seat, each in enumerate(self._seating.seats):
            fresh = fresh.changing(seat, player=each.player, dice=each.dice, name=each.name)
        return Seating(fresh.seats, self._seating.setup, self._seating.switches)

    def _pick(self, seated: Callable[[AnyBuild], Seating]) -> None:
        picker = CharacterPicker(self, self._session, self._seating.seats[0].build.game.id)
        picker.picked.connect(lambda build: self.edited.emit(seated(build)))
        picker.open()


def described(build: AnyBuild) -> Text:
    """Its summary. One that is not the library's is told from a namesake there, whose edits it does not follow."""
    return build.summary if build.character.id else msg("Not in the library · {summary}", summary=build.summary)


def _named(name: str, summary: Text) -> QLayout:
    title, below = name_heading(1.15, name), small_print(summary, 0.9, ElidedLabel)
    for label in (title, below):
        label.setToolTip(tooltip(summary, title=name))
    return column(title, below, gap=0) if str(summary) else column(title)
