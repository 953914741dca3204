"""Knowing that a result still holds without working it out again.

What a view draws depends on the rows that its queries gave. So those queries are noted, and after a change
they are asked again as plain SQL, which costs a small part of what the ORM and a template do.
"""

import itertools
import re
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.apps import apps
from django.db import connection
from django.db.models import Model

from campaign.models import Campaign, Entry, Member
from campaign.recording.keys import model_and_id, recorded_models

Result = TypeVar("Result")

# Past this many new entries, asking every query again is cheaper than reading what they changed.
MOST_ENTRIES_READ = 50

_numbers = itertools.count(1)


@dataclass(frozen=True)
class Query:
    sql: str
    params: tuple[Any, ...] = field(hash=False)

    @cached_property
    def tables(self) -> frozenset[str]:
        return frozenset(re.findall(r'(?:FROM|JOIN) "(\w+)"', self.sql))

    def rows(self) -> list[tuple[object, ...]]:
        with connection.cursor() as cursor:
            cursor.execute(self.sql, self.params)
            return list(cursor.fetchall())


_noted: ContextVar[list[Query] | None] = ContextVar("noted", default=None)


@contextmanager
def noting_queries() -> Iterator[list[Query]]:
    """Where these are nested, only the innermost notes a query."""
    queries: list[Query] = []

    def note(execute: Callable[..., object], sql: str, params: Any, many: bool, context: object) -> object:
        if _noted.get() is queries and sql.lstrip("(").startswith("SELECT"):
            queries.append(Query(sql, tuple(params or ())))
        return execute(sql, params, many, context)

    outer = _noted.set(queries)
    try:
        with connection.execute_wrapper(note):
            yield queries
    finally:
        _noted.reset(outer)


class Moment:
    """A campaign between one change and the next. All its screens share it, so each query is asked once."""

    def __init__(self, campaign_id: int) -> None:
        self.number = next(_numbers)
        self._campaign_id = campaign_id
        with noting_queries() as queries:
            counters = Campaign.objects.filter(pk=campaign_id).values_list("seq", "pulse")
            self.seq, self.pulse = next(iter(counters), (0, 0))
        self._counters = queries[0]
        self._answers: dict[Query, int] = {}
        self._untouched: dict[int, set[str]] = {}

    def answer(self, query: Query) -> int:
        """A hash of the rows that it gives."""
        if query not in self._answers:
            self._answers[query] = hash(repr(query.rows()))
        return self._answers[query]

    def has_passed(self) -> bool:
        return self._counters.rows() != [(self.seq, self.pulse)]

    def untouched_since(self, seq: int) -> set[str]:
        """The tables that only an entry can change, and that no entry after this one has changed."""
        if seq not in self._untouched:
            self._untouched[seq] = self._find_untouched(seq)
        return self._untouched[seq]

    def _find_untouched(self, seq: int) -> set[str]:
        if not 0 <= self.seq - seq <= MOST_ENTRIES_READ:
            return set()
        # The pause, and who sits in a seat, are not recorded.
        models = set(recorded_models().values()) - {Campaign, Member}
        if seq == self.seq:
            return _tables_of({*models, Entry})
        entries = Entry.objects.filter(campaign=self._campaign_id, seq__gt=seq)
        for changes in entries.values_list("changes", flat=True):
            models -= {model_and_id(change["row"])[0] for change in changes}
        return _tables_of(models)


def _tables_of(models: Collection[type[Model]]) -> set[str]:
    """Their own, and those of the models that are `derived_from` these alone."""
    names = {model._meta.model_name for model in models}
    derived = [
        model
        for model in apps.get_models()
        if hasattr(model, "derived_from") and names >= set(model.derived_from)
    ]
    return {model._meta.db_table for model in (*models, *derived)}


class Kept(Generic[Result]):
    """A result that is worked out again only when one of its queries gives other rows."""

    _result: Result

    def __init__(self) -> None:
        self.wanted_at = time.monotonic()
        self._lock = threading.Lock()
        self._checked: Moment | None = None
        self._basis: object = None
        self._queries: list[Query] = []
        self._answers: dict[Query, int] | None = None

    def at(self, moment: Moment, work: Callable[[], Result], basis: object = None) -> Result:
        """`basis` stands for all that `work` uses without a query."""
        self.wanted_at = time.monotonic()
        outer = _noted.get()
        with self._lock:
            if self._checked is None or self._checked.number < moment.number:
                with noting_queries():
                    if basis != self._basis or not self._holds(moment):
                        self._work_out(moment, work)
                self._checked, self._basis = moment, basis
            if outer is not None:
                # A result that is made from this one rests on the same queries.
                outer += self._queries
            return self._result

    def _work_out(self, moment: Moment, work: Callable[[], Result]) -> None:
        with noting_queries() as queries:
            result = work()
        answers = {query: moment.answer(query) for query in queries}
        # After a change in the middle of the work, these may not be the rows that it saw.
        self._answers = None if moment.has_passed() else answers
        self._result, self._queries = result, queries

    def _holds(self, moment: Moment) -> bool:
        if self._checked is None or self._answers is None:
            return False
        untouched = moment.untouched_since(self._checked.seq)
        return all(
            (query.tables and query.tables <= untouched) or moment.answer(query) == answer
            for query, answer in self._answers.items()
        )
