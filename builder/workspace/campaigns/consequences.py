"""What a change to a campaign would do to its characters, worked out before it is applied."""

from __future__ import annotations

from collections.abc import Iterable

from builder.core.frozen import frozen
from builder.core.report import Problem, Severity
from builder.core.text.messages import Text, joined, msg
from builder.workspace.campaigns.stored_characters import name_and_place
from builder.workspace.characters.build import AnyBuild
from builder.workspace.rules.campaign import Campaign


@frozen
class Consequence:
    name: str
    """With where it is kept, unless that is the campaign's own list."""
    was_legal: bool
    legal: bool
    errors: tuple[Problem, ...]
    """Those that the character did not have before."""

    @property
    def verdict(self) -> Text:
        if self.legal:
            return msg("{name} becomes legal.", name=self.name)
        if self.was_legal:
            return msg("{name} becomes illegal.", name=self.name)
        return msg("{name} is illegal already, and has more to mend.", name=self.name)

    @property
    def message(self) -> Text:
        return joined([self.verdict, *(error.message for error in self.errors)], " ")


def consequences(members: Iterable[AnyBuild], changed: Campaign) -> list[Consequence]:
    """For each character that is better or worse off under `changed`; those made illegal first."""
    found = []
    for build in members:
        before, after = build.report, build.under(changed).report
        known = {(each.rule, each.subject) for each in before.problems if each.severity is Severity.ERROR}
        errors = tuple(p for p in after.problems if p.severity is Severity.ERROR and (p.rule, p.subject) not in known)
        if errors or after.legal != before.legal:
            found.append(Consequence(name_and_place(build), before.legal, after.legal, errors))
    return sorted(found, key=lambda each: (each.legal, not each.was_legal))
