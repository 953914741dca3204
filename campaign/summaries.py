"""Reading a play session's summary.

A line that was kept from the draft tells of entries and rows. While one of those is hidden or undone, the
line is left out for everyone. It stays stored, so it comes back with what it tells of.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby

from campaign.models import Campaign, DraftedLine, Entry, GameRow, PlaySession
from campaign.recording.keys import ids_by_model
from campaign.recording.secrecy import onlooker

IDS_IN_A_QUERY = 900


def summary_of(session: PlaySession) -> str:
    return summaries_of([session])[session.id]


def summaries_of(sessions: Sequence[PlaySession]) -> dict[int, str]:
    """By id, for play sessions of one campaign."""
    drafted = [line for session in sessions for line in session.drafted_lines]
    entries, rows = _in_view(sessions[0].campaign_id, drafted) if drafted else (set(), set())
    summaries = {}
    for session in sessions:
        left_out = {
            each["line"]
            for each in session.drafted_lines
            if not (entries.issuperset(each["entries"]) and rows.issuperset(each["rows"]))
        }
        summaries[session.id] = _without(session.summary, left_out) if left_out else session.summary
    return summaries


def _in_view(campaign_id: int, lines: Sequence[DraftedLine]) -> tuple[set[int], set[str]]:
    """Of the entries and rows that these lines tell of, those that stand and that the whole table sees."""
    viewer = onlooker(Campaign(id=campaign_id))
    entries: set[int] = set()
    for numbers in _batches(seq for line in lines for seq in line["entries"]):
        entries.update(
            Entry.seen_by(viewer).filter(seq__in=numbers, undone=False).values_list("seq", flat=True)
        )
    rows: set[str] = set()
    for model, row_ids in ids_by_model(key for line in lines for key in line["rows"]).items():
        if not issubclass(model, GameRow):
            continue
        seen = model.seen_by(viewer, even_gone=not model.removal_may_hide).values_list("pk", flat=True)
        for ids in _batches(row_ids):
            rows.update(f"{model._meta.model_name}:{row_id}" for row_id in seen.filter(pk__in=ids))
    return entries, rows


def _batches(numbers: Iterable[int]) -> list[list[int]]:
    each_once = sorted(set(numbers))
    return [each_once[start : start + IDS_IN_A_QUERY] for start in range(0, len(each_once), IDS_IN_A_QUERY)]


def _without(text: str, left_out: set[int]) -> str:
    """It leaves no gap to show where a line was."""
    kept = [line for place, line in enumerate(text.split("\n")) if place not in left_out]
    return "\n\n".join("\n".join(lines) for written, lines in groupby(kept, key=bool) if written)
