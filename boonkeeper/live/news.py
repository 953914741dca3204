"""What each of a campaign's streams has yet to be told, found with one read for them all."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from django.utils import timezone
from rest_framework.utils.encoders import JSONEncoder

from boonkeeper.live.streams import Stream
from campaign.api.history import EntryOut
from campaign.models import Campaign, Entry, Member, Role, Token

# The most entries that wait in memory for one stream, however slowly it is read.
BATCH = 50

# An entry reads the same for all who may see it, so this needs no member.
_entry_out = EntryOut()


@dataclass(frozen=True)
class News:
    text: bytes
    seq: int = 0
    more: bool = False
    last: bool = False


def read_news(campaign_id: int, streams: list[Stream]) -> dict[Stream, News]:
    # One statement gives the seats and the latest number, so no entry is sent on a right that had ended.
    seated = Member.objects.filter(campaign_id=campaign_id, gone=False).select_related("campaign")
    members = {(member.pk, member.user_id): member for member in seated}
    campaign = next((member.campaign for member in members.values()), None)
    tokens = _live_tokens(streams)

    news: dict[Stream, News] = {}
    readers: dict[int, dict[Stream, Member]] = {}
    for stream in streams:
        if campaign is None or stream.seat not in members or stream.token_id not in tokens:
            news[stream] = News(b"", last=True)
        elif stream.seq < campaign.seq:
            readers.setdefault(stream.seq, {})[stream] = members[stream.seat]
    for after, group in readers.items():
        assert campaign
        news |= _entries(campaign, after, group)
    return news


def stirred(streams: list[Stream]) -> list[Stream]:
    """The streams, of any campaigns, for which another process has made news."""
    campaigns = Campaign.objects.filter(pk__in={stream.campaign_id for stream in streams})
    latest = dict(campaigns.values_list("pk", "seq"))
    tokens = _live_tokens(streams)
    return [
        stream
        for stream in streams
        if latest.get(stream.campaign_id) != stream.seq or stream.token_id not in tokens
    ]


def _live_tokens(streams: Iterable[Stream]) -> set[int]:
    now = timezone.now()
    held = {each.token_id for each in streams if (each.expires_at or now) >= now}
    return set(Token.objects.filter(pk__in=held).values_list("pk", flat=True))


def _entries(campaign: Campaign, after: int, readers: dict[Stream, Member]) -> dict[Stream, News]:
    everything = Entry.seen_by(Member(campaign=campaign, role=Role.GM))
    batch = list(everything.filter(seq__gt=after, seq__lte=campaign.seq).order_by("seq")[:BATCH])
    reached = batch[-1].seq if len(batch) == BATCH else campaign.seq
    hidden = [entry.pk for entry in batch if entry.hidden]
    events = {entry: _event(entry) for entry in batch}

    @cache
    def news_for(member: Member) -> News:
        known = set(
            Entry.seen_by(member).filter(pk__in=hidden).values_list("pk", flat=True) if hidden else ()
        )
        text = b"".join(event for entry, event in events.items() if not entry.hidden or entry.pk in known)
        return News(text, reached, more=reached < campaign.seq)

    return {stream: news_for(member) for stream, member in readers.items()}


def _event(entry: Entry) -> bytes:
    # ASCII, because some readers also end a line at U+2028.
    data = json.dumps(_entry_out.to_representation(entry), cls=JSONEncoder, separators=(",", ":"))
    return f"id: {entry.seq}\ndata: {data}\n\n".encode()
