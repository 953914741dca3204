"""From a file's ids to new ones. Every id passes through here, so none can name another campaign's row."""

from collections.abc import Iterable
from typing import Any

from django.db import connection

from boonkeeper.transfer.faults import Misfit
from boonkeeper.transfer.layout import name_of, named_models
from boonkeeper.transfer.limits import DEEPEST, MOST_RECORDS
from campaign.recording.transactions import writing
from campaign.web.fields import LARGEST_ID

SPARES = 1000


def reserve(model: Any, count: int) -> list[int]:
    """Rising ids that the database will never hand out."""
    if not count:
        return []
    table = model._meta.db_table
    with writing(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            query = "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s)"
            cursor.execute(query, [table, count])
            return sorted(row[0] for row in cursor.fetchall())
        cursor.execute("SELECT seq FROM sqlite_sequence WHERE name = %s", [table])
        (last,) = cursor.fetchone() or (0,)
        cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
        cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last + count])
        return list(range(last + 1, last + count + 1))


class Numbering:
    def __init__(self) -> None:
        self.held: dict[str, dict[int, int]] = {name: {} for name in named_models()}
        self._deleted: dict[tuple[str, int], int] = {}
        self._spare: dict[str, list[int]] = {}

    def admit(self, model: Any, ids: Iterable[int], new_ids: Iterable[int]) -> None:
        self.held[name_of(model)].update(zip(ids, new_ids, strict=True))

    def row(self, name: str, old: int) -> int:
        """A row that must be in the file."""
        if new := self.held[name].get(old):
            return new
        raise Misfit(f"names {named_models()[name]._meta.verbose_name} {old}, which is not in the file")

    def mention(self, name: str, old: int) -> int:
        """A row that undo may have deleted. That gets an id which no row will ever have."""
        if new := self.held[name].get(old) or self._deleted.get((name, old)):
            return new
        if len(self._deleted) > MOST_RECORDS // 4:
            raise Misfit("names too many rows that are not in the file")
        if not self._spare.get(name):
            self._spare[name] = reserve(named_models()[name], 1 + min(len(self._deleted), SPARES))
        new = self._deleted[name, old] = self._spare[name].pop()
        return new

    def within(self, value: dict | list, depth: int = 0) -> None:
        """Renumber inside JSON, in place. See "Ids in stored data" in docs/architecture.md."""
        if depth > DEEPEST:
            raise Misfit("is nested too deeply")
        held = self.held
        for key, inner in value.items() if type(value) is dict else enumerate(value):
            kind = type(inner)
            if kind is int:
                if not -LARGEST_ID <= inner <= LARGEST_ID:
                    raise Misfit("holds a number out of range")
                if key in held:
                    value[key] = self.mention(key, inner)
            elif key == "heroes" and kind is list:
                if any(type(hero) is not int for hero in inner):
                    raise Misfit("holds “heroes” that are not ids")
                value[key] = [self.mention("hero", hero) for hero in inner]
            elif kind is dict or kind is list:
                self.within(inner, depth + 1)
