"""Reversing an entry, by appending another that puts its rows back."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from campaign.errors import Conflict, ConflictCode, Forbidden, NotFound
from campaign.models import PART, Entry, GameRow, Member, Recorded, UndoRight, Versioned
from campaign.recording.blocking import LONGEST_CHAIN, Obstacles, find_obstacles
from campaign.recording.edits import versions_without
from campaign.recording.gms_versions import raise_gms_versions
from campaign.recording.keys import ids_by_model, model_and_id
from campaign.recording.kinds import TableEntry
from campaign.recording.parts import PARTS, reverse_parts
from campaign.recording.recorder import Action, action
from campaign.recording.secrecy import UndoWatch
from rulebook.wording import counted


@dataclass(frozen=True)
class UndoPlan:
    """The entries that an undo would reverse, oldest first, or why it cannot be done."""

    entries: list[Entry]
    reason: str = ""
    blocker: int | None = None
    # The later entries that must be undone first, newest first, and whether this member can undo them all.
    chain: list[Entry] = field(default_factory=list)
    chain_possible: bool = False
    # The settling of rolls that the action brought about. Those have entries of their own, which stay.
    stays_settled: list[Entry] = field(default_factory=list)
    # Never shown: the rows that it would set aside, and not delete, for the sake of a GM's note.
    noted: set[str] = field(default_factory=set)

    @property
    def possible(self) -> bool:
        return not self.reason


def preview_undo(member: Member, seq: int) -> UndoPlan:
    """Say what undoing an entry would reverse, or what stands in the way."""
    entry = Entry.seen_by(member).defer(None).filter(seq=seq).first()
    if entry is None:
        raise NotFound
    if entry.undone:
        return UndoPlan([entry], "That has been undone already.")
    if entry.undo_right == UndoRight.NOBODY:
        return UndoPlan([entry], "That entry cannot be undone.")
    if not entry.may_be_undone_by(member):
        raise Forbidden("You can undo only your own actions, and none that involved dice.")
    entries = [entry]
    if entry.undo_right == UndoRight.GM:
        # A roll takes its later steps with it. A step alone can be undone too, or a roll and an action
        # between its steps could block each other for good.
        steps = Entry.objects.filter(campaign=member.campaign_id, root=entry.root or seq, seq__gt=seq)
        entries += steps.filter(undone=False).exclude(kind=PART).order_by("seq")
    found = find_obstacles(entries, member)
    all_theirs = all(link.may_be_undone_by(member) for link in found.chain)
    return UndoPlan(
        entries,
        reason=_reason(found, member),
        blocker=found.latest.seq if found.latest else None,
        chain=found.chain,
        chain_possible=bool(found.chain) and all_theirs and not found.secret,
        stays_settled=_settled_by(entry, member),
        noted=found.noted,
    )


@action()
def undo(act: Action, seq: int) -> Entry:
    """Undo an entry. A roll's re-roll, Edges and settling go with it."""
    plan = preview_undo(act.member, seq)
    if not plan.possible:
        raise Conflict(plan.reason, code=ConflictCode.UNDO_BLOCKED, blocker=plan.blocker)
    return _reverse(act, plan.entries, plan.noted, plan.stays_settled)


@action()
def undo_chain(act: Action, seq: int, *, chain: Sequence[int]) -> Entry:
    """Undo an entry with all that builds on it. `chain` gives the numbers of those, as the preview does."""
    plan = preview_undo(act.member, seq)
    if not (plan.possible or plan.chain_possible):
        raise Conflict(plan.reason, code=ConflictCode.UNDO_BLOCKED, blocker=plan.blocker)
    if any(link.seq not in chain for link in plan.chain):
        detail = "More builds on this than you agreed to undo. Look at it again."
        raise Conflict(detail, code=ConflictCode.UNDO_BLOCKED, blocker=plan.blocker)
    newest_first = sorted([*plan.entries, *plan.chain], key=lambda entry: -entry.seq)
    # Each action gets an undo of its own, which is as hidden as it is. A roll's steps go together.
    for _, steps in groupby(newest_first, key=lambda entry: entry.root or entry.seq):
        # Read afresh, as the undos before this one may have hidden them or given them back.
        entries = list(Entry.objects.filter(pk__in=[step.pk for step in steps]).order_by("seq"))
        _reverse(act, entries, plan.noted, plan.stays_settled if entries[0].seq == seq else ())
    return act.entries[-1]


def _reason(found: Obstacles, member: Member) -> str:
    if found.too_many:
        return f"More than {LONGEST_CHAIN} later entries build on this."
    if found.latest:
        return f"Undo entry {found.latest.seq} first, as it builds on this: {found.latest.text}"
    return f"Only the {member.campaign.gm_title} can undo this now." if found.secret else ""


def _settled_by(entry: Entry, member: Member) -> list[Entry]:
    """An action settles rolls just before its own entry, which relies on all that their entries did."""
    steps = Entry.objects.filter(campaign=entry.campaign_id, root__isnull=False).exclude(kind=PART)
    relied_on, settling = set(entry.touched.split()), []
    seq = entry.seq - 1
    while not entry.root and (step := steps.filter(seq=seq).first()):
        settles = any("status" in (change["before"] or {}) for change in step.changes)
        made = {change["row"] for change in step.changes if change["before"] is None}
        if not (settles and relied_on >= set(step.touched.split()) - made):
            break
        if step.is_seen_by(member) and not step.undone:
            settling.append(step)
        seq -= 1
    return settling[::-1]


def _reverse(
    act: Action, entries: list[Entry], noted: Collection[str], stays_settled: Sequence[Entry]
) -> Entry:
    """Undo one entry and its later steps, which come oldest first."""
    if PARTS in entries[0].data:
        return reverse_parts(act, entries[0])
    watch = UndoWatch(act.campaign, entries)
    Entry.objects.filter(pk__in=[entry.pk for entry in entries]).update(undone=True)
    for entry in reversed(entries):
        _put_back(act, entry, noted)
    first = entries[0]
    if settled := sum(not each.hidden for each in stays_settled):
        act.note(f"{counted(settled, 'roll')} that it settled {'stays' if settled == 1 else 'stay'} settled")
    reversal = act.log(
        TableEntry.UNDO,
        f"{act.member.name} undoes: {first.text}",
        scene=first.scene,
        heroes=first.heroes,
        data={"undoes": [entry.seq for entry in entries]},
        hidden=first.hidden,
        audience=first.audience,
        undo_right=UndoRight.NOBODY,
    )
    watch.finish(reversal)
    raise_gms_versions(reversal.changes, reversal.seq)
    return reversal


def _put_back(act: Action, entry: Entry, noted: Collection[str]) -> None:
    befores = {change["row"]: change["before"] for change in entry.changes}
    for model, ids in ids_by_model(befores).items():
        if issubclass(model, GameRow):
            act.preload(model, ids)
    edited = [key for key, before in befores.items() if before and "version" in before]
    versions = versions_without(act, edited, entry) if edited else {}
    for key, before in befores.items():
        row = _restore(act, key, before, noted)
        if key in versions and isinstance(row, Versioned):
            row.version = versions[key]


def _restore(act: Action, key: str, before: dict[str, object] | None, noted: Collection[str]) -> Recorded:
    model, row_id = model_and_id(key)
    row: Recorded = act.follow(model, row_id) if issubclass(model, GameRow) else act.campaign
    if before is not None:
        for column, value in before.items():
            setattr(row, column, value)
    elif key in noted and isinstance(row, GameRow):
        row.set_aside()
    else:
        act.delete(row)
    return row
