"""What hiding a Circumstance, a clock or a challenge would take back, and what it could not."""

from dataclasses import dataclass

from django.db.models import Q

from boonkeeper.webhooks.models import Visibility, Webhook
from campaign.access import visible_row
from campaign.models import Entry, Member
from campaign.recording.secrecy import entries_about, onlooker
from scenes.models import Challenge, Circumstance, Clock
from scenes.services.stage.hiding import Hideable, clocks_hiding_with


@dataclass(frozen=True)
class Hiding:
    entries: list[Entry]
    staying: list[Entry]
    webhooks: list[Webhook]


def preview_hiding_circumstance(member: Member, circumstance_id: int) -> Hiding:
    """Say which entries hiding a Circumstance would take back, and what would stay known."""
    return preview_hiding(member, visible_row(member, Circumstance, circumstance_id))


def preview_hiding_clock(member: Member, clock_id: int) -> Hiding:
    """Say which entries hiding a clock would take back, and what would stay known."""
    return preview_hiding(member, visible_row(member, Clock, clock_id))


def preview_hiding_challenge(member: Member, challenge_id: int) -> Hiding:
    """Say which entries hiding a challenge and its clocks would take back, and what would stay known."""
    return preview_hiding(member, visible_row(member, Challenge, challenge_id))


def preview_hiding(member: Member, row: Hideable) -> Hiding:
    clocks = clocks_hiding_with(row) if isinstance(row, Challenge) else []
    about = entries_about(member.campaign_id, [row, *clocks])
    entries = list(Entry.seen_by(onlooker(member.campaign)).filter(seq__in=about).order_by("seq"))
    staying = _staying(member, row, about)
    first = min([*entries, *staying], key=lambda entry: entry.seq, default=None)
    return Hiding(entries, staying, _webhooks_sending_since(member, first) if first else [])


def _staying(member: Member, row: Hideable, about: set[int]) -> list[Entry]:
    """Public entries about something else that name the row. One entry stands for all of a roll's steps."""
    touching = Entry.objects.filter(campaign=member.campaign_id, touched__contains=f" {row.key} ")
    names, numbers, rolls = {row.name}, set(), set()
    for entry in touching.only("seq", "data", "changes").iterator():
        names |= _former_names(entry, row)
        numbers.add(entry.seq)
        if "roll" in entry.data:
            rolls.add(entry.data["roll"])
    candidates = Entry.seen_by(onlooker(member.campaign)).filter(
        Q(seq__in=numbers - about) | Q(data__roll__in=rolls)
    )
    found: dict[tuple[str, int], Entry] = {}
    for entry in candidates.order_by("seq"):
        if any(name in words for words in _words_of(entry) for name in names):
            subject = ("roll", entry.data["roll"]) if "roll" in entry.data else ("entry", entry.seq)
            found.setdefault(subject, entry)
    return list(found.values())


def _former_names(entry: Entry, row: Hideable) -> set[str]:
    befores = [change["before"] or {} for change in entry.changes if change["row"] == row.key]
    return {before["name"] for before in befores if "name" in before}


def _words_of(entry: Entry) -> list[str]:
    card = entry.data.get("card")
    if not card:
        return [entry.text]
    sources = [source["name"] for source in card["strategy"].values()]
    return [entry.text, card["creates"], card["challenge_name"], *card["notes"], *sources]


def _webhooks_sending_since(member: Member, entry: Entry) -> list[Webhook]:
    to_the_table = Webhook.seen_by(member).filter(visibility=Visibility.TABLE)
    return list(to_the_table.filter(sent_seq__gte=entry.seq, last_sent_at__gte=entry.at))
