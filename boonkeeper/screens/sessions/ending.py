"""Ending the evening. Each part is an action of its own, so that each can be undone or put right alone."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NotRequired, TypedDict

from boonkeeper.dates.services import offer_date
from boonkeeper.screens.sessions.draft import WHAT_CHANGED, Draft, draft_of
from boonkeeper.screens.sessions.services import edit_session
from campaign.errors import BadInput
from campaign.models import GameRow, Member, PlaySession
from campaign.recording.recorder import record
from campaign.recording.transactions import writing
from campaign.services.sessions import end_session, require_open
from campaign.web.fields import NoteText
from frameworks.models import Character
from frameworks.services.characters import edit_character
from heroes.models import Quest
from heroes.services.awards import award_xp
from heroes.services.quests import complete_quest
from rulebook.check_terms import MARKERS
from scenes.models import Scene
from scenes.services.stage.running import end_scene
from wiki.models import Note, NoteKind
from wiki.services.notes import edit_note


class NextDate(TypedDict):
    starts_at: datetime
    place: NotRequired[str]
    confirmed: NotRequired[bool]


def end_evening(
    member: Member,
    session_id: int,
    *,
    scenes: Sequence[int] = (),
    quests: Sequence[int] = (),
    quest_xp: Mapping[int, int] | None = None,
    quest_to: str = "hero",
    heroes: Sequence[int] = (),
    xp: int = 0,
    reason: str = "",
    threads: Sequence[int] = (),
    clear_markers: Sequence[int] = (),
    next_date: NextDate | None = None,
    version: int | None = None,
    finished: bool = True,
    **texts: str,
) -> PlaySession:
    """End a play session, with its scenes, Quests, xp, summary and the next date: all of it, or none."""
    with writing():
        named = {
            "scenes": (Scene, scenes),
            "quests": (Quest, quests),
            "threads": (Note, threads),
            "clear_markers": (Character, clear_markers),
        }
        session = _check(member, session_id, named)
        before = draft_of(session)
        for scene in scenes:
            end_scene(member, scene)
        for quest in quests:
            complete_quest(member, quest, to=quest_to, xp=(quest_xp or {}).get(quest, 0))
        if xp:
            award_xp(member, heroes=heroes, xp=xp, reason=reason or f"Play session {session.number}")
        for thread in threads:
            edit_note(member, thread, resolved=True)
        for character in clear_markers:
            edit_character(member, character, markers=dict.fromkeys(MARKERS, 0))
        end_session(member, session_id)
        if "summary" in texts:
            texts["summary"] = _up_to_date(texts["summary"], before, draft_of(session))
        session = edit_session(
            member, session_id, version=version, absent=None, number=None, finished=finished, **texts
        )
        if next_date:
            offer_date(member, **next_date)
    return session


def _check(
    member: Member, session_id: int, named: Mapping[str, tuple[type[GameRow], Sequence[int]]]
) -> PlaySession:
    """Take the campaign's lock, and refuse a missing row by the name of its field."""
    with record(member) as act:
        session = require_open(act.get(PlaySession, session_id))
        for field, (model, ids) in named.items():
            for row in (act.named(model, row_id, field) for row_id in ids):
                if isinstance(row, Note) and row.kind != NoteKind.THREAD:
                    raise BadInput(field, f"“{row.title}” is not a thread.")
    return session


def _up_to_date(summary: str, before: Draft, after: Draft) -> str:
    """The GM edited a draft that was made before the evening's rewards, so those are added to it."""
    summary = "\n".join(summary.splitlines())
    if summary == before.text:
        return after.text
    known = {line.text for line in before.changes}
    added = "\n".join(line.text for line in after.changes if line.text not in known)
    drafted = {line.text for line in before.lines}
    if not added or drafted.isdisjoint(summary.split("\n")):
        return summary
    if summary.rpartition("\n")[2] in known:
        longer = f"{summary}\n{added}"
    else:
        longer = f"{summary}\n\n{added}" if known else f"{summary}\n\n{WHAT_CHANGED}\n\n{added}"
    return longer if len(longer) <= NoteText.longest else summary
