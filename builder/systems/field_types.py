"""What the models of a rule pack allow in each field, read from their annotations, so that no form repeats it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from builder.core.frozen import frozen
from builder.systems.packs import Entry

LARGEST_NUMBER = 10_000
"""No number in a table's own rules is further from zero."""

Form = Literal["flag", "number", "text", "word", "record", "list", "table"]


@frozen
class FieldType:
    form: Form
    optional: bool = False
    words: tuple[str, ...] = ()
    """All that a word can be, or what may stand in place of a number or a text."""
    least: int = -LARGEST_NUMBER
    most: int = LARGEST_NUMBER
    model: type[BaseModel] = BaseModel
    """For a record."""
    inner: FieldType | None = None
    required: bool = False
    default: Any = None
    """As JSON."""

    @property
    def item(self) -> FieldType:
        """What a list or a table holds."""
        assert self.inner is not None
        return self.inner

    @property
    def holds_entries(self) -> bool:
        return self.form == "table" and issubclass(self.item.model, Entry)


_FIELDS: dict[type[BaseModel], Mapping[str, FieldType]] = {}


def fields_of(model: type[BaseModel]) -> Mapping[str, FieldType]:
    """A model's fields, by the names that a pack gives them."""
    if model not in _FIELDS:
        model.model_rebuild()
        _FIELDS[model] = {info.alias or name: _field(info) for name, info in model.model_fields.items()}
    return _FIELDS[model]


def shape_at(model: type[BaseModel], path: Iterable[str]) -> FieldType:
    shape = FieldType("record", model=model)
    for key in path:
        shape = fields_of(shape.model)[key] if shape.form == "record" else shape.item
    return shape


def as_data(model: BaseModel) -> dict[str, Any]:
    """Rules, or a part of them, as JSON with every field."""
    return model.model_dump(mode="json", by_alias=True)


def _field(info: FieldInfo) -> FieldType:
    default = None if info.is_required() else info.get_default(call_default_factory=True, validated_data={})
    shape = _bounded(_shape(info.annotation), info.metadata)
    return replace(shape, required=info.is_required(), default=to_jsonable_python(default))


def _shape(annotation: Any) -> FieldType:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _bounded(_shape(parts[0]), parts[1:])
    if origin is Literal and isinstance(parts[0], int):
        return FieldType("number", least=min(parts), most=max(parts))
    if origin is Literal:
        return FieldType("word", words=parts)
    if origin in (Union, UnionType):
        shapes = [_shape(part) for part in parts if part is not NoneType]
        main = next((shape for shape in shapes if shape.form != "word"), shapes[0])
        return replace(main, optional=NoneType in parts, words=tuple(word for each in shapes for word in each.words))
    if origin in (tuple, list):
        return FieldType("list", inner=_shape(parts[0]))
    if origin is dict:
        return FieldType("table", inner=_shape(parts[1]))
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return FieldType("record", model=annotation)
    return FieldType("flag" if annotation is bool else "number" if annotation is int else "text")


def _bounded(shape: FieldType, marks: Iterable[Any]) -> FieldType:
    for mark in marks:
        if isinstance(mark, FieldInfo):
            shape = _bounded(shape, mark.metadata)
        elif hasattr(mark, "ge") or hasattr(mark, "gt"):
            shape = replace(shape, least=max(shape.least, mark.ge if hasattr(mark, "ge") else mark.gt + 1))
        elif hasattr(mark, "le"):
            shape = replace(shape, most=min(shape.most, mark.le))
    return shape
