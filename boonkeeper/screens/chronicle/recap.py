"""The story so far as Markdown. It is the same for everyone, and holds only what every player may see."""

import re
from collections.abc import Iterator

from django.db.models import QuerySet

from boonkeeper.screens.chronicle.reading import session_title
from campaign.models import Campaign, Entry
from campaign.recording.history import list_history
from campaign.recording.kinds import TableEntry
from campaign.recording.secrecy import onlooker
from scenes.models import Scene

# How the kinds of entry begin that keep the books and tell nothing.
NO_STORY = (
    *(TableEntry.UNDO, "note_", "member_", "seat_", "campaign_", "house_", "boundary_", "session_"),
    *("strategy_", "portrait_", "help_", "roll_pledge", "scene_changed"),
)
_MARKUP = re.compile(r"[\\`*_\[\]~|#]|&(?=#?\w+;)")
_OPENS_A_BLOCK = re.compile(r"^(\d*)((?<=\d)[.)](?= |$)|(?<!\d)[-+=])")


def escape(text: str) -> str:
    """One line that a Markdown reader shows as it was typed."""
    text = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return _OPENS_A_BLOCK.sub(r"\1\\\2", text).replace("<", "&lt;").replace(">", "&gt;")


def write_recap(campaign: Campaign, *, session: int | None = None, scene: int | None = None) -> str:
    viewer = onlooker(campaign)
    entries = list_history(viewer, after=0, session=session, scene=scene).filter(undone=False)
    titles = dict(Scene.seen_by(viewer, even_gone=True).values_list("id", "title"))
    story = "".join(_story(entries, titles)) or "\nNothing has happened here yet.\n"
    return re.sub(r"\n{3,}", "\n\n", f"# {escape(campaign.name)}\n{story}").rstrip() + "\n"


def _story(entries: QuerySet[Entry], titles: dict[int, str]) -> Iterator[str]:
    session = scene = None
    told: dict[int, str] = {}
    for entry in entries.only("seq", "kind", "session", "scene", "root", "text", "data").iterator():
        if entry.kind.startswith(NO_STORY):
            continue
        if entry.session != session:
            session, scene = entry.session, None
            yield f"\n## {session_title(session)}\n\n"
        if entry.scene != scene and entry.scene in titles:
            scene = entry.scene
            yield f"\n### {escape(titles[scene])}\n\n"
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
        yield f"- {escape(entry.text)}\n"
        if narration not in entry.text:
            yield _quoted(narration)


def _quoted(text: str) -> str:
    lines = (f"> {escape(line)}\n" for line in text.splitlines() if line.strip())
    return "\n" + ">\n".join(lines) + "\n"
