from collections.abc import Callable
from typing import Any

from rest_framework import serializers

from campaign.models import Campaign
from campaign.web.fields import Body, ClosedBody, Flag, Id, Ids, ShortText
from campaign.web.routes import Route, post
from wiki.api.fields import Tags
from wiki.limits import MOST_TAGS
from wiki.models import Note, NoteKind
from wiki.services import many


class MatchingIn(ClosedBody):
    q = ShortText(help_text="Words of the title, other names, summary or tags. The text is not searched.")
    kind = serializers.ChoiceField(NoteKind.choices, required=False)
    tag = ShortText(help_text="In any letter case.")
    parent = Id(required=False, help_text="Only those directly inside it.")  # type: ignore[assignment]
    deep = Flag(help_text="With `parent`: that page too, and what is inside it at any depth.")
    mentions = Id(required=False, help_text="Only those that link to this page.")
    but = Ids(max_length=Note.most, help_text="Pages to leave alone, although they fit.")


class ChosenNotes(Body):
    ids = Ids(max_length=Note.most, help_text="The pages. Send this or `matching`.")
    matching = MatchingIn(required=False, help_text="Every page that fits. `{}` is the whole wiki.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if bool(attrs.get("ids")) == ("matching" in attrs):
            raise serializers.ValidationError("Choose the pages, either with “ids” or with “matching”.")
        return attrs


class NotesTagging(ChosenNotes):
    add = Tags(MOST_TAGS)
    remove = Tags(MOST_TAGS, help_text="In any letter case.")


class NotesMove(ChosenNotes):
    parent = Id(allow_null=True, help_text="Null for the top.")  # type: ignore[assignment]


class SkippedNote(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField(source="title")


class NotesOutcome(serializers.Serializer):
    changed = serializers.IntegerField(help_text="How many pages. One that was so already is not counted.")
    skipped = SkippedNote(many=True)
    detail = serializers.CharField(help_text="What was done, and why any page was skipped.")
    entry = serializers.IntegerField(
        source="entry.seq", allow_null=True, help_text="The number to undo. Null if no page changed."
    )


def _route(verb: str, service: Callable[..., many.Outcome], body: type[ChosenNotes] = ChosenNotes) -> Route:
    return post(f"campaigns/<int:id>/notes/{verb}/", service, on=Campaign, body=body, reply=NotesOutcome)


ROUTES = [
    _route("reveal", many.reveal_notes),
    _route("hide", many.hide_notes),
    _route("tag", many.tag_notes, NotesTagging),
    _route("move", many.move_notes, NotesMove),
    _route("remove", many.remove_notes),
]
