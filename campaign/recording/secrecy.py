"""Taking back what the table has seen. This is the only code that changes an entry's `hidden`.

The entry that takes others back lists their numbers in `data["hides"]`, so that undoing it gives them back.
Where it takes single players out of an entry's audience, `data["hides_from"]` lists each number and player.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime

from django.db.models import Q, QuerySet

from campaign.models import Campaign, Concealable, Entry, Member, Role
from campaign.recording.keys import ids_by_model
from campaign.recording.kinds import TableEntry

HIDES, HIDES_FROM = "hides", "hides_from"


def onlooker(campaign: Campaign) -> Member:
    """A player who is in on no secret."""
    return Member(id=0, campaign=campaign, role=Role.PLAYER)


def _by_model(rows: Iterable[Concealable]) -> dict[type[Concealable], list[Concealable]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[type(row)].append(row)
    return grouped


def _kept_from(member: Member, rows: Iterable[Concealable]) -> list[Concealable]:
    """Those that the member may not know of, as they are saved, and even if they are gone."""
    kept: list[Concealable] = []
    for model, alike in _by_model(rows).items():
        seen = model.seen_by(member, even_gone=True).filter(pk__in=[row.pk for row in alike])
        known = set(seen.values_list("pk", flat=True))
        kept += [row for row in alike if row.pk not in known]
    return kept


def entries_about(campaign_id: int, rows: Iterable[Concealable]) -> set[int]:
    """The numbers of the entries that go when these rows become secret, whether or not they are public."""
    about = Q(pk__in=[])
    for model, alike in _by_model(rows).items():
        about |= model.mentions_of(alike)
    history = Entry.objects.filter(campaign=campaign_id)
    numbers = set(history.filter(about).values_list("seq", flat=True))
    if not numbers:
        return numbers
    # A mend or an undo repeats the sentence of what it reverses.
    mends = history.filter(kind=TableEntry.MEND, seq__gt=min(numbers)).values_list("seq", "data")
    numbers |= {seq for seq, data in mends if data.get("mends") in numbers}
    undos = history.filter(kind=TableEntry.UNDO, seq__gt=min(numbers)).values_list("seq", "data")
    return numbers | {seq for seq, data in undos if numbers.intersection(data.get("undoes", ()))}


def take_back(entry: Entry, rows: Sequence[Concealable] = (), also: Iterable[int] = ()) -> None:
    """Hide this new entry, every entry about the rows that it made secret, and `also` these numbers."""
    about = entries_about(entry.campaign_id, rows) | {entry.seq, *also}
    history = Entry.objects.filter(campaign=entry.campaign_id)
    public = history.filter(seq__in=about, hidden=False)
    # An entry can name two secrets. Each lists it, and it comes back only when both have.
    held_for_others = _held_back(_takings(entry.campaign_id).exclude(seq__in=about))
    hides = set(public.values_list("seq", flat=True)) | (about & held_for_others)

    # A player who still knows the secret, as one in a hidden roll does, keeps what they did themselves.
    actors = Member.objects.filter(pk__in=public.values("actor"), role=Role.PLAYER)
    for actor in actors:
        if rows and not _kept_from(actor, rows):
            public.filter(actor=actor).update(audience=[actor.id])
    public.update(hidden=True)

    entry.refresh_from_db(fields=["hidden", "audience"])
    entry.data = entry.data | {HIDES: sorted(hides - {entry.seq})}
    entry.save(update_fields=["data"])


def take_back_from(entry: Entry, row: Concealable) -> None:
    """As `take_back`, for a row that players know one by one. Those who still know it keep its entries."""
    about = Entry.objects.filter(campaign=entry.campaign_id, seq__in=entries_about(entry.campaign_id, [row]))
    players = Member.objects.filter(campaign=entry.campaign_id, role=Role.PLAYER)
    knowing = {player.id for player in players if not _kept_from(player, [row])}
    lost = _leave_out(about, {player.id for player in players} - knowing)
    public = list(about.filter(hidden=False).values_list("seq", flat=True))
    take_back(entry, [row])
    about.filter(seq__in=public).update(audience=sorted(knowing))
    entry.data = entry.data | {HIDES_FROM: lost}
    entry.save(update_fields=["data"])


def _leave_out(entries: QuerySet[Entry], member_ids: set[int]) -> list[tuple[int, int]]:
    """Take these members out of the entries' audiences. Gives each entry's number and member who lost it."""
    lost = []
    for seq, audience in list(entries.filter(hidden=True).values_list("seq", "audience")):
        if leaving := member_ids.intersection(audience):
            entries.filter(seq=seq).update(audience=sorted(set(audience) - leaving))
            lost += [(seq, member_id) for member_id in sorted(leaving)]
    return lost


def _give_back(undone: Entry) -> None:
    """Give what an entry took back to those who had it."""
    for seq, member_id in undone.data.get(HIDES_FROM, ()):
        for entry in Entry.objects.filter(campaign=undone.campaign_id, seq=seq, hidden=True).only("audience"):
            entry.audience = sorted({*entry.audience, member_id})
            entry.save(update_fields=["audience"])
    if numbers := set(undone.data.get(HIDES, ())):
        numbers -= _held_back(_takings(undone.campaign_id))
        Entry.objects.filter(campaign=undone.campaign_id, seq__in=numbers).update(hidden=False, audience=[])


def anything_taken_back(campaign_id: int, since: datetime) -> bool:
    return _takings(campaign_id).filter(at__gte=since).exists()


def taken_back(campaign_id: int) -> set[int]:
    """The numbers of the entries that the table once saw, and may see no longer."""
    return _held_back(_takings(campaign_id))


def _takings(campaign_id: int) -> QuerySet[Entry]:
    return Entry.objects.filter(campaign=campaign_id, hidden=True, undone=False, data__has_key=HIDES)


def _held_back(takings: QuerySet[Entry]) -> set[int]:
    return {seq for data in takings.values_list("data", flat=True) for seq in data[HIDES]}


class UndoWatch:
    """Made before these entries are undone, to find afterwards what that has made secret again.

    It asks each model's `open_to`, so a new kind of secret needs no code here.
    """

    def __init__(self, campaign: Campaign, entries: Sequence[Entry]) -> None:
        self._viewer, self._entries = onlooker(campaign), entries
        changes = [change for entry in entries for change in entry.changes]
        made = {change["row"] for change in changes if change["before"] is None}
        told = {member_id for entry in entries for member_id in entry.audience}
        players = Member.objects.filter(pk__in=told, role=Role.PLAYER)
        self._changed = ids_by_model({change["row"] for change in changes} - made)
        self._in_view = self._seen_by(self._viewer)
        self._known = [(player, self._seen_by(player)) for player in players]

    def _seen_by(self, member: Member) -> list[Concealable]:
        return [
            row
            for model, ids in self._changed.items()
            if issubclass(model, Concealable)
            for row in model.seen_by(member, even_gone=True).filter(pk__in=ids).defer(*model.derived)
        ]

    def finish(self, undo: Entry) -> None:
        """Call once the rows are saved, and the entries are marked undone."""
        for entry in self._entries:
            _give_back(entry)
        secret_again = _kept_from(self._viewer, self._in_view)
        if secret_again or any(_reveals_a_note(each) or _lifts_a_mask(each) for each in self._entries):
            take_back(undo, secret_again, also=[entry.seq for entry in self._entries])
        # What was told to one player leaves their history as it would the table's.
        for player, rows in self._known:
            if _kept_from(player, rows):
                numbers = [undo.seq, *(entry.seq for entry in self._entries)]
                _leave_out(Entry.objects.filter(campaign=undo.campaign_id, seq__in=numbers), {player.id})
                undo.refresh_from_db(fields=["audience"])


def is_a_reveal(entry: Entry) -> bool:
    """For a warning before it is undone. What an undo does hide is for `UndoWatch` to find."""
    unhides = any((change["before"] or {}).get("hidden") for change in entry.changes)
    return not entry.hidden and (unhides or _reveals_a_note(entry) or _lifts_a_mask(entry))


def _lifts_a_mask(entry: Entry) -> bool:
    """Whether all it did was to tell which page is behind rows that stay in view."""
    return bool(entry.changes) and all(change["after"] == {"note_hidden": False} for change in entry.changes)


def _reveals_a_note(entry: Entry) -> bool:
    """Whether it moved a GM's note into the open: into a text of the same row, or into its own sentence."""
    for change in entry.changes:
        before, after = change["before"] or {}, change["after"] or {}
        note = before.get("gm_note", "").strip()
        if note and after.get("gm_note") == "":
            texts = [value for value in after.values() if isinstance(value, str)]
            is_all_it_did = after.keys() <= {"gm_note", "version"}
            if any(text.endswith(note) for text in texts) or (is_all_it_did and not entry.hidden):
                return True
    return False
