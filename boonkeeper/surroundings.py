"""The game around the wiki: what else a link can name, and where else links are written."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from django.db.models import Q

from campaign.models import Entry, GameRow, Member, PlaySession, System
from campaign.search import holding, searchable
from campaign.summaries import summaries_of
from frameworks.models import Character
from heroes.models import PROMPTS, Boon, Hero, Quest
from scenes.models import Scene
from wiki.targets import Mention, Target
from wiki.text.parsing import without_brackets
from world.models import Fact


class Texts(NamedTuple):
    """The texts of one kind of row."""

    model: type[GameRow]
    kind: str
    # The column that names a row.
    name: str
    # The page on which a row is read, and the column with the id that the page takes.
    page: str
    page_id: str
    columns: tuple[str, ...]
    gm_columns: tuple[str, ...] = ("gm_note",)


SCENES = Texts(Scene, "scene", "title", "scene", "id", ("description",))
HEROES = Texts(Hero, "hero", "name", "hero", "id", ("notes", *PROMPTS))
CHARACTERS = Texts(Character, "character", "name", "character", "id", ("description",))
QUESTS = Texts(Quest, "quest", "name", "hero", "hero", ("goal",), ())
BOONS = Texts(Boon, "boon", "name", "hero", "hero", ("description", "condition"))
FACTS = Texts(Fact, "fact", "statement", "facts", "campaign", ("statement", "price"), ())


class Game:
    """The wiki's `Surroundings`."""

    def targets(self, viewer: Member) -> Iterator[Target]:
        texts = HEROES if _is_gnosis(viewer) else CHARACTERS
        columns = ("id", texts.name, "former_names")
        for row_id, name, former in texts.model.seen_by(viewer).values_list(*columns):
            yield Target(texts.kind, row_id, name, texts.page, row_id, former_names=former)
        for row_id, title in Scene.seen_by(viewer).values_list("id", "title"):
            yield Target(SCENES.kind, row_id, title, SCENES.page, row_id)
        sessions = list(PlaySession.seen_by(viewer).values_list("id", "number", "title"))
        for row_id, number, _ in sessions:
            for name in (f"Session {number}", f"Play session {number}"):
                yield Target("session", row_id, name, "session", row_id)
        yield from (
            Target("session", row_id, title, "session", row_id) for row_id, _, title in sessions if title
        )

    def mentions(self, viewer: Member, names: Collection[str]) -> Iterator[Mention]:
        for texts in (SCENES, HEROES, QUESTS, BOONS, FACTS) if _is_gnosis(viewer) else (SCENES, CHARACTERS):
            if texts is FACTS and not viewer.campaign.rules.use_facts:
                continue
            columns = texts.columns + texts.gm_columns if viewer.is_gm else texts.columns
            with_links = Q(*((f"{column}__contains", "[[") for column in columns), _connector=Q.OR)
            rows = texts.model.seen_by(viewer).filter(with_links)
            for row_id, name, page_id, *written in rows.values_list(
                "id", texts.name, texts.page_id, *columns
            ):
                where = Target(texts.kind, row_id, without_brackets(name), texts.page, page_id)
                yield from (Mention(where, text) for text in written if "[[" in text)
        yield from _in_summaries(viewer, names)

    def said(self, viewer: Member, name: str) -> Iterator[str]:
        entries = Entry.seen_by(viewer).filter(holding(name), text__contains="[[", undone=False)
        return entries.values_list("text", flat=True).iterator()


def _in_summaries(viewer: Member, names: Collection[str]) -> Iterator[Mention]:
    columns = ("words", "gm_words") if viewer.is_gm else ("words",)
    # A name that is all punctuation has no words to look for.
    named = [
        holding(name, column) if searchable(name) else Q(number__gt=0) for name in names for column in columns
    ]
    found = PlaySession.seen_by(viewer).filter(Q(Q(pk__in=[]), *named, _connector=Q.OR))
    sessions = list(found.defer("words", "gm_words").order_by("number"))
    summaries = summaries_of(sessions)
    for session in sessions:
        name = f"{session.number}, {session.title}" if session.title else str(session.number)
        where = Target("session", session.id, name, "session", session.id)
        written = (summaries[session.id], session.gm_note if viewer.is_gm else "")
        yield from (Mention(where, text) for text in written if "[[" in text)


def _is_gnosis(viewer: Member) -> bool:
    return viewer.campaign.system == System.GNOSIS
