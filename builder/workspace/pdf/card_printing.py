"""Which cards go on paper, and printing them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from builder.core.errors import KarabelaError
from builder.core.printable.cards import Deck, Pile
from builder.core.text.messages import Text, joined, msg
from builder.workspace.characters.build import AnyBuild
from builder.workspace.decks import card_named, decks_of, version_named
from builder.workspace.pdf.card_options import CardChoice as CardChoice
from builder.workspace.pdf.card_options import CardOptions as CardOptions
from exports.paper import Paper, Pdf

MAX_OFFSET = 10
"""Millimetres."""


def chosen_cards(build: AnyBuild, choice: CardChoice) -> Deck:
    """The character's cards that `choice` picks, without any extra piles."""
    deck = Counter(version_named(build, choice.version))
    if choice.whole_catalogue:
        deck = Counter(decks_of(build).catalogue(build.rules).keys())
    if choice.since is not None:
        deck -= Counter(version_named(build, choice.since))
    if choice.only is None:
        return +deck
    wanted = {name if name in deck else card_named(build, name): count for name, count in choice.only.items()}
    least = int(choice.since is None)
    return +Counter({card: max(deck[card], least) if count is None else count for card, count in wanted.items()})


def chosen_extras(build: AnyBuild, choice: CardChoice) -> tuple[str, ...]:
    """The ids of the extra piles that `choice` picks."""
    if choice.extras is not None:
        return choice.extras
    return decks_of(build).usual_extras if choice.only is None and choice.since is None else ()


def piles_of(builds: Sequence[AnyBuild], options: CardOptions) -> list[Pile]:
    """A pile for each character, and then each extra pile once."""
    piles = []
    extras: dict[tuple[str, str], Pile] = {}
    for build in builds:
        name, choice = build.character.name, options.choice
        marked = not (build.report.legal or choice.whole_catalogue or choice.version is not None)
        title = msg("{name} (not legal)", name=name) if marked else name
        pile = decks_of(build).pile(title, chosen_cards(build, choice), build.rules)
        piles.append(pile.owned_by(name) if options.owner_names else pile)
        extras |= {(build.game.id, key.lower()): _extra_pile(build, key) for key in chosen_extras(build, choice)}
    return [*piles, *extras.values()]


def _extra_pile(build: AnyBuild, key: str) -> Pile:
    piles = decks_of(build).extra_piles(build.rules)
    if key.lower() not in piles:
        known = joined(piles) if piles else msg("none")
        cause = msg(
            "{game} has no extra deck “{key}”; it has: {known}", game=build.game.about.name, key=key, known=known
        )
        raise KarabelaError(cause)
    return piles[key.lower()]


def print_piles(piles: Sequence[Pile], paper: Paper, options: CardOptions) -> Pdf:
    """Any cards, as they are given. Of the options, the backs, their offset and the ink apply."""
    from exports.cards.sheets import render_cards

    if not all(abs(shift) <= MAX_OFFSET for shift in options.back_offset):
        raise KarabelaError(msg("the backs can be moved by at most {most} mm", most=MAX_OFFSET))
    return render_cards(piles, paper, backs=options.backs, back_offset=options.back_offset, low_ink=options.low_ink)


def print_cards(builds: Sequence[AnyBuild], paper: Paper, options: CardOptions) -> Pdf:
    piles = piles_of(builds, options)
    pdf = print_piles(piles, paper, options)
    warnings: list[Text] = []
    for build, pile in zip(builds, piles, strict=False):
        if not pile.cards and options.choice.only is None:
            warnings.append(msg("{name} has no cards to print.", name=build.character.name))
        catalogue = decks_of(build).catalogue(build.rules)
        if unknown := [face.id for face, _ in pile.cards if face.id not in catalogue]:
            warnings.append(msg("These rules lack {cards}, printed without a text.", cards=joined(unknown)))
    return replace(pdf, warnings=(*pdf.warnings, *dict.fromkeys(warnings)))
