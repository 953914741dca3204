"""Rows that a busy piece needs each time it is drawn, though they seldom change: the running scenes, say."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from boonkeeper.live.moments import Kept, Moment
from campaign.models import Member
from campaign.recording.secrecy import onlooker

Row = TypeVar("Row")
Args = ParamSpec("Args")
Store = dict[Hashable, Kept[Any]]

_keeping: ContextVar[tuple[Store, Moment] | None] = ContextVar("keeping", default=None)


@contextmanager
def keeping_rows(store: Store, moment: Moment) -> Iterator[None]:
    before = _keeping.set((store, moment))
    try:
        yield
    finally:
        _keeping.reset(before)


def steady(
    load: Callable[Concatenate[Member, Args], list[Row]],
) -> Callable[Concatenate[Member, Args], list[Row]]:
    """For a function of a member and some ids. A live update reuses its rows while its queries give the same.

    In an ordinary request it is simply called.
    """

    @wraps(load)
    def rows(member: Member, /, *args: Args.args, **kwargs: Args.kwargs) -> list[Row]:
        keeping = _keeping.get()
        if keeping is None:
            return load(member, *args, **kwargs)
        store, moment = keeping
        # Every onlooker has the same id.
        viewer = (member.campaign_id, member.id, member.role)
        kept = store.setdefault((load, viewer, args, *kwargs.items()), Kept())
        # Copies, as a view may leave things on them.
        return [copy(row) for row in kept.at(moment, lambda: load(member, *args, **kwargs))]

    return rows


def shared(
    load: Callable[Concatenate[Member, Args], list[Row]],
    unless: Callable[Concatenate[Member, Args], list[int]],
) -> Callable[Concatenate[Member, Args], list[Row]]:
    """As `steady`, for rows that change all the time. A live update loads them once, for an onlooker.

    `unless` finds the secrets among them that a player is in on. Whoever has any gets their own, as GMs do.
    """
    steady_rows, secrets_of = steady(load), steady(unless)

    def rows(member: Member, /, *args: Args.args, **kwargs: Args.kwargs) -> list[Row]:
        if _keeping.get() and not member.is_gm and not secrets_of(member, *args, **kwargs):
            member = onlooker(member.campaign)
        return steady_rows(member, *args, **kwargs)

    return rows
