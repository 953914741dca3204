from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from boonkeeper.dates.queries import next_date, offered_dates
from boonkeeper.screens.sessions.api import read_story
from boonkeeper.screens.sessions.chapters import Chapter, chapters_of, opening_of, whole_story
from boonkeeper.screens.sessions.queries import dated_sessions, entries_of, seats_at
from campaign.models import Member, PlaySession
from campaign.services.sessions import next_number, require_open
from campaign.summaries import summaries_of
from campaign.web.pages import page, typed_id
from frameworks.models import Character
from heroes.models import Hero, HeroStatus, QuestStatus
from heroes.queries import quests_in_play
from heroes.services.awards import MOST_AWARDED
from rulebook.pursuits import MOST_QUEST_XP
from scenes.models import Scene
from scenes.queries.board import running_scenes
from wiki.finder import Finder
from wiki.models import Note
from wiki.queries.notes import open_threads
from wiki.reader import Reader

SESSIONS_LISTED = 15
CHAPTERS_AT_ONCE = 5
MOST_BACKLINKS = 30
MOST_THREADS_OFFERED = 30


@page()
def sessions(request: HttpRequest, member: Member) -> HttpResponse:
    """The latest first. `before` is a play session's number."""
    newest_first = dated_sessions(member).reverse()
    if before := typed_id(request, "before"):
        newest_first = newest_first.filter(number__lt=before)
    found = list(newest_first[: SESSIONS_LISTED + 1])
    listed = found[:SESSIONS_LISTED]
    summaries = summaries_of(listed)
    context = {
        "rows": [(session, opening_of(summaries[session.id])) for session in listed],
        "before": before,
        "older": listed[-1].number if len(found) > SESSIONS_LISTED else None,
    }
    return render(request, "sessions/sessions.html", context)


@page()
def story(request: HttpRequest, member: Member) -> HttpResponse:
    """From the start, a few play sessions at a time. With `all`, the whole of it, to print."""
    if "all" in request.GET:
        return render(
            request, "sessions/story.html", {"chapters": _drawn(member, whole_story(member)), "whole": True}
        )
    after = typed_id(request, "after")
    found = list(dated_sessions(member).filter(number__gt=after)[: CHAPTERS_AT_ONCE + 1])
    context = {
        "chapters": _drawn(member, chapters_of(member.campaign, found[:CHAPTERS_AT_ONCE])),
        "read_on": found[CHAPTERS_AT_ONCE - 1].number if len(found) > CHAPTERS_AT_ONCE else None,
        "whole": not after and len(found) <= CHAPTERS_AT_ONCE,
    }
    return render(request, "sessions/story.html", context)


def _drawn(member: Member, chapters: list[Chapter]) -> list[tuple[PlaySession, str]]:
    reader = Reader(member)
    drawn: list[tuple[PlaySession, str]] = []
    for chapter in chapters:
        reader.renew_time()
        drawn.append((chapter.session, reader.html(chapter.nested)))
    return drawn


@page()
def story_file(request: HttpRequest, member: Member) -> HttpResponse:
    number = typed_id(request, "session")
    response = read_story(member, session=number)
    name = f"play-session-{number}" if number else "story"
    response["Content-Disposition"] = f'attachment; filename="{name}.md"'
    return response


@page(PlaySession)
def session_page(request: HttpRequest, member: Member, session: PlaySession) -> HttpResponse:
    reader, others = Reader(member), PlaySession.seen_by(member).only("number", "title").order_by("number")
    entries = entries_of(session)
    played = set(
        entries.filter(hidden=False, undone=False).exclude(scene=None).values_list("scene", flat=True)
    )
    seats = seats_at(member, session)
    context = {
        "session": session,
        "chapter": chapters_of(member.campaign, [session])[0],
        "began_at": entries.values_list("at", flat=True).first(),
        "came": [seat for seat in seats if seat.id not in session.absent],
        "away": [seat for seat in seats if seat.id in session.absent],
        "scenes": Scene.seen_by(member)
        .filter(pk__in=played)
        .exclude(started=None)
        .only("title")
        .order_by("started"),
        "linking": _pages_linking_to(reader.finder, session),
        "earlier": others.filter(number__lt=session.number).last(),
        "later": others.filter(number__gt=session.number).first(),
        "reader": reader,
    }
    return render(request, "sessions/session.html", context)


def _pages_linking_to(finder: Finder, session: PlaySession) -> list[Note]:
    names = [f"Session {session.number}", f"Play session {session.number}", session.title]
    sources = finder.links_to("session", session.id, filter(None, names)).values("note")
    pages = Note.seen_by(finder.viewer).filter(pk__in=sources).only("title", "hidden").order_by("sort_key")
    return list(pages[:MOST_BACKLINKS])


@page(PlaySession)
def session_editor(request: HttpRequest, member: Member, session: PlaySession) -> HttpResponse:
    context = {
        "session": session,
        "chapter": chapters_of(member.campaign, [session])[0],
        "seats": seats_at(member, session),
    }
    return render(request, "sessions/editor.html", context)


@page(gm=True)
def past_session(request: HttpRequest, member: Member) -> HttpResponse:
    """It offers the lowest number that has no page."""
    taken = set(PlaySession.seen_by(member).values_list("number", flat=True))
    number = next(number for number in range(1, next_number(member) + 1) if number not in taken)
    return render(request, "sessions/past.html", {"number": number, "seats": Member.list_for(member)})


@page(PlaySession, gm=True)
def evening_dialog(request: HttpRequest, member: Member, session: PlaySession) -> HttpResponse:
    require_open(session)
    characters = Character.list_for(member, retired=False)
    context = {
        "session": session,
        "chapter": chapters_of(member.campaign, [session])[0],
        "began_at": entries_of(session).values_list("at", flat=True).first(),
        "scenes": [scene for scene in running_scenes(member) if not scene.downtime],
        "heroes": Hero.list_for(member, status=HeroStatus.READY, owner__gone=False),
        "quests": sorted(quests_in_play(member), key=lambda quest: quest.status != QuestStatus.DONE),
        "threads": open_threads(member)[:MOST_THREADS_OFFERED],
        "marked": [character for character in characters if any(character.markers.values())],
        "most_xp": MOST_AWARDED,
        "most_quest_xp": MOST_QUEST_XP,
        "next_date": next_date(member),
        "offered": offered_dates(member),
    }
    return render(request, "sessions/evening.html", context)
