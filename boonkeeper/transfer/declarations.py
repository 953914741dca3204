"""Reads the type that is declared for a JSON column: what its values may be, and where their ids are."""

from collections.abc import Callable
from enum import EnumType
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    Required,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from django.db import models

from boonkeeper.entry_data import EntryData
from boonkeeper.transfer.numbering import Numbering
from boonkeeper.transfer.shapes import ID, WHOLE, Absent, Either, Fixed, Keyed, Maybe, Number, Shape, any_json
from campaign.models import Entry, IdOf, Json, RowKey

# Takes a value that has been checked, and gives it with new ids.
Renumber = Callable[[Any, Numbering], object]


def declared_type(field: models.Field) -> object:
    if field is Entry._meta.get_field("data"):
        return EntryData
    if isinstance(field, Json) and field.holds is not None:
        return field.holds
    raise TypeError(f"Declare what {field} holds, with `campaign.models.Json`.")


def key_types(typed_dict: object) -> dict[str, object]:
    return get_type_hints(typed_dict, include_extras=True)


def _model_of(declared: object) -> str | None:
    """The model that an `IdOf` names."""
    marks = get_args(declared) if get_origin(declared) is Annotated else ()
    return next((mark.model for mark in marks if isinstance(mark, IdOf)), None)


def shape_of_type(declared: Any) -> Shape:
    origin, inner = get_origin(declared), get_args(declared)
    if _model_of(declared):
        return ID
    if is_typeddict(declared):
        shapes = {key: shape_of_type(each) for key, each in key_types(declared).items()}
        return {
            key: Absent(shapes[key]) if key in declared.__optional_keys__ else shapes[key] for key in shapes
        }
    if origin in (Annotated, NotRequired, Required):
        return shape_of_type(inner[0])
    if origin in (Union, UnionType):
        shapes_of_each = [shape_of_type(each) for each in inner if each is not NoneType]
        shape = Either(shapes_of_each) if len(shapes_of_each) > 1 else shapes_of_each[0]
        return Maybe(shape) if NoneType in inner else shape
    if origin is Literal:
        return inner
    if origin is list:
        return [shape_of_type(inner[0])]
    if origin is tuple:
        return Fixed([shape_of_type(each) for each in inner])
    if origin is dict:
        return Keyed(shape_of_type(inner[0]), shape_of_type(inner[1]))
    if isinstance(declared, EnumType):
        return declared
    plain: dict[object, Shape] = {bool: bool, str: str, int: WHOLE, float: Number(), object: any_json}
    if declared not in plain:
        raise TypeError(f"{declared} does not say what JSON may hold.")
    return plain[declared]


def renumbering(declared: object) -> Renumber | None:
    """None for a type that holds no id. Whatever is not marked as an id is kept as it is."""
    origin, inner = get_origin(declared), get_args(declared)
    if declared == RowKey:
        return lambda key, ids: ids.mention_key(key)
    if model := _model_of(declared):
        # The mark may be on a type that allows null.
        return lambda old, ids: None if old is None else ids.mention(model, old)
    if is_typeddict(declared):
        return _in_keys(key_types(declared))
    if origin in (Annotated, NotRequired, Required):
        return renumbering(inner[0])
    if origin in (Union, UnionType):
        return _in_union(inner)
    if origin is list:
        return _in_list(inner[0])
    if origin is tuple:
        return _in_tuple(inner)
    if origin is dict:
        return _in_dict(*inner)
    return None


def _unchanged(value: object, ids: Numbering) -> object:
    return value


def _in_keys(types: dict[str, object]) -> Renumber | None:
    by_key = {key: renumber for key, declared in types.items() if (renumber := renumbering(declared))}
    if not by_key:
        return None
    return lambda value, ids: value | {key: by_key[key](value[key], ids) for key in by_key if key in value}


def _in_union(types: tuple[object, ...]) -> Renumber | None:
    besides_null = [declared for declared in types if declared is not NoneType]
    if not any(map(renumbering, besides_null)):
        return None
    if len(besides_null) > 1:
        raise TypeError(f"Nothing tells the ids in {types} from the other values.")
    renumber = renumbering(besides_null[0]) or _unchanged
    return lambda value, ids: None if value is None else renumber(value, ids)


def _in_list(item_type: object) -> Renumber | None:
    if renumber := renumbering(item_type):
        return lambda items, ids: [renumber(item, ids) for item in items]
    return None


def _in_tuple(types: tuple[object, ...]) -> Renumber | None:
    if not any(map(renumbering, types)):
        return None
    by_place = [renumbering(declared) or _unchanged for declared in types]
    return lambda items, ids: [renumber(item, ids) for renumber, item in zip(by_place, items, strict=True)]


def _in_dict(key_type: object, value_type: object) -> Renumber | None:
    if _model_of(key_type):
        raise TypeError("JSON's keys are text, so an id cannot be one. Use a `RowKey`, or a list of pairs.")
    if not (renumbering(key_type) or renumbering(value_type)):
        return None
    new_key, new_value = renumbering(key_type) or _unchanged, renumbering(value_type) or _unchanged
    return lambda value, ids: {new_key(key, ids): new_value(each, ids) for key, each in value.items()}
