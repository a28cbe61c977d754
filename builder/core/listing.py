"""Characters as the library lists and finds them, without opening any."""

from builder.core.frozen import frozen


@frozen
class Listing:
    id: str
    system: str
    name: str
    summary: str
    legal: bool
    arms: str
    labels: tuple[str, ...]


@frozen
class Query:
    """Every one of the `words` must occur in the name, summary, game, arms or tags. What is empty matches all."""

    words: str = ""
    system: str = ""
    label: str = ""
    legal: bool | None = None
    binned: bool = False
