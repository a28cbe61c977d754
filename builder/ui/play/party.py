"""The party between fights, for the GM: how everyone is, tests for one or for all, rest and rewards."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QFrame, QWidget

from builder.core.frozen import frozen
from builder.core.text.messages import Text, joined, msg, signed, tr
from builder.systems.play import PlaySheet
from builder.ui.campaigns.newcomers import add_from_library
from builder.ui.campaigns.section import CampaignSection
from builder.ui.keeping import ChangeSteps
from builder.ui.play.calendar_bar import CalendarBar
from builder.ui.play.party_tests import PartyTests
from builder.ui.play.rewards import RewardDialog
from builder.ui.play.rolls import RollsPanel
from builder.ui.play.targets import TargetFields
from builder.ui.session import Session
from builder.ui.widgets.buttons import button, icon_button
from builder.ui.widgets.fields import Choice, SearchField, Stepper
from builder.ui.widgets.labels import ElidedLabel, Label, name_heading, tooltip
from builder.ui.widgets.layout import MARGIN, STRETCH, Notice, Panel, clear, column, frame, row, scrolling, stacked
from builder.workspace.characters.build import AnyBuild
from builder.workspace.play.condition import health_of, play_sheet, setting_health

_MOST_LUCK = 999


class MemberCard(QFrame):
    def __init__(self, session: Session, steps: ChangeSteps, build: AnyBuild) -> None:
        super().__init__()
        self.setObjectName("panel")
        self._steps, self.build, referee = steps, build, build.game.referee()
        self._luck_label = referee.luck_label if referee else ""
        name, self._shown = build.character.name, False
        self._name, self.condition, self.purse = name_heading(1.25), Label(wrap=True), ElidedLabel(tone="muted")
        self.luck = Stepper(msg("{name} · {what}", name=name, what=self._luck_label), 0, _MOST_LUCK)
        self._lucky = frame(row(Label(self._luck_label, "muted"), self.luck, gap=2))

        def open_it() -> None:
            session.open(build.character.id)
            session.section_wanted.emit("play", "character")

        more = icon_button("chevron-right", msg("Wounds, goods and status of {name}", name=name), open_it)
        state = row((self.condition, 1), self._lucky)
        self.setLayout(column(row((self._name, 1), more), state, self.purse, gap=2, margin=(MARGIN, 6, 6, 8)))
        self.luck.edited.connect(self._set_luck)

    def show_build(self, build: AnyBuild) -> None:
        if self._shown and (build.character, build.rules) == (self.build.character, self.build.rules):
            self.build = build
            return
        self._shown = True
        self.build, character, referee, health = build, build.character, build.game.referee(), health_of(build)
        self._name.say(character.name, "" if character.in_play else "muted")
        self._lucky.setVisible(bool(self._luck_label) and character.in_play)
        self.luck.show_value(health.luck)
        if referee and character.in_play:
            standing = referee.standing(character, build.rules, health)
            self.condition.say(standing.summary, "" if standing.share == 1 else "accent")
            self.condition.setToolTip(tooltip(*standing.wounds))
        else:
            self.condition.say(build.summary, "muted")
        owned = _owned(build)
        self.purse.say_or_hide(joined(owned, " · "))
        self.purse.setToolTip(tooltip(*owned))

    def _set_luck(self, luck: int) -> None:
        health = health_of(self.build)
        what = msg("{luck} {change}, to {left}.", luck=self._luck_label, change=signed(luck - health.luck), left=luck)
        if not self._steps.attempt(lambda: setting_health(self.build, health.changed(luck=luck), what)):
            self.luck.show_value(health.luck)


def _owned(build: AnyBuild) -> list[Text]:
    """Its purse, its baggage, and what it has in free text."""
    if (goods := build.game.goods()) is None:
        return []
    purse, baggage = goods.purse(build.character), goods.baggage(build.character, build.rules)
    written = (msg("{field}: {part}", field=title, part=things) for title, things in goods.written(build.character))
    money = [] if purse is None else [goods.money(purse)]
    return [*money, *([goods.listed(baggage, build.rules)] if baggage else []), *written]


@frozen
class _Tests:
    """The fields and the table for one game's rules."""

    rules: Any
    how: TargetFields
    table: PartyTests


