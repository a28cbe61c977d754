"""The catalogue beside the deck."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFrame, QWidget

from builder.core.report import Problem
from builder.core.text.messages import Text, msg, plural, tr
from builder.systems.deck_combat.character import Adventurer
from builder.systems.deck_combat.rules import DeckRules
from builder.systems.deck_combat.workshop.advice import cautions
from builder.systems.deck_combat.workshop.composition import ROLES, by_role
from builder.systems.deck_combat.workshop.search import CardIndex, Found
from builder.systems.deck_combat.workshop.versions import active_name, difference, switched_to, versions_of
from builder.ui.background import Job
from builder.ui.build.step import Step
from builder.ui.decks.transfer import copy_deck, export_button, import_button, paste_deck, print_button
from builder.ui.games.deck_combat.card_info import CardInfo
from builder.ui.games.deck_combat.card_layouts import HEADING, CardLines, CardRows, CardTiles
from builder.ui.games.deck_combat.card_list import CardList
from builder.ui.games.deck_combat.illegal_cards import IllegalCards, fill_deck, waived_cards
from builder.ui.games.deck_combat.search_bar import SearchBar
from builder.ui.icons import icon
from builder.ui.session import Session
from builder.ui.widgets.buttons import action, button, icon_button
from builder.ui.widgets.fields import Choice
from builder.ui.widgets.labels import heading, tooltip
from builder.ui.widgets.layout import GAP, MARGIN, column, frame, row

_AS_ROWS = "cards_as_rows"
_INDEXING_AFTER_MS = 100
"""The step is painted first: the thread would halve the speed of that."""
Keys = QKeySequence.StandardKey


class DeckStep(Step[Adventurer, DeckRules]):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._index, self._info = CardIndex(self.rules), CardInfo(self.rules)
        QTimer.singleShot(_INDEXING_AFTER_MS, self, self._finish_the_index)
        self._found = Found([])
        self._version_names: list[str] = []
        self._as_rows: bool = session.setting(_AS_ROWS, False)
        self._look_button = icon_button("view-list", "", self._change_look)
        self.search = SearchBar(self.rules, self._look_button)
        self.catalogue = CardList(tr("Catalogue"), self._info, CardTiles, is_deck=False)
        self.deck = CardList(tr("Cards in the deck"), self._info, CardLines, is_deck=True)
        self.deck.when_empty = msg("No cards yet.\n\nPress + under a card, drag it here, or paste a list.")
        cards = column(self.search, (self.catalogue, 1), gap=4)
        self.setLayout(row((cards, 1), self._deck_pane(), gap=GAP // 2, margin=MARGIN))
        self._show_look()

        self.search.changed.connect(partial(self._search, from_the_top=True))
        self.search.box.returnPressed.connect(self._add_the_first)
        self.search.box.left.connect(self._enter_catalogue)
        self.deck.picked.connect(self.catalogue.go_to)
        for view in (self.catalogue, self.deck):
            view.wanted.connect(self._set_copies)
            view.insisted.connect(lambda key: self._hold(key, self._info.count(key) + 1))
            view.typed.connect(self.search.begin)
        self.addAction(action(self, tr("Search the cards"), self.search.begin, keys=Keys.Find))
        self.addAction(action(self, tr("Paste a deck list"), partial(paste_deck, self, session), keys=Keys.Paste))
        self.addAction(action(self, tr("Copy the deck list"), partial(copy_deck, session), keys=Keys.Copy))

    def refresh(self) -> None:
        super().refresh()
        adventurer, info = self.character, self._info
        limits = self._index.limits(adventurer)
        rebuilt = limits is not info.limits
        advice = {each.card: each.text for each in cautions(adventurer, self.rules)}
        changed = {change.card for change in difference(info.deck, adventurer.deck)} | {*advice} ^ {*info.cautions}
        waived = waived_cards(self.report)
        changed |= waived ^ info.waived
        info.deck, info.limits, info.cautions, info.waived = adventurer.deck, limits, advice, waived
        if rebuilt or "is:" in (self.search.box.text() + self.search.filters).lower():
            self._search(from_the_top=rebuilt)
        self._show_deck()
        for view in (self.catalogue, self.deck):
            view.viewport().update() if rebuilt else view.repaint_cards(changed)

    def reveal(self, problem: Problem) -> None:
        if problem.subject in self.deck.keys:
            self.deck.setFocus()
            self.deck.go_to(problem.subject)
            self.catalogue.go_to(problem.subject)
        else:
            self._fill.setFocus()

    def _finish_the_index(self) -> None:
        index = self._index
        Job(self, lambda _: index.learn_other_languages(), lambda _: None, self.session.complain)

    def _deck_pane(self) -> QFrame:
        self._version, self._size = Choice(tr("Version")), heading("", 1.2)
        # A fixed size spares every edit a new layout of the window.
        self._size.setFixedSize(self._size.fontMetrics().size(0, str(_cards(888))))
        self._size.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._version.edited.connect(self._switch)
        illegal = IllegalCards(self.session, wide=False)
        self.watch(illegal.refresh)
        self._fill = button(tr("Fill to a legal deck"), partial(fill_deck, self.session), "auto-fix")
        self._fill.setToolTip(tooltip(tr("Keep your cards as far as the rules allow, and add ones that suit them.")))
        tools: list[QWidget] = [make(self, self.session) for make in (import_button, export_button, print_button)]
        top = row((self._version, 1), self._size)
        pane = frame(column(top, (self.deck, 1), illegal, self._fill, row(*tools, gap=0), gap=6, margin=GAP), "panel")
        pane.setFixedWidth(max(244, pane.sizeHint().width() - 40))
        return pane

    def _show_deck(self) -> None:
        adventurer, limits, lines = self.character, self.rules.limits, []
        for role, cards in by_role(adventurer.deck, self.rules).items():
            if cards:
                lines += [HEADING + tr("{role} ({count})", role=ROLES[role], count=sum(cards.values())), *cards]
        self.deck.show_cards(lines)
        size = adventurer.deck_size
        fits = limits.deck_min <= size <= limits.deck_max
        self._size.say(_cards(size), "" if fits else "error")
        self._fill.setVisible(not fits)
        if (names := list(versions_of(adventurer))) != self._version_names:
            self._version_names = names
            self._version.set_options((name, name) for name in names)
        self._version.show_value(active_name(adventurer))

    def _search(self, *, from_the_top: bool) -> None:
        self._found = found = self._index.search(self.search.box.text(), self.character, self.search.filters)
        adding = plural("Enter adds {count} copy.", "Enter adds {count} copies.", found.copies)
        self.search.hint.say_or_hide((found.hint or (adding if found.copies > 1 else "")) if found.cards else "")
        self.catalogue.when_empty = found.hint
        self.catalogue.show_cards(found.cards, from_the_top=from_the_top)
        if from_the_top and found.cards and self.search.box.text().strip():
            self.catalogue.go_to(found.cards[0])

    def _enter_catalogue(self) -> None:
        if self._found.cards:
            self.catalogue.go_to(self.catalogue.current or self._found.cards[0])
            self.catalogue.setFocus()

    def _add_the_first(self) -> None:
        """A guess, or a query that was only partly understood, adds nothing unseen."""
        if self._found.hint or not self.search.box.text().strip():
            self._enter_catalogue()
        else:
            self.catalogue.step(self.catalogue.current, self._found.copies)
            self.search.box.selectAll()

    def _set_copies(self, key: str, wanted: int) -> None:
        info = self._info
        held, name = info.count(key), info.face(key).name
        copies = min(wanted, max(info.allowed(key), held))
        if copies < wanted:
            self.session.tell(msg("{card} stays at {count}. {limit}.", card=name, count=copies, limit=_why(info, key)))
        self._hold(key, copies)

    def _hold(self, key: str, copies: int) -> None:
        held, name = self._info.count(key), self._info.face(key).name
        what = msg("Add {card}", card=name) if copies > held else msg("Remove {card}", card=name)
        with self.session.reporting():
            self.editor.apply(self.character.with_copies({key: copies}), what)
        if copies > held and not self.deck.hasFocus():
            self.deck.go_to(key)

    def _switch(self, name: str) -> None:
        with self.session.reporting():
            self.editor.apply(switched_to(self.character, name), msg("Switch to {version}", version=name))

    def _change_look(self) -> None:
        self._as_rows = not self._as_rows
        self.session.remember(_AS_ROWS, self._as_rows)
        self._show_look()

    def _show_look(self) -> None:
        self.catalogue.use_look(CardRows if self._as_rows else CardTiles)
        self.catalogue.go_to(self.catalogue.current)
        name = tr("Show whole cards") if self._as_rows else tr("Show as a list")
        self._look_button.setIcon(icon("view-grid-outline" if self._as_rows else "format-list-bulleted"))
        self._look_button.setAccessibleName(name)
        self._look_button.setToolTip(tooltip(name))


def _cards(count: int) -> Text:
    return plural("{count} card", "{count} cards", count)


def _why(info: CardInfo, key: str) -> Text:
    explanation = info.explanation(key)
    return msg("At most {limit}", limit=explanation) if info.allowed(key) else explanation
