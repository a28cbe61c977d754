"""Rule packs: a game's content as TOML, validated on load. Loaded rules are a value, passed to whatever needs them."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

import resources
from builder.core.errors import KarabelaError
from builder.core.frozen import frozen
from builder.core.io.images import is_picture
from builder.core.printable.names import Citation, Named
from builder.core.text.messages import Message, Text, msg, reworded, term, tr

Origin = Literal["source", "ruling", "house", "homebrew"]
PICTURE = "picture"
"""The field of a `CardEntry` that holds one."""
MAX_PICTURE = 400_000
"""Characters of base64."""


class Data(BaseModel):
    """A part of a rule pack. A misspelt field is an error, never ignored."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Entry(Data):
    """A named thing in one of a pack's tables, which are keyed by id."""

    native_language: ClassVar[str] = ""
    """The language, if Karabela speaks it, in which `native` is the entry's name."""

    name: str
    native: str = ""
    """The term in the game's own language, shown beside the name."""
    aliases: tuple[str, ...] = ()
    """Other spellings that files may use."""
    text: str = ""
    origin: Origin = "source"
    book: Annotated[str, Field(coerce_numbers_to_str=True, max_length=100)] = ""
    """The printed book that it was copied from."""
    page: Annotated[str, Field(coerce_numbers_to_str=True, max_length=20)] = ""

    @property
    def label(self) -> Message:
        if self.origin == "homebrew":
            return label_of(type(self), vars(self))
        return term(self.name, type(self).__name__)

    @property
    def gloss(self) -> str:
        """The native term, unless the name in the current language says the same."""
        return "" if self.native.casefold() == str(self.label).casefold() else self.native

    @property
    def description(self) -> Message:
        return self.worded(self.text)

    def worded(self, text: str) -> Message:
        """One of its texts, or of its parts' texts."""
        return text_of(type(self), text) if self.origin == "homebrew" else term(text)

    @property
    def citation(self) -> Citation | None:
        book, page = self.book.strip(), self.page.strip()
        return Citation(book, page) if book or page else None

    @property
    def house(self) -> bool:
        """Whether it wears the badge: it is not the authors' own, and cites no book."""
        return self.origin in ("house", "homebrew") and self.citation is None

    @property
    def named(self) -> Named:
        """As a sheet prints it."""
        return Named(self.label, self.gloss, self.house, citation=self.citation)


def _fit_for_a_card(picture: str) -> str:
    if picture and (len(picture) > MAX_PICTURE or not is_picture(picture)):
        raise ValueError(tr("should be a picture in base64, of at most {size} kB", size=MAX_PICTURE * 3 // 4_000))
    return picture


class CardEntry(Entry):
    """One that is printed as a card."""

    flavour: str = ""
    picture: Annotated[str, AfterValidator(_fit_for_a_card)] = ""
    """The user's own, in base64."""


def label_in(table: Mapping[str, Entry], key: str) -> Text:
    """What an entry is called. An id that the rules don't know stands for itself."""
    return table[key].label if key in table else key


def labels_in(table: Mapping[str, Entry], *keys: str | None) -> list[Text]:
    return [label_in(table, key) for key in keys if key]


def label_of(model: type[BaseModel], record: Mapping[str, Any]) -> Message:
    """What an entry that is held as JSON, or any other named record, is called in each language."""
    name = text_of(model, record["name"], model.__name__)
    if issubclass(model, Entry) and model.native_language and (native := record["native"].strip()):
        return reworded(name, model.native_language, native[0].upper() + native[1:])
    return name


def text_of(model: type[BaseModel], text: str, context: str = "") -> Message:
    """A text of a record that may be a user's. Only what the game itself says in such records is translated."""
    return msg("{text}", text=_PackText(model, text, context))


@frozen
class _PackText:
    model: type[BaseModel]
    text: str
    context: str

    def __str__(self) -> str:
        translation = str(term(self.text, self.context))
        if translation == self.text:  # As ever in English, where no pack need be read.
            return translation
        games = Rules.__subclasses__()
        return translation if any((self.model, self.text) in _own_texts(rules) for rules in games) else self.text


class Switch(Data):
    """A rule with two readings. `standard` holds unless the switch is on."""

    name: str
    ruling: str = ""
    standard: str
    variant: str
    on: bool = False


class Rules(Data):
    """A game's rules add their own tables."""

    switches: dict[str, Switch] = {}

    @classmethod
    def base_under(cls, built_in: Mapping[str, Any], pack: Mapping[str, Any]) -> dict[str, Any]:
        """What a pack is laid over. A game that has gained entries since packs were first kept adjusts them here."""
        return dict(built_in)

    @classmethod
    def stands_alone(cls, table: str, key: str, entry: object) -> bool:
        """Whether `base_under` makes way for this entry of a pack, which must therefore be kept whole."""
        return False

    def on(self, switch: str) -> bool:
        return self.switches[switch].on

    def switched(self, *switches: str, on: bool = True) -> Self:
        """These rules with some switches turned."""
        for switch in switches:
            if switch not in self.switches:
                known = ", ".join(self.switches)
                raise KarabelaError(
                    msg("there is no switch “{switch}”; there are: {known}", switch=switch, known=known)
                )
        turned = {switch: self.switches[switch].model_copy(update={"on": on}) for switch in switches}
        return self.model_copy(update={"switches": {**self.switches, **turned}})


def require(entry: str, ids: Iterable[str], table: Collection[str]) -> None:
    """For a pack's validator: every one of the `ids` that `entry` refers to is in `table`."""
    for key in ids:
        if key not in table:
            raise ValueError(tr("“{entry}” refers to “{key}”, which is not in the rules", entry=entry, key=key))


def read_pack(game_id: str) -> dict[str, Any]:
    """All the TOML files in a game's resource folder, as one table."""
    pack: dict[str, Any] = {}
    for path in sorted(resources.path("games", game_id).glob("*.toml")):
        try:
            pack = overlaid(pack, resources.table(path))
        except ValueError as error:  # Not TOML, or not UTF-8.
            raise KarabelaError(str(error)).within(path) from error
    return pack


@cache
def _own_texts(rules: type[Rules]) -> frozenset[tuple[type[BaseModel], str]]:
    """The texts in the pack of the game whose folder defines these rules, each with the models that hold it."""
    folder = rules.__module__.removeprefix("builder.systems.").partition(".")[0]
    pack = read_pack(folder.replace("_", "-"))
    return frozenset(_texts(rules.model_validate(pack), ()) if pack else ())


def _texts(value: object, holders: tuple[type[BaseModel], ...]) -> Iterator[tuple[type[BaseModel], str]]:
    if isinstance(value, str):
        yield from ((model, value) for model in holders)
    elif isinstance(value, BaseModel):
        yield from _texts(vars(value), (type(value),) if isinstance(value, Entry) else (*holders, type(value)))
    elif isinstance(value, dict | tuple | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each, holders)


def overlaid(base: Mapping[str, Any], overlay: Mapping[str, Any]) -> dict[str, Any]:
    """`base` with `overlay` on top: tables merge entry by entry, None removes, and anything else replaces."""
    merged = dict(base)
    for key, value in overlay.items():
        under = merged.get(key)
        if value is None:
            merged.pop(key, None)
        elif isinstance(under, Mapping) and isinstance(value, Mapping):
            merged[key] = overlaid(under, value)
        else:
            merged[key] = value
    return merged
