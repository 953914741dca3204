"""Set-up that many tests share is played through the API once, and after that its SQL is replayed."""

from django.db import connection

from campaign.models import Campaign, Entry, Member
from tests.support.audit import WRITES_NOTHING, rows_of

_played = {}


def restart_ids():
    """Make ids repeat from test to test on PostgreSQL, as on SQLite, where a rollback takes them back.

    Each table starts at another number, so that one's id cannot pass for another's.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT setval(oid, 1000 * row_number() OVER (ORDER BY relname))"
                " FROM pg_class WHERE relkind = 'S'"
            )


def played_once(set_up):
    """What `set_up()` returns. It is really run only once for a table at which nothing has happened yet."""
    if Entry.objects.count() > 1:
        return set_up()
    start = repr([set_up.__qualname__, rows_of([Campaign, Member])])
    if start not in _played:
        _played[start] = _play(set_up)
        return _played[start][0]
    result, writes = _played[start]
    with connection.cursor() as cursor:
        for sql, params, many in writes:
            (cursor.executemany if many else cursor.execute)(sql, params)
    return result


def _play(set_up):
    writes = []

    def note(execute, sql, params, many, context):
        if not sql.startswith(WRITES_NOTHING):
            writes.append((sql, params, many))
        return execute(sql, params, many, context)

    with connection.execute_wrapper(note):
        return set_up(), writes
