"""What a preview and an import answer with."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NotRequired, TypedDict

from wiki.links import handle
from wiki.models import NoteKind, Secret
from wiki.moving.importer.choices import Choices, folder_handle, folders_of, idle_choices
from wiki.moving.importer.fitting import storable
from wiki.moving.importer.pictures import Gallery
from wiki.moving.importer.planning import Arrival, Fate, Plan
from wiki.moving.importer.samples import Sample
from wiki.moving.shapes import Remark, Source
from wiki.sorting import sort_key

MOST_TITLES, MOST_TAGS = 50, 200


class Count(TypedDict):
    name: str
    pages: int


class Folder(Count):
    left_out: bool


class ForTheTable(TypedDict):
    pages: int
    secrets: int
    titles: list[str]


class Reason(TypedDict):
    name: str
    reason: str


class Report(TypedDict):
    format: str
    again: bool
    pages: int
    pictures: int
    secrets: int
    new: int
    updated: int
    unchanged: int
    kept: int
    kinds: list[Count]
    folders: list[Folder]
    tags: list[Count]
    table: ForTheTable
    samples: list[Sample]
    skipped: list[Reason]
    warnings: list[Reason]
    entry: int | None
    # In a preview: why the campaign cannot hold it. The GM may leave folders out until it can.
    no_room: NotRequired[str]


def report_of(plan: Plan, source: Source, gallery: Gallery, choices: Choices) -> Report:
    arrivals = list(plan.arrivals.values())
    fates = Counter(arrival.fate for arrival in arrivals)
    kinds = Counter(arrival.note.kind for arrival in arrivals)
    folders = _folders(source, choices)
    chosen = set(map(folder_handle, choices.leave_out))
    left_out = [
        Remark(folder["name"], f"You left this folder out, with {folder['pages']:,} of the pages.")
        for folder in folders
        if folder_handle(folder["name"]) in chosen
    ]
    return {
        "format": source.format.value,
        "again": plan.again,
        "pages": len(arrivals),
        "pictures": len(gallery.digests),
        "secrets": sum(len(arrival.page.secrets) for arrival in arrivals),
        "new": fates[Fate.NEW],
        "updated": fates[Fate.UPDATED],
        "unchanged": fates[Fate.UNCHANGED],
        "kept": fates[Fate.KEPT],
        "kinds": [{"name": kind, "pages": kinds[kind]} for kind in NoteKind.values if kinds[kind]],
        "folders": folders,
        "tags": _tags(arrivals),
        "table": _for_the_table(plan, arrivals),
        "samples": [],
        "skipped": _reasons([*plan.skipped, *left_out, *source.skipped, *gallery.skipped]),
        "warnings": _reasons(
            [*idle_choices(source, choices), *source.warnings, *plan.warnings, *gallery.warnings]
        ),
        "entry": None,
    }


def _reasons(remarks: Iterable[Remark]) -> list[Reason]:
    return [{"name": storable(each.name), "reason": storable(each.reason)} for each in remarks]


def _folders(source: Source, choices: Choices) -> list[Folder]:
    left_out = set(map(folder_handle, choices.leave_out))
    counts: Counter[str] = Counter()
    is_left_out: dict[str, bool] = {}
    for page in source.pages:
        folders = folders_of(page)
        counts.update(folders)
        for place, folder in enumerate(folders):
            if folder not in is_left_out:
                is_left_out[folder] = not left_out.isdisjoint(map(folder_handle, folders[place:]))
    in_order = sorted(counts, key=lambda folder: list(map(sort_key, folder.split("/"))))
    return [
        {"name": storable(each), "pages": counts[each], "left_out": is_left_out[each]} for each in in_order
    ]


def _tags(arrivals: Sequence[Arrival]) -> list[Count]:
    typed = [tag for arrival in arrivals for tag in arrival.note.tags]
    handles = {tag: handle(tag) for tag in set(typed)}
    spelling = {handles[tag]: tag for tag in reversed(typed)}
    commonest = Counter(handles[tag] for tag in typed).most_common(MOST_TAGS)
    return [{"name": spelling[tag], "pages": count} for tag, count in commonest]


def _for_the_table(plan: Plan, arrivals: Sequence[Arrival]) -> ForTheTable:
    titles = sorted((arrival.note.title for arrival in arrivals if not arrival.note.hidden), key=sort_key)
    here = {arrival.note.id for arrival in arrivals}
    told = Secret.seen_by(plan.gm).filter(hidden=False).values_list("note", flat=True)
    secrets = sum(not secret.hidden for arrival in arrivals for secret in arrival.belongings.new_secrets)
    secrets += sum(note_id in here for note_id in told)
    return {"pages": len(titles), "secrets": secrets, "titles": titles[:MOST_TITLES]}
