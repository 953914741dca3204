"""Reversing an entry, by appending another that puts its rows back."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from django.apps import apps
from django.db.models import QuerySet

from campaign.errors import Conflict, Forbidden, NotFound
from campaign.models import Entry, Member, Recorded, UndoRight
from campaign.recording.recorder import Action, action

UNDO = "undo"
# Kinds of entry that only add rows, and need no more of the rest than that they exist. Other apps add theirs.
NEED_ONLY_EXISTENCE: set[str] = set()

Firsts = dict[str, tuple[int, dict | None]]


@dataclass(frozen=True)
class UndoPlan:
    """The entries that an undo would reverse, oldest first, or why it cannot be done."""

    entries: list[Entry]
    reason: str = ""
    blocker: int | None = None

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
        entries += steps.filter(undone=False).order_by("seq")
    blocker = _latest_blocker(entries, member)
    if blocker is None:
        return UndoPlan(entries)
    if seen := Entry.seen_by(member).filter(seq=blocker).first():
        return UndoPlan(entries, f"Undo entry {blocker} first, as it builds on this: {seen.text}", blocker)
    return UndoPlan(entries, "A later action, which you cannot see, builds on this.")


@action()
def undo(act: Action, seq: int) -> Entry:
    """Undo an entry. A roll's re-roll, Edges and settling go with it."""
    plan = preview_undo(act.member, seq)
    if not plan.possible:
        raise Conflict(plan.reason, code="undo_blocked", blocker=plan.blocker)
    for entry in reversed(plan.entries):
        for change in entry.changes:
            _restore(act, change["row"], change["before"])
    Entry.objects.filter(pk__in=[entry.pk for entry in plan.entries]).update(undone=True)
    first = plan.entries[0]
    return act.log(
        UNDO,
        f"{act.member.name} undoes: {first.text}",
        scene=first.scene,
        heroes=first.heroes,
        data={"undoes": [entry.seq for entry in plan.entries]},
        hidden=first.hidden,
        audience=first.audience,
        undo_right=UndoRight.NOBODY,
    )


@cache
def recorded_models() -> dict[str, type[Recorded]]:
    return {str(model._meta.model_name): model for model in apps.get_models() if issubclass(model, Recorded)}


def _restore(act: Action, key: str, before: dict | None) -> None:
    name, row_id = key.split(":")
    model = recorded_models()[name]
    row = act.campaign if model is type(act.campaign) else act.follow(model, int(row_id))  # type: ignore[type-var]
    if before is None:
        act.delete(row)
    else:
        for column, value in before.items():
            setattr(row, column, value)


def _latest_blocker(entries: list[Entry], member: Member) -> int | None:
    """The newest entry in force that changed or relied on a row after one of these changed it."""
    # For each row: the first of these entries to change it, and what it held before that.
    firsts = {
        change["row"]: (entry.seq, change["before"])
        for entry in reversed(entries)
        for change in entry.changes
    }
    if not firsts:
        return None
    later = (
        Entry.objects.filter(campaign=entries[0].campaign_id, seq__gt=entries[0].seq, undone=False)
        .exclude(kind=UNDO)
        .exclude(pk__in=[entry.pk for entry in entries])
        .order_by("-seq")
    )
    found = [_latest_to_touch(later, firsts), *_named_by_rows(later, firsts, member)]
    return max(filter(None, found), default=None)


def _latest_to_touch(later: QuerySet[Entry], firsts: Firsts) -> int | None:
    for seq, kind, touched in later.values_list("seq", "kind", "touched").iterator():
        for changed_at, before in (firsts[key] for key in touched.split() if key in firsts):
            if changed_at < seq and (before is None or kind not in NEED_ONLY_EXISTENCE):
                return seq
    return None


def _named_by_rows(later: QuerySet[Entry], firsts: Firsts, member: Member) -> Iterator[int | None]:
    for key, (changed_at, before) in firsts.items():
        name, row_id = key.split(":")
        model = recorded_models()[name]
        if model.undo_blockers is not Recorded.undo_blockers:
            row = model._default_manager.filter(pk=row_id).first()
            if row and (blockers := row.undo_blockers(before, member)):
                yield later.filter(blockers, seq__gt=changed_at).values_list("seq", flat=True).first()
