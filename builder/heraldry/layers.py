"""A charge's drawing, turned from the catalogue's notation into layers of curves."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from builder.core.frozen import frozen
from builder.core.printable.curves import Curve, Placement, clockwise, parse
from builder.heraldry.charges import notation

_OPTIONS = frozenset({"mirror", "turns", "each", "bare"})


@frozen
class Layer:
    """Shapes that are painted as one, within one outline.

    `paint` is "body", "detail" or a tincture; or, to mark the layer beneath, "line", "ink" or "shade".
    """

    paint: str
    curves: tuple[Curve, ...]
    outlined: bool = True

    def placed(self, placement: Placement) -> "Layer":
        """The same layer, somewhere else."""
        return replace(self, curves=placement.apply(self.curves))


@cache
def layers_of(kind: str) -> tuple[Layer, ...]:
    """A charge's layers from the bottom up, in a square of 100."""
    return tuple(layer for heading, *paths in notation(kind) for layer in _layers(heading, paths))


def _layers(heading: str, paths: Sequence[str]) -> Iterator[Layer]:
    paint, *words = heading.split()
    options = {name: value for name, _, value in (word.partition("=") for word in words)}
    if unknown := options.keys() - _OPTIONS:
        raise ValueError(f"{unknown} in {heading!r} is not a layer's option")
    turns = int(options.get("turns", 1))
    sides = (False, True) if "mirror" in options else (False,)
    copies = [Placement(rotation=360 * turn / turns, mirror=side) for turn in range(turns) for side in sides]
    if paint == "use":
        yield from (layer.placed(copy) for path in paths for copy in copies for layer in _borrowed(path))
        return
    shapes = [parse(path) if paint == "line" else _with_holes(parse(path)) for path in paths]
    copied = [copy.apply(shape) for shape in shapes for copy in copies]
    for curves in copied if "each" in options else [sum(copied, ())]:
        yield Layer(paint, curves, outlined="bare" not in options)


def _with_holes(curves: list[Curve]) -> list[Curve]:
    outline, *holes = map(clockwise, curves)
    return [outline, *(hole[::-1] for hole in holes)]


def _borrowed(reference: str) -> Iterator[Layer]:
    """The layers of another charge: "kind x y size rotation", and last "mirror" or a paint for its body."""
    kind, x, y, size, rotation, *words = reference.split()
    placement = Placement(float(x), float(y), float(size), float(rotation), "mirror" in words)
    body = next((word for word in words if word != "mirror"), "body")
    for layer in layers_of(kind):
        yield (replace(layer, paint=body) if layer.paint == "body" else layer).placed(placement)
