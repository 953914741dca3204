import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

from django.db import Error, OperationalError, connection, transaction

# SQLite makes waiting writers poll, and under load some starve. A lock queues them instead.
_sqlite_writer = threading.RLock()
LONGEST_WAIT = 30
# When this process last got a write through, by `time.monotonic`.
latest_commit = float("-inf")
# The threads of this process that are writing, or waiting to.
_writers: set[int] = set()
# The most seconds that long work stands aside at a time, so that a busy server cannot stop it.
LONGEST_GIVING_WAY = 0.1
# In seconds: how long a thread may keep the interpreter from another that is waiting for it.
USUAL_TURN, SHORT_TURN = sys.getswitchinterval(), 0.0002
_long_workers: set[int] = set()
_long_work_lock = threading.Lock()
_afterwards: ContextVar[list[Callable[[], None]] | None] = ContextVar("afterwards", default=None)


class DatabaseBusy(OperationalError):
    """Another writer has held the database for too long."""


@contextmanager
def writing() -> Iterator[None]:
    """A transaction that will write. It can be nested."""
    if _afterwards.get() is not None:
        with _transaction():
            yield
        return
    chores: list[Callable[[], None]] = []
    before = _afterwards.set(chores)
    _writers.add(threading.get_ident())
    try:
        with _transaction():
            yield
    finally:
        _writers.discard(threading.get_ident())
        _afterwards.reset(before)
    for chore in chores:
        # The write stands, and must be answered as such. The server's chores make up for a failure here.
        with suppress(Error):
            chore()


def afterwards(chore: Callable[[], None]) -> None:
    """Inside `writing`: do this once it has committed. `on_commit` would run while others still wait."""
    chores = _afterwards.get()
    assert chores is not None
    chores.append(chore)


@contextmanager
def long_work() -> Iterator[None]:
    """For seconds of work that cannot `give_way`, such as a library's parse: threads take shorter turns."""
    with _long_work_lock:
        _long_workers.add(threading.get_ident())
        sys.setswitchinterval(SHORT_TURN)
    try:
        yield
    finally:
        with _long_work_lock:
            _long_workers.discard(threading.get_ident())
            if not _long_workers:
                sys.setswitchinterval(USUAL_TURN)


def give_way() -> None:
    """Long work calls this between its steps, to let an action that is under way go first.

    Python runs one thread at a time. Without this, each query of a roll would wait 5 ms for ours.
    """
    time.sleep(0)
    until = time.monotonic() + LONGEST_GIVING_WAY
    while _writers and _afterwards.get() is None and time.monotonic() < until:
        time.sleep(0.002)


@contextmanager
def _transaction() -> Iterator[None]:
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
