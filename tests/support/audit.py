"""Holds every write to the recorder's promises. `Person` runs it around each request that the tests send."""

import re
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import connection, transaction

from boonkeeper.api_docs.entry_kinds import GROUPS
from boonkeeper.entry_data import EntryData
from campaign.models import PART, Campaign, Entry, Member, Role, UndoRight
from campaign.recording.keys import recorded_models
from campaign.recording.kinds import TableEntry
from campaign.recording.undo import undo

DECLARED_KINDS = {kind.value for group in GROUPS for kind in group}
WRITES_NOTHING = ("SELECT", "SAVEPOINT", "RELEASE", "ROLLBACK")
auditing = ContextVar("auditing", default=True)


def snapshot():
    """Every recorded row in the database."""
    return rows_of(recorded_models().values())


def rows_of(models):
    return {row.key: row.state() for model in models for row in model.objects.all()}


class WrittenTables:
    """Reads each recorded table just before the first statement that may change it.

    It goes by the SQL that reaches the database, so it also sees a write that went round the recorder.
    """

    def __init__(self):
        self.models, self.before = [], {}

    def __call__(self, execute, sql, params, many, context):
        if not sql.startswith(WRITES_NOTHING):
            words = set(re.findall(r"\w+", sql.lower()))
            for model in recorded_models().values():
                if model._meta.db_table in words and model not in self.models:
                    self.models.append(model)
                    self.before |= rows_of([model])
        return execute(sql, params, many, context)

    def now(self):
        return rows_of(self.models)


@contextmanager
def written_tables():
    written = WrittenTables()
    with connection.execute_wrapper(written):
        yield written


def replayed(state, entries):
    """The state that these entries claim to lead to."""
    state = dict(state)
    for entry in entries:
        for change in entry.changes:
            key, before, after = change["row"], change["before"], change["after"]
            held = state.get(key)
            assert before == (held and {name: held[name] for name in before or held}), change
            if after is None:
                del state[key]
            else:
                state[key] = (held or {}) | after
    return state


def undeclared_keys(entries):
    """An id under such a key would not be renumbered by an import."""
    return {key for entry in entries for key in entry.data} - EntryData.__annotations__.keys()


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@contextmanager
def unaudited():
    """For building what a test starts from. `tests/access` audits every route that this may use."""
    token = auditing.set(False)
    try:
        yield
    finally:
        auditing.reset(token)


@contextmanager
def unchanged():
    """Check that the block changes no recorded row and adds no entry."""
    entries = Entry.objects.count()
    with written_tables() as written:
        yield
    assert written.now() == written.before
    assert Entry.objects.count() == entries


@contextmanager
def audited():
    """Check that what was recorded inside the block is what changed, and that undo restores it."""
    if not auditing.get():
        yield
        return
    numbers = dict(Campaign.objects.values_list("id", "seq"))
    with written_tables() as written:
        yield
        if set(Campaign.objects.values_list("id", flat=True)) != set(numbers):
            return  # A whole campaign came or went, with its history.
        entries = [
            entry
            for campaign, seq in numbers.items()
            for entry in Entry.objects.filter(campaign=campaign, seq__gt=seq).order_by("seq")
        ]
        assert replayed(written.before, entries) == written.now()
        entries = [entry for entry in entries if entry.kind != PART]
        assert {entry.kind for entry in entries} <= DECLARED_KINDS
        assert not undeclared_keys(entries), "Declare them in boonkeeper/entry_data.py."
        if entries and all(
            entry.undo_right != UndoRight.NOBODY and entry.kind != TableEntry.UNDO for entry in entries
        ):
            with rolled_back():
                gm = Member.objects.filter(campaign=entries[0].campaign_id, role=Role.GM, gone=False).first()
                for entry in reversed(entries):
                    undo(gm, entry.seq)
                assert written.now() == written.before
