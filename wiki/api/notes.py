from django.db.models import QuerySet
from rest_framework import serializers

from campaign.access import visible_row
from campaign.models import Campaign, Member
from campaign.pictures import picture_routes
from campaign.web.fields import Body, Flag, Name, NoteText, Reply, ShortText, Version
from campaign.web.routes import create, delete, listing, patch, post, read
from wiki.models import Note, NoteKind
from wiki.queries.notes import Shelf, list_notes
from wiki.services import notes


class Markdown(NoteText):
    def to_internal_value(self, data: str) -> str:
        # A browser's form sends CRLF, which would pass for an edit of what the API wrote.
        return super().to_internal_value(data).replace("\r\n", "\n")


class NoteOut(Reply):
    class Meta:
        model = Note
        fields = ["id", "version", "title", "kind", "text", "gm_note", "hidden", "author", "image"]


class NoteIn(Body):
    title = Name()
    kind = serializers.ChoiceField(NoteKind.choices, required=False)
    text = Markdown(help_text="Markdown. `[[Title]]` and `[[Title|words]]` link to other pages.")
    gm_note = Markdown(help_text="Markdown that only the GM reads.")
    hidden = Flag(help_text="The whole page is for the GM alone.")


class NoteEdit(NoteIn):
    title = Name(required=False)
    version = Version()


class NoteFilter(Body):
    kind = serializers.ChoiceField(NoteKind.choices, required=False)
    q = ShortText(help_text="Words of the page, in any script and letter case.")


def list_note_backlinks(member: Member, note_id: int) -> QuerySet[Note]:
    """List the pages that link to this one."""
    return Shelf(member).backlinks(visible_row(member, Note, note_id).id)


ROUTES = [
    listing("campaigns/<int:id>/notes/", list_notes, on=Campaign, body=NoteFilter, reply=NoteOut),
    create("campaigns/<int:id>/notes/", notes.write_note, on=Campaign, body=NoteIn, reply=NoteOut),
    read("notes/<int:id>/", on=Note, reply=NoteOut),
    patch("notes/<int:id>/", notes.edit_note, on=Note, body=NoteEdit, reply=NoteOut),
    delete("notes/<int:id>/", notes.remove_note, on=Note),
    listing("notes/<int:id>/backlinks/", list_note_backlinks, on=Note, reply=NoteOut),
    post("notes/<int:id>/reveal/", notes.reveal_note, on=Note, reply=NoteOut),
    post("notes/<int:id>/hide/", notes.hide_note, on=Note, reply=NoteOut),
    post("notes/<int:id>/reveal-secret/", notes.reveal_note_secret, on=Note, reply=NoteOut),
    *picture_routes("notes/<int:id>/image/", notes.change_note_image, on=Note, reply=NoteOut),
]
