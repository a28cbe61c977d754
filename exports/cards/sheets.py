"""Pages of cards to cut out, with their backs on the pages between."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

from reportlab.lib.colors import HexColor
from reportlab.pdfgen.canvas import Canvas

from builder.core.errors import KarabelaError
from builder.core.frozen import frozen
from builder.core.printable.card_design import SMALLEST_READABLE, design, edge_colour, effect_size
from builder.core.printable.cards import HEIGHT, WIDTH, CardFace, Pile, Side
from builder.core.printable.curves import Curve, segments
from builder.core.printable.shapes import Photograph, Shape, TextRun
from builder.core.text.messages import Text, joined, msg
from exports import text_layout
from exports.document import Document, new_document
from exports.fonts import Font
from exports.paper import MM, Paper, Pdf
from exports.pen import Pen
from exports.pictures import Photo

MAX_CARDS = 20_000

_WIDE, _HIGH = WIDTH * MM, HEIGHT * MM
_LEAST_MARGIN = 5 * MM
# The edge's colour runs past the outer cuts. Backs get more, since printers shift the second side.
_FRONT_BLEED, _BACK_BLEED = 1 * MM, 2.5 * MM
_MARK_START, _MARK_END, _CROSS = 1.5 * MM, 6.5 * MM, 1 * MM
_FONTS = {"Regular": Font.REGULAR, "Semibold": Font.BOLD}


@frozen
class _CardGrid:
    """As many cards as the paper holds, edge to edge so that one cut serves two, in the middle of the page."""

    columns: int
    rows: int
    left: float
    top: float

    @classmethod
    def on(cls, paper: Paper) -> _CardGrid:
        width, height = paper.size
        columns, rows = int((width - 2 * _LEAST_MARGIN) // _WIDE), int((height - 2 * _LEAST_MARGIN) // _HIGH)
        return cls(columns, rows, (width - columns * _WIDE) / 2, (height + rows * _HIGH) / 2)

    def corner(self, slot: int, mirrored: bool) -> tuple[float, float]:
        """A card's bottom left corner. Mirrored, it is where that card is once the sheet is turned like a page."""
        row, column = divmod(slot, self.columns)
        return self.left + (self.columns - 1 - column if mirrored else column) * _WIDE, self.top - (row + 1) * _HIGH


def render_cards(
    piles: Sequence[Pile],
    paper: Paper,
    *,
    backs: bool = False,
    back_offset: tuple[float, float] = (0, 0),
    low_ink: bool = False,
) -> Pdf:
    """The piles, one after another with no gaps. `back_offset` moves the backs right and down, in millimetres."""
    with new_document(paper, joined(pile.title for pile in piles[:5])) as document:
        draw_cards(piles, document, backs=backs, back_offset=back_offset, low_ink=low_ink)
        return document.finish()


def draw_cards(
    piles: Sequence[Pile],
    document: Document,
    *,
    backs: bool = False,
    back_offset: tuple[float, float] = (0, 0),
    low_ink: bool = False,
) -> None:
    """As `render_cards`, on the next pages of a document."""
    if not any(pile.size for pile in piles):
        raise KarabelaError(msg("there are no cards to print"))
    if sum(pile.size for pile in piles) > MAX_CARDS:
        raise KarabelaError(msg("at most {most} cards can be printed at once", most=MAX_CARDS))
    cards = [(pile, face) for pile in piles for face, count in pile.cards for _ in range(count)]
    printer = _CardPrinter(document, _CardGrid.on(document.paper), low_ink)
    per_page, listed = printer.grid.columns * printer.grid.rows, set()
    for page in (cards[start : start + per_page] for start in range(0, len(cards), per_page)):
        titles = {id(pile): pile.title for pile, _ in page}
        for key in (key for key in titles if key not in listed):
            document.bookmark(titles[key])
            listed.add(key)
        printer.fronts([face for _, face in page], joined(titles.values(), " · "))
        if backs:
            printer.backs([pile.back for pile, _ in page], back_offset)
    if backs:
        document.canvas.setViewerPreference("Duplex", "DuplexFlipLongEdge")


