import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError, connection, transaction

# SQLite makes waiting writers poll, and under load some starve. A lock queues them instead.
_sqlite_writer = threading.RLock()
LONGEST_WAIT = 30
# When this process last got a write through, by `time.monotonic`.
latest_commit = float("-inf")


class DatabaseBusy(OperationalError):
    """Another writer has held the database for too long."""


@contextmanager
def writing() -> Iterator[None]:
    """A transaction that will write. It can be nested."""
    global latest_commit
    outermost = not connection.in_atomic_block
    # Inside a transaction SQLite's own lock is ours already, and waiting for this one could deadlock.
    queued = outermost and connection.vendor == "sqlite"
    if queued and not _sqlite_writer.acquire(timeout=LONGEST_WAIT):
        raise DatabaseBusy("database is locked")
    try:
        with transaction.atomic():
            yield
        if outermost:
            latest_commit = time.monotonic()
    finally:
        if queued:
            _sqlite_writer.release()


@contextmanager
def snapshot() -> Iterator[None]:
    """Every query inside sees the same moment, and no writer waits for them."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        # Outside `atomic`, Django would have the server copy each whole result before sending any of it.
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        # Django's own transaction would take the write lock at once.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
