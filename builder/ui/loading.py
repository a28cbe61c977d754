"""A game is loaded when it is first wanted, which takes too long for one turn of the event loop."""

from collections.abc import Iterator

from builder.systems import About, load_game
from builder.ui.slices import importing


def loading(about: About) -> Iterator[object]:
    """What opening one of its characters needs, in short steps."""
    yield from importing(f"builder.systems.{about.folder}.game")
    game = load_game(about.id)
    yield game.rules_type.model_rebuild()
    yield game.built_in_rules
    yield game.character_type.model_rebuild()
    yield from importing(f"builder.ui.games.{about.folder}.form")
