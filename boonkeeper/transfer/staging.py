"""Writes an import in short transactions, so that other tables get their turn at SQLite's one writer."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import IntegrityError, connections, models
from django.utils import timezone

from accounts.models import User
from boonkeeper.transfer.faults import BadFile
from boonkeeper.transfer.layout import Model, Record, key_of
from boonkeeper.transfer.models import Import
from campaign.errors import Conflict
from campaign.models import Campaign, Entry, Refs
from campaign.recording.transactions import writing

BATCH_ROWS, BATCH_BYTES = 500, 2**20
# In seconds.
REPORT_EVERY = 0.5


class Staging:
    def __init__(self, user: User) -> None:
        with writing():
            self.id = Import.objects.create(user=user).id
        self._user = user
        self._percent = 0
        self._reported = time.monotonic()

    @contextmanager
    def turn(self, **values: Campaign) -> Iterator[None]:
        """One transaction, which also shows that this import is alive."""
        with writing():
            mine = Import.objects.filter(pk=self.id, user=self._user)
            if not mine.update(percent=self._percent, alive_at=timezone.now(), **values):
                raise Conflict("The import stood still for too long, and was given up. Send the file again.")
            yield
        self._reported = time.monotonic()

    def progress(self, percent: float) -> None:
        self._percent = min(int(percent), 99)
        if time.monotonic() - self._reported > REPORT_EVERY:
            with self.turn():
                pass
        # Python runs one thread at a time. Without this, each query of a roll would wait 5 ms for ours.
        time.sleep(0)

    def found(self, values: Record) -> None:
        with writing(), self.turn(campaign=Campaign.objects.create(**values)):
            pass

    def run(self, model: Model, statement: str, rows: Sequence[Sequence[Any]]) -> None:
        try:
            with self.turn(), connections["default"].cursor() as cursor:
                cursor.executemany(statement, rows)
        except IntegrityError:
            raise BadFile(f"The file is damaged: items of “{key_of(model)}” contradict each other.") from None

    def link(self, model: Model, column: str, links: list[list[int]]) -> None:
        """Set a column that points within its own table, from `[target, id]` pairs."""
        quote = connections["default"].ops.quote_name
        statement = f"UPDATE {quote(model._meta.db_table)} SET {quote(column)} = %s WHERE id = %s"
        for start in range(0, len(links), BATCH_ROWS):
            self.run(model, statement, links[start : start + BATCH_ROWS])


class Batch:
    """Inserts one model's rows. Their values are made ready before the lock is taken."""

    def __init__(self, staging: Staging, model: Model) -> None:
        self._staging, self._model = staging, model
        self._rows: list[list[object]] = []
        self._size = 0
        self._database = connections["default"]
        self._fields = [
            field for field in model._meta.concrete_fields if not field.primary_key or model is not Entry
        ]
        kinds = models.JSONField | models.DateTimeField | Refs
        self._converted = [
            (place, field) for place, field in enumerate(self._fields) if isinstance(field, kinds)
        ]
        quote = self._database.ops.quote_name
        names = ", ".join(quote(str(field.column)) for field in self._fields)
        slots = ", ".join(["%s"] * len(self._fields))
        self._statement = f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({slots})"

    def add(self, values: Record) -> None:
        row = [
            values[field.attname] if field.attname in values else field.get_default()
            for field in self._fields
        ]
        for place, field in self._converted:
            row[place] = field.get_db_prep_save(row[place], self._database)
        self._rows.append(row)
        self._size += sum(len(value) for value in row if isinstance(value, str | bytes))
        if len(self._rows) >= BATCH_ROWS or self._size >= BATCH_BYTES:
            self.flush()

    def flush(self) -> None:
        if self._rows:
            self._staging.run(self._model, self._statement, self._rows)
        self._rows, self._size = [], 0
