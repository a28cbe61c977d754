"""The homebrew preview's measured line: what an entry does to a win rate."""

from __future__ import annotations

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from builder.core.errors import KarabelaError
from builder.core.frozen import frozen
from builder.core.text.messages import tr
from builder.systems.packs import Entry
from builder.ui.runs import Run
from builder.ui.session import Session
from builder.ui.theme import sans
from builder.ui.widgets.breakdown import Breakdown
from builder.ui.widgets.buttons import button
from builder.ui.widgets.labels import Label, hint, tooltip
from builder.ui.widgets.layout import column
from builder.ui.widgets.rates import points
from builder.workspace.characters.build import AnyBuild
from builder.workspace.optimising.power import Power, measure_power

_AFTER_EDITS_MS = 700


@frozen
class _Subject:
    host: AnyBuild
    table: str
    key: str

    @property
    def figures(self) -> object:
        """All that a fight reads. A new name or text is no reason to measure again."""
        rules, entries = self.host.rules, getattr(self.host.rules, self.table)
        own = {name: value for name, value in entries[self.key] if name not in Entry.model_fields}
        others = {key: entry for key, entry in entries.items() if key != self.key}
        return self.host.game.id, self.table, own, others, {name: each for name, each in rules if name != self.table}


class PowerLine(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._subject: _Subject | None = None
        self._unasked = False
        self.power: Power | None = None
        self.headline, self.words, self.against = Label(wrap=True), hint(), Breakdown()
        self.headline.setFont(sans(bold=True))
        self.words.setFont(sans(0.9))
        self.ask = button(tr("Measure its power"), self._measure, "gauge")
        self.setLayout(column(self.headline, self.words, self.against, self.ask, gap=2))
        self.run: Run[Power | None] = Run(self, session, self._show, self._fail)
        self._pause = QTimer(self, singleShot=True, interval=_AFTER_EDITS_MS)
        self._pause.timeout.connect(self._measure)
        self.hide()

    def show_entry(self, host: AnyBuild | None, table: str, key: str, *, unasked: bool) -> None:
        """`host` has the rules with the entry in them; None if they are not valid. `unasked` measures it at once."""
        before = self._subject
        self._subject = subject = _Subject(host, table, key) if host and host.game.offers("sparring") else None
        if before and subject and before.figures == subject.figures and (self.power or unasked == self._unasked):
            self._show(self.power)
            return
        self.run.cancel()
        self._pause.stop()
        self.power, self._unasked = None, unasked
        self.setVisible(subject is not None)
        self._resume()

    def showEvent(self, event: QShowEvent) -> None:
        self._resume()

    def hideEvent(self, event: QHideEvent) -> None:
        self._pause.stop()
        self.run.cancel()

    def _resume(self) -> None:
        if self._subject and self._unasked and self.isVisible() and not (self.power or self.run.running):
            self._pause.start()
        self._show(self.power)

    def _measure(self) -> None:
        if subject := self._subject:
            self.run.start(lambda pool: measure_power(pool, subject.host, subject.table, subject.key))
            self._show(None)

    def _show(self, power: Power | None) -> None:
        self.power, busy = power, self.run.running or self._pause.isActive()
        self.ask.setVisible(not (power or busy))
        self.headline.setVisible(bool(power or busy))
        self.words.setVisible(bool(power))
        if power is None or self._subject is None:
            self.headline.say(tr("Power: bots are fighting…"), "muted")
            self.against.show_rates()
            return
        gain, felt = power.measured.gain, power.measured.before != power.measured.after
        figure = tr("{verdict}, {points} points", verdict=power.verdict, points=points(gain.value, 0))
        self.headline.say(tr("Power: {words}", words=figure if felt else power.verdict), "warning" * power.overpowering)
        self.words.say(power.sentence(getattr(self._subject.host.rules, self._subject.table)[self._subject.key].label))
        self.against.show_rates(*((power.opponents, power.measured.by_opponent()) if felt else ()))
        interval = tr("{low} to {high}", low=points(gain.low), high=points(gain.high))
        sure = tr("95% interval: {interval}, from {count:,} fights", interval=interval, count=gain.fights)
        self.setToolTip(tooltip(sure, title=tr("Fights won between standard bots")))

    def _fail(self, error: KarabelaError) -> None:
        self.run.cancel()
        self._show(None)
        self.headline.say(tr("Not measured: {cause}", cause=error), "error")
        self.headline.show()
