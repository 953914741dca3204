"""The Posts page's part of the history: what was said and rolled, oldest first, with no bookkeeping."""

from dataclasses import dataclass

from django.db.models import QuerySet

from boonkeeper.posts.kinds import PostEntry
from boonkeeper.screens.chronicle.lines import UNSHOWN, Line, lines_of
from boonkeeper.screens.chronicle.sentences import without_the_books
from campaign.models import Entry, Member
from frameworks.kinds import FrameworksEntry
from scenes.kinds import RollEntry, SceneEntry
from scenes.models import Post
from wiki.kinds import SecretEntry

TOLD = (
    SceneEntry.NARRATION,
    SceneEntry.SCENE_STARTED,
    SceneEntry.SCENE_ENDED,
    SceneEntry.SHOWN,
    SecretEntry.SECRET_REVEALED,
    RollEntry.ROLL,
    RollEntry.ROLL_REVEALED,
    RollEntry.FLASHBACK,
    FrameworksEntry.CHECK,
    PostEntry.HERO_CALLED,
    PostEntry.CALL_ENDED,
)
HEADINGS = (SceneEntry.SCENE_STARTED, SceneEntry.SCENE_ENDED)
# How many entries the page opens with, and each step back adds.
STEP = 20
# Room for one step more than the most unread posts that are counted.
LONGEST = 120


@dataclass(frozen=True)
class Thread:
    """The entries from one number on. That stays fixed while the page is open, so that it only grows."""

    lines: list[Line]
    # The number of the first entry that is new to the reader.
    first_new: int | None
    # Where the stretches before and after this one start, if there are any.
    earlier: int | None
    later: int | None


def _entries(member: Member, whispers: bool) -> QuerySet[Entry]:
    entries = Entry.seen_by(member).filter(kind__in=TOLD, undone=False)
    if whispers:
        return entries.filter(seq__in=Post.seen_by(member).exclude(to=[]).values("entry"))
    return entries


def _step_back(entries: QuerySet[Entry]) -> int | None:
    return min(entries.order_by("-seq").values_list("seq", flat=True)[:STEP], default=None)


def opening(member: Member, first_unread: int | None, *, whispers: bool) -> int:
    """Where the page starts: a few entries back, or at the first unread post if that is older."""
    recent = _step_back(_entries(member, whispers)) or 1
    return min(recent, first_unread or recent)


def read_thread(member: Member, start: int, read_to: int, *, whispers: bool) -> Thread:
    """What others have added past the number `read_to` is new."""
    entries = _entries(member, whispers)
    found = list(entries.filter(seq__gte=start).defer(*UNSHOWN).order_by("seq")[: LONGEST + 1])
    shown = found[:LONGEST]
    for entry in shown:
        if entry.kind in HEADINGS:
            # Only for this page: it is not saved.
            entry.text = without_the_books(entry)
    new = (each.seq for each in shown if each.seq > read_to and each.actor_id != member.id)
    return Thread(
        lines_of(member, shown),
        first_new=next(new, None),
        earlier=_step_back(entries.filter(seq__lt=start)),
        later=found[LONGEST].seq if len(found) > LONGEST else None,
    )
