"""While the user reads, the window gets ready what they may open next, so that no click has much left to do."""

from __future__ import annotations

import gc
from collections.abc import Iterator, Mapping
from importlib.util import find_spec
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer

from builder.systems import all_games, load_game
from builder.ui.loading import loading
from builder.ui.pages import PAGES
from builder.ui.slices import Slices, importing

if TYPE_CHECKING:
    from builder.core.printable.cards import CardFace
    from builder.ui.window import MainWindow

_AFTER_MS, _PAUSE_MS = 400, 12
_PLANS = ("builder.ui.sandbox.page:ROOMS", "builder.ui.gm.page:SECTIONS", "builder.ui.play.page:SECTIONS")


class Preparing(Slices):
    """It starts again shortly after each character is opened, and waits while one is being edited."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window, _PAUSE_MS)
        self._window, self._loaded = window, False
        self.waiting = QTimer(self, singleShot=True, interval=_AFTER_MS)
        self.waiting.timeout.connect(lambda: self.start(self._everything()))
        for signal in (window.session.opened, window.session.edited):
            signal.connect(self._wait)
        window.session.closing.connect(self._stop)
        self._wait()

    def _wait(self) -> None:
        self._stop()
        self.waiting.start()

    def _stop(self) -> None:
        self.waiting.stop()
        self.stop()

    def _everything(self) -> Iterator[object]:
        if editor := self._window.session.editor:
            yield from self._window.build_page.form.preparing()
            if decks := editor.build.game.decks():
                yield from _first_card(decks.catalogue(editor.rules))
        if not self._loaded:
            yield from _modules_and_rules()
            self._loaded = True
            gc.collect(0)
            gc.freeze()  # All that is there to stay, and would double the pause of each later collection.


def _modules_and_rules() -> Iterator[object]:
    for about in all_games():
        yield from loading(about)
    for plan in PAGES:
        yield from importing(plan.widget)
    for plan in (plan for plans in _PLANS for plan in resolve_name(plans)):
        yield from importing(plan.widget)
    for about in all_games():
        for name in load_game(about.id).capabilities.values():
            yield from importing(name)
        if find_spec(board := f"builder.ui.games.{about.folder}.board"):
            yield from importing(board)
            yield resolve_name(board).BOARD.load_art()


def _first_card(faces: Mapping[str, CardFace]) -> Iterator[object]:
    """The first to be drawn loads the typeface, the emblems and Pillow."""
    yield from importing("builder.ui.widgets.card_painter")
    from builder.core.printable.typeface import width
    from builder.ui.widgets.card_painter import card_pixmap

    yield width("K")
    for face in list(faces.values())[:1]:
        yield card_pixmap(face, 100)
