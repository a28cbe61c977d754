"""The House rules section: every switch with both readings, and the game's numbers. Nothing holds until applied."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QButtonGroup, QGridLayout, QLayout, QRadioButton

from builder.core.errors import KarabelaError
from builder.core.text.messages import Text, msg, number, term, tr
from builder.systems.drafts import Drafting
from builder.systems.field_types import as_data
from builder.systems.game import AnyGame
from builder.ui.campaigns.changes import ConsequenceList, apply_change, change_lines
from builder.ui.campaigns.record_form import RecordForm
from builder.ui.campaigns.section import CampaignSection
from builder.ui.session import Session
from builder.ui.slices import Slices
from builder.ui.undoing import PaneSteps
from builder.ui.widgets.buttons import button
from builder.ui.widgets.fields import NumberField, run_of
from builder.ui.widgets.labels import ElidedLabel, Label, caption, heading, hint, tooltip
from builder.ui.widgets.layout import MARGIN, STRETCH, Panel, clear, column, frame, row, rule, scrolling
from builder.ui.widgets.rebuilding import keeping_focus
from builder.workspace.campaigns.consequences import consequences
from builder.workspace.editing.undo import UndoStack
from builder.workspace.rules.campaign import Campaign
from builder.workspace.rules.house_rules import RuleNumber, rule_changes, rule_numbers, settings_of, with_settings
from builder.workspace.rules.packs import pack_of

_Pending = dict[tuple[str, ...], object]


class HouseRulesSection(CampaignSection):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "tune-variant", msg("A campaign holds your readings of the rules, and your budgets."))
        # What is changed and not yet applied, by campaign and game, and then by path in the rules.
        self._pending: dict[tuple[str, str], _Pending] = {}
        self._histories: dict[tuple[str, str], UndoStack[_Pending]] = {}
        self._outline: object = None
        self._showing: list[Callable[[], object]] = []
        self._building = Slices(self)
        session.undo_in(self.body, PaneSteps(lambda: self._steps, self._travel))
        session.workbenches.append(lambda: msg("House rules") if any(self._pending.values()) else None)
        self._game, self._panels, self._summary = self.game_choice(), column(gap=MARGIN), column(gap=6)
        self._touched, self._fault = ConsequenceList(), Label(tone="warning", wrap=True)
        self._apply = button(tr("Apply"), self._keep, "check", "primary")
        self._discard = button(tr("Discard"), self._drop)
        reset = button(tr("Back to the built-in rules"), self._reset, "restore", "flat")
        reset.setToolTip(tooltip(tr("Put every switch and number back. Homebrew stays.")))
        result = scrolling(frame(column(self._summary, self._touched, STRETCH, gap=MARGIN)))
        side = Panel(tr("At this table"), (result, 1), self._fault, row(self._discard, (self._apply, 1)))
        side.setFixedWidth(290)
        main = column(row(self._game, STRETCH, reset), (scrolling(frame(column(self._panels, STRETCH))), 1))
        self.body.setLayout(row((main, 1), side, gap=MARGIN, margin=MARGIN))

    def _travel(self, step: Callable[[], object]) -> None:
        step()
        self.refresh()

    @property
    def _steps(self) -> UndoStack[_Pending]:
        key = self.campaign.id, self.game.id

        def swap(pending: _Pending) -> _Pending:
            before, self._pending[key] = self._pending.get(key, {}), pending
            return before

        return self._histories.setdefault(key, UndoStack(swap))

    def refresh(self) -> None:
        with keeping_focus(self.body):
            self._lay_out()
        self._judge()

    def _lay_out(self) -> None:
        """The controls are kept for as long as the rules have the same switches and numbers."""
        game = self.game
        self._game.show_value(game.id)
        self._built_in, self._saved = as_data(game.built_in_rules), as_data(self.campaign.rules(game))
        self._data = with_settings(self._saved, self._pending.get((self.campaign.id, game.id), {}))
        numbers = rule_numbers(game, self._data)
        switches = {key: switch | {"on": False} for key, switch in self._data["switches"].items()}
        if (outline := (game.id, switches, numbers)) == self._outline:
            for show in self._showing:
                show()
            return
        self._outline, self._showing = outline, []
        clear(self._panels)
        self._building.begin(self._panel_by_panel(game, numbers))

    def _panel_by_panel(self, game: AnyGame, numbers: Mapping[Text, Sequence[RuleNumber]]) -> Iterator[None]:
        if switches := [self._switch(key) for key in self._data["switches"]]:
            ruled = [part for each in switches for part in (rule(), each)]
            self._panels.addWidget(Panel(tr("Switches"), *ruled, aside=tr("the first reading is the standard one")))
            yield
        for title, group in numbers.items():
            self._panels.addWidget(Panel(title, self._table(group) if group[0].entry else self._numbers(group)))
            yield
        for name in game.homebrew().lists:
            self._panels.addWidget(self._list(game, name))
            yield

    def _keep_showing(self, show: Callable[[], object]) -> None:
        self._showing.append(show)
        show()

    def _list(self, game: AnyGame, name: str) -> Panel:
        homebrew, form = game.homebrew(), RecordForm()
        label = homebrew.ask(game.rules_type, name).label
        self._keep_showing(
            lambda: form.show_record(Drafting(homebrew, self._data), game.rules_type, self._data, [name])
        )
        form.edited.connect(partial(self._edited, label))
        return Panel(label, form)

    def _switch(self, key: str) -> QLayout:
        switch = self._data["switches"][key]
        title = frame(column(Label(term(switch["name"]), wrap=True), gap=0))
        title.setFixedWidth(200)
        if switch["ruling"] and (layout := title.layout()):
            layout.addWidget(Label(tr("Ruling {id}", id=switch["ruling"]), "muted"))
        group, readings = QButtonGroup(title), column(gap=4)
        for on, reading in enumerate((switch["standard"], switch["variant"])):
            option = QRadioButton(caption(term(reading)))
            group.addButton(option, on)
            readings.addWidget(option)
        self._keep_showing(lambda: group.button(int(self._data["switches"][key]["on"])).setChecked(True))
        group.idClicked.connect(partial(self._turn, key))
        return row(title, (readings, 1))

    def _numbers(self, group: Sequence[RuleNumber]) -> QGridLayout:
        grid = QGridLayout()
        grid.setHorizontalSpacing(20)
        for place, setting in enumerate(group):
            label = ElidedLabel(setting.label)
            label.setToolTip(tooltip(setting.label))
            grid.addLayout(row((label, 1), row(*self._number_field(setting), gap=5)), *divmod(place, 2))
            grid.setColumnStretch(place % 2, 1)
        return grid

    def _table(self, group: Sequence[RuleNumber]) -> QGridLayout:
        """A row for each entry, with a line for defaults under it, and a column for each of its numbers."""
        entries, labels = list(dict.fromkeys(d.entry for d in group)), list(dict.fromkeys(d.label for d in group))
        grid = QGridLayout()
        grid.setColumnStretch(0, 1)
        grid.setVerticalSpacing(1)
        for place, label in enumerate(labels, 1):
            grid.addWidget(Label(label, "muted"), 0, place, Qt.AlignmentFlag.AlignLeft)
        for place, entry in enumerate(entries, 1):
            grid.addWidget(Label(entry), 2 * place, 0)
        for setting in group:
            for below, part in enumerate(self._number_field(setting)):
                grid.addWidget(part, 2 * entries.index(setting.entry) + 2 + below, labels.index(setting.label) + 1)
        return grid

    def _number_field(self, setting: RuleNumber) -> tuple[NumberField, Label]:
        """A number's field, and a label that gives its default once it differs."""
        field, mark = NumberField(setting.title, setting.least, setting.most), Label(tone="accent")
        built_in = setting.read(self._built_in)

        def show() -> None:
            field.show_value(value := setting.read(self._data))
            mark.say("" if built_in in (None, value) else tr("default: {number}", number=number(built_in)))

        def turn(value: int) -> None:
            setting.write(self._data, value)
            show()
            self._edited(setting.title)

        field.setFixedWidth(70)
        mark.setFixedWidth(mark.fontMetrics().horizontalAdvance(tr("default: {number}", number=100)))
        field.setKeyboardTracking(True)
        self._keep_showing(show)
        field.edited.connect(turn)
        return field, mark

    def _turn(self, key: str, on: int) -> None:
        switch = self._data["switches"][key]
        switch["on"] = bool(on)
        self._edited(term(switch["name"]))

    def _edited(self, what: Text) -> None:
        self._change(self._unapplied(), what, run_of(QApplication.focusWidget()))
        self._judge()

    def _change(self, pending: _Pending, what: Text, run: str | None = None) -> None:
        if pending != self._pending.get((self.campaign.id, self.game.id), {}):
            self._steps.change(pending, what, run)
            self.session.withdraw_undo()

    def _unapplied(self) -> _Pending:
        saved, shown = settings_of(self.game, self._saved), settings_of(self.game, self._data)
        return deepcopy({path: value for path, value in shown.items() if value != saved.get(path)})

    def _judge(self) -> Campaign | None:
        """Show what the changes would do. Returns the campaign with them, if they can be applied."""
        game, changed = self.game, None
        pending = self._pending[self.campaign.id, game.id] = self._unapplied()
        fault: Text = ""
        try:
            changed = self.campaign.with_pack(game.id, pack_of(game, self._data)) if pending else None
        except KarabelaError as error:
            fault = msg("These numbers do not go together: {cause}", cause=error.message)
        self._fault.say_or_hide(fault)
        self._apply.setEnabled(changed is not None)
        self._discard.setEnabled(bool(pending))
        self._touched.show_consequences(consequences(self.members, changed) if changed else None)
        self._summarise(changed)
        return changed

    def _summarise(self, changed: Campaign | None) -> None:
        game, rules = self.game, self.campaign.rules(self.game)
        clear(self._summary)
        if changed:
            self._summary.addWidget(heading(tr("Not applied yet"), 1.1))
        changes = rule_changes(game, *((rules, changed.rules(game)) if changed else (game.built_in_rules, rules)))
        unchanged = tr("It plays by the built-in rules. Change something, and see here whom that would make illegal.")
        for line in change_lines(changes) or [hint(unchanged)]:
            self._summary.addWidget(line)

    def _keep(self) -> None:
        done = msg("The house rules of {name} are applied.", name=self.campaign.name)
        if (changed := self._judge()) and apply_change(self.session, changed, done):
            self._histories.pop((self.campaign.id, self.game.id), None)

    def _drop(self) -> None:
        self._change({}, msg("Discard"))
        self.refresh()

    def _reset(self) -> None:
        self._change(settings_of(self.game, self._built_in), msg("Back to the built-in rules"))
        self.refresh()
