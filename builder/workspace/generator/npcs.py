"""Generating NPCs under a campaign's rules, and the templates that a GM makes more of them from."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from builder.core.errors import KarabelaError
from builder.core.frozen import frozen
from builder.core.printable.cards import Deck, Pile
from builder.core.text.folding import polish_order
from builder.core.text.messages import msg
from builder.systems.game import AnyGame
from builder.systems.npcs import NAME, AnyNpcs, Order
from builder.systems.packs import overlaid
from builder.systems.quick_blocks import refuse_stat_block
from builder.workspace.characters.build import AnyBuild, Build
from builder.workspace.characters.files import build_from_document
from builder.workspace.rules.campaign import NPC_LABEL, Campaign
from builder.workspace.rules.overlay import data_under
from builder.workspace.rules.packs import pack_of

if TYPE_CHECKING:
    from builder.workspace.storage.backups import Displaced
    from builder.workspace.storage.library import Library

_TEMPLATE = "template"


def npcs_of(game: AnyGame) -> AnyNpcs:
    npcs = game.npcs()
    if npcs is None:
        raise KarabelaError(msg("{game} has no NPCs", game=game.about.name))
    return npcs


def generate(game: AnyGame, campaign: Campaign | None, order: Order, count: int = 1) -> Iterator[AnyBuild]:
    """A band of the campaign's NPCs, one by one."""
    return as_npcs(game, campaign, npcs_of(game).band(order, rules_of(game, campaign), count))


def generate_as_asked(game: AnyGame, campaign: Campaign | None, order: Order, count: int) -> list[AnyBuild]:
    """As `generate`, where `like` without locks keeps all but the name, and a lone NPC may keep that too."""
    npcs, rules, keeps_name = npcs_of(game), rules_of(game, campaign), count == 1 and NAME in order.locks
    if order.minor and not npcs.minor_label:
        raise KarabelaError(msg("{game} has no minor enemies; give a lower --level instead", game=game.about.name))
    if order.like is not None:
        like = order.like if order.strength is None else npcs.with_strength(order.like, rules, order.strength)
        order = replace(order, like=like, locks=order.locks or list(npcs.parts))
    return list(as_npcs(game, campaign, [npcs.make(order, rules)] if keeps_name else npcs.band(order, rules, count)))


def kinsmen_of(leader: AnyBuild, seed: int) -> list[AnyBuild]:
    if kinsmen := npcs_of(leader.game).retinue(leader.character, leader.rules, seed):
        return list(as_npcs(leader.game, leader.campaign, kinsmen))
    raise KarabelaError(msg("this character has no family seat"))


def as_npcs(game: AnyGame, campaign: Campaign | None, characters: Iterable[Any]) -> Iterator[AnyBuild]:
    """Characters as members of a campaign who are not of its party."""
    for character in characters:
        labels = tuple(dict.fromkeys((NPC_LABEL, *character.labels)))
        yield Build(game, rules_of(game, campaign), character.changed(labels=labels)).joining(campaign)


def rules_of(game: AnyGame, campaign: Campaign | None) -> Any:
    return campaign.rules(game) if campaign else game.built_in_rules


def extra_piles(game: AnyGame, rules: Any) -> Mapping[str, Pile]:
    decks = game.decks()
    return decks.extra_piles(rules) if decks else {}


def with_pile(campaign: Campaign, game: AnyGame, pile: str, copies: Deck) -> Campaign:
    """A campaign in which one of the table's piles, such as an environment deck, holds these cards."""
    decks = game.decks()
    if decks is None or pile not in decks.extra_piles(campaign.rules(game)):
        raise KarabelaError(msg("{game} has no such deck", game=game.about.name))
    data = overlaid(data_under(game, campaign.packs.get(game.id, {})), decks.pile_pack(pile, copies))
    return campaign.with_pack(game.id, pack_of(game, data))


@frozen
class Template:
    """A character as it was when saved. Later edits of the character leave it alone."""

    key: str
    campaign_id: str
    build: AnyBuild
    replaced: Displaced | None = None
    """The namesake whose place it took, if it has just been saved."""


def save_template(library: Library, build: AnyBuild, campaign: Campaign | None) -> Template:
    """Keep a character as one of a campaign's templates, in place of any of that name and game."""
    npcs_of(build.game)
    refuse_stat_block(build.character)
    key, campaign_id = f"{build.game.id}/{build.character.name}", campaign.id if campaign else ""
    document = build.changed(id="", campaign="", portrait="").character.document()
    return Template(key, campaign_id, build, library.campaigns.replace_document(campaign_id, _TEMPLATE, key, document))


def delete_template(library: Library, template: Template) -> None:
    library.campaigns.replace_document(template.campaign_id, _TEMPLATE, template.key, None)


def templates(library: Library, game: AnyGame, campaign: Campaign | None) -> list[Template]:
    """The campaign's templates and those of no campaign, by name. One that cannot be read is passed over."""
    found = []
    for campaign_id in ("", campaign.id) if campaign else ("",):
        for key, document in library.campaigns.documents(campaign_id, _TEMPLATE).items():
            with suppress(KarabelaError):
                build = build_from_document(document, lambda _: campaign)
                if build.game is game:
                    found.append(Template(key, campaign_id, build))
    return sorted(found, key=lambda template: polish_order(template.build.character.name))
