"""The families that public pages list for each clan, and the credit that those pages are owed."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from urllib.parse import quote, urlsplit

import resources
from builder.core.frozen import frozen

WIKIPEDIA_LICENCE = "CC BY-SA 4.0"
WIKIPEDIA_LICENCE_PAGE = "https://creativecommons.org/licenses/by-sa/4.0/"


@frozen
class FamilyList:
    """Surnames as they stand at the address `read_at`. `article` is the Wikipedia article there, as "en:Title"."""

    surnames: tuple[str, ...]
    read_at: str
    article: str = ""

    @property
    def page(self) -> str:
        """The page to credit: the article itself, and not a copy of it."""
        if not self.article:
            return self.read_at
        language, _, title = self.article.partition(":")
        return f"https://{language}.wikipedia.org/wiki/{quote(title.replace(' ', '_'), safe='(),')}"

    @property
    def title(self) -> str:
        """What to call the page: the article's name, or else the site's."""
        if self.article:
            return f"Wikipedia, “{self.article.partition(':')[2]}”"
        return urlsplit(self.read_at).netloc.removeprefix("www.")


def family_lists(clan: str) -> Sequence[FamilyList]:
    """The lists of the built-in clan with exactly this name."""
    return _lists().get(clan, ())


@cache
def listed_families(clan: str) -> Mapping[str, FamilyList]:
    """Every surname in a clan's lists, with the first list that has it."""
    found: dict[str, FamilyList] = {}
    for each in family_lists(clan):
        for surname in each.surnames:
            found.setdefault(surname, each)
    return found


@cache
def _lists() -> Mapping[str, Sequence[FamilyList]]:
    lists = defaultdict(list)
    for entry in resources.table(resources.path("armorial", "families.toml"))["list"]:
        lists[entry["clan"]].append(
            FamilyList(tuple(entry["surnames"].split()), entry["read_at"], entry.get("article", ""))
        )
    return lists
