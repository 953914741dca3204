"""A route ties a path to a service or query. The API and the pages' forms are both served from it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from rest_framework.serializers import FileField, Serializer

from campaign.access import visible_row
from campaign.models import Member, System
from campaign.recording.guards import Guard


@dataclass(frozen=True)
class Route:
    """`handler(caller, [id,] **other_path_parts, **validated_input)` gives what `reply` presents.

    With `on`, the path's `<int:id>` is a row of that model and the caller is the account's seat in its
    campaign. A campaign's own id is not passed, as the seat has it. Without `on`, the caller is the account.
    A handler may also return a Django response, which is sent as it is. Its docstring is the API's summary.
    """

    method: str
    path: str
    handler: Callable[..., Any]
    name: str
    on: Any = None
    # The request's body, or for a GET its query string.
    body: type[Serializer] | None = None
    # What a write also takes in its query string, for the schema. Its `prepare` reads it.
    query: type[Serializer] | None = None
    reply: type[Serializer] | None = None
    status: int = 200
    # The handler gives a queryset, ordered by one unique column, and the reply is a page of it.
    many: bool = False
    guard: Guard = Guard()
    # False for a POST that changes nothing, so that a read-only token may send it.
    writes: bool = True
    # False where even a request key would tell who acted.
    keyed: bool = True
    # The most bytes that the request's body may have.
    largest: int = 2**20
    # Fields of the reply that are secrets, so a repeated request gets null for them.
    shown_once: tuple[str, ...] = ()
    # The narrowest token let in: "any"; "write", one that is not read-only; "account", one that is not for
    # one campaign either; "full", one with no expiry either. By default "any" with `on`, and "full" without.
    needs: Literal["any", "write", "account", "full"] | None = None
    # Also passed to the handler, by name. The token is None for a page's form.
    wants: tuple[Literal["request", "token"], ...] = ()
    # The media type of the response that the handler returns, for the schema.
    media: str = ""
    # Slow work that must not hold the write lock, or a body read as a stream. Once the caller is let in,
    # `with prepare(call, read_input) as raw` wraps the rest. A request key is matched against `raw`.
    prepare: Callable[..., Any] | None = None

    @cached_property
    def file_fields(self) -> list[str]:
        declared = getattr(self.body, "_declared_fields", {})
        return [name for name, field in declared.items() if isinstance(field, FileField)]

    @property
    def takes_files(self) -> bool:
        return bool(self.file_fields)


def _route(
    method: str,
    path: str,
    handler: Callable[..., Any],
    *,
    gm: bool = False,
    system: System | None = None,
    **options: Any,
) -> Route:
    """A service brings its own guard. `gm` and `system` are for queries."""
    options.setdefault("name", handler.__name__)
    return Route(method, path, handler, guard=getattr(handler, "guard", Guard(gm, system)), **options)


def get(path: str, handler: Callable[..., Any], **options: Any) -> Route:
    return _route("GET", path, handler, writes=False, **options)


def listing(path: str, handler: Callable[..., Any], **options: Any) -> Route:
    return get(path, handler, many=True, **options)


def post(path: str, handler: Callable[..., Any], **options: Any) -> Route:
    return _route("POST", path, handler, **options)


def create(path: str, handler: Callable[..., Any], **options: Any) -> Route:
    return post(path, handler, status=201, **options)


def patch(path: str, handler: Callable[..., Any], **options: Any) -> Route:
    return _route("PATCH", path, handler, **options)


def delete(path: str, handler: Callable[..., Any], **options: Any) -> Route:
    return _route("DELETE", path, handler, status=204, **options)


def read(path: str, *, on: Any, **options: Any) -> Route:
    """GET one row. The route is named like `read_hero`."""

    def handler(member: Member, row_id: int = 0) -> Any:
        return visible_row(member, on, row_id)

    handler.__doc__ = f"Read one {on._meta.verbose_name}."
    return get(path, handler, name=f"read_{on._meta.model_name}", on=on, **options)


def children(path: str, model: Any, *, on: Any, **options: Any) -> Route:
    """GET the rows that point to the path's row, oldest first. The route is named like `list_hero_boons`."""
    parent = on._meta.model_name

    def handler(member: Member, row_id: int = 0) -> Any:
        return model.seen_by(member).filter(**{parent: visible_row(member, on, row_id).pk})

    handler.__doc__ = f"List the {model._meta.verbose_name_plural} of one {on._meta.verbose_name}."
    name = f"list_{parent}_{path.split('/')[-2].replace('-', '_')}"
    return listing(path, handler, name=name, on=on, **options)
