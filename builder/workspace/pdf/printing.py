"""Characters as PDFs, in any layout. ReportLab is loaded only when something is printed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from builder.core.errors import KarabelaError
from builder.core.frozen import frozen
from builder.core.io.files import CHARACTER_SUFFIXES, write_atomically
from builder.core.printable.sheet import Fact, Named, Prose, Section, Sheet
from builder.core.text.messages import Text, day, msg
from builder.systems.character import STATUSES
from builder.systems.game import AnyGame
from builder.systems.genders import GENDERS
from builder.systems.packs import Rules
from builder.workspace.characters.build import AnyBuild
from builder.workspace.pdf.page import PrintOptions, emblem_of, framed
from exports.paper import Paper, Pdf

__all__ = ["LAYOUTS", "Layout", "Paper", "Pdf", "PrintOptions", "print_blank_sheets", "print_sheets", "write_pdf"]


@frozen
class Layout:
    """One way of putting characters on paper."""

    label: Text
    render: Callable[[Sequence[AnyBuild], PrintOptions], Pdf]
    refusal: Callable[[AnyBuild], Text | None] = lambda _: None
    """Why a character cannot be printed in this way, or None if it can."""


def sheet_of(build: AnyBuild, options: PrintOptions) -> Sheet:
    """All that a character's sheet says."""
    character = build.character
    sheet = framed(_quick_sheet(build) if build.is_quick else build.game.sheet(character, build.rules), build.game)
    if character.gender in GENDERS:
        sheet = replace(sheet, facts=[*sheet.facts, Fact(msg("Gender"), GENDERS[character.gender])])
    if character.player.strip():
        sheet = replace(sheet, facts=[*sheet.facts, Fact(msg("Player"), " ".join(character.player.split()))])
    if looks := " ".join(character.appearance.split()):
        sheet = replace(sheet, parts=[*sheet.parts, Section(msg("Appearance"), [Prose(looks)])])
    if character.ledger and (advancement := build.game.advancement()):
        sheet = replace(sheet, parts=[*sheet.parts, advancement.section(character, build.rules)])
    if not character.in_play:
        since = next((day(each.date) for each in reversed(character.ledger) if each.status == character.status), "")
        status = Named(STATUSES[character.status], since)
        sheet = replace(sheet, facts=[Fact(msg("Status"), status), *sheet.facts])
    return replace(
        sheet,
        name=character.name,
        portrait=character.portrait_bytes,
        emblem=emblem_of(build, options),
        problems=build.report.problems,
        notes=character.notes,
    )


def print_sheets(builds: Sequence[AnyBuild], options: PrintOptions) -> Pdf:
    return _render([sheet_of(build, options) for build in builds], options)


def print_blank_sheets(games: Sequence[tuple[AnyGame, Rules]], options: PrintOptions) -> Pdf:
    """A sheet to fill in by pencil for each game, under the rules that come with it."""
    return _render([_blank_sheet(game, rules) for game, rules in games], options)


def _blank_sheet(game: AnyGame, rules: Rules) -> Sheet:
    sheet = framed(game.sheet(None, rules), game)
    player = [Fact(msg("Player"), "")] if game.about.person else []
    return replace(sheet, facts=[*sheet.facts, *player], blank=True)


def write_pdf(pdf: Pdf, path: Path) -> Pdf:
    # `karabela pdf -o *.json` would otherwise replace the first character with the others' sheets.
    if path.suffix.lower() in CHARACTER_SUFFIXES:
        raise KarabelaError(msg("this is a character file's name; give a PDF one that ends in .pdf")).within(path)
    write_atomically(path, pdf.data)
    return pdf


def _render(sheets: Sequence[Sheet], options: PrintOptions) -> Pdf:
    from exports.sheets.pages import render_sheets

    return render_sheets(sheets, options.paper, options.fillable)


def _quick_sheet(build: AnyBuild) -> Sheet:
    from builder.workspace.pdf.roster import quick_sheet

    return quick_sheet(build)


def _print_cards(builds: Sequence[AnyBuild], options: PrintOptions) -> Pdf:
    from builder.workspace.pdf.card_printing import print_cards

    return print_cards(builds, options.paper, options.cards)


def _lacks_cards(build: AnyBuild) -> Text | None:
    from builder.workspace.decks import lacks_cards

    return lacks_cards(build)


def _print_roster(builds: Sequence[AnyBuild], options: PrintOptions) -> Pdf:
    from builder.workspace.pdf.roster import print_roster

    return print_roster(builds, options)


LAYOUTS: dict[str, Layout] = {
    "sheet": Layout(msg("Character sheet"), print_sheets),
    "cards": Layout(msg("Cards"), _print_cards, _lacks_cards),
    "roster": Layout(msg("Roster"), _print_roster),
}
"""By the name that `karabela pdf --layout` takes. A layout imports its drawing code when it is called."""
