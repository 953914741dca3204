"""Which later entries stand in the way of an undo."""

from dataclasses import dataclass, field

from django.db.models import QuerySet

from campaign.models import PART, Entry, GameRow, Member, Read, Recorded
from campaign.recording.keys import ids_by_model, model_and_id
from campaign.recording.kinds import TableEntry
from campaign.recording.parts import PARTS, changes_of

# Past this, nobody could check what they are agreeing to undo.
LONGEST_CHAIN = 50


@dataclass
class Obstacles:
    """What stands in the way. It names no entry that the member cannot see."""

    # The newest entry that builds directly on those to be undone.
    latest: Entry | None = None
    # All that would have to be undone first, newest first. Empty if there are too many.
    chain: list[Entry] = field(default_factory=list)
    too_many: bool = False
    # Something is in the way that the member cannot see.
    secret: bool = False
    # The rows to set aside and not delete, as a GM's note that the member cannot see rests on them.
    noted: set[str] = field(default_factory=set)


class Footprint:
    """What undoing some entries would take away: the rows that they made, and the columns that they wrote."""

    def __init__(self, in_force: QuerySet[Entry], member: Member) -> None:
        self.in_force, self.member = in_force, member
        self.made: set[str] = set()
        self.written: dict[str, set[str]] = {}
        # Later entries that rest on a row's absence: see `Recorded.undo_blockers`.
        self.named: set[int] = set()

    def add(self, entry: Entry) -> None:
        befores = {change["row"]: change["before"] for part in changes_of(entry) for change in part}
        befores = {key: before for key, before in befores.items() if key not in self.made}
        for key, before in befores.items():
            if before is None:
                self.made.add(key)
            else:
                self.written.setdefault(key, set()).update(before.keys() - {"version"})
        # To ask thousands of rows would hold up play, and no import rests on a row's absence.
        if PARTS not in entry.data:
            self._ask_rows(befores, entry.seq)

    def _ask_rows(self, befores: dict[str, dict[str, object] | None], seq: int) -> None:
        for model, ids in ids_by_model(befores).items():
            if model.undo_blockers is Recorded.undo_blockers:
                continue
            for row in model._default_manager.filter(pk__in=ids).defer(*model.derived).iterator():
                if blockers := row.undo_blockers(befores[row.key], self.member):
                    later = self.in_force.filter(blockers, seq__gt=seq)
                    self.named.update(later.values_list("seq", flat=True))

    def is_needed_by(self, seq: int, rows: list[str], reads: list[Read] | None) -> bool:
        if seq in self.named or not self.made.isdisjoint(rows):
            return True
        shared = [key for key in rows if key in self.written]
        if not shared or reads is None:
            # An entry from before columns were noted may have read any.
            return bool(shared)
        noted = {read["row"]: read["columns"] for read in reads}
        return any(
            not self.written[key].isdisjoint([*noted.get(key, ()), *model_and_id(key)[0].always_read()])
            for key in shared
        )


def find_obstacles(entries: list[Entry], member: Member) -> Obstacles:
    """Walk the history once, from these entries on. What builds on an obstacle is an obstacle too."""
    in_force = Entry.objects.filter(campaign=member.campaign_id, undone=False)
    in_force = in_force.exclude(kind__in=[TableEntry.UNDO, PART])
    visible = Entry.seen_by(member).defer(None)
    wanted = {entry.seq: entry for entry in entries}
    own, whole = Footprint(in_force, member), Footprint(in_force, member)
    direct: list[int] = []
    found = Obstacles()
    history = in_force.filter(seq__gte=entries[0].seq).order_by("seq").values_list("seq", "touched", "reads")
    for seq, touched, reads in history.iterator():
        rows = touched.split()
        if seq in wanted:
            own.add(wanted[seq])
            whole.add(wanted[seq])
            continue
        if not whole.is_needed_by(seq, rows, reads):
            continue
        if own.is_needed_by(seq, rows, reads):
            direct.append(seq)
        if found.too_many:
            continue
        link = visible.filter(seq=seq).first()
        if link is None:
            # It is not followed further, or the chain would show what rests on it.
            needed = whole.made.intersection(rows)
            if _only_writes_a_note(in_force.get(seq=seq)) and all(map(_leaves_its_note, needed)):
                found.noted |= needed
            else:
                found.secret = True
        elif len(found.chain) == LONGEST_CHAIN:
            found.too_many, found.chain = True, []
        else:
            found.chain.insert(0, link)
            whole.add(link)
    if not member.is_gm and any(_stays_out_of_sight(key, whole, member) for key in own.written):
        found.secret = True
    for seq in reversed(direct):
        if latest := visible.filter(seq=seq).first():
            found.latest = latest
            break
    return found


def _only_writes_a_note(entry: Entry) -> bool:
    """Such an entry decides nothing by what it reads, so it needs no more than its rows."""
    changes = [(model_and_id(change["row"])[0], change["before"]) for change in entry.changes]
    return bool(changes) and all(
        issubclass(model, GameRow) and model.is_gms_note(before) for model, before in changes
    )


def _leaves_its_note(key: str) -> bool:
    model, _ = model_and_id(key)
    return issubclass(model, GameRow) and model.leaves_its_note


def _stays_out_of_sight(key: str, undone: Footprint, player: Member) -> bool:
    """A player's edit of a page is theirs to undo only while they can see it. Hidden and gone look alike."""
    model, row_id = model_and_id(key)
    if not issubclass(model, GameRow) or "hidden" not in model.recorded_columns():
        return False
    comes_back = not undone.written.get(key, set()).isdisjoint({"hidden", "gone"})
    return not comes_back and not model.seen_by(player).filter(pk=row_id).exists()
