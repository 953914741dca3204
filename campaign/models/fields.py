"""Columns that hold ids without being foreign keys. `to` names the model, for import to renumber."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django.db import models
from django.db.models import lookups

from rulebook.terms import Term

if TYPE_CHECKING:
    _Integer = models.BigIntegerField[Any, Any]
    _Text = models.TextField[Any, Any]
else:
    _Integer, _Text = models.BigIntegerField, models.TextField


@dataclass(frozen=True)
class IdOf:
    """Marks an id inside JSON, as in `Annotated[int, IdOf("hero")]`. Import renumbers only what is marked."""

    model: str


class Ref(_Integer):
    """An id in a higher package, or of a row that undo may delete."""

    def __init__(self, *args: Any, to: str = "", **options: Any) -> None:
        self.to = to
        super().__init__(*args, **{"null": True, "blank": True, **options})


class Refs(_Text):
    """A list of ids, stored as " 1 2 " so that `field__has=2` works on every database."""

    def __init__(self, *args: Any, to: str = "", **options: Any) -> None:
        self.to = to
        super().__init__(*args, **{"default": list, "blank": True, **options})

    def from_db_value(self, value: str | None, *_: Any) -> list[int]:
        return [int(word) for word in (value or "").split()]

    def to_python(self, value: Any) -> list[int]:
        return self.from_db_value(value) if isinstance(value, str) else value

    def get_prep_value(self, value: Any) -> str:
        return value if isinstance(value, str) else f" {' '.join(map(str, value))} "


@Refs.register_lookup
class Has(lookups.Contains):
    lookup_name = "has"

    def __init__(self, lhs: Any, rhs: int) -> None:
        super().__init__(lhs, f" {rhs} ")

    def get_rhs_op(self, connection: Any, rhs: str) -> str:
        return connection.operators["contains"] % rhs


def choices(terms: Iterable[Term]) -> list[tuple[str, str]]:
    return [(term.value, term.label) for term in terms]
