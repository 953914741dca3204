"""How a route or page is listed for `test_every_route`. Each `tests/access/list_*.py` has a `CASES` list."""

from collections.abc import Callable
from dataclasses import dataclass

GM = frozenset({"gm"})
OWNER = GM | {"owner"}
MEMBERS = OWNER | {"other"}
ACCOUNTS = MEMBERS | {"outsider"}
ANYONE = ACCOUNTS | {"anonymous"}


@dataclass(frozen=True)
class Case:
    """One URL name, and who gets through. A route's case covers its `api:` and its `do:` form.

    `prepare(table)` builds what the request needs, and returns the path's id (or a dict of the path's
    parts, or None) and a valid body or query. Without it, the id is the campaign's and the body is empty.
    """

    name: str
    allowed: frozenset[str]
    prepare: Callable | None = None
    system: str = "gnosis"
    # For a page: how it is asked for. A route knows its own method.
    method: str = "GET"
    # The body holds a file, so the API also gets it as a form.
    multipart: bool = False
