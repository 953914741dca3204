"""From a file's ids to new ones. Every id passes through here, so none can name another campaign's row."""

import re
from collections.abc import Iterable

from django.db import connection

from boonkeeper.transfer.faults import Misfit
from boonkeeper.transfer.layout import Model, name_of, named_models
from boonkeeper.transfer.limits import MOST_RECORDS
from campaign.recording.transactions import writing

SPARES = 1000
ROW_KEY = re.compile(r"([a-z0-9_]{1,40}):([0-9]{1,19})")
NOT_A_KEY = "must name rows like hero:3"


def read_key(key: str) -> tuple[Model, int]:
    found = ROW_KEY.fullmatch(key)
    if not found or found[1] not in named_models():
        raise Misfit(NOT_A_KEY)
    return named_models()[found[1]], int(found[2])


def reserve(model: Model, count: int) -> list[int]:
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

    def admit(self, model: Model, ids: Iterable[int], new_ids: Iterable[int]) -> None:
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

    def mention_key(self, key: str) -> str:
        model, old = read_key(key)
        return f"{name_of(model)}:{self.mention(name_of(model), old)}"
