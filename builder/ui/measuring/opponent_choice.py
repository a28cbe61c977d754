"""Whom the open character is measured against. The choice is kept for each game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Signal

from builder.core.text.messages import Text, msg, plural
from builder.ui.session import Session
from builder.ui.widgets.fields import Choice, Option

if TYPE_CHECKING:
    from builder.workspace.characters.build import AnyBuild
    from builder.workspace.measuring.conditions import Opponents
    from builder.workspace.measuring.gauntlets import Gauntlet

_STANDARD, _CHOSEN, _ANOTHER, _NEW_GAUNTLET, _EDIT_GAUNTLET = range(5)


class OpponentChoice(Choice):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(msg("Opponent"))
        self._session, self._game_id = session, ""
        self._listed: object = None
        self.edited.connect(self._choose)

    def show_game(self, game_id: str) -> None:
        self._game_id = game_id
        chosen, gauntlet = self._session.setting(self._setting), self._gauntlet()
        if chosen and ("id" not in chosen or self._session.library.has_deleted(chosen["id"])):
            chosen = None
        options: list[Option] = [
            (_STANDARD, msg("Against the standard set"), msg("The example characters of this game")),
            *((each.id, self._title(each)) for each in self._gauntlets()),
            *([(_CHOSEN, msg("Against {name}", name=chosen["name"]))] if chosen else []),
            (_ANOTHER, msg("Choose an opponent…")),
            (_NEW_GAUNTLET, msg("New gauntlet…"), msg("Several opponents of your choosing, saved under a name")),
            *([(_EDIT_GAUNTLET, msg("Edit this gauntlet…"))] if gauntlet else []),
        ]
        if options != self._listed:
            self._listed = options
            self.set_options(options)
        self.show_value(gauntlet.id if gauntlet else _CHOSEN if chosen else _STANDARD)

    def opponent(self) -> Opponents:
        """As they are now. None is the standard set, which also takes the place of opponents who are gone."""
        chosen, library = self._session.setting(self._setting), self._session.library
        if gauntlet := self._gauntlet():
            return tuple(gauntlet.opponents(library, self._session.build)) or None
        if not chosen or "id" not in chosen or library.has_deleted(chosen["id"]):
            return None
        if chosen["id"]:
            found: AnyBuild | None = self._session.build(chosen["id"])
        else:
            from builder.workspace.sandbox.opponents import examples

            named = (build for build in examples(self._game_id) if build.character.name == chosen["name"])
            found = next(named, None)
        if found is None or found.character.name != chosen["name"]:
            self._remember(_choice_of(found))
        return found

    @property
    def _setting(self) -> str:
        return f"opponent.{self._game_id}"

    def _gauntlets(self) -> list[Gauntlet]:
        if not self._session.library.records.all("gauntlet"):  # Reading one loads the engine, which start-up spares.
            return []
        from builder.workspace.measuring.gauntlets import gauntlets

        return gauntlets(self._session.library, self._game_id)

    def _gauntlet(self) -> Gauntlet | None:
        key = self._session.setting(self._setting, {}).get("gauntlet")
        return next((each for each in self._gauntlets() if each.id == key), None) if key else None

    def _title(self, gauntlet: Gauntlet) -> Text:
        if not (count := len(gauntlet.present(self._session.library))):
            return msg("“{name}” is empty, so against the standard set", name=gauntlet.name)
        return plural(
            "Against “{name}”: {count} opponent", "Against “{name}”: {count} opponents", count, name=gauntlet.name
        )

    def _remember(self, choice: dict[str, str] | None) -> None:
        self._session.remember(self._setting, choice)
        self.show_game(self._game_id)

    def _take(self, choice: dict[str, str] | None) -> None:
        self._remember(choice)
        self.changed.emit()
        self._session.records_changed.emit({"gauntlet"})  # Another such list may be in view.

    def _take_picked(self, build: AnyBuild) -> None:
        if build.game.id == self._game_id:  # A character of another game may have opened behind the picker.
            self._take(_choice_of(build))

    def _choose(self, value: object) -> None:
        if value == _STANDARD or isinstance(value, str):
            self._take({"gauntlet": value} if isinstance(value, str) else None)
            return
        self.show_game(self._game_id)
        if value == _ANOTHER:
            from builder.ui.sandbox.picker import CharacterPicker

            picker = CharacterPicker(self, self._session, self._game_id)
            picker.picked.connect(self._take_picked)
            picker.open()
        elif value != _CHOSEN:
            from builder.ui.measuring.gauntlet_dialog import GauntletDialog

            with self._session.reporting():
                edited = self._gauntlet() if value == _EDIT_GAUNTLET else None
                dialog = GauntletDialog(self, self._session, self._game_id, edited)
                dialog.settled.connect(lambda key: self._take({"gauntlet": key} if key else None))
                dialog.open()


def _choice_of(build: AnyBuild | None) -> dict[str, str] | None:
    return {"id": build.character.id, "name": build.character.name} if build else None
