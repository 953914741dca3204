"""Checks and renumbers the history. Undo may apply an entry's `changes`, so they get a row's checks."""

import re
from typing import Any

from boonkeeper.transfer.columns import change_check, moment, record_check, renumber
from boonkeeper.transfer.faults import Misfit
from boonkeeper.transfer.layout import name_of, named_models
from boonkeeper.transfer.numbering import Numbering
from boonkeeper.transfer.watch import Watch
from campaign.models import Campaign, Entry, Member, UndoRight
from campaign.recording.undo import UNDO, recorded_models

ROW_KEY = re.compile(r"([a-z]{1,40}):([0-9]{1,19})")


def clean_entry(entry: dict[str, Any], ids: Numbering, watch: Watch) -> None:
    record_check(Entry)(entry)
    if entry["root"] is not None and entry["root"] > entry["seq"]:
        raise Misfit("must be the number of an earlier entry", "root")
    if entry["kind"] == UNDO and entry["undo_right"] != UndoRight.NOBODY:
        raise Misfit("must be 'nobody' for an undo", "undo_right")
    entry["at"] = moment(entry["at"], "at")
    renumber(Entry, entry, ids, past=True, skip=["actor_id", "changes"])
    entry["actor_id"] = entry["actor_id"] and ids.row("member", entry["actor_id"])
    touched = set()
    for key in entry["touched"].split():
        model, old = _row(key, "touched")
        touched.add(f"{name_of(model)}:{ids.mention(name_of(model), old)}")
    changed = set()
    for place, change in enumerate(entry["changes"]):
        try:
            _clean_change(entry, change, ids, watch)
        except Misfit as misfit:
            raise misfit.inside("changes", place) from None
        changed.add(change["row"])
    if len(changed) < len(entry["changes"]):
        raise Misfit("names one row twice", "changes")
    entry["touched"] = f" {' '.join(sorted(touched | changed))} "


def _row(key: str, column: str) -> tuple[Any, int]:
    """An action can rely on a picture, though none changes one."""
    found = ROW_KEY.fullmatch(key)
    model = found and (named_models() if column == "touched" else recorded_models()).get(found[1])
    if not found or not model:
        raise Misfit("must name rows like hero:3", column)
    return model, int(found[2])


def _clean_change(entry: dict[str, Any], change: dict[str, Any], ids: Numbering, watch: Watch) -> None:
    model, old = _row(change["row"], "row")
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
                change_check(model, whole=whole)(change[side])
                if live and side == "before":
                    watch.undoing(model, old, before, entry["seq"])
                renumber(model, change[side], ids, past=not live or side == "after")
            except Misfit as misfit:
                raise misfit.inside(side) from None
    change["row"] = f"{name_of(model)}:{(ids.row if live else ids.mention)(name_of(model), old)}"
