"""Carrying out a plan: staging it a few pages at a time, and then making it so in one entry."""

from collections.abc import Callable, Iterator

from campaign.models import PART, Entry, GameRow
from campaign.recording.backstage import Backstage
from campaign.recording.recorder import Action
from campaign.recording.transactions import give_way
from wiki.kinds import NoteEntry
from wiki.models import Link, Note, NoteName, NotePicture, NoteTag, Secret
from wiki.models.lookups import Lookup
from wiki.moving.importer.planning import Arrival, Fate, Plan

# For one transaction. A row costs as much as so many characters.
MOST_PAGES, MOST_CHARACTERS, MOST_LOOKUPS = 50, 200_000, 500
ROW = 500


def stage(plan: Plan, backstage: Backstage, progress: Callable[[float], None]) -> None:
    backstage.open()
    done = 0
    for batch in _batches(plan):
        _stage(batch, plan, backstage)
        done += len(batch)
        progress(done / len(plan.arrivals))
    _stage_pins(plan, backstage)
    # Each twin's rank must be the number of an entry, or a later page could be given the same.
    backstage.take_numbers(max(plan.names.taken.values(), default=0))


def _batches(plan: Plan) -> Iterator[list[Arrival]]:
    """A page comes in a later one than its parent, whose id it needs."""
    batch: list[Arrival] = []
    size = 0
    for arrival in sorted(plan.arrivals.values(), key=lambda each: each.depth):
        if arrival.fate == Fate.UNCHANGED or (arrival.kept and not arrival.changes()):
            continue
        if len(batch) == MOST_PAGES or size > MOST_CHARACTERS or arrival.new_parent in batch:
            yield batch
            batch, size = [], 0
        batch.append(arrival)
        size += len(arrival.note.text) + len(arrival.note.gm_note)
        size += sum(len(secret.text) + ROW for secret in arrival.belongings.new_secrets)
    if batch:
        yield batch


def _stage(batch: list[Arrival], plan: Plan, backstage: Backstage) -> None:
    notes: list[Note] = []
    secrets: list[Secret] = []
    pictures: list[NotePicture] = []
    for arrival in batch:
        note = arrival.note
        if arrival.new_parent:
            note.parent_id = arrival.new_parent.note.id
        if not arrival.here:
            notes.append(note)
        for secret in arrival.belongings.new_secrets:
            secret.note, secret.version = note, plan.seq + 1
            secrets.append(secret)
        for picture in arrival.belongings.new_pictures:
            picture.note, picture.author_id = note, plan.gm.id
            pictures.append(picture)
    made: list[GameRow] = [*notes, *secrets, *pictures]
    worded: list[Note | Secret] = [*notes, *secrets]
    for row in made:
        row.campaign_id = backstage.campaign_id
    for each in worded:
        vars(each).update(each.derived_columns())
        give_way()
    with backstage.turn():
        for rows in (notes, secrets, pictures):
            backstage.stage(rows)
    # Finding links means parsing, which is the slow part and needs no lock.
    lookups: list[Lookup] = []
    for each in worded:
        lookups += each.lookups()
        vars(each).update(dict.fromkeys(each.derived, ""))
        give_way()
    for start in range(0, len(lookups), MOST_LOOKUPS):
        with backstage.turn():
            for model in (NoteName, NoteTag, Link):
                backstage.stage([row for row in lookups[start : start + MOST_LOOKUPS] if type(row) is model])
    changes = [change for arrival in batch for change in arrival.changes()]
    with backstage.turn():
        backstage.log_part(made, changes)


def _stage_pins(plan: Plan, backstage: Backstage) -> None:
    """Last, as a pin needs the ids of two pages."""
    pins = []
    for arrival in plan.arrivals.values():
        for pin in arrival.belongings.new_pins:
            pin.map, pin.campaign_id = arrival.note, backstage.campaign_id
            pins.append(pin)
    for start in range(0, len(pins), MOST_LOOKUPS):
        with backstage.turn():
            backstage.stage(pins[start : start + MOST_LOOKUPS])
            backstage.log_part(pins[start : start + MOST_LOOKUPS])


def is_outdated(plan: Plan, act: Action) -> bool:
    """Whether anything has happened since the plan was made that would have changed it."""
    if act.campaign.seq == plan.seq:
        return False
    since = Entry.objects.filter(campaign=act.campaign.pk, seq__gt=plan.seq).exclude(kind=PART)
    for kind, touched in since.values_list("kind", "touched").iterator():
        if kind == NoteEntry.NOTES_IMPORTED or not plan.relied_on.isdisjoint(touched.split()):
            return True
    return plan.names.any_taken_since()
