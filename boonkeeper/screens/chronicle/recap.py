"""The story so far. It is the same for everyone, and holds only what every player may see."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from django.db.models import QuerySet

from boonkeeper.screens.chronicle.reading import session_title
from campaign.models import Campaign, Entry
from campaign.recording.history import list_history
from campaign.recording.kinds import EntryKind, TableEntry
from campaign.recording.secrecy import onlooker
from heroes.kinds import HeroEntry
from scenes.kinds import RollEntry, SceneEntry
from scenes.models import Scene
from wiki.kinds import NoteEntry
from wiki.text.parsing import without_brackets

# The kinds of entry that keep the books and tell nothing.
NO_STORY: set[EntryKind] = {
    *NoteEntry,
    *TableEntry,
    HeroEntry.PORTRAIT_CHANGED,
    RollEntry.HELP_OFFERED,
    RollEntry.HELP_WITHDRAWN,
    RollEntry.ROLL_PLEDGE,
    RollEntry.STRATEGY_FORGOTTEN,
    RollEntry.STRATEGY_SAVED,
    SceneEntry.SCENE_CHANGED,
} - {TableEntry.MEND, TableEntry.PAUSE_RAISED, TableEntry.PAUSE_LIFTED}
_MARKUP = re.compile(r"[\\`*_\[\]~|#]|&(?=#?\w+;)")
_OPENS_A_BLOCK = re.compile(r"^(\d*)((?<=\d)[.)](?= |$)|(?<!\d)[-+=])")


class Passage(NamedTuple):
    """Both the page and the Markdown are made from these."""

    kind: Literal["session", "scene", "events", "narration"]
    lines: list[str]

    @property
    def text(self) -> str:
        return "\n".join(self.lines)


def escape(text: str) -> str:
    """One line that a Markdown reader shows as it was typed."""
    text = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return _OPENS_A_BLOCK.sub(r"\1\\\2", text).replace("<", "&lt;").replace(">", "&gt;")


def write_recap(campaign: Campaign, *, session: int | None = None, scene: int | None = None) -> str:
    return as_markdown(campaign, passages(campaign, session=session, scene=scene))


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
        case "events":
            return "\n".join(f"- {line}" for line in lines)
        case "narration":
            return "\n>\n".join(f"> {line}" for line in lines)


def passages(campaign: Campaign, *, session: int | None = None, scene: int | None = None) -> list[Passage]:
    viewer = onlooker(campaign)
    entries = list_history(viewer, after=0, session=session, scene=scene).filter(undone=False)
    titles = dict(Scene.seen_by(viewer, even_gone=True).values_list("id", "title"))
    story: list[Passage] = []
    for passage in _story(entries, titles):
        if story and story[-1].kind == passage.kind == "events":
            story[-1].lines.extend(passage.lines)
        elif passage.lines:
            story.append(passage)
    return story


def _story(entries: QuerySet[Entry], titles: dict[int, str]) -> Iterator[Passage]:
    session = scene = None
    told: dict[int, str] = {}
    for entry in entries.only("seq", "kind", "session", "scene", "root", "text", "data").iterator():
        if entry.kind in NO_STORY:
            continue
        if entry.session != session:
            session, scene = entry.session, None
            yield Passage("session", [session_title(session)])
        if entry.scene != scene and entry.scene in titles:
            scene = entry.scene
            yield Passage("scene", [titles[scene]])
        narration = entry.data.get("text", "") if entry.kind == "narration" else ""
        if card := entry.data.get("card"):
            # Each step of a roll carries all of its narration so far.
            roll = entry.data["roll"]
            narration, told[roll] = (
                card["narration"].removeprefix(told.get(roll, "")).strip(),
                card["narration"],
            )
        if narration and entry.kind in ("narration", "roll_narrated"):
            yield _quoted(narration)
            continue
        yield Passage("events", [entry.text])
        if narration not in entry.text:
            yield _quoted(narration)


def _quoted(text: str) -> Passage:
    return Passage("narration", text.strip().splitlines())
