"""What a member has yet to read. All of it is counted from what they may see, so it tells of no secret."""

from dataclasses import dataclass

from django.db.models import QuerySet

from boonkeeper.posts.models import ReadMark
from campaign.models import Entry, Member
from campaign.recording.kinds import TableEntry
from campaign.recording.transactions import writing
from campaign.recording.wakeups import wake
from scenes.models import Post

SITTING_DOWN = (TableEntry.MEMBER_JOINED, TableEntry.SEAT_TAKEN)


@dataclass(frozen=True)
class Marks:
    """The number of the last entry read: among the posts, and in the rest of the history."""

    posts: int
    news: int


@dataclass(frozen=True)
class Unread:
    marks: Marks
    posts: int


def start_reading(campaign_id: int, member_id: int, seq: int) -> None:
    """Nothing up to this entry is new to a member who has no marks yet."""
    start = {"campaign_id": campaign_id, "posts": seq, "news": seq}
    ReadMark.objects.get_or_create(member_id=member_id, defaults=start)


def follow_arrival(instance: Entry, **signal: object) -> None:
    if instance.kind in SITTING_DOWN and instance.actor_id:
        start_reading(instance.campaign_id, instance.actor_id, instance.seq)


def marks_of(member: Member) -> Marks:
    stored = ReadMark.objects.filter(member=member.id).values_list("posts", "news")
    return Marks(*next(iter(stored), (0, 0)))


def unread_posts(member: Member) -> QuerySet[Post]:
    return Post.seen_by(member).filter(entry__gt=marks_of(member).posts).exclude(author=member.id)


def news_for(member: Member, after: int | None = None) -> QuerySet[Entry]:
    """The entries in force that others have written since the member's mark, or since `after`."""
    since = marks_of(member).news if after is None else after
    return Entry.seen_by(member).filter(seq__gt=since, undone=False).exclude(actor=member.id)


def read_unread(member: Member) -> Unread:
    """Say how far you have read, and how many posts by others have come since."""
    return Unread(marks_of(member), unread_posts(member).count())


def mark_read(member: Member, *, posts: int = 0, news: int = 0) -> Unread:
    """Move your marks on to these entries. A mark never goes back, and makes no history."""
    with writing():
        # No further than the member can see, or the reply would tell of a later secret.
        latest = Entry.seen_by(member).order_by("-seq").values_list("seq", flat=True).first() or 0
        start_reading(member.campaign_id, member.id, 0)
        moved = 0
        for column, seq in (("posts", min(posts, latest)), ("news", min(news, latest))):
            behind = ReadMark.objects.filter(member=member, **{f"{column}__lt": seq})
            moved += behind.update(**{column: seq})
        if moved:
            # For the member's other devices.
            wake(member.campaign_id)
    return read_unread(member)
