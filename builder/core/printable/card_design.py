"""The one design of a card, as figures that the screen, the PDF and the images all paint.

Nothing is ever clipped: a long effect first takes room from the picture, and then its type gets smaller.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from builder.core.frozen import frozen
from builder.core.io.images import cut_to_fit
from builder.core.printable.card_art import BLACK, GOLD, IVORY, WHITE, Inks, emblem, medallion, picture, rays
from builder.core.printable.cards import HEIGHT, PICTURE_PIXELS, WIDTH, CardBack, CardFace, Scenery, Side
from builder.core.printable.shapes import Box, Figure, Photograph, Shape, TextRun, circle, mix, star
from builder.core.printable.typeface import balanced, one_line, width, wrapped
from builder.core.text.language import current_language
from builder.core.text.messages import joined, tr

CORNER = 3.0
"""The radius of a card's corners where they are rounded, as on the screen."""
SMALLEST_READABLE = 1.75
"""About five points."""

_CARD = Box(0, 0, WIDTH, HEIGHT)
_FRAME = Box(2.4, 2.4, WIDTH - 2.4, HEIGHT - 5.6)
_TITLE = Box(3.8, 3.8, WIDTH - 3.8, 12.2)
_LEFT, _RIGHT, _TEXT_BOTTOM = 4.6, WIDTH - 4.6, _FRAME.bottom - 1.6
_RIBBON, _PADDING, _LEADING = 5.8, 2.0, 1.2
_LEAST_PICTURE = 11.0
_FLAVOUR = 0.82
"""The size of the flavour text, beside the effect's."""
# The picture's height and the effect's size, in order of preference.
_FITS = ((31, 3.9), (31, 3.7), (29, 3.5), (26, 3.4), (23, 3.3), (20, 3.1), (17, 2.9), (14, 2.7))
# How each frame's corners are cut and bowed, and the points and waist of the studs on it.
_ORNAMENTS: dict[Scenery, tuple[float, float, int, float]] = {
    "spires": (2.0, -1, 4, 0.3),
    "battlements": (1.7, 0, 2, 1.0),
    "rooftops": (3.0, 0, 3, 0.35),
    "clouds": (3.6, 1, 8, 0.55),
    "forest": (2.2, 1.5, 5, 0.55),
    "hills": (1.2, 1, 8, 0.9),
    "peaks": (1.2, -1, 3, 0.5),
}


def design(side: Side, low_ink: bool = False) -> tuple[Figure, ...]:
    """A card's front or back. The first figure covers the whole card."""
    return _design(side, low_ink, current_language())


@lru_cache(maxsize=256)
def _design(side: Side, low_ink: bool, _language: str) -> tuple[Figure, ...]:
    """A side is equal to itself in every language, but its lettering is not."""
    inks = Inks(side.family.colour, low_ink)
    ground = Shape([_CARD.outline()], edge_colour(low_ink))
    return ground, *(_face(side, inks) if isinstance(side, CardFace) else _back(side, inks))


def edge_colour(low_ink: bool) -> str:
    """Every card has the same edge, so that a crooked cut gives nothing away."""
    return WHITE if low_ink else BLACK


def effect_size(face: CardFace) -> float:
    """How large the effect is set, in millimetres."""
    return _fitted_rules(face).size


@frozen
class _Rules:
    """The requirement, the effect and the flavour text in lines, under a picture of some height."""

    picture: float
    size: float
    requires: list[str]
    effect: list[str]
    flavour: list[str]

    @property
    def box(self) -> Box:
        return Box(_LEFT, _TITLE.bottom + self.picture + _RIBBON, _RIGHT, _TEXT_BOTTOM)

    @property
    def centred(self) -> bool:
        """A longer text reads better ranged left."""
        return len(self.effect) <= 7

    @property
    def small(self) -> float:
        return _requirement_size(self.size)

    @property
    def strip(self) -> float:
        """The height of the requirement's strip."""
        return self.small * (len(self.requires) * _LEADING + 0.5) if self.requires else 0

    @property
    def gap(self) -> float:
        """Between the effect and the flavour text."""
        return self.size * 0.7 if self.effect and self.flavour else 0

    @property
    def spare(self) -> float:
        lines = len(self.effect) + len(self.flavour) * _FLAVOUR
        return self.box.height - self.strip - lines * self.size * _LEADING - self.gap - _PADDING


def _requirement_size(size: float) -> float:
    return min(size * 0.86, 2.85)


