"""An entry with more changes than one can hold. They are in its parts, which follow it and are never shown.

The entry itself relies on every row that they change, so it blocks and is blocked like any other. Its rows
are written a statement at a time, and what is derived from them waits until the lock is free.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from django.db import connection, connections
from django.db.models import F, QuerySet

from campaign.models import PART, Change, Concealable, Entry, Recorded, UndoRight
from campaign.recording.deriving import derive_missing
from campaign.recording.gms_versions import raise_gms_versions
from campaign.recording.keys import ids_by_model, model_and_id
from campaign.recording.kinds import TableEntry
from campaign.recording.recorder import Action
from campaign.recording.secrecy import take_back
from campaign.recording.signals import tell_of
from campaign.recording.transactions import afterwards

# The key of an entry's `data` that counts its parts.
PARTS = "parts"
# So few rows are derived at once, like those of any other action.
FEW = 10


def parts_of(entry: Entry) -> QuerySet[Entry]:
    """Those that are in force."""
    return Entry.objects.filter(campaign=entry.campaign_id, root=entry.seq, kind=PART, undone=False).order_by(
        "seq"
    )


def changes_of(entry: Entry) -> Iterator[list[Change]]:
    """Its own, and then each part's."""
    yield entry.changes
    if PARTS in entry.data:
        yield from parts_of(entry).values_list("changes", flat=True).iterator(chunk_size=5)


def new_part(campaign_id: int, seq: int, changes: list[Change], **columns: object) -> Entry:
    return Entry(
        campaign_id=campaign_id,
        seq=seq,
        kind=PART,
        hidden=True,
        undo_right=UndoRight.NOBODY,
        touched=_as_keys(change["row"] for change in changes),
        changes=changes,
        **columns,
    )


def columns_shared_with(entry: Entry) -> dict[str, object]:
    """What a part has from its entry. A page's revisions tell who and when from the part alone."""
    shared = {name: getattr(entry, name) for name in ("at", "actor_id", "actor_name", "session", "text")}
    return shared | {"root": entry.seq}


def make_room(act: Action, entry: Entry, relied_on: Iterable[str]) -> None:
    """Just after the entry is logged: keep the next numbers for its parts."""
    entry.touched, entry.reads = _as_keys(relied_on), None
    entry.save(update_fields=["touched", "reads"])
    act.campaign.seq += entry.data[PARTS]
    type(act.campaign).objects.filter(pk=act.campaign.pk).update(seq=act.campaign.seq)


def write_updates(act: Action, changes: Sequence[Change]) -> None:
    """Give each of these rows its `after`, just before the entry is logged."""
    alike: dict[tuple[type[Recorded], tuple[str, ...]], list[tuple[int, dict[str, object]]]]
    alike = defaultdict(list)
    for change in changes:
        model, row_id = model_and_id(change["row"])
        if after := change["after"]:
            alike[model, tuple(after)].append((row_id, after))
    for (model, columns), rows in alike.items():
        _update(model, columns, rows)
    for (model, columns), rows in alike.items():
        if model.derived:
            derive = model.derive_after if len(changes) <= FEW else model.put_off_deriving
            derive(model._default_manager.filter(pk__in=[row_id for row_id, _ in rows]), frozenset(columns))
    raise_gms_versions(changes, act.seq)
    tell_of(changes, act.campaign.pk)
    if len(changes) > FEW:
        afterwards(partial(derive_missing, act.campaign.pk))


def _update(model: type[Recorded], columns: Sequence[str], rows: list[tuple[int, dict[str, object]]]) -> None:
    # `bulk_update` would take seconds to build its statement, and the lock is held.
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    fields, database, quote = (
        [by_name[name] for name in columns],
        connections["default"],
        connection.ops.quote_name,
    )
    settings = ", ".join(f"{quote(str(field.column))} = %s" for field in fields)
    values = [
        [*(field.get_db_prep_save(after[field.attname], database) for field in fields), row_id]
        for row_id, after in rows
    ]
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {quote(model._meta.db_table)} SET {settings} WHERE id = %s", values)


def reverse_parts(act: Action, entry: Entry) -> Entry:
    """Undo an entry that has parts, with another such."""
    undoing = [[_reversed(change) for change in part] for part in changes_of(entry) if part][::-1]
    every = [change for part in undoing for change in part]
    updates = [change for change in every if change["after"]]
    _settle_versions(act, updates)
    write_updates(act, updates)
    for model, ids in ids_by_model(change["row"] for change in every if not change["after"]).items():
        model._default_manager.filter(pk__in=ids).only("pk").delete()
    # In a chain, the undos before and after this one may be of the same rows.
    act.forget(change["row"] for change in every)
    Entry.objects.filter(pk=entry.pk).update(undone=True)
    parts_of(entry).update(undone=True)
    reversal = act.log(
        TableEntry.UNDO,
        f"{act.member.name} undoes: {entry.text}",
        data={"undoes": [entry.seq], PARTS: len(undoing)},
        hidden=True,
        undo_right=UndoRight.NOBODY,
    )
    take_back(reversal, _hidden_again(updates))
    make_room(act, reversal, entry.touched.split())
    # Like the undo itself, they are not in force: they block nothing, and are no page's revision.
    shared = columns_shared_with(reversal) | {"undone": True}
    Entry.objects.bulk_create(
        new_part(entry.campaign_id, seq, part, **shared) for seq, part in enumerate(undoing, reversal.seq + 1)
    )
    return reversal


def _reversed(change: Change) -> Change:
    if change["before"] is None:
        # Its words stay in the part that made it. To copy thousands of pages would hold up play.
        return {"row": change["row"], "before": {"gone": False}, "after": None}
    return {"row": change["row"], "before": change["after"], "after": change["before"]}


def _hidden_again(updates: list[Change]) -> list[Concealable]:
    hiding = (model_and_id(change["row"]) for change in updates if (change["after"] or {}).get("hidden"))
    rows = (model(**{"pk": row_id}) for model, row_id in hiding)
    return [row for row in rows if isinstance(row, Concealable)]


def _settle_versions(act: Action, updates: list[Change]) -> None:
    """A row gets its old version back, unless an edit of its other columns has come since."""
    sides = {change["row"]: (change["before"] or {}, change["after"] or {}) for change in updates}
    for model, ids in ids_by_model(key for key, (before, _) in sides.items() if "version" in before).items():
        for row_id, version in model._default_manager.filter(pk__in=ids).values_list("pk", F("version")):
            before, after = sides[f"{model._meta.model_name}:{row_id}"]
            if before["version"] != version:
                before["version"], after["version"] = version, act.seq


def _as_keys(keys: Iterable[str]) -> str:
    return f" {' '.join(sorted(set(keys)))} "
