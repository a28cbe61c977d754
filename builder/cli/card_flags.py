"""The flags of `karabela pdf --layout cards`."""

from argparse import ArgumentParser, Namespace

from builder.core.errors import KarabelaError
from builder.core.text.messages import msg, tr
from builder.workspace.pdf.card_options import CardChoice, CardOptions


def add_card_flags(parser: ArgumentParser) -> None:
    flags = parser.add_argument_group(tr("with --layout cards"))
    flags.add_argument(
        "--backs", action="store_true", help=tr("a page of backs after each page, for two-sided printing")
    )
    flags.add_argument(
        "--back-offset", nargs=2, type=float, metavar=("RIGHT", "DOWN"), help=tr("print backs, moved by so many mm")
    )
    flags.add_argument("--low-ink", action="store_true", help=tr("outlines on white"))
    flags.add_argument("--owner-names", action="store_true", help=tr("each character's name on its cards"))
    flags.add_argument("--since", metavar="VERSION", help=tr("only the cards added since another version of the deck"))
    flags.add_argument("--extra", action="append", metavar="DECK", help=tr("one of the game's own decks as well"))
    flags.add_argument("--only", action="append", metavar="CARD[=N]", help=tr("only this card; may be repeated"))
    source = flags.add_mutually_exclusive_group()
    source.add_argument("--deck", metavar="VERSION", help=tr("another version, in place of the active deck"))
    source.add_argument("--all-cards", action="store_true", help=tr("one of every card in the game"))
    source.add_argument("--no-deck", action="store_true", help=tr("nothing but what --extra and --only name"))


def card_options(options: Namespace) -> CardOptions:
    only = dict(map(_wanted, options.only)) if options.only else {} if options.no_deck else None
    right, down = options.back_offset or (0, 0)
    chosen = CardOptions(
        backs=options.backs or options.back_offset is not None,
        back_offset=(right, down),
        low_ink=options.low_ink,
        owner_names=options.owner_names,
        choice=CardChoice(options.deck, options.all_cards, options.since, only, options.extra and tuple(options.extra)),
    )
    if options.layout != "cards" and chosen != CardOptions():
        raise KarabelaError(msg("the flags for cards need --layout cards; see `karabela pdf --help`"))
    return chosen


def _wanted(text: str) -> tuple[str, int | None]:
    name, _, count = text.rpartition("=")
    return (name, int(count)) if name and count.strip().isdecimal() and len(count) < 10 else (text, None)
