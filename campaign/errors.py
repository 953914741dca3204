"""Why a request was turned down, other than by the rules (`rulebook.refusal`)."""

from enum import StrEnum, auto
from typing import Any


class ForbiddenCode(StrEnum):
    FORBIDDEN = auto()
    REMOVED = auto()
    TOKEN_LIMITED = auto()


class ConflictCode(StrEnum):
    ALREADY_MENDED = auto()
    ALREADY_SEATED = auto()
    ALREADY_SETTLED = auto()
    CONFLICT = auto()
    FAVOR_COST_EXCEEDED = auto()
    IN_PROGRESS = auto()
    KEY_REUSED = auto()
    SESSION_ENDED = auto()
    STALE_VERSION = auto()
    UNDO_BLOCKED = auto()


class Problem(Exception):
    status = 400
    code: str = "invalid"

    def __init__(
        self, detail: str, *, code: ForbiddenCode | ConflictCode | None = None, **extra: Any
    ) -> None:
        super().__init__(detail)
        self.detail = detail
        self.code = str(code or self.code)
        self.extra = extra


class BadInput(Problem):
    def __init__(self, field: str, detail: str) -> None:
        super().__init__(detail, fields={field: [detail]})


class Forbidden(Problem):
    status = 403
    code = ForbiddenCode.FORBIDDEN


class NotFound(Problem):
    """Worded the same for what is missing and for what is secret."""

    status = 404
    code = "not_found"

    def __init__(self, detail: str = "That is not here, or it is not yours to see.") -> None:
        super().__init__(detail)


class Conflict(Problem):
    status = 409
    code = ConflictCode.CONFLICT
