"""Why a request was turned down, other than by the rules (`rulebook.refusal`)."""

from typing import Any


class Problem(Exception):
    status = 400
    code = "invalid"

    def __init__(self, detail: str, *, code: str | None = None, **extra: Any) -> None:
        super().__init__(detail)
        self.detail = detail
        self.code = code or self.code
        self.extra = extra


class BadInput(Problem):
    def __init__(self, field: str, detail: str) -> None:
        super().__init__(detail, fields={field: [detail]})


class Forbidden(Problem):
    status = 403
    code = "forbidden"


class NotFound(Problem):
    """Worded the same for what is missing and for what is secret."""

    status = 404
    code = "not_found"

    def __init__(self, detail: str = "That is not here, or it is not yours to see.") -> None:
        super().__init__(detail)


class Conflict(Problem):
    status = 409
    code = "conflict"
