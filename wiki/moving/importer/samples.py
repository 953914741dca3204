"""The few pages that a preview draws."""

import re
from collections import Counter
from typing import TypedDict

from wiki.moving.importer.planning import Arrival, Fate, Plan
from wiki.reader import Reader
from wiki.text.parsing import without_brackets

MOST_SAMPLES, LONGEST_SAMPLE = 6, 3_000
# With this many characters of prose, a page is as good a sample as any.
ENOUGH_PROSE = 400
_CODE = re.compile(r"^```.*?(?:^```|\Z)", re.MULTILINE | re.DOTALL)


class Sample(TypedDict):
    title: str
    kind: str
    summary: str
    hidden: bool
    secrets: int
    html: str


def samples_of(plan: Plan) -> list[Sample]:
    """What they link to is not here yet, so links are drawn as their words."""
    reader = Reader(plan.gm, links=False)
    return [
        {
            "title": arrival.note.title,
            "kind": arrival.note.kind,
            "summary": without_brackets(arrival.note.summary),
            "hidden": arrival.note.hidden,
            "secrets": len(arrival.page.secrets),
            "html": reader.html(_opening(arrival.note.text)),
        }
        for arrival in _chosen(plan)
    ]


def _chosen(plan: Plan) -> list[Arrival]:
    """Pages with something to read, of as many kinds and folders as there are."""
    written = [arrival for arrival in plan.arrivals.values() if arrival.note.text]
    coming = [arrival for arrival in written if arrival.fate in (Fate.NEW, Fate.UPDATED)] or written
    prose = {each: min(len(_CODE.sub("", _opening(each.note.text))), ENOUGH_PROSE) for each in coming}
    kinds: Counter[str] = Counter()
    folders: Counter[str] = Counter()

    def drawbacks(each: Arrival) -> tuple[int, ...]:
        is_a_stub = prose[each] < ENOUGH_PROSE / 4
        alike = kinds[each.note.kind], folders[_top_folder(each)]
        return is_a_stub, *alike, -prose[each], not each.note.summary

    chosen: list[Arrival] = []
    while coming and len(chosen) < MOST_SAMPLES:
        best = min(coming, key=drawbacks)
        coming.remove(best)
        chosen.append(best)
        kinds[best.note.kind] += 1
        folders[_top_folder(best)] += 1
    return chosen


def _top_folder(arrival: Arrival) -> str:
    return arrival.page.folder.partition("/")[0]


def _opening(text: str) -> str:
    if len(text) <= LONGEST_SAMPLE:
        return text
    return text[:LONGEST_SAMPLE].rsplit("\n", 1)[0] + "\n\n…"
