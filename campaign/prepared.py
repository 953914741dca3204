"""Queries whose SQL is written once.

On a roll's path Django spends several times longer building a query than the database spends on it. So the
query is built once with stand-ins for its values, and from then on only the values change. No row is cached.
"""

from collections.abc import Callable
from copy import copy
from functools import lru_cache
from itertools import count
from types import SimpleNamespace
from typing import Any, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet

# Inside the range of every integer column, or Django would see that nothing can match and write no SQL.
_FIRST_STAND_IN = 32_000
_LONGEST_LIST = 12

Row = TypeVar("Row")


def fetch(build: Callable[..., QuerySet], /, *fixed: Any, **values: Any) -> list[Any]:
    """The same as `list(build(*fixed, **values))`.

    A plain `int` or `str` among the values, or a list of `int`, may only be handed to a filter: `build` must
    not branch on it. Anything else, such as an enum, a bool or None, is part of the query's shape.
    """
    shape: list[tuple] = []
    given: list[Any] = []
    for name, value in values.items():
        parts = value if type(value) is list else [value] if type(value) in (int, str) else None
        if parts is None:
            assert not isinstance(value, Model), "pass its id"
            shape.append((name, None, value))
        elif 0 < len(parts) <= _LONGEST_LIST and all(type(p) is str or 0 <= p < 2**63 for p in parts):
            shape.append((name, type(value), len(parts)))
            given += parts
        else:
            return list(build(*fixed, **values))
    try:
        return _prepare(build, fixed, tuple(shape)).run(given)
    except EmptyResultSet:
        # There is no SQL for `none()`, which is what a player sees of some models.
        return list(build(*fixed, **values))


class _Prepared:
    def __init__(self, rows: QuerySet, stand_ins: int) -> None:
        self.rows, self.compiler = rows, rows.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.params = self.compiler.as_sql()
        converters = self.compiler.get_converters([column[0] for column in self.compiler.select])
        vars(self.compiler).update(get_converters=lambda _: converters)
        # Each parameter that holds a stand-in: as it is, or inside a pattern such as "% 7 %".
        self.slots = [
            (place, number, str(_FIRST_STAND_IN + number))
            for place, param in enumerate(self.params)
            for number in range(stand_ins)
            if str(_FIRST_STAND_IN + number) in str(param)
        ]

    def run(self, given: list[Any]) -> list[Any]:
        params = list(self.params)
        for place, number, mark in self.slots:
            param, value = params[place], given[number]
            assert param == mark or type(value) is int, "text inside a pattern would need escaping"
            params[place] = param.replace(mark, str(value)) if isinstance(param, str) else value
        compiler, rows = copy(self.compiler), object.__new__(type(self.rows))
        vars(compiler).update(connection=connections[DEFAULT_DB_ALIAS], as_sql=lambda: (self.sql, params))
        query = copy(self.rows.query)
        vars(query).update(get_compiler=lambda *_, **__: compiler)
        vars(rows).update(vars(self.rows), _query=query)
        return list(rows)


@lru_cache(maxsize=2048)
def _prepare(build: Callable[..., QuerySet], fixed: tuple, shape: tuple) -> _Prepared:
    numbers, values = count(_FIRST_STAND_IN), {}
    for name, kind, detail in shape:
        if kind is list:
            values[name] = [next(numbers) for _ in range(detail)]
        else:
            values[name] = kind(next(numbers)) if kind else detail
    return _Prepared(build(*fixed, **values), next(numbers) - _FIRST_STAND_IN)


def _matching(model: Any, related: tuple[str, ...], /, **wanted: Any) -> QuerySet:
    rows = model._default_manager.filter(**wanted).order_by("pk")
    return rows.select_related(*related) if related else rows


def matching(model: type[Row], /, *related: str, **wanted: Any) -> list[Row]:
    """The rows that pass a filter, oldest first and whoever may see them, with these related rows."""
    return fetch(_matching, model, related, **wanted)


def stand_in(is_gm: bool, campaign: int, member: int) -> Any:
    """A member for `seen_by`, inside a `build`. A rule that reads any more of them fails loudly."""
    return SimpleNamespace(id=member, campaign_id=campaign, is_gm=is_gm)


def _seen(
    model: Any, is_gm: bool, options: tuple, /, *, _campaign: int, _member: int, **wanted: Any
) -> QuerySet:
    viewer = stand_in(is_gm, _campaign, _member)
    even_gone, latest = options
    rows = model.seen_by(viewer, **({"even_gone": True} if even_gone else {})).filter(**wanted)
    return rows.order_by(f"-{latest[0]}")[: latest[1]] if latest else rows


def seen(
    model: type[Row],
    member: Any,
    /,
    *,
    even_gone: bool = False,
    latest: tuple[str, int] | None = None,
    **wanted: Any,
) -> list[Row]:
    """`model.seen_by(member).filter(**wanted)`. With `latest`, only so many, by that column, newest first."""
    viewer = {"_campaign": member.campaign_id, "_member": member.id or 0}
    return fetch(_seen, model, member.is_gm, (even_gone, latest), **viewer, **wanted)
