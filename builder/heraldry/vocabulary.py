"""The everyday words, English and Polish, in which people describe arms and name regions."""

from collections.abc import Mapping, Sequence
from functools import cache

import resources
from builder.core.frozen import frozen
from builder.core.text.folding import fold
from builder.heraldry.tinctures import Tincture


@frozen
class Vocabulary:
    """Words are folded; regions are spelt as they are shown."""

    filler: frozenset[str]
    tinctures: Mapping[str, Tincture]
    figures: Mapping[str, frozenset[str]]
    """The words of a blazon that an everyday word may mean."""
    lands: Mapping[str, Sequence[str]]

    def lands_of(self, region: str) -> list[str]:
        """A region's other names, and the greater lands that it lies in."""
        return [name for names, parts in self.lands.items() if region in parts for name in names.split(", ")]


@cache
def vocabulary() -> Vocabulary:
    data = resources.table(resources.path("armorial", "vocabulary.toml"))
    tinctures = {word: tincture for tincture in Tincture for word in (tincture.value, *tincture.words)}
    for name, stems in data["polish_tinctures"].items():
        words = (fold(stem + ending) for stem in stems for ending in data["polish_endings"])
        tinctures |= dict.fromkeys(words, Tincture(name))
    filler = frozenset(fold(data["filler"]).split())
    return Vocabulary(
        filler,
        {word: tincture for word, tincture in tinctures.items() if word not in filler},
        {word: frozenset(meant.split()) for words, meant in data["figures"].items() for word in fold(words).split()},
        data["lands"],
    )
