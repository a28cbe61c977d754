"""Immutable records that are quick to define.

`dataclass` compiles each method of each class from source at every start. With some two hundred classes that is a
tenth of a command's time, so the three methods that need no source of their own are shared.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[T]) -> type[T]:
    """As `dataclass(frozen=True, slots=True)`. Code that mypyc compiles must use that, which it knows by name."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # Or one would be made from its signature, slowly.
    made: Any = dataclass(frozen=True, slots=True, eq=False, repr=False)(cls)
    compared = _getter([each.name for each in fields(made) if each.compare])

    def equals(self: T, other: object) -> Any:
        return compared(self) == compared(other) if type(other) is type(self) else NotImplemented

    for name, method in (("__eq__", equals), ("__hash__", lambda self: hash(compared(self))), ("__repr__", _shown)):
        if vars(made).get(name) is None:
            setattr(made, name, method)
    return made  # type: ignore[no-any-return]


def _getter(names: list[str]) -> Callable[[Any], tuple[Any, ...]]:
    return attrgetter(*names) if len(names) > 1 else lambda record: tuple([getattr(record, name) for name in names])


def _shown(record: Any) -> str:
    values = (f"{each.name}={getattr(record, each.name)!r}" for each in fields(record) if each.repr)
    return f"{type(record).__qualname__}({', '.join(values)})"
