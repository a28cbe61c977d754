"""The manual, from `docs/`, which ships beside the packages. `<page>.<language>.md` translates `<page>.md`."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token

from builder.core.frozen import frozen
from builder.core.text.folding import fold
from builder.core.text.language import current_language
from builder.core.text.messages import Text, msg
from builder.systems import all_games
from builder.workspace.rulebook.pages import PAGES, without_empty_headers

MANUAL = PAGES.parent

_PARTS = (
    (msg("For players"), "players decks deck-files armorial goods advancement printing phones library"),
    (msg("Fights"), "sandbox simulation bots"),
    (msg("For GMs"), "gms npcs encounters table play campaigns homebrew tables"),
    (msg("Rules and rulings"), "{games}"),
    (msg("Scripts and set-up"), "installing translation files packs commands fights api"),
    (msg("For developers"), "architecture engine heraldry benchmarks"),
)
_PAGE_FILE = re.compile(r"(.*?)(?:\.[a-z]{2})?\.md")


@frozen
class ManualPage:
    name: str
    """Its path under `docs/`, without a language or a suffix. A link in `html` is such a name, and any anchor."""
    part: Text
    title: str
    html: str
    folded: str


def manual_pages() -> Iterator[ManualPage]:
    """In the current language where there is such a page, else in English."""
    games = " ".join(f"games/{game.id}" for game in all_games())
    for part, names in _PARTS:
        for name in names.format(games=games).split():
            files = MANUAL / f"{name}.{current_language()}.md", MANUAL / f"{name}.md"
            if file := next(filter(Path.is_file, files), None):
                yield _page(name, part, file.read_text("utf-8-sig"))


def anchor_of(heading: str) -> str:
    """As GitHub makes it."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def _page(name: str, part: Text, source: str) -> ManualPage:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens, headings = without_empty_headers(markdown.parse(source)), []
    for place, token in enumerate(tokens):
        children = token.children or []
        for child in children:
            _resolve(child, name)
        if place and tokens[place - 1].type == "heading_open":
            headings.append("".join(child.content for child in children))
            children.insert(0, Token("html_inline", "", 0, content=f"<a name='{anchor_of(headings[-1])}'></a>"))
    html = markdown.renderer.render(tokens, markdown.options, {})
    return ManualPage(name, part, headings[0], html, fold(source))


def _resolve(token: Token, page: str) -> None:
    """Make a link or a picture relative to the manual's folder."""
    if attribute := {"link_open": "href", "image": "src"}.get(token.type):
        path, mark, anchor = unquote(str(token.attrs[attribute])).partition("#")
        path = posixpath.normpath(posixpath.join(posixpath.dirname(page), path)) if path else page
        token.attrs[attribute] = (linked[1] if (linked := _PAGE_FILE.fullmatch(path)) else path) + mark + anchor