class PartyInPlay(CampaignSection):
    def __init__(self, session: Session) -> None:
        super().__init__(
            session, "account-group-outline", msg("A campaign holds your players' characters and its rules.")
        )
        self._steps = ChangeSteps(session)
        session.undo_in(self, self._steps)
        self.cards: list[MemberCard] = []
        self.tests: _Tests | None = None
        self._party: list[AnyBuild] = []
        self._sheets: dict[str, tuple[AnyBuild, PlaySheet]] = {}
        self._shown_id = ""
        self.calendar, self.rolls = CalendarBar(session, self._steps), RollsPanel(session, self._steps, named=True)
        self._reward = button(msg("Awards and loot…"), self._give, "treasure-chest", "primary")
        self._game, self.search = Choice(msg("Game")), SearchField(msg("Find a test"))
        self._game.setMinimumContentsLength(14)
        self.search.setFixedWidth(170)
        self._cards, self._testing = column(gap=8), column()
        members = scrolling(frame(column(self._cards, STRETCH)), sideways=False)
        members.setFixedWidth(340)
        self.rolls.setFixedWidth(330)
        tests = Panel(msg("Tests"), (self._testing, 1))
        tests.header.addLayout(row(self._game, self.search))
        add = button(tr("Add from the library…"), self._add, "account-plus-outline")
        nobody = msg("Add the players' characters from the library, or import their files on the GM page.")
        self._panes = stacked(
            Notice("account-group-outline", tr("Nobody has joined yet"), nobody, add),
            frame(row(members, (tests, 1), self.rolls, gap=MARGIN)),
        )
        head = row(self._reward, STRETCH, self.calendar)
        self.body.setLayout(column(head, (self._panes, 1), gap=MARGIN, margin=MARGIN))
        self._game.edited.connect(self._use_game)
        self.search.textChanged.connect(lambda words: self.tests and self.tests.table.narrow(words))
        self.search.returnPressed.connect(lambda: self.tests and self.tests.table.choose_the_first())

    def refresh(self) -> None:
        everyone = self.session.library.campaigns.players_characters(self.campaign.id)
        everyone.sort(key=lambda build: not build.character.in_play)
        self._party = [build for build in everyone if build.character.in_play]
        self._steps.show_subject(self.campaign.id)
        if self._shown_id != self.campaign.id:
            self._shown_id = self.campaign.id
            self.rolls.forget()
        self.calendar.show_campaign(self.campaign)
        self._panes.setCurrentIndex(bool(everyone))
        self._reward.setEnabled(bool(self._party))
        self._show_members(everyone)
        self._show_tests()
        self.rolls.show_rollers(self._party)

    def _show_members(self, everyone: Sequence[AnyBuild]) -> None:
        shown = [(card.build.character.id, card.build.character.name) for card in self.cards]
        if shown != [(build.character.id, build.character.name) for build in everyone]:
            clear(self._cards)
            self.cards = [MemberCard(self.session, self._steps, build) for build in everyone]
            for card in self.cards:
                self._cards.addWidget(card)
        for card, build in zip(self.cards, everyone, strict=True):
            card.show_build(build)

    def _show_tests(self) -> None:
        games = {build.game.id: build.game.about.name for build in self._party if build.game.offers("play")}
        chosen = self.game.id if self.game.id in games else next(iter(games), "")
        self._game.set_options(games.items())
        self._game.show_value(chosen)
        self._game.setVisible(len(games) > 1)
        rollers = [build for build in self._party if build.game.id == chosen]
        sheets = list(map(self._sheet_of, rollers))
        if not (rollers and self.tests and self.tests.rules is rollers[0].rules):
            self.rolls.forget()
            clear(self._testing)
            self.tests = self._tests_for(rollers[0].rules, sheets[0]) if rollers else None
        if self.tests:
            self.tests.table.show_party(rollers, sheets)

    def _sheet_of(self, build: AnyBuild) -> PlaySheet:
        """Every roll refreshes the page, and changes no sheet."""
        known = self._sheets.get(build.character.id)
        if known is None or known[0].character != build.character or known[0].rules is not build.rules:
            known = self._sheets[build.character.id] = build, play_sheet(build)
        return known[1]

    def _tests_for(self, rules: Any, sheet: PlaySheet) -> _Tests:
        how = TargetFields(self.session, sheet, secrets=True)
        table = PartyTests(how)
        table.narrow(self.search.text())
        table.chosen.connect(partial(self._roll, how, table))
        self._testing.addWidget(how)
        self._testing.addWidget(table, 1)
        return _Tests(rules, how, table)

    def _roll(self, how: TargetFields, table: QWidget, tests: Any) -> None:
        self.rolls.roll(tests, how, self.search if self.search.hasFocus() else table)
        self.search.selectAll()

    def _give(self) -> None:
        RewardDialog(self, self.session, self._steps, self.campaign, self._party).open()

    def _add(self) -> None:
        members = self.session.library.campaigns.members(self.campaign.id)
        add_from_library(self, self.session, self.campaign, (build.character.id for build in members))
