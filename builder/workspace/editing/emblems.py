"""The picture that goes with a clan's name. A built-in one loads neither the armorial's facts nor its surnames."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from builder.core.errors import KarabelaError
from builder.core.printable.sheet import Emblem
from builder.core.text.folding import squash
from builder.core.text.messages import msg
from builder.heraldry.compositions import built_in_arms, built_in_crest
from builder.heraldry.drawing import render_svg
from builder.workspace.installation.home import library_path
from db.peek import peek_records

if TYPE_CHECKING:
    from builder.heraldry.clan import Clan

CLAN = "clan"
"""The kind of the library's records that hold the user's own."""


def emblem_for(name: str, hatched: bool = False, library: Path | None = None, full: bool = False) -> Emblem | None:
    """The shield, or the `full` achievement, of the clan that a character names; None if there is no such clan."""
    if not squash(name):
        return None
    library = library or library_path()
    own: list[Clan] = []
    with suppress(KarabelaError):  # A sheet from a file must print even if the library is out of order.
        if peek_records(library, CLAN, squash(name)) or built_in_arms(name) is None:
            own, _ = own_clans(library)
    if not own and (arms := built_in_arms(name)):
        return Emblem(name, svg=render_svg(arms, hatched, built_in_crest(name) if full else ()))
    from builder.heraldry.armorial import Armorial

    clan = Armorial(own).clan(name)
    return clan.emblem(hatched, full) if clan else None


def own_clans(library: Path) -> tuple[list[Clan], list[KarabelaError]]:
    """One that cannot be read, as when a newer version drew it, stays in the library and spoils no other."""
    from builder.heraldry.clan import Clan

    clans, faults = [], []
    for key, record in peek_records(library, CLAN).items():
        fields = record if isinstance(record, dict) else {}
        try:
            clans.append(Clan.from_data(fields))
        except KarabelaError as error:
            faults.append(error.within(msg("your clan {name}", name=fields.get("name", key))))
    return clans, faults
