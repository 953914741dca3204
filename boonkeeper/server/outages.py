"""A database that is full, read-only or away: saying so, and getting over it."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django import db

from campaign.errors import Problem
from campaign.recording import transactions

logger = logging.getLogger(__name__)

FULL = "is full, or its disk cannot be written"
READ_ONLY = "is read-only"
BUSY = "is busy"
DAMAGED = "is damaged"
AWAY = "cannot be reached"
# By the start of SQLite's name for the error, or of PostgreSQL's SQLSTATE.
STATES = {
    FULL: ("SQLITE_FULL", "SQLITE_IOERR", "53100", "58"),
    READ_ONLY: ("SQLITE_READONLY", "SQLITE_PERM", "25006"),
    BUSY: ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_PROTOCOL", "40", "53", "55P03", "57014"),
    DAMAGED: ("SQLITE_CORRUPT", "SQLITE_NOTADB", "XX001", "XX002"),
    AWAY: ("SQLITE_CANTOPEN", "08", "57P"),
}
SECONDS_BETWEEN_LOG_LINES = 10

_latest_outage = _latest_read_only = _latest_log_line = float("-inf")
_thread = threading.local()


class Unavailable(Problem):
    status = 503
    code = "unavailable"


def state_of(error: BaseException) -> str | None:
    """What is wrong with the database, or None for an error that is our own fault."""
    if isinstance(error, transactions.DatabaseBusy):
        return BUSY
    if not isinstance(error, db.Error):
        return None
    code = getattr(error.__cause__, "sqlite_errorname", None) or getattr(error.__cause__, "sqlstate", None)
    if code is None:
        return AWAY if isinstance(error, db.OperationalError | db.InterfaceError) else None
    return next((state for state, codes in STATES.items() if code.startswith(codes)), None)


def note(error: BaseException) -> Unavailable | None:
    """If this error is an outage, tell the operator, and give what to tell the caller."""
    global _latest_outage, _latest_read_only, _latest_log_line
    state = state_of(error)
    if state is None:
        return None
    now = time.monotonic()
    if state == READ_ONLY:
        _latest_read_only = now
    _latest_outage = now
    if now - _latest_log_line > SECONDS_BETWEEN_LOG_LINES:
        _latest_log_line = now
        logger.error("The database %s: %s", state, str(error).partition("\n")[0])
    return Unavailable(f"The server's database {state}. Try again soon, and tell whoever runs the server.")


def renew_connection() -> None:
    """A connection stays read-only or broken when the cause is gone, so each thread opens a new one."""
    if getattr(_thread, "renewed", float("-inf")) < _latest_outage and not db.connection.in_atomic_block:
        # Until a write gets through, the new one may be read-only too, and is not worth keeping.
        if _latest_read_only <= transactions.latest_commit:
            _thread.renewed = _latest_outage
        with suppress(db.Error):
            db.connection.close()


@contextmanager
def sound_connection() -> Iterator[None]:
    """For work outside a request, where Django does not look after the connection."""
    renew_connection()
    try:
        yield
    except db.Error as error:
        note(error)
        raise
