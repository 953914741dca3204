from itertools import dropwhile

from django.http import HttpRequest
from rest_framework import serializers

from campaign.access import visible_row
from campaign.models import Member
from campaign.web.paging import Paging, first_page
from campaign.web.routes import get, post
from wiki.api.fields import CircumstanceIn, OppositionIn, PropertyIn
from wiki.api.notes import NoteOut
from wiki.models import Note
from wiki.queries.revisions import Revision, revisions
from wiki.services.notes import FIELD_NAMES, restore_note_revision


class RevisionOut(serializers.Serializer):
    """The page as one entry left it. A player gets no `gm_note` or `circumstances`.

    A player's `opposition` is always null.
    """

    seq = serializers.IntegerField(help_text="The number of its entry in the history.")
    at = serializers.DateTimeField()
    author_name = serializers.CharField(source="author")
    changed = serializers.SerializerMethodField()
    title = serializers.CharField(source="wording.title")
    kind = serializers.CharField(source="wording.kind")
    summary = serializers.CharField(source="wording.summary")
    text = serializers.CharField(source="wording.text")
    tags = serializers.ListField(child=serializers.CharField(), source="wording.tags")
    aliases = serializers.ListField(child=serializers.CharField(), source="wording.other_names")
    parent = serializers.IntegerField(source="wording.parent_id", allow_null=True)  # type: ignore[assignment]
    properties = PropertyIn(many=True, source="wording.properties")
    resolved = serializers.BooleanField(source="wording.resolved")
    gm_note = serializers.CharField(source="wording.gm_note", required=False)
    opposition = OppositionIn(source="wording.opposition", required=False, allow_null=True)
    circumstances = CircumstanceIn(many=True, source="wording.circumstances", required=False)

    def get_changed(self, revision: Revision) -> list[str]:
        """The fields that differ from the revision before."""
        return [FIELD_NAMES.get(column, column) for column in revision.changed]


class RevisionList(serializers.Serializer):
    results = RevisionOut(many=True)
    next = serializers.URLField(allow_null=True)


def list_note_revisions(
    member: Member, note_id: int, *, request: HttpRequest, limit: int, cursor: int | None = None
) -> dict[str, object]:
    """List a page's revisions, newest first. A player gets those that were theirs to see."""
    every = revisions(member, visible_row(member, Note, note_id))
    older = every if cursor is None else dropwhile(lambda revision: revision.seq >= cursor, every)
    return first_page(older, "seq", limit, request)


ROUTES = [
    get(
        "notes/<int:id>/revisions/",
        list_note_revisions,
        on=Note,
        body=Paging,
        reply=RevisionList,
        wants=("request",),
    ),
    post("notes/<int:id>/revisions/<int:seq>/restore/", restore_note_revision, on=Note, reply=NoteOut),
]