def _fits() -> Iterator[tuple[float, float]]:
    yield from _FITS
    size = _FITS[-1][1]
    while True:
        yield _LEAST_PICTURE, size
        size *= 0.94


def _fitted_rules(face: CardFace) -> _Rules:
    requires = tr("Requires: {requirement}", requirement=face.requires) if str(face.requires) else ""
    effect, room = str(face.text), _RIGHT - _LEFT - 2 * _PADDING
    flavour = str(face.flavour)
    length = width(one_line(effect)) + width(one_line(flavour)) * _FLAVOUR**2
    # A size at which the text could not fit even without line breaks is not worth wrapping.
    hopeful = ((height, size) for height, size in _fits() if length * size * size < room * HEIGHT)
    tried = (
        _Rules(
            height,
            size,
            wrapped(requires, (room + _PADDING) / _requirement_size(size), "Semibold"),
            wrapped(effect, room / size),
            wrapped(flavour, room / (size * _FLAVOUR)),
        )
        for height, size in hopeful
    )
    rules = next(rules for rules in tried if rules.spare >= 0)
    if not rules.centred:
        return rules
    ems = room / rules.size
    return replace(rules, effect=balanced(effect, ems), flavour=balanced(flavour, ems / _FLAVOUR))


def _label(text: str, box: Box, size: float, colour: str) -> Iterator[TextRun]:
    """Centred in a box: on one line if that takes little shrinking, or else on as many as it needs."""
    text = one_line(text)
    lines, single = [text], min(size, box.width / (width(text, "Semibold") or 1))
    while size > single:
        broken = wrapped(text, box.width / size, "Semibold")
        if len(broken) * size * 1.08 <= box.height:
            lines = broken
            break
        size = max(size * 0.95, single)
    for number, line in enumerate(lines):
        y = box.centre.imag + size * (0.32 + 1.08 * (number - (len(lines) - 1) / 2))
        yield TextRun(line, box.centre.real, y, size, colour, "Semibold", "centre")


def _face(face: CardFace, inks: Inks) -> Iterator[Figure]:
    rules = _fitted_rules(face)
    cut, bow, _, _ = _ORNAMENTS[face.family.scenery]
    art = Box(_LEFT, _TITLE.bottom + 0.7, _RIGHT, _TITLE.bottom + rules.picture)
    trim = GOLD if face.gilded else inks.tint(0.5)
    yield inks.panel(_FRAME.outline(cut, bow), "#c79a3b" if face.gilded else inks.colour)
    if face.gilded or not inks.low:
        line = inks.colour if inks.low else "#f6e3a6" if face.gilded else inks.tint(0.35)
        yield Shape([_FRAME.inset(0.65).outline(cut, bow)], stroke=line, width=0.18)
    pixels = PICTURE_PIXELS[0], round(PICTURE_PIXELS[0] * art.height / art.width)
    jpeg = cut_to_fit(face.picture, pixels) if face.picture else b""
    yield from [Photograph(jpeg, art)] if jpeg else picture(face, art, inks)
    yield Shape([art.outline()], stroke=inks.colour if inks.low else inks.shade(0.7), width=0.25)
    yield from _badges(face, art, inks)
    yield inks.panel(_TITLE.outline(min(cut, 2.6), bow), "#f5d987" if face.gilded else IVORY, inks.shade(0.7), 0.3)
    yield from _label(str(face.name), Box(6.2, _TITLE.top + 0.5, WIDTH - 6.2, _TITLE.bottom - 0.5), 5.3, BLACK)
    yield from _rules(rules, inks)
    yield from _ribbon(face, Box(_TITLE.left, art.bottom, _TITLE.right, rules.box.top), inks, trim)
    yield from _foot(face, inks)


def _badges(face: CardFace, art: Box, inks: Inks) -> Iterator[Figure]:
    """Down the left edge, where they show in a fanned hand; across, if the picture is low."""
    step = 7.2j if art.height > 7.2 * len(face.badges) + 1 else 7.2
    first = complex(art.left + 4.3, art.top + 4.3)
    for number, badge in enumerate(face.badges[:3]):
        yield from medallion(emblem(badge), first + number * step, 3.2, inks)
    centre = complex(art.right - 5.4, art.top + 5.2)
    if face.motif or face.picture:
        yield from medallion(emblem(face.family.emblem), centre, 4.2, inks)
        centre += 9.6j if art.height > 20 else -9.6
    if face.figure:
        yield inks.panel(circle(centre, 4.4), IVORY, inks.shade(0.7), 0.3)
        room = Box(centre.real - 3.4, centre.imag - 2.6, centre.real + 3.4, centre.imag + 2.6)
        yield from _label(face.figure, room, 5.2, BLACK)


