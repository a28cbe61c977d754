"""What the Build page shows while no character is open: a way into each game."""

import json
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

import resources
from builder.core.text.messages import tr
from builder.systems import About, all_games
from builder.ui.icons import icon
from builder.ui.session import Session
from builder.ui.widgets.buttons import button
from builder.ui.widgets.labels import IconLabel, Label, heading, hint, tooltip
from builder.ui.widgets.layout import STRETCH, column, frame, row, rule, scrolling
from builder.workspace.characters.examples import read_example

_EXAMPLES_SHOWN = 4
_GAMES_IN_A_ROW = 4


class Welcome(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        logo = Label()
        logo.setPixmap(
            QIcon(str(resources.path("art", "karabela.svg"))).pixmap(QSize(72, 72), self.devicePixelRatioF())
        )
        pitch = Label(tr("Build a character, check it against the rules, and print it for the table."), "muted")
        title = row(STRETCH, logo, column(STRETCH, heading("Karabela", 3.4), pitch, STRETCH, gap=0), STRETCH, gap=14)
        cards = QGridLayout()
        cards.setSpacing(12)
        for place, about in enumerate(all_games()):
            cards.addWidget(self._card(about), *divmod(place, _GAMES_IN_A_ROW))
            cards.setColumnStretch(place % _GAMES_IN_A_ROW, 1)
        games = frame(column(cards))
        games.setMaximumWidth(310 * cards.columnCount())
        drop = hint(tr("Have a character file already? Drop it on this window. Every edit is saved as you make it."))
        drop.setAlignment(Qt.AlignmentFlag.AlignCenter)
        page = column(STRETCH, title, row(STRETCH, (games, 100), STRETCH, gap=0), drop, (STRETCH, 2), gap=22, margin=16)
        self.setLayout(column(scrolling(frame(page))))

    def _card(self, about: About) -> QFrame:
        picture = IconLabel(icon(about.icon, "accent"), 36)
        blurb = hint(about.blurb)
        blurb.setAlignment(Qt.AlignmentFlag.AlignTop)
        blurb.setMinimumHeight(5 * blurb.fontMetrics().lineSpacing())
        new = button(about.new_name, partial(self._session.add_new, about.id), "plus", "primary")
        examples = column(gap=0)
        for path in about.example_files()[:_EXAMPLES_SHOWN]:
            name = json.loads(path.read_bytes())["name"]
            mark = "account-outline" if about.person else "cards-outline"
            example = button(name, partial(self._open_example, about.id, path), mark, "flat")
            example.setStyleSheet("text-align: left; padding-left: 4px")
            example.setToolTip(tooltip(tr("Add {name} to the library", name=name)))
            example.setMinimumWidth(80)
            examples.addWidget(example)
        offer = Label(tr("Or start from an example"), "muted")
        card = column(
            picture, heading(about.name, 1.7), blurb, new, rule(), offer, examples, STRETCH, gap=10, margin=16
        )
        return frame(card, "panel")

    def _open_example(self, game_id: str, path: Path) -> None:
        self._session.once_loaded(game_id, lambda: self._session.add(read_example(path)))
