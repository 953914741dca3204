"""What is new for one member since they last looked."""

from dataclasses import dataclass

from django.db.models import IntegerField, Q, Subquery
from django.db.models.functions import Coalesce
from django.urls import reverse

from boonkeeper.dates.kinds import DateEntry
from boonkeeper.posts.unread import news_for
from boonkeeper.screens.chronicle.beats import MILESTONES
from boonkeeper.screens.chronicle.sentences import without_the_books
from campaign.models import Entry, Member
from campaign.recording.kinds import EntryKind, TableEntry
from frameworks.kinds import FrameworksEntry
from heroes.kinds import BoonEntry, HeroEntry, PropEntry, PursuitEntry
from scenes.kinds import SceneEntry
from wiki.kinds import NoteEntry, SecretEntry
from wiki.models import Note
from world.kinds import FactEntry

MOST_SHOWN = 6
MOST_READ = 40
# In entries: several evenings' worth. With nothing to read a mark stays put, so it cannot bound the search.
FURTHEST_BACK = 1_000
# A page's entries do not name it, so each gets a sentence here.
OF_PAGES: dict[str, str] = {
    NoteEntry.NOTE_WRITTEN: "writes",
    NoteEntry.NOTE_EDITED: "edits",
    NoteEntry.NOTE_REVEALED: "reveals",
    SceneEntry.SHOWN: "shows you",
}
# The rest say in their own sentence what is new. Dates have words of their own, as theirs give no local time.
NEWS: set[EntryKind] = {
    *MILESTONES,
    BoonEntry.BOON_BOUGHT,
    BoonEntry.BOON_RAISED,
    BoonEntry.EDGE_BOUGHT,
    DateEntry.DATE_CANCELLED,
    DateEntry.DATE_CHANGED,
    FactEntry.FACT_ACCEPTED,
    FrameworksEntry.CHARACTER_CREATED,
    HeroEntry.HERO_ADJUSTED,
    HeroEntry.HERO_READY,
    HeroEntry.XP_AWARDED,
    HeroEntry.XP_RESERVED,
    PropEntry.PROP_GIVEN,
    PursuitEntry.PATH_TAKEN,
    SecretEntry.SECRET_REVEALED,
    TableEntry.HOUSE_RULES_CHANGED,
    TableEntry.MEMBER_JOINED,
    TableEntry.SESSION_WRITTEN_IN,
    TableEntry.SUMMARY_FINISHED,
}
OF_DATES: dict[str, str] = {
    DateEntry.DATE_CANCELLED: "calls off",
    DateEntry.DATE_CHANGED: "changes",
}


@dataclass(frozen=True)
class Item:
    entry: Entry
    words: str
    # What the words lead up to, and link to.
    name: str = ""
    url: str = ""


@dataclass(frozen=True)
class News:
    after: int
    # Newest first.
    items: list[Item]
    more: bool


def news_since(member: Member, after: int) -> News:
    # Not who was marked absent: only the edits that gave a play session's text a new version.
    wanted = Q(kind__in=[*NEWS, *OF_PAGES]) | Q(kind=TableEntry.SESSION_EDITED, text__contains=" edits its ")
    seen = Entry.seen_by(member).order_by("-seq").values("seq")
    oldest = Coalesce(Subquery(seen[FURTHEST_BACK : FURTHEST_BACK + 1]), 0, output_field=IntegerField())
    entries = list(news_for(member, after).filter(wanted, seq__gt=oldest).order_by("-seq")[:MOST_READ])
    ids = {entry.data["note"] for entry in entries if "note" in entry.data}
    titles = dict(Note.seen_by(member).filter(pk__in=ids).values_list("id", "title"))
    items: dict[object, Item] = {}
    for entry in entries:
        if item := _item(entry, titles):
            # A page or a play session is listed once, however often it changed. Each secret is news.
            once = item.url and entry.kind != SecretEntry.SECRET_REVEALED
            items.setdefault(item.url if once else entry.seq, item)
    more = len(items) > MOST_SHOWN or len(entries) == MOST_READ
    return News(after, list(items.values())[:MOST_SHOWN], more)


def _item(entry: Entry, titles: dict[int, str]) -> Item | None:
    page, session = entry.data.get("note"), entry.data.get("playsession")
    if entry.kind in OF_DATES:
        url = reverse("dates", args=[entry.campaign_id])
        return Item(entry, f"{entry.actor_name} {OF_DATES[entry.kind]}", "a date", url)
    if entry.kind in OF_PAGES and page:
        if page not in titles:
            return None
        return Item(
            entry, f"{entry.actor_name} {OF_PAGES[entry.kind]}", titles[page], reverse("note", args=[page])
        )
    if page in titles:
        return Item(entry, entry.text, titles[page], reverse("note", args=[page]))
    if session:
        return Item(entry, entry.text, "Read it", reverse("session", args=[session]))
    return Item(entry, without_the_books(entry))
