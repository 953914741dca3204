"""History entries as a page shows them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from django.template.loader import render_to_string

from campaign.models import Entry, Member
from campaign.prepared import seen
from scenes.models import Roll

FEED_LENGTH = 12
# Steps that say no more than the card does. The feed leaves them out where they would stand next to it.
ON_THE_CARD = ("roll_settled", "roll_narrated")


@dataclass
class Line:
    entry: Entry
    # For a roll, its latest step in force. Otherwise the entry itself.
    latest: Entry
    may_undo: bool
    # For a GM: the roll is still hidden.
    may_reveal: bool
    session_heading: str = ""
    scene_heading: str = ""

    @cached_property
    def shape(self) -> str:
        if "card" in self.entry.data:
            return "step" if self.entry.root else "roll"
        return self.entry.kind if self.entry.kind in ("check", "narration") else "plain"

    @property
    def body(self) -> str:
        return _draw(_Drawing(self))


class _Drawing:
    """A cache key. An entry never changes, so its HTML is drawn once for the whole table."""

    def __init__(self, line: Line) -> None:
        self.line = line
        self.key = (line.entry.pk, line.entry.at, line.entry.undone, line.latest.pk, line.latest.at)

    def __hash__(self) -> int:
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Drawing) and self.key == other.key


@lru_cache(maxsize=256)
def _draw(drawing: _Drawing) -> str:
    line = drawing.line
    context = {"entry": line.entry, "shape": line.shape, "card": line.latest.data.get("card")}
    return render_to_string("chronicle/entry.html", context)


def lines_of(member: Member, entries: Sequence[Entry], *, up_to_date: bool = False) -> list[Line]:
    """`up_to_date` says that every later step of these rolls is among the entries, which saves a query."""
    rolls = [entry.seq for entry in entries if "card" in entry.data and not entry.root]
    steps = entries if up_to_date else Entry.seen_by(member).filter(root__in=rolls)
    latest = {
        step.root: step
        for step in sorted(steps, key=lambda step: step.seq)
        if not step.undone and "card" in step.data
    }
    hidden = [entry.seq for entry in entries if member.is_gm and entry.hidden and entry.seq in rolls]
    if hidden:
        hidden = list(
            Roll.seen_by(member).filter(entry__in=hidden, hidden=True).values_list("entry", flat=True)
        )
    return [
        Line(entry, latest.get(entry.seq, entry), entry.may_be_undone_by(member), entry.seq in hidden)
        for entry in entries
    ]


def latest_lines(member: Member, limit: int = FEED_LENGTH, scene: int | None = None) -> list[Line]:
    where: dict[str, Any] = {"scene": scene} if scene else {}
    entries = seen(Entry, member, latest=("seq", limit), **where)
    shown: list[Line] = []
    for line in reversed(lines_of(member, entries, up_to_date=True)):
        entry = line.entry
        under_its_card = bool(shown) and shown[-1].entry.seq == entry.root
        if not (under_its_card and entry.kind in ON_THE_CARD and not entry.undone):
            shown.append(line)
    return shown[::-1]
