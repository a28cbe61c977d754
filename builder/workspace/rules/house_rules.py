"""House rules: the numbers that a table may change, and how one set of rules differs from another, in words."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from functools import reduce
from operator import getitem
from typing import Any

from pydantic import BaseModel

from builder.core.frozen import frozen
from builder.core.printable.sheet import Block, Prose, Section
from builder.core.text.messages import Text, joined, msg, number, term
from builder.systems.field_types import FieldType, as_data, fields_of, shape_at
from builder.systems.game import AnyGame
from builder.systems.homebrew import AnyHomebrew, Record, in_words
from builder.systems.packs import Rules, label_of


@frozen
class RuleNumber:
    """One number of the rules."""

    path: tuple[str, ...]
    label: Text
    least: int
    most: int
    entry: Text = ""
    """In a table, whose number it is."""

    @property
    def title(self) -> Text:
        return msg("{entry} · {number}", entry=self.entry, number=self.label) if self.entry else self.label

    def read(self, data: Record) -> Any:
        """None if these rules lack its entry."""
        try:
            return reduce(getitem, self.path, data)
        except KeyError:
            return None

    def write(self, data: Record, value: int) -> None:
        reduce(getitem, self.path[:-1], data)[self.path[-1]] = value


def rule_numbers(game: AnyGame, data: Record) -> dict[Text, list[RuleNumber]]:
    """The numbers of some rules, in titled groups."""
    homebrew, groups = game.homebrew(), {}
    for dotted, title in homebrew.numbers.items():
        path = tuple(dotted.split("."))
        shape, held = shape_at(game.rules_type, path), reduce(getitem, path, data)
        if shape.form == "record":
            group = _numbers_in(homebrew, shape, path, "")
        else:
            names = {key: label_of(shape.item.model, entry) for key, entry in held.items()}
            group = [d for key in held for d in _numbers_in(homebrew, shape.item, (*path, key), names[key])]
        groups[title] = [setting for setting in group if setting.read(data) is not None]
    return {title: group for title, group in groups.items() if group}


def _numbers_in(homebrew: AnyHomebrew, record: FieldType, path: tuple[str, ...], entry: Text) -> list[RuleNumber]:
    return [
        RuleNumber((*path, name), homebrew.ask(record.model, name).label, shape.least, shape.most, entry)
        for name, shape in fields_of(record.model).items()
        if shape.form == "number"
    ]


def settings_of(game: AnyGame, data: Record) -> dict[tuple[str, ...], object]:
    """All that is a house rule in some rules, by its path: the switches, the numbers and the game's lists."""
    settings: dict[tuple[str, ...], object] = {(name,): data[name] for name in game.homebrew().lists}
    settings |= {("switches", key, "on"): switch["on"] for key, switch in data["switches"].items()}
    return settings | {
        setting.path: setting.read(data) for group in rule_numbers(game, data).values() for setting in group
    }


def with_settings(data: Record, settings: Mapping[tuple[str, ...], object]) -> Record:
    data = deepcopy(data)
    for (*tables, name), value in settings.items():
        with suppress(KeyError):  # Its entry has been removed since.
            reduce(getitem, tables, data)[name] = deepcopy(value)
    return data


def rule_changes(game: AnyGame, before: Rules, after: Rules, *, secrets: bool = True) -> list[tuple[Text, Text]]:
    """What differs: a subject and a sentence for each."""
    old, new = as_data(before), as_data(after)
    homebrew = game.homebrew()
    if not secrets:
        new |= {name: old[name] for name in homebrew.secrets}
    changes: list[tuple[Text, Text]] = [
        (term(switch.name), term(switch.variant if switch.on else switch.standard))
        for key, switch in after.switches.items()
        if switch.on != before.on(key)
    ]
    told = {"switches"}
    for title, group in rule_numbers(game, new).items():
        for setting in (setting for setting in group if setting.read(old) not in (None, setting.read(new))):
            figures = msg("{now}, not {was}.", now=number(setting.read(new)), was=number(setting.read(old)))
            changes.append((msg("{group} · {number}", group=title, number=setting.title), figures))
            told.add(setting.path[0])
    titles = {kind.table: kind.title for kind in homebrew.tables}
    for name, shape in fields_of(game.rules_type).items():
        recast = shape.holds_entries and old[name].keys() != new[name].keys()
        if old[name] != new[name] and (recast or name not in told):
            if shape.holds_entries:
                entries = joined(_entries(shape.item.model, old[name], new[name]), " ")
                changes.append((titles.get(name) or in_words(name), entries))
            else:
                changes.append((homebrew.ask(game.rules_type, name).label, msg("Changed.")))
    return changes


def _entries(model: type[BaseModel], old: Record, new: Record) -> Iterator[Text]:
    if added := [label_of(model, entry) for key, entry in new.items() if key not in old]:
        yield msg("New: {names}.", names=joined(added))
    if changed := [label_of(model, entry) for key, entry in new.items() if old.get(key, entry) != entry]:
        yield msg("Changed: {names}.", names=joined(changed))
    if removed := [label_of(model, entry) for key, entry in old.items() if key not in new]:
        yield msg("Removed: {names}.", names=joined(removed))


def house_rule_sections(game: AnyGame, rules: Rules) -> list[Section]:
    """For a printed page that players may see: how these rules differ from the built-in ones, if they do."""
    changes = rule_changes(game, game.built_in_rules, rules, secrets=False)
    blocks: list[Block] = [Prose(what, msg("{subject}:", subject=subject)) for subject, what in changes]
    return [Section(msg("House rules"), blocks, game.about.name)] if blocks else []
