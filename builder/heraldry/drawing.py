"""The one renderer: arms to SVG, for the window, the PDF and files alike.

It writes nothing but paths in flat colours, which every SVG reader draws in the same way.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache

from builder.core.frozen import frozen
from builder.core.printable.curves import Curve, Placement, path_data
from builder.heraldry.blazon import HEIGHT, WIDTH, Arms, Charge
from builder.heraldry.charges import charge_kind
from builder.heraldry.hatching import hatch
from builder.heraldry.layers import layers_of
from builder.heraldry.shield import OUTLINE, cut_line, cut_shape, second_parts
from builder.heraldry.tinctures import Tincture

_MARGIN = 2
ASPECT = (WIDTH + 2 * _MARGIN) / (HEIGHT + 2 * _MARGIN)
"""A shield's picture's width over its height."""
ACHIEVEMENT_BOX = (-54, -150, 208, 274)
"""The left, top, width and height of a full achievement, in the shield's units."""
_HELM, _CORONET, _CREST = Placement(50, -26, 60), Placement(50, -55, 46), Placement(50, -100, 92)
_PART_PEN = 0.8

_INK, _INK_ON_SABLE, _BLACK, _WHITE = "#1a1514", "#94949e", "#000000", "#ffffff"
_BORDER = 2.2
_FIELD_GAP, _CHARGE_GAP, _HALO = 3.0, 2.1, 4.2
_MARKS = ("line", "ink", "shade")


@frozen
class _PlacedLayer:
    """A layer of a charge in its place. A mark has the tincture of the layer that it lies on."""

    paint: str
    tincture: Tincture
    curves: tuple[Curve, ...]
    outlined: bool
    pen: float


@lru_cache(maxsize=512)
def render_svg(arms: Arms, hatched: bool = False, crest: tuple[Charge, ...] = ()) -> str:
    """A picture of the arms, in colour or hatched for black-and-white print.

    With a `crest` it is the full achievement, with helm, coronet and mantling; without, the shield alone.
    """
    paths = _shield(arms, hatched)
    left, top, width, height = -_MARGIN, -_MARGIN, WIDTH + 2 * _MARGIN, HEIGHT + 2 * _MARGIN
    if crest:
        figures = (layer for figure in crest for layer in _charge_layers(figure, _CREST))
        paths = [
            _part("mantling", Placement(), *arms.mantling, hatched),
            *paths,
            _part("helm", _HELM, Tincture.ARGENT, Tincture.OR, hatched),
            *_drawn(figures, hatched),
            _part("coronet", _CORONET, Tincture.OR, Tincture.OR, hatched),
        ]
        left, top, width, height = ACHIEVEMENT_BOX
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{4 * width}" height="{4 * height}"'
        f' viewBox="{left} {top} {width} {height}">\n'
        f'<g stroke-linecap="round" stroke-linejoin="round">\n{"".join(paths)}</g>\n</svg>\n'
    )


def _shield(arms: Arms, hatched: bool) -> list[str]:
    layers = [_cut_at_the_edge(layer) for charge in arms.charges for layer in _charge_layers(charge)]
    ink = _BLACK if hatched else _INK
    parts = second_parts(arms.division)
    paths = [*_field((OUTLINE,), arms.field, hatched), *_field(parts, arms.second, hatched)]
    if hatched:
        paths += map(_halo, layers)
    paths.append(_stroke(parts, ink, 0.7, closed=True))
    paths += _drawn(layers, hatched)
    paths.append(_stroke((OUTLINE,), ink, _BORDER, closed=True))
    return paths


@cache
def _part(kind: str, placement: Placement, body: Tincture, detail: Tincture, hatched: bool) -> str:
    """A part of the achievement that many clans share."""
    return "".join(_drawn(_placed_layers(kind, placement, body, detail, _PART_PEN), hatched))


def _charge_layers(charge: Charge, frame: Placement | None = None) -> Iterator[_PlacedLayer]:
    """`frame` places the square that the charge's own place is given in, if that is not the shield."""
    placement = Placement(charge.x, charge.y, charge.size, charge.rotation, charge.mirror)
    if frame:
        ((centre,),) = frame.apply([(complex(charge.x, charge.y),)])
        placement = replace(placement, x=centre.real, y=centre.imag, size=charge.size * frame.size / 100)
    detail = charge.detail or charge_kind(charge.kind).detail or charge.tincture
    # Small charges get a finer pen, but not in proportion, so that one hand seems to have drawn them all.
    return _placed_layers(charge.kind, placement, charge.tincture, detail, min(0.5 + placement.size / 200, 0.9))


