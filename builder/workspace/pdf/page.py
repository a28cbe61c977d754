"""What every layout puts round its content: the choice of paper, a game's ornaments, and a character's arms."""

from dataclasses import field, replace
from pathlib import Path

import resources
from builder.core.frozen import frozen
from builder.core.printable.sheet import Emblem, Ornament, Sheet
from builder.systems.game import AnyGame
from builder.workspace.characters.build import AnyBuild
from builder.workspace.pdf.card_options import CardOptions
from exports.paper import Paper


@frozen
class PrintOptions:
    paper: Paper = Paper.A4
    hatched: bool = False
    """Whether arms are hatched, for a black-and-white printer."""
    cards: CardOptions = field(default_factory=CardOptions)
    library: Path | None = None
    """Where the user's own clans are kept, if not in the usual library."""
    gm_notes: bool = False
    """Whether a roster has the GM's own notes. A sheet never does."""
    fillable: bool = False
    """Whether a sheet's boxes and purse are form fields."""


def framed(sheet: Sheet, game: AnyGame) -> Sheet:
    """With the game's name, credit and ornaments."""
    files = (resources.path("games", game.id, "ornaments", name) for name in ("frieze.svg", "device.svg"))
    ornament = Ornament(*(file.read_text(encoding="utf-8") if file.is_file() else "" for file in files))
    return replace(sheet, game=game.about.name, credit=game.about.credit, ornament=ornament)


def emblem_of(build: AnyBuild, options: PrintOptions, full: bool = True) -> Emblem | None:
    """The character's full achievement, or the shield alone for where there is little room."""
    clan = build.game.arms(build.character)
    if not clan:
        return None
    from builder.workspace.editing.emblems import emblem_for

    return emblem_for(clan, options.hatched, options.library, full)
