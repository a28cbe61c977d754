"""The libraries that Karabela is installed with, and their licences, as their own metadata gives them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import Distribution, PackageNotFoundError, distribution

from builder.core.frozen import frozen

_NAME = re.compile(r"[\w.-]+")
_LICENCE_FILE = re.compile(r"(licen[cs]e|copying|notice)(?!.*\.pyc?$)", re.IGNORECASE)
_LONGEST_NAME = 60
"""Some packages put the whole text where the licence's name belongs."""


@frozen
class Dependency:
    name: str
    version: str
    licence: str
    _distribution: Distribution

    def licence_text(self) -> str:
        """The licence files that came with it; empty if none did."""
        files = [file for file in self._distribution.files or () if _LICENCE_FILE.match(file.name)]
        texts = []
        for file in files:
            with suppress(OSError):
                texts.append(file.read_binary().decode("utf-8", "replace").strip())
        return "\n\n\n".join(texts)


def dependencies() -> list[Dependency]:
    """Direct and indirect ones, by name."""
    found: dict[str, Dependency] = {}
    waiting = list(_installed(["karabela"]))
    while waiting:
        needs = [line for line in waiting.pop().requires or () if "extra" not in line.partition(";")[2]]
        for each in _installed([name[0] for line in needs if (name := _NAME.match(line))]):
            if each.name not in found:
                found[each.name] = Dependency(each.name, each.version, _licence(each), each)
                waiting.append(each)
    return sorted(found.values(), key=lambda each: each.name.lower())


def _installed(names: list[str]) -> Iterator[Distribution]:
    for name in names:
        with suppress(PackageNotFoundError):  # It is needed only on another platform.
            yield distribution(name)


def _licence(package: Distribution) -> str:
    fields = package.metadata
    stated = [*fields.get_all("License-Expression", []), *fields.get_all("License", [])]
    classifiers = [line for line in fields.get_all("Classifier", []) if line.startswith("License ::")]
    names = [name for name in stated if len(name) <= _LONGEST_NAME] + [line.split(" :: ")[-1] for line in classifiers]
    return str(next(filter(None, names), ""))
