"""The catalogue of charges, read from resources/armorial/charges."""

from collections.abc import Sequence
from functools import cache

import resources
from builder.core.errors import KarabelaError
from builder.core.frozen import frozen
from builder.core.text.messages import Message, msg, term
from builder.heraldry.tinctures import Tincture
from builder.heraldry.toml_tables import TomlTables


@frozen
class ChargeKind:
    """A figure that can be put on a shield. `detail` is the usual tincture of its hilt, beak or the like."""

    id: str
    name: str
    family: str
    detail: Tincture | None

    @property
    def label(self) -> Message:
        """Its name, for a list."""
        return term(self.name)


def charge_kind(kind: str) -> ChargeKind:
    """The charge with this id."""
    entry = _tables().get(kind)
    if "name" not in entry:
        raise KarabelaError(msg("there is no charge called “{kind}”", kind=kind))
    return ChargeKind(kind, entry["name"], entry["family"], Tincture(entry["detail"]) if "detail" in entry else None)


def catalogue() -> tuple[ChargeKind, ...]:
    """Every charge, by family and then by name. An entry without a name is only a part of others."""
    every = (charge_kind(kind) for kind in _tables().names if "name" in _tables().get(kind))
    return tuple(sorted(every, key=lambda kind: (kind.family, kind.name)))


def family_label(family: str) -> Message:
    """What a family of charges is called, for a list."""
    return term(family.capitalize(), "ChargeFamily")


def notation(kind: str) -> Sequence[Sequence[str]]:
    """The layers of a charge or a part as they are written: each a heading and its paths."""
    layers: list[list[str]] = _tables().get(kind)["layers"]
    return layers


@cache
def _tables() -> TomlTables:
    return TomlTables(resources.path("armorial", "charges"))
