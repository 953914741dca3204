"""Columns that say what they hold, so that export and import need not guess: ids, secrets and long text."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

from django.db import models
from django.db.models import lookups

from rulebook.terms import Term

if TYPE_CHECKING:
    _Integer = models.BigIntegerField[Any, Any]
    _Text = models.TextField[Any, Any]
    _Json = models.JSONField[Any, Any]
else:
    _Integer, _Text, _Json = models.BigIntegerField, models.TextField, models.JSONField

# What a plain `TextField` may bring in an import: three times the most that anyone can type at once.
LONGEST_TEXT = 300_000


@dataclass(frozen=True)
class IdOf:
    """Marks an id inside JSON, as in `Annotated[int, IdOf("hero")]`. Import renumbers only what is marked."""

    model: str


# Marks a row's key inside JSON, such as "hero:3".
RowKey = Annotated[str, "the key of a row"]


class Json(_Json):
    """A JSON column. `holds` is the type of its value, in which `IdOf` or `RowKey` marks every id."""

    def __init__(self, *args: Any, holds: object = None, **options: Any) -> None:
        self.holds = holds
        super().__init__(*args, **options)

    def deconstruct(self) -> Any:
        # The database needs none of what is declared here, so a change to it takes no migration.
        name, _, args, options = super().deconstruct()
        return name, "django.db.models.JSONField", args, options


class GameText(_Text):
    """Text that is `gm_only`, or has a limit of its own. What the game derives has `longest=None`."""

    def __init__(
        self, *args: Any, gm_only: bool = False, longest: int | None = LONGEST_TEXT, **options: Any
    ) -> None:
        self.gm_only, self.longest = gm_only, longest
        super().__init__(*args, **options)

    def deconstruct(self) -> Any:
        name, _, args, options = super().deconstruct()
        return name, "django.db.models.TextField", args, options


class RowKeys(GameText):
    """The keys of rows, stored as " hero:3 boon:7 "."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, longest=None, **options)


def is_gm_only(field: object) -> bool:
    return isinstance(field, GameText) and field.gm_only


class Ref(_Integer):
    """An id in a higher package, or of a row that undo may delete. `to` names the model."""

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
