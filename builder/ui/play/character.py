"""One character between fights, for its player: wounds, luck, purse and goods, and every test."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from PySide6.QtWidgets import QPushButton, QStackedWidget, QWidget

from builder.core.text.messages import Text, msg, tr
from builder.systems import all_games, load_game
from builder.systems.character import DEAD, STATUSES, Character
from builder.systems.play import PlaySheet
from builder.systems.refereeing import Health
from builder.ui.following import Follower
from builder.ui.goods.panel import GoodsPanel
from builder.ui.keeping import ChangeSteps
from builder.ui.play.calendar_bar import CalendarBar
from builder.ui.play.rolls import RollsPanel
from builder.ui.play.targets import TargetFields
from builder.ui.play.tracks import TracksView
from builder.ui.session import Session
from builder.ui.slices import Slices, paint_later
from builder.ui.theme import serif
from builder.ui.widgets.buttons import button
from builder.ui.widgets.fields import Choice
from builder.ui.widgets.health import HealthFields
from builder.ui.widgets.labels import ElidedLabel, Label, caption, hint, tooltip
from builder.ui.widgets.layout import MARGIN, STRETCH, Flow, Notice, Panel, clear, column, frame, row, scrolling
from builder.workspace.characters.build import AnyBuild
from builder.workspace.journal.changes import Change, carried
from builder.workspace.play.condition import health_of, play_sheet, setting_health, setting_status

_MOST_LISTED = 100


class CharacterSection(QWidget):
    """It shows the open character."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._steps = session, ChangeSteps(session)
        session.undo_in(self, self._steps)
        self.pane: CharacterPane | None = None
        self._listed: list[tuple[str, str]] = []
        self.who, self.status = Choice(msg("Character")), Choice(msg("Status"), STATUSES.items())
        self.who.setFont(serif(1.35))
        self.who.setMinimumContentsLength(20)
        self.status.setMinimumContentsLength(8)
        self._summary, self.calendar = ElidedLabel(tone="muted"), CalendarBar(session, self._steps)
        self._notice = Notice(
            "dice-d20-outline",
            msg("No character to play"),
            msg("Choose one above, or build one. Its wounds, its goods and all its tests are then at hand here."),
            button(msg("Go to the builder"), partial(session.page_wanted.emit, "build"), "account-edit-outline"),
        )
        self._panes, self._filling = QStackedWidget(), Slices(self)
        self._panes.addWidget(self._notice)
        head = row(self.who, self.status, (self._summary, 1), self.calendar)
        self.setLayout(column(head, (self._panes, 1), gap=MARGIN, margin=MARGIN))
        self.who.edited.connect(lambda key: session.open(key) if key else None)
        self.status.edited.connect(self._set_status)
        Follower(self, session, self._refresh)

    def _refresh(self) -> None:
        editor = self._session.editor
        build = editor.build if editor and editor.build.game.offers("play") else None
        self._steps.show_subject(self._session.open_id)
        self._list_characters(build)
        self.status.setVisible(build is not None)
        self.calendar.setVisible(build is not None)
        self._summary.say(build.game.describe(build.character, build.rules) if build else "")
        self._filling.stop()
        if build is None:
            self._panes.setCurrentWidget(self._notice)
            self._notice.show()
            return
        self.status.show_value(build.character.status)
        self.calendar.show_campaign(build.campaign, [build])
        if self.pane and self.pane.build is build and self._panes.currentWidget() is self.pane:
            self.pane.rolls.show_rollers([build])  # Only the journal has changed.
            return
        self._filling.begin(self._fill(build))

    def _fill(self, build: AnyBuild) -> Iterator[None]:
        sheet = play_sheet(build)
        if self.pane is None or self.pane.build.rules is not build.rules:
            if self.pane:
                self._panes.removeWidget(self.pane)
                self.pane.deleteLater()
            self.pane = CharacterPane(self._session, self._steps, build, sheet)
            self._panes.addWidget(self.pane)
            self._notice.hide()  # The stack falls back on it when the old pane goes.
            yield
            paint_later(self.pane)
        self.pane.show_build(build, sheet)
        self._panes.setCurrentWidget(self.pane)

    def _list_characters(self, build: AnyBuild | None) -> None:
        """The open one, those of its campaign, and then the top of the library."""
        library = self._session.library
        campaign = (build and build.campaign) or self._session.campaign
        listings = [*(library.in_campaigns([campaign.id]) if campaign else ())][:_MOST_LISTED]
        listings += library.find(limit=_MOST_LISTED)
        games = {about.id for about in all_games() if about.person}
        names = {
            each.id: each.name for each in listings if each.system in games and load_game(each.system).offers("play")
        }
        names |= {build.character.id: build.character.name} if build else {}
        if (listed := [(key, name[:60] or tr("Unnamed")) for key, name in names.items()]) != self._listed:
            self._listed = listed
            self.who.set_options(listed)
        self.who.show_value(build.character.id if build else "")

    def _set_status(self, status: str) -> None:
        if self.pane and status != (build := self.pane.build).character.status:
            self._steps.attempt(lambda: setting_status(build, status))
            self.status.show_value(self.pane.build.character.status)


