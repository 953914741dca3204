"""The rows behind one play session's entries, as far as the whole table sees them now."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from boonkeeper.posts.kinds import PostEntry
from campaign.models import Entry, Member, Role
from campaign.recording.kinds import TableEntry
from frameworks.models import Character
from heroes.kinds import HeroEntry
from heroes.models import Hero
from scenes.models import Challenge, Post, Roll, Scene, ScenePage
from scenes.shapes import Card
from wiki.finder import Finder
from wiki.kinds import NoteEntry
from wiki.links import spelled
from wiki.models import Note, NoteKind
from wiki.targets import Target


class InView:
    """Each kind of row takes one query, and only if the story asks for it."""

    def __init__(self, finder: Finder, entries: Sequence[Entry]) -> None:
        """The finder is an onlooker's."""
        self.viewer, self._finder, self._entries = finder.viewer, finder, entries

    @cached_property
    def gms(self) -> set[int]:
        return set(
            Member.seen_by(self.viewer, even_gone=True).filter(role=Role.GM).values_list("id", flat=True)
        )

    @cached_property
    def scenes(self) -> dict[int, Scene]:
        scenes = Scene.seen_by(self.viewer, even_gone=True).defer("gm_note").order_by()
        return scenes.in_bulk({entry.scene for entry in self._entries if entry.scene})

    @cached_property
    def challenges(self) -> dict[int, Challenge]:
        # With those that were cleared off the board, as a GM does once they are overcome.
        challenges = Challenge.seen_by(self.viewer, even_gone=True).filter(scene__in=list(self.scenes))
        return {each.id: each for each in challenges.only("name", "scene", "gone", "status")}

    def challenges_in(self, scene_id: int | None) -> list[Challenge]:
        return [challenge for challenge in self.challenges.values() if challenge.scene_id == scene_id]

    @cached_property
    def scene_pages(self) -> dict[int, list[ScenePage]]:
        by_scene = defaultdict(list)
        for link in ScenePage.list_for(self.viewer, scene__in=list(self.scenes)):
            by_scene[link.scene_id].append(link)
        return by_scene

    @cached_property
    def pages(self) -> dict[int, Note]:
        ids = {entry.data["note"] for entry in self._entries if "note" in entry.data}
        ids |= {link.note_id for links in self.scene_pages.values() for link in links}
        pages = Note.seen_by(self.viewer).only("title", "summary", "kind", "resolved").order_by().in_bulk(ids)
        self._finder.prepare(spelled(page.title) for page in pages.values())
        return pages

    @cached_property
    def pages_that_speak(self) -> dict[int, list[str]]:
        """By the number of its entry, the key of the page that the table knows to speak in a post."""
        span = (self._entries[0].seq, self._entries[-1].seq)
        posts = Post.seen_by(self.viewer).filter(entry__range=span, note_hidden=False).exclude(note=None)
        speakers = dict(posts.order_by().values_list("entry", "note"))
        known = set(
            Note.seen_by(self.viewer).filter(pk__in=set(speakers.values())).values_list("id", flat=True)
        )
        return {seq: [f"note:{page}"] for seq, page in speakers.items() if page in known}

    @cached_property
    def unmaskings(self) -> dict[str, list[int]]:
        """By a post's key, the number of the entry that took its mask off."""
        later = Entry.seen_by(self.viewer).filter(seq__gt=self._entries[0].seq, undone=False)
        found = later.filter(kind=PostEntry.POST_UNMASKED).values_list("seq", "changes")
        return {change["row"]: [seq] for seq, changes in found for change in changes}

    def link_to(self, page: Note) -> str:
        return _link(self._finder.link_text(page), page.title)

    @cached_property
    def heroes(self) -> dict[int, Hero]:
        return {hero.id: hero for hero in Hero.seen_by(self.viewer).only("name", "status")}

    def links_to_cast(self, keys: Iterable[tuple[str, int]]) -> list[str]:
        """For Heroes and characters, each given as its kind and its id."""
        names = {("hero", hero.id): hero.name for hero in self.heroes.values()}
        if not names:
            characters = Character.seen_by(self.viewer).values_list("id", "name")
            names = {("character", row_id): name for row_id, name in characters}
        cast = [Target(*key, names[key], *key) for key in keys if key in names]
        self._finder.prepare(spelled(each.name) for each in cast)
        return [_link(self._finder.link_text_of(each), each.name) for each in cast]

    def is_in_the_making(self, entry: Entry) -> bool:
        """Whether it was a step in making a Hero, which is no part of their story."""
        hero = self.heroes.get(entry.heroes[0]) if entry.heroes else None
        return hero is None or hero.is_draft or entry.seq < self._made_ready.get(hero.id, 0)

    @cached_property
    def _made_ready(self) -> dict[int, int]:
        readied = (entry for entry in self._entries if entry.kind == HeroEntry.HERO_READY)
        return {hero_id: entry.seq for entry in readied for hero_id in entry.heroes}

    def around_roll(self, roll_id: int, card: Card) -> tuple[Challenge | None, list[str], str]:
        """Its challenge, the keys of the rows that its line names, and the name of what it created.

        A card keeps those names when the rows are hidden, but the story does not repeat them.
        """
        challenge_id, created_id, created_hidden = self._rolls.get(roll_id, (None, None, None))
        challenge = self.challenges.get(challenge_id or 0)
        rows = [challenge.key] if challenge else []
        if created_id and not created_hidden:
            rows.append(f"circumstance:{created_id}")
        return challenge, rows, "" if created_hidden else card["creates"]

    @cached_property
    def _rolls(self) -> dict[int, tuple[int | None, int | None, bool | None]]:
        # By their scenes alone, or SQLite would walk through every roll of the campaign.
        rolls = Roll.objects.filter(scene__in=list(self.scenes))
        return {row[0]: row[1:] for row in rolls.values_list("id", "challenge", "created", "created__hidden")}

    @cached_property
    def mended(self) -> set[int]:
        """The slips that were put right, in this play session or the next."""
        number = self._entries[0].session
        mends = Entry.seen_by(self.viewer).filter(
            session__in=(number, number + 1), kind=TableEntry.MEND, undone=False
        )
        return {data["mends"] for data in mends.values_list("data", flat=True)}

    @cached_property
    def resolving(self) -> set[int]:
        """The edits that marked a thread as resolved, if it still is."""
        threads = {page.id for page in self.pages.values() if page.kind == NoteKind.THREAD and page.resolved}
        edits = [
            e.pk for e in self._entries if e.kind == NoteEntry.NOTE_EDITED and e.data.get("note") in threads
        ]
        return {
            seq
            for seq, changes in Entry.objects.filter(pk__in=edits).values_list("seq", "changes")
            if any((change["after"] or {}).get("resolved") for change in changes)
        }


def _link(target: str, name: str) -> str:
    return f"[[{target}]]" if target == spelled(name) else f"[[{target}|{spelled(name)}]]"
