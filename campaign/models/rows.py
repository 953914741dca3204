"""What every row of a game has in common: it is recorded, it belongs to a campaign, and it may be secret."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, ClassVar, Protocol, Self, TypeVar

from django.db import models
from django.db.models import Q, QuerySet

AnyRow = TypeVar("AnyRow", bound=models.Model)


class Viewer(Protocol):
    """All that a rule about secrets may know of the member who is looking."""

    id: int
    campaign_id: int

    @property
    def is_gm(self) -> bool: ...


@dataclass
class _PlainViewer:
    id: int
    campaign_id: int
    is_gm: bool


def _copied(value: Any) -> Any:
    return deepcopy(value) if isinstance(value, list | dict) else value


class Recorded(models.Model):
    """A row that changes only through the recorder. Its columns hold only what JSON can.

    Model names are unique across apps: the history knows a row as `hero:3`.
    """

    unrecorded: ClassVar[tuple[str, ...]] = ("id", "campaign_id")
    # Columns that `derive` works out from the rest. They are in no entry and no file. A row whose first one
    # is empty is derived after an import or an upgrade, so a migration asks for that by emptying it.
    derived: ClassVar[tuple[str, ...]] = ()
    # Queries choose rows by these and by foreign keys, so whoever relies on a row has read them.
    filtered_on: ClassVar[tuple[str, ...]] = ("gone", "status", "hidden")

    # While an action watches the row: its columns as the database holds them.
    stored: dict[str, Any] | None = None

    class Meta:
        abstract = True

    @property
    def key(self) -> str:
        return f"{self._meta.model_name}:{self.pk}"

    @classmethod
    @cache
    def recorded_columns(cls) -> tuple[str, ...]:
        columns = (field.attname for field in cls._meta.concrete_fields)
        return tuple(column for column in columns if column not in cls.unrecorded + cls.derived)

    @classmethod
    def derive(cls, rows: QuerySet[Self]) -> None:
        """Write the `derived` columns of these rows."""

    @classmethod
    def derive_after(cls, rows: QuerySet[Self], changed: frozenset[str]) -> None:
        """The recorder calls it after each change or undo. A model may do less, by which columns changed."""
        cls.derive(rows)

    @classmethod
    def put_off_deriving(cls, rows: QuerySet[Self], changed: frozenset[str]) -> None:
        """As `derive_after`, for too many rows to derive under the lock. `derive_missing` must follow."""
        rows.update(**dict.fromkeys(cls.derived, ""))

    @classmethod
    @cache
    def always_read(cls) -> frozenset[str]:
        """The columns that count as read, whether or not a service looks at them."""
        links = [
            field.attname
            for field in cls._meta.concrete_fields
            if isinstance(field.related_model, type) and issubclass(field.related_model, Recorded)
        ]
        return frozenset([*cls.filtered_on, *links])

    def watch(self) -> dict[str, Any]:
        """Start noting which columns are used, and give what all of them hold now.

        The columns become deferred, as after `QuerySet.defer`. So Django asks `refresh_from_db` for each on
        first use, and the instance holds just those that were read or set. Other rows pay nothing for this.
        """
        self.stored = {column: self.peek(column) for column in self.recorded_columns()}
        for column in self.stored.keys() - self.always_read():
            vars(self).pop(column, None)
        return self.stored

    def stop_watching(self) -> None:
        for column, value in (self.stored or {}).items():
            vars(self).setdefault(column, value)
        self.stored = None

    def refresh_from_db(
        self, using: str | None = None, fields: Iterable[str] | None = None, from_queryset: Any = None
    ) -> None:
        if self.stored and fields and all(column in self.stored for column in fields):
            for column in fields:
                vars(self)[column] = _copied(self.stored[column])
        else:
            super().refresh_from_db(using, fields, from_queryset)

    def used(self) -> dict[str, Any]:
        """The columns that have been read or set since `watch`, as they are now."""
        held = vars(self)
        return {column: held[column] for column in self.recorded_columns() if column in held}

    def peek(self, column: str) -> Any:
        """A column's value, without counting as a read. It is for a label, and never for a decision."""
        if self.stored is None or column in vars(self):
            return getattr(self, column)
        return self.stored[column]

    def state(self) -> dict[str, Any]:
        """A copy of every column. Like `peek`, it does not count as a read."""
        return {column: _copied(self.peek(column)) for column in self.recorded_columns()}

    def undo_blockers(self, before: dict[str, Any] | None, member: Viewer) -> Q:
        """Later entries that keep this member from putting the row back, though they never loaded it.

        An action can rest on there being no such row, as a roll does on its Hero having none open.
        """
        return Q()


def oldest_first(query: QuerySet[AnyRow]) -> list[AnyRow]:
    """Sorted in Python, as ORDER BY nearly doubles the time that Django takes to write a wide query."""
    return sorted(query.order_by(), key=lambda row: row.pk)


class GameRow(Recorded):
    campaign = models.ForeignKey("campaign.Campaign", models.CASCADE, related_name="+")
    # Play never deletes a row, so old entries keep their meaning. Only undoing its creation does.
    gone = models.BooleanField(default=False)

    # How many one campaign may hold. None for rows that pile up through play, as the history does.
    most: ClassVar[int | None] = 20_000
    # Whether the GM can still read their note on it once it is gone. See `set_aside`.
    leaves_its_note: ClassVar[bool] = False
    # Whether a player's removal may only hide it. Then nothing that they read may tell gone from hidden.
    removal_may_hide: ClassVar[bool] = False

    class Meta:
        abstract = True

    @classmethod
    def is_gms_note(cls, before: Mapping[str, object] | None) -> bool:
        """Whether a change, from these columns as they were, is to the GM's note and nothing else."""
        return before is not None and before.keys() - {"version"} == {"gm_note"}

    def set_aside(self) -> None:
        """In place of deletion, when a player undoes the making of a row that now has a GM's note.

        To delete it would lose the note, and to refuse would tell that there is one.
        """
        self.gone = True

    @classmethod
    def open_to(cls, player: Viewer) -> Q:
        """Which rows a player may know of. A model with secrets overrides this, and nothing else decides.

        The filter is kept, so it must not hold the time or the result of a query.
        """
        return Q()

    @classmethod
    def seen_by(cls, member: Viewer, *, even_gone: bool = False) -> QuerySet[Self]:
        """The rows that this member may see, oldest first."""
        return cls._query_for(member.id, member.campaign_id, member.is_gm, even_gone).all()

    @classmethod
    def list_for(cls, member: Viewer, *, even_gone: bool = False, **wanted: object) -> list[Self]:
        """The rows of `seen_by(member).filter(**wanted)`, oldest first."""
        return oldest_first(cls.seen_by(member, even_gone=even_gone).filter(**wanted))

    @classmethod
    @lru_cache(maxsize=1024)
    def _query_for(cls, member_id: int, campaign_id: int, is_gm: bool, even_gone: bool) -> QuerySet[Self]:
        """Building a filter costs more than running it. Only copies of this are run, so it holds no rows."""
        wanted = Q(campaign_id=campaign_id)
        if not even_gone:
            wanted &= Q(gone=False)
        if not is_gm:
            wanted &= cls.open_to(_PlainViewer(member_id, campaign_id, is_gm))
        return cls._default_manager.filter(wanted).order_by("id")


class Versioned(models.Model):
    """A row with typed text, which two people may edit at once. See `campaign.recording.edits`."""

    version = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True