class _CardPrinter:
    """Draws each different card once, as a form that the pages refer to."""

    def __init__(self, document: Document, grid: _CardGrid, low_ink: bool) -> None:
        self.grid = grid
        self._document, self._canvas, self._low_ink = document, document.canvas, low_ink
        self._forms: dict[Side, str] = {}

    def fronts(self, faces: Sequence[CardFace], caption: Text) -> None:
        self._lay(faces, _FRONT_BLEED, mirrored=False)
        self._cut_marks(len(faces))
        self._caption(caption, 0)
        self._caption(msg("Print at actual size: each card is 63 × 88 mm."), 1)
        self._canvas.showPage()

    def backs(self, backs: Sequence[Side], offset: tuple[float, float]) -> None:
        self._canvas.translate(offset[0] * MM, -offset[1] * MM)
        self._lay(backs, _BACK_BLEED, mirrored=True)
        self._canvas.showPage()

    def _lay(self, sides: Sequence[Side], bleed: float, mirrored: bool) -> None:
        canvas = self._canvas
        corners = [self.grid.corner(slot, mirrored) for slot in range(len(sides))]
        canvas.setFillColor(HexColor(edge_colour(self._low_ink)))
        for x, y in () if self._low_ink else corners:
            canvas.rect(x - bleed, y - bleed, _WIDE + 2 * bleed, _HIGH + 2 * bleed, stroke=0, fill=1)
        for side, (x, y) in zip(sides, corners, strict=True):
            form = self._form(side)
            canvas.saveState()
            canvas.translate(x, y)
            canvas.rect(0, 0, _WIDE, _HIGH, stroke=0, fill=1)
            canvas.doForm(form)
            canvas.restoreState()

    def _form(self, side: Side) -> str:
        if side not in self._forms:
            self._forms[side] = f"card{len(self._forms)}"
            self._canvas.beginForm(self._forms[side], 0, 0, _WIDE, _HIGH)
            self._canvas.setLineJoin(1)
            for figure in design(side, self._low_ink)[1:]:
                if isinstance(figure, TextRun):
                    self._run(figure)
                elif isinstance(figure, Photograph):
                    box = figure.box
                    corner = Pen(self._canvas, box.left * MM, _HIGH - box.top * MM)
                    Photo(figure.jpeg, box.width / box.height).draw(corner, box.width * MM)
                else:
                    _shape(self._canvas, figure)
            self._canvas.endForm()
            if isinstance(side, CardFace) and effect_size(side) < SMALLEST_READABLE:
                self._document.warn(msg("The text of {card} is so long that it prints very small.", card=side.name))
        return self._forms[side]

    def _run(self, run: TextRun) -> None:
        text, font = self._document.printable(run.text), _FONTS[run.weight].value
        self._canvas.setFont(font, run.size * MM)
        self._canvas.setFillColor(HexColor(run.colour))
        self._canvas.drawString(run.left(self._canvas.stringWidth(text, font, run.size)) * MM, _HIGH - run.y * MM, text)

    def _cut_marks(self, count: int) -> None:
        canvas, grid = self._canvas, self.grid
        xs = [grid.left + column * _WIDE for column in range(min(count, grid.columns) + 1)]
        ys = [grid.top - row * _HIGH for row in range(-(-count // grid.columns) + 1)]
        canvas.setLineWidth(0.3)
        canvas.setStrokeGray(0)
        for x, (edge, way) in product(xs, ((ys[0], 1), (ys[-1], -1))):
            canvas.line(x, edge + way * _MARK_START, x, edge + way * _MARK_END)
        for y, (edge, way) in product(ys, ((xs[0], -1), (xs[-1], 1))):
            canvas.line(edge + way * _MARK_START, y, edge + way * _MARK_END, y)
        # The first cuts take the margins' marks away, so the corners have their own.
        canvas.setStrokeGray(0.6)
        for x, y in product(xs, ys):
            canvas.lines([(x - _CROSS, y, x + _CROSS, y), (x, y - _CROSS, x, y + _CROSS)])

    def _caption(self, text: Text, row: int) -> None:
        """Up the left margin, which is wide enough on every paper, between the marks of one row."""
        canvas, style = self._canvas, text_layout.Style(Font.REGULAR, 7, (0.35, 0.35, 0.35))
        words = text_layout.shortened(text_layout.Span(self._document.printable(text), style), _HIGH - 4 * MM)
        canvas.saveState()
        canvas.translate(self.grid.left - 2.5 * MM, self.grid.top - (row + 0.5) * _HIGH)
        canvas.rotate(90)
        Pen(canvas, 0, 0).write(words, 0, 0, align=0.5)
        canvas.restoreState()


def _shape(canvas: Canvas, shape: Shape) -> None:
    if shape.fill:
        canvas.setFillColor(HexColor(shape.fill))
    if shape.stroke:
        canvas.setStrokeColor(HexColor(shape.stroke))
        canvas.setLineWidth(shape.width * MM)
    paint = "b" if shape.fill and shape.stroke else "f" if shape.fill else "s"
    # PDF's own operators: ReportLab's path objects take several times as long to format the numbers.
    canvas.addLiteral("\n".join(f"{_path(curve)} {paint}" for curve in shape.curves))


def _path(curve: Curve) -> str:
    def at(point: complex) -> str:
        return f"{point.real * MM:.2f} {_HIGH - point.imag * MM:.2f}"

    steps = (
        f"{at(end)} l" if start == first and second == end else f"{at(first)} {at(second)} {at(end)} c"
        for start, first, second, end in segments(curve)
    )
    return f"{at(curve[0])} m {' '.join(steps)}"
