"""Checks a record's values against its model's columns, and renumbers the ids in them."""

from collections.abc import Callable, Container
from datetime import UTC, datetime
from functools import cache, partial
from typing import Any

from django.db import models

from boonkeeper.transfer.allowed import SHAPES
from boonkeeper.transfer.declarations import declared_type, renumbering, shape_of_type
from boonkeeper.transfer.faults import Misfit
from boonkeeper.transfer.layout import Model, Record, columns, name_of, target_of
from boonkeeper.transfer.numbering import Numbering
from boonkeeper.transfer.shapes import ID, Absent, Check, Maybe, Number, Shape, Words, between, checker
from campaign.models import GameText, Recorded, Refs, RowKeys
from campaign.models.fields import LONGEST_TEXT

# Half of what the column holds, which leaves room for play to add to it.
LARGEST_COUNT, LARGEST_SMALL_COUNT = 2**30, 2**14


def shape_of(field: models.Field) -> Shape:
    """What the game allows in this column, or else what its field does."""
    shape = SHAPES.get(name_of(field.model), {}).get(field.attname) or _shape_of_field(field)
    return Maybe(shape) if field.null else shape


def _shape_of_field(field: models.Field) -> Shape:
    if isinstance(field, Refs):
        return [ID]
    if field.primary_key or target_of(field):
        return ID
    may_be_blank = field.blank or field.default == ""
    if field.choices:
        values = [value for value, _ in field.flatchoices]
        return (*values, "") if may_be_blank else tuple(values)
    match field:
        case models.BooleanField():
            return bool
        case models.IntegerField():
            return _range_of(field)
        case models.FloatField():
            return Number()
        case models.JSONField():
            return shape_of_type(declared_type(field))
        case models.CharField(max_length=int(longest)):
            return Words(longest, may_be_blank)
        case GameText(longest=int(longest)):
            return Words(longest)
        case GameText() | models.DateTimeField() | models.BinaryField():
            return str
        case models.TextField():
            return Words(LONGEST_TEXT)
    raise TypeError(f"Say in boonkeeper.transfer.allowed what {field} may hold.")


def _range_of(field: models.IntegerField) -> range:
    most = LARGEST_SMALL_COUNT if isinstance(field, models.SmallIntegerField) else LARGEST_COUNT
    least = 0 if field.get_internal_type().startswith("Positive") else -most
    # The model's own validators. `field.validators` would add the limits of the database.
    own = {
        validator.code: validator.limit_value for validator in field.deconstruct()[3].get("validators", ())
    }
    return between(own.get("min_value", least), own.get("max_value", most))


@cache
def fields_check(fields: tuple[models.Field, ...]) -> Check:
    return checker({field.attname: shape_of(field) for field in fields})


@cache
def record_check(model: Model) -> Check:
    return fields_check(columns(model))


@cache
def change_check(model: type[Recorded]) -> Check:
    """For one side of a change in the history. Even a row's creation lacks the columns added since."""
    recorded = [field for field in columns(model) if field.attname not in model.unrecorded]
    return checker({field.attname: Absent(shape_of(field)) for field in recorded})


def _foreign_key(target: str, past: bool, old: int, ids: Numbering) -> int:
    return ids.mention(target, old) if past else ids.row(target, old)


def _refs(target: str, past: bool, listed: list[int], ids: Numbering) -> list[int]:
    # A loose id of a row that is no more would only trip up whoever follows it.
    return [ids.mention(target, old) for old in listed if past or old in ids.held[target]]


def _ref(target: str, past: bool, old: int, ids: Numbering) -> int | None:
    return ids.mention(target, old) if past or old in ids.held[target] else None


def _row_keys(keys: str, ids: Numbering) -> str:
    return f" {' '.join(sorted(ids.mention_key(key) for key in keys.split()))} " if keys else ""


@cache
def _holding_ids(model: Model, past: bool) -> dict[str, Callable[[Any, Numbering], object]]:
    """How to renumber each column that is declared to hold ids."""
    found: dict[str, Callable[[Any, Numbering], object]] = {}
    for field in columns(model):
        if target := target_of(field):
            if field.is_relation:
                found[field.attname] = partial(_foreign_key, target, past)
            else:
                found[field.attname] = partial(_refs if isinstance(field, Refs) else _ref, target, past)
        elif isinstance(field, RowKeys):
            found[field.attname] = _row_keys
        elif isinstance(field, models.JSONField) and (in_json := renumbering(declared_type(field))):
            found[field.attname] = in_json
    return found


def renumber(
    model: Model, values: Record, ids: Numbering, *, past: bool = False, only: Container[str] | None = None
) -> None:
    """Renumber checked values in place. Those of the `past` may name rows that undo has since deleted."""
    for column, with_new_ids in _holding_ids(model, past).items():
        if values.get(column) is not None and (only is None or column in only):
            try:
                values[column] = with_new_ids(values[column], ids)
            except Misfit as misfit:
                raise misfit.inside(column) from None


def moment(text: str, column: str) -> datetime:
    try:
        at = datetime.fromisoformat(text)
    except ValueError:
        at = datetime.min
    if at.tzinfo is None or not 1970 <= at.year < 3000:
        raise Misfit("must be a time with its zone, like 2026-03-14T19:02:11Z", column)
    return at.astimezone(UTC)
