"""Choosing a character of one game, from the library or the examples."""

from __future__ import annotations

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from builder.core.listing import Query
from builder.core.text.folding import squash
from builder.core.text.messages import msg, tr
from builder.ui.dialog import Dialog
from builder.ui.library.listing import ListingView
from builder.ui.session import Session
from builder.ui.widgets.buttons import button
from builder.ui.widgets.fields import SearchField
from builder.ui.widgets.labels import hint
from builder.ui.widgets.layout import MARGIN, STRETCH, column, row
from builder.workspace.characters.build import AnyBuild
from builder.workspace.sandbox.opponents import examples

_MOST = 300
"""Beyond so many, search."""


class CharacterPicker(Dialog):
    picked = Signal(object)
    """With the build."""

    def __init__(self, parent: QWidget, session: Session, game_id: str) -> None:
        super().__init__(parent, tr("Choose a character"))
        self._session, self.game_id = session, game_id
        self._examples: list[AnyBuild] = []
        self.search = SearchField(msg("Search by name, summary or tag"))
        self.list = ListingView(tr("Characters"), session)
        self._model = self.list.listings
        self._nobody = hint(msg("Nobody matches."))
        self._choose = button(msg("Choose"), self._pick, kind="primary")
        self._choose.setDefault(True)
        foot = row(self._nobody, STRETCH, button(msg("Cancel"), self.reject), self._choose)
        self.setLayout(column(self.search, (self.list, 1), foot, margin=MARGIN))
        self.resize(420, 460)
        self.search.textChanged.connect(self._find)
        self.list.doubleClicked.connect(self._pick)
        self._find("")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.search.hasFocus():
            self.list.setFocus()
            QApplication.sendEvent(self.list, event)
        else:
            super().keyPressEvent(event)

    def _find(self, words: str) -> None:
        self._examples = [
            build
            for build in examples(self.game_id)
            if all(squash(word) in squash(f"{build.character.name} {build.summary}") for word in words.split())
        ]
        own = self._session.library.find(Query(words, self.game_id), _MOST)
        self._model.show_rows([*own, *(replace(build.listing, labels=(tr("example"),)) for build in self._examples)])
        self.list.setCurrentIndex(self._model.index(0))
        self._nobody.setVisible(not self._model.rows)
        self._choose.setEnabled(bool(self._model.rows))

    def _pick(self) -> None:
        place, listings = self.list.currentIndex().row(), self._model.rows
        example = place - (len(listings) - len(self._examples))
        self.accept()
        with self._session.reporting():
            self.picked.emit(self._examples[example] if example >= 0 else self._session.library.get(listings[place].id))


def close_pickers(owner: QWidget, unless_for: str) -> None:
    """Work that ends in the background can change an owner's game while a character of the old one is being chosen."""
    for picker in owner.findChildren(CharacterPicker):
        if picker.game_id != unless_for:
            picker.reject()
