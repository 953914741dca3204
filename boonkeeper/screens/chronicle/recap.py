"""The story so far. It is the same for everyone, and holds only what every player may see."""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from django.db.models import Q, QuerySet

from boonkeeper.screens.chronicle.beats import REVEALS, Beat
from boonkeeper.screens.chronicle.in_view import InView
from boonkeeper.screens.chronicle.markup import escape
from boonkeeper.screens.chronicle.reading import session_title
from boonkeeper.screens.chronicle.telling import COLUMNS, Episode, tell
from campaign.models import Campaign, Entry, Member, PlaySession
from campaign.recording.history import list_history
from campaign.recording.secrecy import onlooker
from scenes.kinds import SceneEntry
from wiki.finder import Finder
from wiki.text.parsing import without_brackets

# Lines of these kinds join up into one list.
LISTS = ("events", "books")


class Passage(NamedTuple):
    """Both the page and the Markdown are made from these."""

    kind: Literal["session", "scene", "setting", "description", "speech", "events", "quotation", "books"]
    lines: list[str]
    speaker: str = ""

    @property
    def text(self) -> str:
        return "\n".join(self.lines)


def write_recap(
    campaign: Campaign, *, session: int | None = None, scene: int | None = None, bookkeeping: bool = False
) -> str:
    return as_markdown(campaign, passages(campaign, session=session, scene=scene, bookkeeping=bookkeeping))


def as_markdown(campaign: Campaign, story: list[Passage]) -> str:
    blocks = [_block(passage) for passage in story] or ["Nothing has happened here yet."]
    return "\n\n".join([f"# {escape(campaign.name)}", *blocks]) + "\n"


def _block(passage: Passage) -> str:
    lines = [escape(without_brackets(line)) for line in passage.lines if line.strip()]
    match passage.kind:
        case "session":
            return f"## {lines[0]}"
        case "scene":
            return f"### {lines[0]}"
        case "setting":
            return f"*{lines[0]}*"
        case "events" | "books":
            return "\n".join(f"- {line}" for line in lines)
        case "quotation":
            return "\n>\n".join(f"> {line}" for line in lines)
        case "description" | "speech":
            return (f"**{escape(passage.speaker)}:** " if passage.speaker else "") + "\n\n".join(lines)


def passages(
    campaign: Campaign, *, session: int | None = None, scene: int | None = None, bookkeeping: bool = False
) -> list[Passage]:
    viewer = onlooker(campaign)
    finder = Finder(viewer)
    played = PlaySession.seen_by(viewer).filter(written_in=False).only("number", "title")
    headings = {
        each.number: each.heading for each in (played if session is None else played.filter(number=session))
    }
    entries = _entries(viewer, session, scene).filter(undone=False).only(*COLUMNS)
    story: list[Passage] = []
    for number, group in groupby(entries.iterator(), key=lambda entry: entry.session):
        evening = list(group)
        if told := list(_evening(tell(evening, InView(finder, evening), bookkeeping=bookkeeping))):
            story.append(Passage("session", [headings.get(number) or session_title(number)]))
        for passage in told:
            if passage.kind in LISTS and story[-1].kind == passage.kind:
                story[-1].lines.extend(passage.lines)
            else:
                story.append(passage)
    return story


def _entries(viewer: Member, session: int | None, scene: int | None) -> QuerySet[Entry]:
    history = list_history(viewer, after=0, session=session)
    if scene is None:
        return history
    # A page or a secret is revealed under no scene, so those go by when this one ran.
    of_scene = Entry.seen_by(viewer).filter(scene=scene, undone=False)
    ends = dict(
        of_scene.filter(kind__in=(SceneEntry.SCENE_STARTED, SceneEntry.SCENE_ENDED)).values_list(
            "kind", "seq"
        )
    )
    if SceneEntry.SCENE_STARTED not in ends:
        return history.filter(scene=scene)
    span = (ends[SceneEntry.SCENE_STARTED], ends.get(SceneEntry.SCENE_ENDED, viewer.campaign.seq))
    return history.filter(Q(scene=scene) | Q(scene=None, kind__in=REVEALS, seq__range=span))


def _evening(episodes: list[Episode]) -> Iterator[Passage]:
    above = None
    for episode in episodes:
        told = [passage for beat in episode.beats for passage in _told(beat)]
        if episode.scene and (told or episode.begins):
            yield Passage("scene", [episode.heading])
            if setting := _setting(episode):
                yield Passage("setting", [setting])
            if episode.begins and episode.scene.description.strip():
                yield Passage("description", episode.scene.description.strip().splitlines())
        elif told and (episode.afterwards or above):
            yield Passage("scene", [episode.heading])
        above = episode.scene or above
        yield from told


def _setting(episode: Episode) -> str:
    parts = [episode.place.words] if episode.place else []
    if episode.appearing:
        parts.append(", ".join(each.words for each in episode.appearing))
    return " · ".join(parts)


def _told(beat: Beat) -> Iterator[Passage]:
    match beat.kind:
        case "speech":
            yield Passage("speech", beat.text.strip().splitlines(), beat.speaker)
        case "roll" | "event":
            yield Passage("events", [beat.text])
        case "books":
            yield Passage("books", [beat.text])
    if beat.quoted.strip():
        yield Passage("quotation", beat.quoted.strip().splitlines())
