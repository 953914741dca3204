"""Editing typed text without overwriting someone else's.

A row's version is the number of the entry that last edited it, so the history says what any field held then.
Where a row has a part for the GM alone, only the GM's version follows that: see `version_for`.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from django.db.models import Q

from campaign.errors import Conflict, ConflictCode
from campaign.models import PART, Entry, Recorded, Versioned
from campaign.models.gms_part import WithGmsPart, version_for
from campaign.recording.kinds import TableEntry
from campaign.recording.recorder import Action


def edit(
    act: Action,
    row: Recorded,
    values: dict[str, Any],
    version: int | None = None,
    parts: Mapping[str, Callable[[Any], object]] | None = None,
) -> list[str]:
    """Set these fields, and name the ones that changed. With a version, refuse if any changed since then.

    Where one column holds several things, `parts` has a function that picks out those being edited.
    """
    require_current(act, row, values, version, parts)
    changed = [name for name, value in values.items() if getattr(row, name) != value]
    for name in changed:
        setattr(row, name, values[name])
    mark_edited(act, row, changed)
    return changed


def require_current(
    act: Action,
    row: Recorded,
    names: Iterable[str],
    version: int | None,
    parts: Mapping[str, Callable[[Any], object]] | None = None,
) -> None:
    """The check that `edit` makes, for a service that spreads one edit over several entries."""
    current = version_for(row, act.member)
    if (
        version is not None
        and version != current
        and (stale := _changed_since(act, row, names, version, parts or {}))
    ):
        raise Conflict(
            "Someone else changed this while you were editing.",
            code=ConflictCode.STALE_VERSION,
            version=current,
            current=stale,
        )


def mark_edited(act: Action, row: Recorded, columns: Iterable[str]) -> None:
    """Raise the row's version, for those who can see these columns."""
    assert isinstance(row, Versioned)
    shown = set(columns)
    if isinstance(row, WithGmsPart) and shown & row.gms_columns:
        shown -= row.gms_columns
        row.gm_version = act.seq
        type(row)._default_manager.filter(pk=row.pk).update(gm_version=act.seq)
    if shown:
        row.version = act.seq


def _changed_since(
    act: Action,
    row: Recorded,
    names: Iterable[str],
    version: int,
    parts: Mapping[str, Callable[[Any], object]],
) -> dict[str, object]:
    """What each field that has changed holds now."""

    def edited(name: str, value: object) -> object:
        return parts[name](value) if name in parts else value

    now = {name: edited(name, getattr(row, name)) for name in names}
    if version > act.campaign.seq:
        return now
    later = Entry.objects.filter(campaign=act.campaign, seq__gt=version, touched__contains=f" {row.key} ")
    # A part is numbered after its entry, whose number is the version.
    later = later.exclude(kind=PART, root__lte=version)
    then: dict[str, Any] = {}
    for changes in later.order_by("seq").values_list("changes", flat=True).iterator():
        for change in changes:
            if change["row"] == row.key:
                then = (change["before"] or change["after"]) | then
    return {name: value for name, value in now.items() if name in then and edited(name, then[name]) != value}


def versions_without(act: Action, keys: Collection[str], undone: Entry) -> dict[str, int]:
    """The version of each of these rows once this edit is undone.

    If the text is again just as it was at an earlier version, it has that one. Otherwise a later edit
    still stands, and it needs a new one, or a form that shows the undone text would pass as up to date.
    """
    versions = dict.fromkeys(keys, act.seq)
    # For each row that is still in question, the oldest edit known to be undone.
    back_to = dict.fromkeys(keys, undone.seq)
    history = Entry.objects.filter(_touching(keys), campaign=act.campaign).order_by("-seq")
    for entry in history.only("seq", "kind", "undone", "data", "changes").iterator(chunk_size=1):
        for change in entry.changes:
            key, before = change["row"], change["before"]
            if key not in back_to or not before or "version" not in before:
                continue
            if entry.kind == TableEntry.UNDO:
                back_to[key] = min([back_to[key], *entry.data.get("undoes", [])])
            elif not entry.undone:
                del back_to[key]
                continue
            if entry.seq <= back_to[key]:
                versions[key] = before["version"]
                del back_to[key]
        if not back_to:
            break
    return versions


def _touching(keys: Collection[str]) -> Q:
    """The entries that touched these rows. For several rows, those that touched any row of their models."""
    marks = {f" {key} " if len(keys) == 1 else f" {key.split(':')[0]}:" for key in keys}
    return Q(*[("touched__contains", mark) for mark in marks], _connector=Q.OR)
