"""All that is known of one clan, with where each fact came from."""

from collections.abc import Iterator
from html import escape
from urllib.parse import urlsplit

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from builder.core.text.folding import polish_order
from builder.core.text.messages import Text, joined, msg, plural, tr
from builder.heraldry.armorial import Armorial
from builder.heraldry.clan import FACTS, Clan, Fact, Provenance, fact_label
from builder.heraldry.family_lists import WIKIPEDIA_LICENCE, WIKIPEDIA_LICENCE_PAGE, family_lists
from builder.heraldry.names import ClanMatch
from builder.ui.armorial.arms_view import ArmsView
from builder.ui.slices import Slices
from builder.ui.theme import sans
from builder.ui.widgets.fields import Tick
from builder.ui.widgets.labels import Label, heading, hint, small_print, tooltip
from builder.ui.widgets.layout import MARGIN, STRETCH, Notice, column, frame, row, scrolling

_WIDTH = 400
_IMPORTED_SHOWN = 30
# The order of reading: what the arms are, their story and particulars, and then the long lists of who bore them.
_LEADING: tuple[Fact, ...] = ("blazon", "crest", "history")


class _Entry(QWidget):
    """A fact under its name, with its provenance in words. It is hidden while there is nothing to say."""

    def __init__(self, name: Text) -> None:
        super().__init__()
        title, self.mark, self.text = Label(name), Label(), Label(wrap=True)
        title.setFont(sans(bold=True))
        self.mark.setFont(sans(0.85))
        self.text.setAccessibleName(str(name))
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.text.setMinimumWidth(1)  # A very long word is cut off, and does not widen the pane.
        self.setLayout(column(row(title, STRETCH, self.mark), self.text, gap=1))

    def show_text(self, text: Text, provenance: Provenance | None = None) -> None:
        self.setVisible(bool(text))
        self.text.say(text)
        checked = provenance is Provenance.CHECKED
        self.mark.say(provenance.label if provenance else "", "good" if checked else "muted")


class Details(QFrame):
    """Buttons for the clan go in `buttons`, under the facts, and in `beside`, next to the picture."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.setFixedWidth(_WIDTH)
        self._clan: Clan | None = None
        self._filling = Slices(self)
        self.arms = ArmsView(216)
        self.name, self._reason = heading("", 2, wrap=True), hint()
        self.name.setMinimumWidth(1)
        self._family_mark = Label(wrap=True)
        self._family_mark.setFont(sans(0.85))
        self.hatched = Tick(tr("Hatched"))
        self.hatched.setToolTip(tooltip(tr("As engravers show the colours in black and white")))
        self.hatched.edited.connect(self._draw)
        self.beside, self.buttons = row(gap=2), row()

        self._facts = {fact: _Entry(fact_label(fact)) for fact in FACTS}
        self._families = {
            Provenance.CHECKED: _Entry(tr("Families in the sources")),
            Provenance.COMPILED: _Entry(tr("Families")),
            Provenance.OWN: _Entry(tr("Families that you added")),
        }
        self._imported = _Entry(tr("Families from your lists"))
        self._sources = QLabel(wordWrap=True, openExternalLinks=True, textFormat=Qt.TextFormat.RichText)
        self._sources.setAccessibleName(tr("Sources"))
        self._sources.setTextInteractionFlags(Qt.TextInteractionFlag.TextBrowserInteraction)
        caveat = small_print(
            tr(
                "A model-compiled fact was written by a language model, from the sources or from general knowledge, "
                "and may be wrong. A checked one was also compared, by the model, with the pages named."
            ),
            0.85,
            wrap=True,
        )
        leading = [self._facts[fact] for fact in _LEADING]
        rest = [entry for fact, entry in self._facts.items() if fact not in _LEADING]
        entries = (*leading, *rest, *self._families.values(), self._imported, self._sources, caveat)
        facts = column(*entries, STRETCH, gap=9, margin=(0, 0, 4, 0))
        self._scroll = scrolling(frame(facts), sideways=False)
        self._scroll.setAccessibleName(tr("Description"))
        self._scroll.setFocusPolicy(Qt.FocusPolicy.TabFocus)

        title = column(
            self.name, self._reason, self._family_mark, STRETCH, self.hatched, row(self.beside, STRETCH), gap=4
        )
        top = row(self.arms, (title, 1), gap=MARGIN)
        self._content = frame(column(top, (self._scroll, 1), self.buttons, gap=10))
        self._nothing = Notice("shield-outline", tr("No clan is selected"), tr("Its arms and history will be here."))
        self._content.hide()
        self.setLayout(column(self._content, self._nothing, margin=MARGIN))

    def show_match(self, match: ClanMatch | None, armorial: Armorial | None) -> None:
        self._nothing.setVisible(match is None)
        self._content.setVisible(match is not None)
        if match is None or armorial is None:
            return
        clan = match.clan
        self._reason.say(msg("Arms of the {family} family", family=match.text) if match.by_surname else match.reason)
        self._show_mark(match)
        self._imported.show_text(_some_of(armorial, clan), Provenance.OWN)
        if clan is self._clan:
            return
        self._clan = clan
        self.name.say(clan.name)
        self.hatched.setEnabled(clan.arms is not None)
        for fact, entry in self._facts.items():
            entry.show_text(clan.says(fact), clan.provenance(fact))
        self._scroll.verticalScrollBar().setValue(0)
        self._filling.follow(self._fill(clan, armorial))

    def _fill(self, clan: Clan, armorial: Armorial) -> Iterator[None]:
        """The picture and the long lists would double the time that a key takes."""
        self._draw()
        yield
        for provenance, entry in self._families.items():
            names = [name for name in armorial.listed(clan) if clan.family_provenance(name) is provenance]
            entry.show_text(", ".join(sorted(names, key=polish_order)), provenance)
        self._sources.setText(_credits(clan))
        self._sources.setVisible(bool(self._sources.text()))

    def _show_mark(self, match: ClanMatch) -> None:
        """How far to trust the link between the clan and the surname that was looked up."""
        provenance = match.clan.family_provenance(match.text)
        tone = "good" if provenance is Provenance.CHECKED else "muted"
        self._family_mark.say(provenance.label if match.by_surname else "", tone)

    def _draw(self) -> None:
        self.arms.show_emblem(self._clan.emblem(self.hatched.isChecked(), full=True) if self._clan else None)


def _some_of(armorial: Armorial, clan: Clan) -> Text:
    names = armorial.imported(clan)
    shown = sorted(names[:_IMPORTED_SHOWN], key=polish_order)
    if rest := len(names) - len(shown):
        return plural("{names} and {count} more", "{names} and {count} more", rest, names=joined(shown))
    return ", ".join(shown)


def _credits(clan: Clan) -> str:
    licence = f" ({_link(WIKIPEDIA_LICENCE_PAGE, WIKIPEDIA_LICENCE)})"
    lists = (_link(each.page, each.title) + (licence if each.article else "") for each in family_lists(clan.name))
    paragraphs = (
        (tr("Families listed in"), list(dict.fromkeys(lists))),
        (tr("Checked against"), _links(clan.checked_against)),
        (tr("Sources"), _links(clan.sources)),
    )
    return "".join(
        f"<div style='margin-bottom:6px'><b>{escape(title)}</b><br>{', '.join(links)}</div>"
        for title, links in paragraphs
        if links
    )


def _links(pages: tuple[str, ...]) -> list[str]:
    return [_link(page, urlsplit(page).netloc) for page in pages if page.startswith(("https://", "http://"))]


def _link(page: str, text: str) -> str:
    return f'<a href="{escape(page)}">{escape(text)}</a>'