def _placed_layers(
    kind: str, placement: Placement, body: Tincture, detail: Tincture, pen: float
) -> Iterator[_PlacedLayer]:
    chosen, tincture = {"body": body, "detail": detail}, body
    for layer in layers_of(kind):
        if layer.paint not in _MARKS:
            tincture = chosen.get(layer.paint) or Tincture(layer.paint)
        outlined = layer.outlined and layer.paint not in _MARKS
        yield _PlacedLayer(layer.paint, tincture, placement.apply(layer.curves), outlined, pen)


def _cut_at_the_edge(layer: _PlacedLayer) -> _PlacedLayer:
    cut = cut_line if layer.paint == "line" else cut_shape
    return replace(layer, curves=tuple(piece for curve in layer.curves for piece in cut(curve)))


def _drawn(layers: Iterable[_PlacedLayer], hatched: bool) -> Iterator[str]:
    return (path for layer in layers for path in (_engraved(layer) if hatched else _painted(layer)))


def _field(curves: tuple[Curve, ...], tincture: Tincture, hatched: bool) -> Iterator[str]:
    yield _fill(curves, _WHITE if hatched else tincture.colour)
    if hatched:
        yield _hatching(curves, tincture, _FIELD_GAP)


def _painted(layer: _PlacedLayer) -> Iterator[str]:
    mark = _INK_ON_SABLE if layer.tincture is Tincture.SABLE else _INK
    if layer.outlined:
        # The fill hides the inner half of this stroke, and with it every seam between the layer's shapes.
        yield _stroke(layer.curves, _INK, 2 * layer.pen, closed=True)
        if layer.tincture is Tincture.SABLE:
            yield _stroke(layer.curves, _INK_ON_SABLE, 0.7 * layer.pen, closed=True)
    if layer.paint == "line":
        yield _stroke(layer.curves, mark, 0.7 * layer.pen)
    elif layer.paint == "shade":
        yield _fill(layer.curves, _shade(layer.tincture))
    else:
        yield _fill(layer.curves, mark if layer.paint == "ink" else layer.tincture.colour)


def _engraved(layer: _PlacedLayer) -> Iterator[str]:
    """Sable charges are solid black, as engravers allow: a grid would drown their inner lines."""
    solid = layer.tincture is Tincture.SABLE
    ground, mark = (_BLACK, _WHITE) if solid else (_WHITE, _BLACK)
    if layer.outlined:
        yield _stroke(layer.curves, _BLACK, 2 * layer.pen, closed=True)
        if solid:
            yield _stroke(layer.curves, _WHITE, 0.7 * layer.pen, closed=True)
    elif layer.paint not in _MARKS:
        # Without its colour, a bare shape needs an edge to be seen at all.
        yield _stroke(layer.curves, _BLACK, layer.pen, closed=True)
    if layer.paint == "line":
        yield _stroke(layer.curves, mark, 0.7 * layer.pen)
    elif layer.paint == "ink":
        yield _fill(layer.curves, mark)
    elif layer.paint != "shade":
        yield _fill(layer.curves, ground)
        if not solid:
            yield _hatching(layer.curves, layer.tincture, _CHARGE_GAP)


def _halo(layer: _PlacedLayer) -> str:
    """A clear margin that parts a charge from the field's hatching, and stops short of the shield's edge."""
    if not layer.outlined:
        return ""
    inset = Placement(size=100 - _HALO)
    outset = Placement(size=100 * 100 / inset.size)
    closed = outset.apply((*curve, curve[-1], curve[0], curve[0]) for curve in layer.curves)
    return _stroke(inset.apply(piece for curve in closed for piece in cut_line(curve)), _WHITE, _HALO)


def _hatching(curves: tuple[Curve, ...], tincture: Tincture, gap: float) -> str:
    return _stroke(hatch(curves, tincture, gap), _BLACK, gap * (0.26 if tincture is Tincture.OR else 0.13))


def _shade(tincture: Tincture) -> str:
    warm = tincture is Tincture.OR
    factors = (0.88, 0.8, 0.6) if warm else (0.79, 0.81, 0.86)
    channels = zip(bytes.fromhex(tincture.colour[1:]), factors, strict=True)
    return "#" + bytes(int(channel * factor) for channel, factor in channels).hex()


def _fill(curves: Iterable[Curve], colour: str) -> str:
    data = path_data(tuple(curves), True)
    return f'<path fill="{colour}" fill-rule="nonzero" d="{data}"/>\n' if data else ""


def _stroke(curves: Iterable[Curve], colour: str, width: float, closed: bool = False) -> str:
    data = path_data(tuple(curves), closed)
    return f'<path fill="none" stroke="{colour}" stroke-width="{width:.2f}" d="{data}"/>\n' if data else ""
