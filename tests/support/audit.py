"""Holds every write to the recorder's promises. `Person` runs it around each request that the tests send."""

from contextlib import contextmanager

from django.db import transaction

from boonkeeper.api_docs.entry_kinds import GROUPS
from campaign.models import Campaign, Entry, Member, Role, UndoRight
from campaign.recording.undo import UNDO, recorded_models, undo

DECLARED_KINDS = {kind.value for group in GROUPS for kind in group}


def snapshot():
    """Every recorded row in the database."""
    return {row.key: row.state() for model in recorded_models().values() for row in model.objects.all()}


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


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@contextmanager
def audited():
    """Check that what was recorded inside the block is what changed, and that undo restores it."""
    before, numbers = snapshot(), dict(Campaign.objects.values_list("id", "seq"))
    yield
    if set(Campaign.objects.values_list("id", flat=True)) != set(numbers):
        return  # A whole campaign came or went, with its history.
    entries = [
        entry
        for campaign, seq in numbers.items()
        for entry in Entry.objects.filter(campaign=campaign, seq__gt=seq).order_by("seq")
    ]
    assert replayed(before, entries) == snapshot()
    assert {entry.kind for entry in entries} <= DECLARED_KINDS
    if entries and all(entry.undo_right != UndoRight.NOBODY and entry.kind != UNDO for entry in entries):
        with rolled_back():
            gm = Member.objects.filter(campaign=entries[0].campaign_id, role=Role.GM, gone=False).first()
            for entry in reversed(entries):
                undo(gm, entry.seq)
            assert snapshot() == before
