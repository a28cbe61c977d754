"""Buying, selling, handing over, gaining and losing: one deal, which becomes one entry of the ledger."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from builder.core.frozen import frozen
from builder.core.listing import Listing
from builder.core.text.messages import Text, msg
from builder.systems.character import MAX_NAME
from builder.systems.goods import AnyGoods, Deal, Lot
from builder.ui.dialog import Dialog
from builder.ui.goods.fields import GoodsPicker, MoneyField
from builder.ui.widgets.buttons import button
from builder.ui.widgets.date_field import DateField
from builder.ui.widgets.fields import Choice, LineField
from builder.ui.widgets.labels import Label, name_heading
from builder.ui.widgets.layout import MARGIN, column, labelled, row
from builder.workspace.characters.build import AnyBuild


@frozen
class DealWords:
    verb: Text
    icon: str
    pays: bool
    from_held: bool
    note: Text


DEALS: dict[Deal, DealWords] = {
    "bought": DealWords(msg("Buy"), "cart-outline", True, False, msg("Where, or from whom")),
    "sold": DealWords(msg("Sell"), "cash-plus", False, True, msg("Where, or to whom")),
    "given": DealWords(msg("Hand over"), "handshake-outline", True, True, msg("A gift, a loan, a share")),
    "gained": DealWords(msg("Gain"), "treasure-chest", False, False, msg("Pay, loot, winnings")),
    "lost": DealWords(msg("Spend or lose"), "cash-minus", True, True, msg("A bribe, a theft, a horse shot")),
}


class DealDialog(Dialog):
    def __init__(
        self, parent: QWidget, goods: AnyGoods, build: AnyBuild, deal: Deal, date: str, takers: Sequence[Listing] = ()
    ) -> None:
        words, character = DEALS[deal], build.character
        super().__init__(parent, str(words.verb))
        self._goods, self._build, self._deal = goods, build, deal
        self._priced = deal in ("bought", "sold")
        held = goods.holdings(character, build.rules)
        self.picker = GoodsPicker(goods, build.rules, held, from_held=words.from_held)
        name = msg("Agreed price") if self._priced else msg("Money")
        self.money = MoneyField(name, goods)
        self.date, self.note = DateField(msg("Date")), LineField(msg("For"), words.note)
        self.date.start_at(date)
        self.note.setMaxLength(MAX_NAME)
        self.taker = Choice(msg("To whom"), [(each.id, f"{each.name} · {each.summary}") for each in takers])
        self._outcome = Label(wrap=True)
        terms = row(labelled(name, self.money), labelled(msg("Date"), self.date), (labelled(msg("For"), self.note), 1))
        answers = self.answers(button(words.verb, self.accept, words.icon, "primary"))
        answers.insertWidget(0, self._outcome, 100)
        whom = [labelled(msg("To whom"), self.taker)] if takers else []
        self.setLayout(
            column(name_heading(1.35, character.name), *whom, (self.picker, 1), terms, answers, margin=MARGIN)
        )
        self.resize(760, 560)
        self.picker.edited.connect(self._reprice)
        self.money.edited.connect(self._foretell)
        self.picker.setFocus()
        self._foretell()

    @property
    def lot(self) -> Lot:
        return Lot(self.money.value, self.picker.chosen)

    def draft(self) -> object:
        return self.lot, self.note.text()

    def _reprice(self) -> None:
        if self._priced:
            self.money.show_value(
                self._goods.price(self.picker.chosen, self._build.rules, selling=self._deal == "sold")
            )
        self._foretell()

    def _foretell(self) -> None:
        before, money = self._goods.purse(self._build.character) or 0, self._goods.money
        after = before + self.money.value * (-1 if DEALS[self._deal].pays else 1)
        if after == before:
            self._outcome.say(msg("In the purse: {money}", money=money(before)), "muted")
        elif after < 0:
            self._outcome.say(msg("The purse would be {money} short.", money=money(-after)), "warning")
        else:
            self._outcome.say(msg("In the purse: {before} → {after}", before=money(before), after=money(after)), "")
