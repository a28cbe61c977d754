"""A form for any model of a rule pack, made from the model's fields and the game's words for them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from functools import partial
from itertools import count
from typing import Any

from pydantic import BaseModel
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLayout, QVBoxLayout, QWidget

from builder.core.text.language import current_language
from builder.core.text.messages import msg, tr
from builder.systems.drafts import Drafting, FieldChoice
from builder.systems.field_types import FieldType, fields_of
from builder.systems.homebrew import FieldLimits, FieldSpec, Record
from builder.systems.packs import PICTURE, CardEntry, Entry, text_of
from builder.ui.campaigns import value_fields
from builder.ui.campaigns.picture_field import PictureField
from builder.ui.widgets.buttons import button, icon_button
from builder.ui.widgets.fields import TextField
from builder.ui.widgets.labels import ElidedLabel, Label, small_print
from builder.ui.widgets.layout import STRETCH, Flow, clear, column, frame, labelled, row
from builder.ui.widgets.rebuilding import keeping_focus
from builder.ui.widgets.text_undo import share_undo

_COLUMNS = 3
_LOOKS = [name for name in CardEntry.model_fields if name not in Entry.model_fields]
"""How a card looks, which comes after what it does."""
_WORDED = ("name", "tale")
"""Lines that are shown translated. The record keeps its own words until they are edited."""


class RecordForm(QWidget):
    """Edits a record in place. Its choices never leave the record with parts that do not go together."""

    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._holder = column()
        self.setLayout(self._holder)
        share_undo(self)
        self.text: TextField | None = None
        """The field of the record's own description."""

    def show_record(
        self, drafting: Drafting, model: type[BaseModel], record: Record, only: Sequence[str] | None = None
    ) -> None:
        for _ in self.showing(drafting, model, record, only):
            pass

    def showing(
        self, drafting: Drafting, model: type[BaseModel], record: Record, only: Sequence[str] | None = None
    ) -> Iterator[None]:
        """As `show_record`, a little at a time. The last record's controls stay until the end."""
        self._drafting, self._model, self._record, self._only = drafting, model, record, only
        # Rare fields that were asked for, as their record and name. Holding the record keeps its identity unique.
        self._wanted: list[tuple[Record, str]] = []
        self._offers = drafting.fit(model, deepcopy(record), {})
        content = frame(self._fields(model, record, {}))
        yield
        self._show(content)

    def _put(self, record: Record, name: str, value: Any, *, rearranged: bool = False) -> None:
        record[name] = value
        self._wanted.append((record, name))
        before = deepcopy(self._record)
        offers = self._drafting.fit(self._model, self._record, {})
        if rearranged or offers != self._offers or before != self._record:
            self._offers = offers
            self._show(frame(self._fields(self._model, self._record, {})))
        self.edited.emit()

    def _show(self, content: QWidget) -> None:
        with keeping_focus(self):
            clear(self._holder)
            self._holder.addWidget(content)
            content.show()

    def _fields(self, model: type[BaseModel], record: Record, parent: Record, *last: QWidget) -> QVBoxLayout:
        """Short fields in a grid, then ticks, then those that need the whole width."""
        homebrew, fields = self._drafting.homebrew, fields_of(model)
        offer = homebrew.offer(model, record, parent)
        declared = [name for name in homebrew.asks.get(model, ()) if name in fields]
        names = ["native", "name"] if _goes_by_native(model, record) else ["name"] if "name" in fields else []
        order = sorted(dict.fromkeys([*names, *declared, *fields]), key=_LOOKS.__contains__)
        grid, ticks, wide, spare = _grid(), Flow(gap=14), list[QLayout | QWidget](), list[FieldChoice]()
        for name in self._only if self._only and record is self._record else order:
            shape, ask, unused = fields[name], homebrew.ask(model, name), record[name] == fields[name].default
            if name == "name" and _goes_by_native(model, record):
                ask = FieldSpec(msg("English name"))
            if name == "origin" or (name in offer.hidden and unused):
                continue
            wanted = name in offer.needed or any(held is record and key == name for held, key in self._wanted)
            if ask.rare and unused and not wanted:
                spare.append(FieldChoice(name, ask.label, ask.help))
            elif shape.form == "flag":
                ticks.addWidget(value_fields.tick(ask, record[name], partial(self._put, record, name)))
            elif name in ("text", *_LOOKS) or shape.form in ("record", "list", "table"):
                wide.append(self._wide(ask, shape, record, name, model))
            else:
                cell = labelled(ask.label, self._short(ask, shape, record, name, offer, model))
                cell.addWidget(small_print(ask.help, 0.85, wrap=True)) if ask.help and not shape.words else None
                cell.addStretch()
                grid.addLayout(cell, *divmod(grid.count(), _COLUMNS))
        reveal = partial(self._reveal, fields, record)
        more = [value_fields.adder(tr("More options"), spare, reveal, tr("More options…"))] if spare else []
        parts = [*([grid] if grid.count() else []), *([ticks] if ticks.count() else []), *wide]
        return column(*parts, *([row(*more, STRETCH, *last)] if more or last else []), gap=8)

    def _reveal(self, fields: Mapping[str, FieldType], record: Record, name: str) -> None:
        shape, value = fields[name], record[name]
        if shape.form == "record" and value is None:
            value = self._drafting.blank(shape.model)
        self._put(record, name, True if shape.form == "flag" else value, rearranged=True)

    def _short(
        self, ask: FieldSpec, shape: FieldType, record: Record, name: str, offer: FieldLimits, model: type[BaseModel]
    ) -> QWidget:
        put: value_fields.Put = partial(self._put, record, name)
        optional = shape.optional and name not in offer.needed
        picks = self._drafting.picks(ask, shape, record)
        if shape.form == "word" or ask.among:
            allowed = offer.only.get(name)
            picks = [pick for pick in picks if allowed is None or pick.value in (*allowed, record[name])]
            return value_fields.one_of(ask, picks, record[name], put, optional=optional)
        if shape.words:
            return value_fields.word_or_typed(ask, shape, picks, record[name], put)
        value = record[name]
        if name in _WORDED and not _goes_by_native(model, record):
            value, put = _translated(value, str(text_of(model, value, model.__name__)), put)
        return value_fields.typed(ask, shape, value, put, optional=optional)

    def _wide(
        self, ask: FieldSpec, shape: FieldType, record: Record, name: str, model: type[BaseModel]
    ) -> QLayout | QWidget:
        put: value_fields.Put = partial(self._put, record, name)
        rearranged = partial(self._put, record, name, rearranged=True)
        value, picks = record[name], self._drafting.picks(ask, shape, record)
        own_text = name == "text" and record is self._record
        field: QWidget
        if shape.form == "record":
            return self._inner(ask, shape, record, name)
        if name == PICTURE:
            field = PictureField(ask.label, value, put)
        elif name == "text" or name in _LOOKS:
            field = text = TextField(ask.label)
            text.setFixedHeight(text.fontMetrics().lineSpacing() * (3 if own_text else 2) + 20)
            value, put = _translated(value, str(text_of(model, value)), put)
            text.show_value(value)
            text.edited.connect(put)
            self.text = text if own_text else self.text
        elif shape.item.form == "record":
            field = self._records(ask, shape, record, name)
        elif shape.form == "table":
            field = value_fields.figures(ask, shape.item, picks, value, put, rearranged)
        elif ask.among or picks:
            field = value_fields.some_of(ask, shape, picks, value, put, rearranged)
        elif name == "aliases":
            field = value_fields.spellings(ask, value, put)
        elif ask.verbatim:
            field = value_fields.sentences(ask, value, put)
        else:
            field = value_fields.sentences(ask, *_translated(value, [str(text_of(model, each)) for each in value], put))
        aside = small_print(ask.help, 0.85, ElidedLabel)
        return column(row(Label(ask.label, "muted"), (aside, 1)), field, gap=3) if not self._only else field

    def _inner(self, ask: FieldSpec, shape: FieldType, record: Record, name: str) -> QLayout:
        def wanted(on: bool) -> None:
            self._put(record, name, self._drafting.blank(shape.model) if on else None, rearranged=True)

        title = (
            value_fields.tick(ask, record[name] is not None, wanted) if shape.optional else Label(ask.label, "muted")
        )
        inside = [] if record[name] is None else [_card(self._fields(shape.model, record[name], record))]
        return column(title, *inside, gap=3)

    def _records(self, ask: FieldSpec, shape: FieldType, record: Record, name: str) -> QWidget:
        model, held = shape.item.model, record[name]
        keyed: dict[Any, Record] = held if shape.form == "table" else dict(enumerate(held))

        def keep(records: dict[Any, Record]) -> None:
            self._put(record, name, records if shape.form == "table" else list(records.values()), rearranged=True)

        def add() -> None:
            key = next(key for number in count(1) if (key := f"{name}-{number}") not in keyed)
            keep({**keyed, key: self._drafting.blank(model, ask.start)})

        cards = []
        for key, each in keyed.items():
            others = {other: kept for other, kept in keyed.items() if other != key}
            remove = icon_button("delete-outline", tr("Remove from {field}", field=ask.label), partial(keep, others))
            cards.append(_card(self._fields(model, each, record, remove)))
        return frame(column(*cards, row(button(ask.other or tr("Add"), add, "plus", "flat"), STRETCH), gap=4))


def _goes_by_native(model: type[BaseModel], record: Record) -> bool:
    """Whether the window calls this entry by its native term, which then leads the form."""
    return issubclass(model, Entry) and model.native_language == current_language() and bool(record["native"])


def _translated(own: Any, shown: Any, put: value_fields.Put) -> tuple[Any, value_fields.Put]:
    """Words to show translated, and their `put`: typed back as they were shown, they are the record's own again."""
    return shown, lambda typed: put(own if typed == shown else typed)


def _grid() -> QGridLayout:
    grid = QGridLayout()
    grid.setSpacing(8)
    grid.setAlignment(Qt.AlignmentFlag.AlignTop)
    for place in range(_COLUMNS):
        grid.setColumnStretch(place, 1)
    return grid


def _card(fields: QVBoxLayout) -> QWidget:
    fields.setContentsMargins(10, 8, 10, 8)
    return frame(fields, "panel")
