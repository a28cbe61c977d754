"""A character together with its game and rules: all that is needed to check, print or fight with it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeAlias

from builder.core.errors import KarabelaError
from builder.core.report import Report, warning
from builder.core.text.messages import Text, joined, msg
from builder.systems import load_game
from builder.systems.character import STATUSES, Character
from builder.systems.game import C, GameSystem, R
from builder.systems.genders import gender_problems
from builder.systems.ids import misspelt_fields, unknown_status
from builder.systems.quick_blocks import TITLE

if TYPE_CHECKING:
    from builder.core.listing import Listing
    from builder.workspace.rules.campaign import Campaign


@dataclass(frozen=True)
class Build(Generic[C, R]):
    game: GameSystem[C, R]
    rules: R
    character: C
    campaign: Campaign | None = None
    """Whose rules these are. None also if the character names a campaign that cannot be had."""
    lineage: tuple[str, ...] = field(default=(), compare=False, kw_only=True)
    """For a copy that a library gave out, the ids of the versions that it comes from. They travel in its file."""

    @cached_property
    def report(self) -> Report:
        report = self.game.check(self.character, self.rules)
        character = self.character
        if misspelt := [*misspelt_fields(character), *gender_problems(character.gender), *unknown_status(character)]:
            report = replace(report, problems=(*misspelt, *report.problems))
        if self.campaign is not None:
            return self.campaign.judged(report, self.character)
        if not self.character.campaign:
            return report
        missing = msg(
            "The campaign “{name}” is not in this library, so the built-in rules are used. Import the campaign's file.",
            name=self.character.campaign,
        )
        return replace(report, problems=(warning("campaign.missing", "campaign", missing), *report.problems))

    @property
    def summary(self) -> Text:
        who = TITLE if self.is_quick else self.game.describe(self.character, self.rules)
        return who if self.character.in_play else joined([STATUSES[self.character.status], who], " · ")

    @property
    def is_quick(self) -> bool:
        """Whether it is a quick stat block."""
        return bool(self.character.stat_block) and self.game.offers("quick_blocks")

    @property
    def listing(self) -> Listing:
        from builder.core.listing import Listing

        character = self.character
        arms = self.game.arms(character)
        return Listing(
            character.id, self.game.id, character.name, str(self.summary), self.report.legal, arms, character.labels
        )

    def document(self) -> dict[str, Any]:
        """The content of its file."""
        return self.character.document() | ({"lineage": list(self.lineage)} if self.lineage else {})

    def of(self, character: C) -> Build[C, R]:
        """Another character under the same rules."""
        return replace(self, character=character)

    def under(self, campaign: Campaign | None) -> Build[C, R]:
        """The same character, judged by a campaign's rules; by the built-in ones if it has none that can be used."""
        try:
            rules = campaign.rules(self.game) if campaign else self.game.built_in_rules
        except KarabelaError:
            return self.under(None)
        unchanged = rules is self.rules and campaign == self.campaign
        return self if unchanged else replace(self, rules=rules, campaign=campaign)

    def joining(self, campaign: Campaign | None) -> Build[C, R]:
        """The character as a member of a campaign, or of none."""
        return self.changed(campaign=campaign.id if campaign else "").under(campaign)

    def changed(self, **changes: Any) -> Build[C, R]:
        """With some fields replaced. Ids may be spelt in any way that a file may spell them."""
        character = self.character.changed(**changes)
        shared = changes.keys() <= Character.model_fields.keys()
        return self.of(character if shared else self.game.recognise(character, self.rules))

    def __repr__(self) -> str:
        return f"<Build {self.character.name!r} of {self.game.id}>"


AnyBuild: TypeAlias = Build[Any, Any]


def new_build(game_id: str, campaign: Campaign | None = None) -> AnyBuild:
    """A character with nothing spent yet."""
    game = load_game(game_id)
    rules = campaign.rules(game) if campaign else game.built_in_rules
    return Build(game, rules, game.new_character(str(game.about.new_name), rules)).joining(campaign)