def _ribbon(face: CardFace, box: Box, inks: Inks, trim: str) -> Iterator[Figure]:
    cut, bow, points, waist = _ORNAMENTS[face.family.scenery]
    yield inks.panel(box.outline(min(cut, 1.6), bow), inks.shade(0.6), trim)
    studs = (complex(x, box.centre.imag) for x in (box.left + 2.8, box.right - 2.8))
    yield Shape([star(stud, points, 1.25, 1.25 * waist) for stud in studs], inks.on_dark(GOLD))
    words = Box(box.left + 4.8, box.top + 0.3, box.right - 4.8, box.bottom - 0.3)
    yield from _label(str(joined(face.descriptors, " · ")), words, 3.4, inks.on_dark())


def _rules(rules: _Rules, inks: Inks) -> Iterator[Figure]:
    box = rules.box
    yield inks.panel(box.outline(), IVORY, inks.shade(0.7))
    if rules.requires:
        yield inks.panel(Box(box.left, box.top, box.right, box.top + rules.strip).inset(0.12).outline(), inks.tint(0.8))
    for number, line in enumerate(rules.requires):
        y = box.top + rules.small * (1.15 + number * _LEADING)
        yield TextRun(line, box.centre.real, y, rules.small, inks.shade(0.6), "Semibold", "centre")
    top = box.top + rules.strip + (_PADDING + rules.spare * 0.9) / 2
    yield from _paragraph(rules, rules.effect, top, rules.size, BLACK)
    top += len(rules.effect) * rules.size * _LEADING
    if rules.gap:
        middle, y = box.centre.real, top + rules.gap * 0.55
        yield Shape([Box(middle - 12, y - 0.08, middle + 12, y + 0.08).outline()], inks.tint(0.35))
    yield from _paragraph(rules, rules.flavour, top + rules.gap, rules.size * _FLAVOUR, inks.shade(0.4))


def _paragraph(rules: _Rules, lines: list[str], top: float, size: float, colour: str) -> Iterator[TextRun]:
    x = rules.box.centre.real if rules.centred else rules.box.left + _PADDING
    for number, line in enumerate(lines):
        y = top + size * (0.9 + number * _LEADING)
        yield TextRun(line, x, y, size, colour, align="centre" if rules.centred else "left")


def _foot(face: CardFace, inks: Inks) -> Iterator[TextRun]:
    note = one_line(str(joined(filter(str, (tr("House") if face.house else "", face.footnote)), " · ")))
    owner, room = one_line(face.owner), _FRAME.width - 3
    owner = owner if len(owner) <= 48 else owner[:47] + "…"
    size = min(2.5, room / (width(note) + width(owner, "Semibold") + 2))
    colour, y = inks.on_dark("#e4dbc6"), _FRAME.bottom + 2.9
    if owner:
        yield TextRun(owner, _FRAME.left + 1.5, y, size, colour, "Semibold")
    if note:
        yield TextRun(note, _FRAME.right - 1.5, y, size, colour, align="right")


def _back(back: CardBack, inks: Inks) -> Iterator[Figure]:
    field, centre = _CARD.inset(4), complex(WIDTH / 2, 38)
    yield inks.panel(field.outline(), inks.shade(0.35), GOLD, 0.45)
    if not inks.low:
        yield Shape(rays(field.inset(1.4), centre, 24, 0.065), inks.shade(0.15))
    yield Shape([field.inset(1.4).outline(3.4, -1)], stroke=inks.on_dark(GOLD), width=0.2)
    yield Shape([star(corner, 4, 1.7, 0.55) for corner in field.inset(2.2).corners], inks.on_dark(GOLD))
    yield inks.panel(star(centre, 16, 23, 17), mix(GOLD, inks.colour, 0.3), inks.shade(0.6))
    yield from medallion(emblem(back.family.emblem), centre, 17, inks)
    banner = Box(9.5, 66, WIDTH - 9.5, 76)
    yield inks.panel(banner.outline(2, -1), inks.shade(0.62), GOLD, 0.3)
    room = Box(banner.left + 3, banner.top + 1, banner.right - 3, banner.bottom - 1)
    yield from _label(str(back.title), room, 5.2, inks.on_dark())
