from django.db.models import QuerySet
from rest_framework import serializers

from campaign.access import visible_row
from campaign.models import Campaign, Member
from campaign.pictures import picture_routes
from campaign.web.fields import Body, Flag, Id, Ids, Name, Reply, ShortText, Version
from campaign.web.routes import create, delete, listing, patch, post, read
from wiki import limits
from wiki.api.fields import CircumstanceIn, Line, Markdown, Names, OppositionIn, PropertyIn, Rows, Tags
from wiki.finder import Finder
from wiki.models import Note, NoteKind
from wiki.queries.index import filter_notes, for_replies
from wiki.services import notes
from wiki.shapes import GMS_ALONE


class NoteOut(Reply):
    tags = serializers.ListField(child=serializers.CharField())
    aliases = serializers.ListField(child=serializers.CharField(), source="other_names")
    parent = serializers.SerializerMethodField()  # type: ignore[assignment]
    properties = PropertyIn(many=True)
    opposition = OppositionIn(allow_null=True)
    circumstances = CircumstanceIn(many=True)

    gm_only = GMS_ALONE

    class Meta:
        model = Note
        fields = [
            "id",
            "version",
            "title",
            "kind",
            "summary",
            "text",
            "gm_note",
            "tags",
            "aliases",
            "parent",
            "properties",
            "resolved",
            "hidden",
            "known_to",
            "locked",
            "opposition",
            "circumstances",
            "author",
            "image",
        ]

    def get_parent(self, note: Note) -> int | None:
        """Null also if the parent is removed, or a secret from you."""
        if note.parent_id is None:
            return None
        # `for_replies` has asked already, for all its pages at once.
        seen = getattr(note, "parent_is_seen", None)
        if seen is None:
            seen = Note.seen_by(self.member).filter(pk=note.parent_id).exists()
        return note.parent_id if seen else None


class NoteIn(Body):
    title = Name()
    kind = serializers.ChoiceField(NoteKind.choices, required=False)
    summary = Line(
        max_length=limits.LONGEST_SUMMARY, help_text="One line, shown wherever the page is listed."
    )
    text = Markdown(help_text="Markdown. `[[Title]]` and `[[Title|words]]` link to other pages.")
    gm_note = Markdown(help_text="Markdown that only the GM reads.")
    tags = Tags(limits.MOST_TAGS, help_text="Letter case does not matter.")
    aliases = Names(
        limits.MOST_OTHER_NAMES, source="other_names", help_text="Other names that find the page."
    )
    parent = Id(source="parent_id", required=False, allow_null=True)  # type: ignore[assignment]
    properties = Rows(limits.MOST_PROPERTIES, ("name", "value"), child=PropertyIn())
    main_picture = Id(
        source="image_id", required=False, allow_null=True, help_text="Makes this picture its `image`."
    )
    resolved = Flag(help_text="For a thread.")
    hidden = Flag(help_text="The page is for the GM, and the players in `known_to`.")
    known_to = Ids(help_text="GM only: the members who may see the page while it is hidden.")
    locked = Flag(help_text="GM only: no player can edit the page.")
    opposition = OppositionIn(
        required=False, allow_null=True, help_text="GM only, in Gnosis: the challenge that the page becomes."
    )
    circumstances = Rows(
        limits.MOST_CIRCUMSTANCES,
        ("name", "condition"),
        child=CircumstanceIn(),
        help_text="GM only, in Gnosis: what a place brings into a scene.",
    )

    def validate_opposition(self, terms: dict[str, object] | None) -> dict[str, object] | None:
        return terms or None


class NoteEdit(NoteIn):
    title = Name(required=False)
    version = Version()


class NoteFilter(Body):
    kind = serializers.ChoiceField(NoteKind.choices, required=False)
    tag = ShortText(help_text="In any letter case.")
    parent = Id(required=False, help_text="Only those directly inside it.")  # type: ignore[assignment]
    q = ShortText(help_text="Words of the page, whatever their letter case and accents.")


class Chosen(Body):
    to = Ids(help_text="The ids of members. Left out, it means the table.")


def list_note_backlinks(member: Member, note_id: int) -> QuerySet[Note]:
    """List the pages that link to this one."""
    return for_replies(member, Finder(member).backlinks(visible_row(member, Note, note_id).id))


ROUTES = [
    listing(
        "campaigns/<int:id>/notes/",
        filter_notes,
        name="list_notes",
        on=Campaign,
        body=NoteFilter,
        reply=NoteOut,
    ),
    create("campaigns/<int:id>/notes/", notes.write_note, on=Campaign, body=NoteIn, reply=NoteOut),
    read("notes/<int:id>/", on=Note, reply=NoteOut),
    patch("notes/<int:id>/", notes.edit_note, on=Note, body=NoteEdit, reply=NoteOut),
    delete("notes/<int:id>/", notes.remove_note, on=Note),
    listing("notes/<int:id>/backlinks/", list_note_backlinks, on=Note, reply=NoteOut),
    post("notes/<int:id>/reveal/", notes.reveal_note, on=Note, body=Chosen, reply=NoteOut),
    post("notes/<int:id>/hide/", notes.hide_note, on=Note, body=Chosen, reply=NoteOut),
    post("notes/<int:id>/reveal-secret/", notes.reveal_note_secret, on=Note, reply=NoteOut),
    *picture_routes("notes/<int:id>/image/", notes.change_note_image, on=Note, reply=NoteOut),
]