class CharacterPane(QWidget):
    """For any character under one set of rules."""

    def __init__(self, session: Session, steps: ChangeSteps, build: AnyBuild, sheet: PlaySheet) -> None:
        super().__init__()
        referee = build.game.referee()
        assert referee is not None
        self._steps, self.build, self._sheet = steps, build, sheet
        self._chips: dict[str, QPushButton] = {}
        self._grouping: object = None
        self._on_chips: dict[str, object] = {}
        self.tracks, self.health, self._figures = TracksView(), HealthFields(referee, build.rules), hint()
        self._dead = Label(msg("The dead neither heal nor roll. The status is set above."), "error", wrap=True)
        self.purse = GoodsPanel(session) if build.game.offers("goods") else None
        self.how, self.rolls = TargetFields(session, sheet), RollsPanel(session, steps, named=False)
        self._groups = column(gap=4)
        condition = Panel(msg("Condition"), self._dead, self.tracks, self.health, self._figures)
        left = scrolling(frame(column(condition, *filter(None, [self.purse]), STRETCH, gap=MARGIN)), sideways=False)
        left.setFixedWidth(400)
        self._chip_area = scrolling(frame(column(self._groups, STRETCH)), sideways=False)
        tests = Panel(msg("Tests"), self.how, (self._chip_area, 1), aside=msg("click one to roll it"))
        self.rolls.setFixedWidth(330)
        self.setLayout(row(left, (tests, 1), self.rolls, gap=MARGIN))
        self.health.edited.connect(self._set_health)
        if self.purse:
            self.purse.edited.connect(self._set_goods)
        self.how.edited.connect(self._show_tests)

    def show_build(self, build: AnyBuild, sheet: PlaySheet) -> None:
        if build.character.id != self.build.character.id:
            self.rolls.forget()
        self.build, self._sheet, dead = build, sheet, build.character.status == DEAD
        self.tracks.show_tracks(sheet.tracks)
        self.health.show_health(build.character, health_of(build))
        self._dead.setVisible(dead)
        for each in (self.health, self._chip_area, self.rolls):
            each.setEnabled(not dead)
        self._figures.say(" · ".join(f"{each.label}\N{NO-BREAK SPACE}{each.shown}" for each in sheet.figures))
        self._figures.setToolTip(tooltip(*(f"{each.label}: {each.working}" for each in sheet.figures)))
        if self.purse:
            self.purse.show_build(build)
        self._show_tests()
        self.rolls.show_rollers([build])

    def _show_tests(self) -> None:
        tests = self._sheet.tests
        if (grouping := [(each.id, each.group) for each in tests]) != self._grouping:
            self._grouping, self._on_chips = grouping, {}
            self.rolls.forget()
            clear(self._groups)
            self._chips = {each.id: button("", partial(self._roll, each.id), kind="chip") for each in tests}
            for group, members in groupby(tests, lambda each: each.group):
                self._groups.addWidget(Label(group, "muted"))
                self._groups.addWidget(Flow(*(self._chips[each.id] for each in members), gap=4))
            if not tests:
                self._groups.addWidget(hint(msg("This character has nothing to roll.")))
        for test in tests:
            if self._on_chips.get(test.id) == (test, self.how.against):
                continue
            chip, self._on_chips[test.id] = self._chips[test.id], (test, self.how.against)
            chip.setText(caption(msg("{source} {amount}", source=test.label, amount=test.shown)))
            chip.setAccessibleName(tr("Test {name}", name=test.label))
            chip.setAccessibleDescription(test.group)
            chip.setToolTip(self.how.about(test))

    def _roll(self, key: str) -> None:
        if test := self._sheet.test(key):
            self.rolls.roll([(self.build, test)], self.how, self._chips[key])

    def _set_health(self, health: Health, what: Text) -> None:
        if not self._steps.attempt(lambda: setting_health(self.build, health, what)):
            self.health.show_health(self.build.character, health_of(self.build))

    def _set_goods(self, character: Character, what: Text) -> None:
        self._steps.attempt(lambda: Change(what, [carried(self.build, character)]))
