"""Checks a record's values against its model's columns, and renumbers the ids in them."""

from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from functools import cache
from typing import Any

from django.db import models

from boonkeeper.transfer.faults import Misfit
from boonkeeper.transfer.layout import columns, name_of
from boonkeeper.transfer.numbering import Numbering
from boonkeeper.transfer.sense import SHAPES
from boonkeeper.transfer.shapes import ID, Absent, Check, Maybe, Words, between, checker
from campaign.models import Ref, Refs
from campaign.web.fields import NoteText

# Half of what the column holds, which leaves room for play to add to it.
LARGEST_COUNT, LARGEST_SMALL_COUNT = 2**30, 2**14
# Revealing the GM's note adds it to a text that may be full already.
LONGEST_TEXT = 3 * NoteText.longest


def shape_of(field: Any) -> Any:
    """What the game allows in this column, or else what its type does."""
    shape = SHAPES.get(name_of(field.model), {}).get(field.attname) or _by_type(field)
    return Maybe(shape) if field.null else shape


def _by_type(field: Any) -> Any:
    if isinstance(field, Refs):
        return [ID]
    if field.primary_key or field.related_model or isinstance(field, Ref):
        return ID
    if field.choices:
        return tuple(value for value, _ in field.flatchoices) + ("",) * field.blank
    match field:
        case models.BooleanField():
            return bool
        case models.IntegerField():
            most = LARGEST_SMALL_COUNT if isinstance(field, models.SmallIntegerField) else LARGEST_COUNT
            least = 0 if field.get_internal_type().startswith("Positive") else -most
            own = {validator.code: validator.limit_value for validator in field._validators}  # type: ignore[attr-defined]
            return between(own.get("min_value", least), own.get("max_value", most))
        case models.CharField(max_length=int(longest)):
            return Words(longest, field.blank)
        case models.TextField():
            # A column of folded words, links or row keys can be many times longer than anything typed.
            derived = field.name.endswith(("words", "links", "aliases", "touched"))
            return str if derived else Words(LONGEST_TEXT)
        case models.DateTimeField() | models.BinaryField():
            return str
    raise TypeError(f"Say in boonkeeper.transfer.sense what {field} may hold.")


@cache
def record_check(model: Any, without: frozenset[str] = frozenset()) -> Check:
    return checker(
        {field.attname: shape_of(field) for field in columns(model) if field.attname not in without}
    )


@cache
def change_check(model: Any, *, whole: bool) -> Check:
    """For one side of a change in the history. Only a row's creation or deletion has all its columns."""
    shapes = {
        field.attname: shape_of(field) for field in columns(model) if field.attname not in model.unrecorded
    }
    return checker(shapes if whole else {name: Absent(shape) for name, shape in shapes.items()})


@cache
def _holding_ids(model: Any) -> dict[str, Any]:
    kinds = models.ForeignKey | models.JSONField | Ref | Refs
    return {field.attname: field for field in columns(model) if isinstance(field, kinds)}


def renumber(
    model: Any, values: dict[str, Any], ids: Numbering, *, past: bool = False, skip: Iterable[str] = ()
) -> None:
    """Renumber checked values in place. Those of the `past` may name rows that undo has since deleted."""
    fields = _holding_ids(model)
    for column in (values.keys() & fields.keys()).difference(skip):
        field, value = fields[column], values[column]
        if value is None:
            continue
        try:
            if field.related_model:
                find: Callable[[str, int], int] = ids.mention if past else ids.row
                values[column] = find(name_of(field.related_model), value)
            elif isinstance(field, Ref | Refs):
                listed = value if isinstance(field, Refs) else [value]
                # A loose id of a row that is no more would only trip up whoever follows it.
                kept = [ids.mention(field.to, old) for old in listed if past or old in ids.held[field.to]]
                values[column] = kept if isinstance(field, Refs) else next(iter(kept), None)
            else:
                ids.within(value)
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
