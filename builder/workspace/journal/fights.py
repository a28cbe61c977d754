"""An ended fight in the journal: its summary, how everyone came out of it, its log and its replay."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from builder.core.errors import KarabelaError, errors_within
from builder.core.frozen import frozen
from builder.core.io.validation import validated
from builder.core.text.messages import Text, joined, msg, plural
from builder.engine.record import Record
from builder.systems.character import MAX_NAME, Choices
from builder.systems.refereeing import Health
from builder.workspace.characters.build import AnyBuild
from builder.workspace.characters.files import build_from_document
from builder.workspace.journal.changes import Change, Rewrite, written
from builder.workspace.journal.dates import story_date
from builder.workspace.journal.entries import FIGHT, new_entry
from builder.workspace.rules.campaign import Campaign

if TYPE_CHECKING:
    from builder.workspace.storage.library import Library


@frozen
class Fought:
    """Someone as a fight has left them."""

    name: str
    """As the fight told it from its namesakes."""
    build: AnyBuild
    """As it joined."""
    health: Health
    foe: bool


class FiledFight(Choices):
    """What only the GM's journal keeps of a fight."""

    log: tuple[str, ...] = ()
    record: str = ""
    """As `Record.to_json`; empty for a fight that did not run on the engine."""
    foes: tuple[dict[str, Any], ...] = ()
    """Character files, with the wounds that the fight left."""

    def foes_as_left(self, library: Library) -> list[AnyBuild]:
        return [build_from_document(dict(each), library.find_campaign) for each in self.foes]


def fight_filed(
    campaign: Campaign | None,
    title: str,
    fighters: Sequence[Fought],
    log: Sequence[Text],
    rounds: int,
    record: Record | None = None,
) -> Change:
    """The journal's entry for a fight that has ended. Carrying wounds over to the library is a step of its own."""
    party, foes = ([each for each in fighters if each.foe is foe] for foe in (False, True))
    standing = [any(not each.health.fate for each in side) for side in (party, foes)]
    ending: Text = ""
    if party and foes and standing[0] != standing[1]:
        ending = msg("The party wins.") if standing[0] else msg("The party is beaten.")
    length = plural("{title}: {count} round.", "{title}: {count} rounds.", rounds, title=title or msg("Unnamed"))
    against = [plural("Against {count} foe.", "Against {count} foes.", len(foes))] if foes else []
    text = joined(filter(None, [length, *against, ending]), " ")
    gm_lines = [str(_as_left(each)) for each in foes]
    entry = new_entry(campaign, "fight", text, map(_as_left, party), gm_lines=gm_lines, replay=True)
    filed = FiledFight(
        log=tuple(map(str, log)),
        record=record.to_json() if record else "",
        foes=tuple(_bearing(each, title) for each in foes),
    )
    rewrite = written(campaign, entry)
    kept = Rewrite(rewrite.campaign_id, FIGHT, entry.id, None, filed.model_dump(mode="json"))
    return Change(msg("The fight is in the journal."), journal=[rewrite, kept])


def filed_fight(library: Library, campaign_id: str, entry_id: str) -> FiledFight:
    document = library.campaigns.document(campaign_id, FIGHT, entry_id)
    if document is None:
        raise KarabelaError(msg("that fight is no longer in the library"))
    with errors_within(msg("this fight cannot be read")):
        return validated(FiledFight, document)


def condition_in_words(build: AnyBuild, health: Health) -> Text:
    """Wounds and luck in a few words."""
    if (referee := build.game.referee()) is None:
        return ""
    standing = referee.standing(build.character, build.rules, health)
    if health.fate == "dead":
        return msg("status::Dead")
    luck = [msg("{source} {amount}", source=referee.luck_label, amount=health.luck)] if referee.luck_label else []
    return joined([*(standing.wounds or [standing.summary]), *luck], "; ")


def _as_left(fighter: Fought) -> Text:
    out = [msg("Out of the fight")] if fighter.health.fate == "out" else []
    condition = joined([*out, condition_in_words(fighter.build, fighter.health)], "; ")
    return msg("{name} · {what}", name=fighter.name, what=condition)


def _bearing(fighter: Fought, title: str) -> dict[str, Any]:
    build, referee = fighter.build, fighter.build.game.referee()
    character = build.character.changed(name=fighter.name[:MAX_NAME], portrait="")
    if referee and referee.recovery:
        character = referee.recovery.bearing(
            character, build.rules, fighter.health, story_date(build), title[:MAX_NAME]
        )
    return dict(character.document())
