"""How a game is introduced, before any of its code is loaded."""

from pathlib import Path

import resources
from builder.core.frozen import frozen
from builder.core.text.messages import Text


@frozen
class Command:
    """A command that a game declares: its name, and its line in the help."""

    name: str
    help: Text


@frozen
class About:
    """How a game is introduced."""

    id: str
    name: Text
    blurb: Text
    new_name: Text
    """What a new character is called until its player names it."""
    icon: str
    """A Material Design icon, by name."""
    credit: Text
    order: int = 100
    person: bool = True
    """Whether its document is somebody. One that is a thing, such as a deck, has no portrait and joins no party."""
    command: Command | None = None
    """For a game whose table one document sets (see `Fights.seats`): the command with which bots play it."""

    @property
    def folder(self) -> str:
        """The name of its package, under `systems` and under `ui.games`."""
        return self.id.replace("-", "_")

    def example_files(self) -> list[Path]:
        return sorted(resources.path("games", self.id, "examples").glob("*.json"))
