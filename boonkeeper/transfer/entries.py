"""Checks and renumbers the history. Undo may apply an entry's `changes`, so they get a row's checks."""

from django.db import models

from boonkeeper.transfer.columns import change_check, moment, record_check, renumber
from boonkeeper.transfer.consistency import Consistency
from boonkeeper.transfer.faults import Misfit
from boonkeeper.transfer.layout import Record, columns, name_of
from boonkeeper.transfer.numbering import NOT_A_KEY, Numbering, read_key
from campaign.models import PART, Campaign, Entry, Member, Recorded, UndoRight
from campaign.recording.kinds import TableEntry
from campaign.search import searchable

_TIMES = [field.attname for field in columns(Entry) if isinstance(field, models.DateTimeField)]
_FOREIGN_KEYS = {field.attname for field in columns(Entry) if field.is_relation}
_OF_THE_PAST = {field.attname for field in columns(Entry)} - _FOREIGN_KEYS - {"changes"}


def clean_entry(entry: Record, ids: Numbering, consistency: Consistency) -> None:
    record_check(Entry)(entry)
    if entry["root"] is not None and entry["root"] > entry["seq"]:
        raise Misfit("must be the number of an earlier entry", "root")
    if entry["kind"] == TableEntry.UNDO and entry["undo_right"] != UndoRight.NOBODY:
        raise Misfit("must be 'nobody' for an undo", "undo_right")
    # A part repeats its entry's text, and is never searched for.
    entry["words"] = "" if entry["kind"] == PART else _searchable_words(entry)
    for column in _TIMES:
        if entry[column] is not None:
            entry[column] = moment(entry[column], column)
    # Its foreign keys must hold now. All else in an entry is of the past.
    renumber(Entry, entry, ids, only=_FOREIGN_KEYS)
    renumber(Entry, entry, ids, only=_OF_THE_PAST, past=True)
    for place, change in enumerate(entry["changes"]):
        try:
            _clean_change(entry, change, ids, consistency)
        except Misfit as misfit:
            raise misfit.inside("changes", place) from None
    changed = {change["row"] for change in entry["changes"]}
    if len(changed) < len(entry["changes"]):
        raise Misfit("names one row twice", "changes")
    entry["touched"] = f" {' '.join(sorted(changed.union(entry['touched'].split())))} "


def _searchable_words(entry: Record) -> str:
    """An older file folded them by other rules. They may hold more than the entry's text, but never less."""
    text, words = searchable(entry["text"]), searchable(entry["words"])
    return words if text in words else f"{text} {words}".strip()


def _clean_change(entry: Record, change: Record, ids: Numbering, consistency: Consistency) -> None:
    try:
        model, old = read_key(change["row"])
    except Misfit as misfit:
        raise misfit.inside("row") from None
    # An action can rely on a picture, but none changes one.
    if not issubclass(model, Recorded):
        raise Misfit(NOT_A_KEY, "row")
    before, after = change["before"], change["after"]
    whole = before is None or after is None
    if not (before or after) or (not whole and before.keys() != after.keys()):
        raise Misfit("must give the same columns before and after")
    # An entry that can still be undone. A later step of a roll goes with it, whatever its own right.
    live = not entry["undone"] and (entry["undo_right"] != UndoRight.NOBODY or entry["root"] is not None)
    if live and (after is None or (before is None and model in (Campaign, Member))):
        raise Misfit("is not something that can be undone")
    if model is Campaign and "system" in (before or ()):
        raise Misfit("cannot change the campaign's game")
    for side in ("before", "after"):
        if change[side] is not None:
            try:
                change_check(model)(change[side])
                if live and side == "before":
                    consistency.undoing(model, old, before, entry["seq"])
                renumber(model, change[side], ids, past=not live or side == "after")
            except Misfit as misfit:
                raise misfit.inside(side) from None
    name = name_of(model)
    new = ids.row(name, old) if live else ids.mention(name, old)
    change["row"] = f"{name}:{new}"
