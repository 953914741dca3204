from datetime import date
from typing import Any

from django.http import HttpResponse
from rest_framework import serializers

from boonkeeper.dates.api import Moment
from boonkeeper.screens.sessions.chapters import as_markdown, chapters_of
from boonkeeper.screens.sessions.draft import draft_of
from boonkeeper.screens.sessions.ending import end_evening
from boonkeeper.screens.sessions.queries import dated_sessions
from boonkeeper.screens.sessions.services import edit_session, write_in_session
from campaign.models import Campaign, Member, PlaySession
from campaign.services.sessions import end_session, start_session
from campaign.summaries import summary_of
from campaign.web.fields import Body, Flag, Ids, NoteText, Number, Reply, ShortText, Text, Version
from campaign.web.routes import children, create, get, patch, post, read
from heroes.services.awards import MOST_AWARDED
from rulebook.pursuits import MOST_QUEST_XP

HIGHEST_NUMBER = 100_000


class SessionOut(Reply):
    summary = serializers.SerializerMethodField(help_text="Markdown. Blank until someone has written it.")
    played_on = serializers.DateField(
        source="day", allow_null=True, help_text="Null unless the GM has set it."
    )

    class Meta:
        model = PlaySession
        fields = [
            *("id", "campaign", "number", "open", "absent", "written_in"),
            *("title", "summary", "played_on", "gm_note", "version"),
        ]

    def get_summary(self, session: PlaySession) -> str:
        return summary_of(session)


class DraftedSessionOut(SessionOut):
    draft = serializers.SerializerMethodField(
        help_text="A summary made from what the whole table saw. It stands in while `summary` is blank."
    )

    class Meta(SessionOut.Meta):
        fields = [*SessionOut.Meta.fields, "draft"]

    def get_draft(self, session: PlaySession) -> str:
        return draft_of(session).text


class Day(serializers.DateField):
    """Given on as it is stored: as text, which is blank for no day."""

    def run_validation(self, data: Any = serializers.empty) -> Any:
        day: date | None = None if data == "" else super().run_validation(data)
        return day.isoformat() if day else ""


class SessionIn(Body):
    absent = Ids(help_text="The members who are not here.")
    number = Number(
        1, HIGHEST_NUMBER, required=False, help_text="For a campaign that began on paper. It only rises."
    )


class WriteUp(Body):
    title = ShortText()
    summary = NoteText(help_text="Markdown. A blank one brings the draft back.")
    played_on = Day(required=False, allow_null=True, help_text="GM only.")
    gm_note = NoteText(help_text="GM only.")


class SessionEdit(SessionIn, WriteUp):
    version = Version()
    finished = Flag(
        help_text="Announce the summary, and send it to the webhooks. By default, the first one is."
    )


class PastSession(WriteUp):
    number = Number(1, HIGHEST_NUMBER)
    absent = Ids(help_text="The members who were not there.")


class NextDateIn(Body):
    starts_at = Moment(help_text="With its offset from UTC.")
    place = ShortText()
    confirmed = Flag(help_text="Confirm it at once. Otherwise it is offered.")


class QuestXp(serializers.DictField):
    child = Number(0, MOST_QUEST_XP)

    def to_internal_value(self, data: Any) -> Any:
        by_quest = super().to_internal_value(data)
        if not all(key.isascii() and key.isdecimal() and len(key) < 19 for key in by_quest):
            raise serializers.ValidationError("Each key is a Quest's id.")
        return {int(key): xp for key, xp in by_quest.items()}


class EveningEnd(WriteUp):
    version = Version()
    finished = Flag(help_text="Announce the summary, and send it to the webhooks. True by default.")
    scenes = Ids(help_text="Running scenes to end. The rest carry on into the next play session.")
    quests = Ids(help_text="Gnosis: the Quests to complete.")
    quest_xp = QuestXp(required=False, help_text="By a Quest's id, the xp of its reward.")
    quest_to = serializers.ChoiceField(
        ["hero", "party", "group"],
        required=False,
        help_text="Who is rewarded, as `to` in completing a Quest.",
    )
    heroes = Ids(help_text="Gnosis: who is awarded `xp`.")
    xp = Number(0, MOST_AWARDED, required=False, help_text="For each of them.")
    reason = Text(help_text="For the award.")
    threads = Ids(help_text="Pages of threads to mark as resolved.")
    clear_markers = Ids(help_text="Adventure Frameworks: the characters who lose all their markers.")
    next_date = NextDateIn(required=False)


class StoryQuery(Body):
    session = Number(1, HIGHEST_NUMBER, required=False, help_text="Only the play session with this number.")


def read_story(member: Member, *, session: int | None = None) -> HttpResponse:
    """The play sessions' summaries in order, as Markdown. It is safe for players, whoever asks."""
    sessions = dated_sessions(member).filter(**({"number": session} if session else {}))
    story = as_markdown(member.campaign, chapters_of(member.campaign, sessions))
    return HttpResponse(story, content_type="text/markdown; charset=utf-8")


ROUTES = [
    children("campaigns/<int:id>/sessions/", PlaySession, on=Campaign, reply=SessionOut),
    create("campaigns/<int:id>/sessions/", start_session, on=Campaign, body=SessionIn, reply=SessionOut),
    create(
        "campaigns/<int:id>/sessions/past/", write_in_session, on=Campaign, body=PastSession, reply=SessionOut
    ),
    get("campaigns/<int:id>/story/", read_story, on=Campaign, body=StoryQuery, media="text/markdown"),
    read("sessions/<int:id>/", on=PlaySession, reply=DraftedSessionOut),
    patch("sessions/<int:id>/", edit_session, on=PlaySession, body=SessionEdit, reply=SessionOut),
    post("sessions/<int:id>/end/", end_session, on=PlaySession, reply=SessionOut),
    post(
        "sessions/<int:id>/end-evening/",
        end_evening,
        on=PlaySession,
        body=EveningEnd,
        reply=SessionOut,
        gm=True,
    ),
]
