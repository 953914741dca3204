"""The history page, a stretch at a time. A stretch has fixed ends, so new entries never shift an old one."""

from dataclasses import dataclass
from typing import Any

from boonkeeper.screens.chronicle.lines import Line, lines_of
from boonkeeper.screens.chronicle.topics import TOPICS
from campaign.models import Entry, Member
from campaign.recording.history import list_history
from scenes.kinds import SceneEntry
from scenes.models import Scene

STRETCH = 40
# The newest stretch grows while its page is open.
LONGEST_STRETCH = 400


@dataclass(frozen=True)
class Stretch:
    """Entries from `low` up to, but not including, `before`. The newest stretch has no `before`."""

    lines: list[Line]
    low: int
    before: int | None
    # There are older entries. For a stretch whose `low` was given: it has too many to show.
    more: bool


def read_stretch(
    member: Member,
    *,
    before: int | None = None,
    low: int | None = None,
    topic: str = "",
    **filters: Any,
) -> Stretch:
    entries = list_history(member, **filters)
    if topic:
        entries = entries.filter(kind__in=TOPICS[topic].kinds)
    if before:
        # With the entry above the stretch, whose headings need no repeating.
        entries = entries.filter(seq__lte=before)
    size = STRETCH if low is None else LONGEST_STRETCH
    found = list(entries.filter(seq__gte=low or 0)[: size + 1])
    more, found = len(found) > size, found[:size]
    lines = lines_of(member, found)
    _add_headings(member, lines, unbroken=not (topic or any(filters.values())))
    lines = [line for line in lines if line.entry.seq != before]
    return Stretch(lines, found[-1].seq if more else 0, before, more)


def _add_headings(member: Member, lines: list[Line], *, unbroken: bool) -> None:
    """In an unbroken history, an entry with no scene of its own goes under the one being played."""
    entries = [line.entry for line in lines]
    if unbroken and entries and entries[-1].scene is None:
        low = entries[-1].seq
        earlier = Entry.seen_by(member).filter(seq__range=(low - LONGEST_STRETCH, low)).exclude(scene=None)
        entries += earlier.order_by("-seq")[:1]
    scenes = Scene.seen_by(member, even_gone=True).only("title", "started")
    known = scenes.in_bulk({entry.scene for entry in entries if entry.scene})
    places, playing = {}, None
    for entry in reversed(entries):
        scene = known.get(entry.scene)
        if scene and scene.started and entry.seq >= scene.started:
            places[entry.seq] = scene
            playing = scene if unbroken and entry.kind != SceneEntry.SCENE_ENDED else None
        elif playing:
            places[entry.seq] = playing
    above = None
    for line in lines:
        session, scene = line.entry.session, places.get(line.entry.seq)
        if not above or above[0] != session:
            line.session_heading = session_title(session)
        if above != (session, scene) and (scene or not line.session_heading):
            line.scene_heading = scene.title if scene else "Outside a scene"
        above = (session, scene)


def session_title(number: int) -> str:
    return f"Play session {number}" if number else "Before play"
