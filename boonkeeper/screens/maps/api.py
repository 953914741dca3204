from functools import cached_property

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from campaign.models import Campaign, Member
from campaign.web.fields import Body, Flag, Id, Name, Reply
from campaign.web.routes import create, delete, listing, patch, post, read
from scenes.queries.travels import Presence, travels
from wiki.api.fields import Line, Share
from wiki.api.notes import NoteOut
from wiki.models import Note, Pin
from wiki.queries import pins as queries
from wiki.queries.index import for_replies
from wiki.services import pins


class PinOut(Reply):
    party = serializers.SerializerMethodField(
        help_text="Whether its page, or one inside that, is the place of a running scene or of an ended one."
    )

    class Meta:
        model = Pin
        fields = ["id", "map", "x", "y", "note", "label", "hidden", "party"]
        extra_kwargs = {"map": {"help_text": "The page on whose main picture it is."}}

    @cached_property
    def _travels(self) -> dict[int, Presence]:
        return travels(self.member)

    @extend_schema_field(serializers.ChoiceField(Presence.choices, allow_null=True))
    def get_party(self, pin: Pin) -> str | None:
        return self._travels.get(pin.note_id) if pin.note_id else None


class PinIn(Body):
    x = Share(help_text="From 0 at the picture's left edge to 1 at its right.")
    y = Share(help_text="From 0 at the picture's top to 1 at its foot.")
    note = Id(required=False, allow_null=True, help_text="The page that it stands for.")
    title = Line(
        max_length=Name.longest,
        help_text="In place of `note`, a page's title. If there is no such page, a place is made inside the "
        "map's page.",
    )
    label = Line(  # type: ignore[assignment]
        max_length=Name.longest, help_text="Its words on the map. By default its page's title."
    )
    hidden = Flag(help_text="No player sees the pin, even if they can see its page.")
    hide_new_page = Flag(
        help_text="Whether a page that `title` makes is hidden. By default, if the pin or the map is."
    )


class PinEdit(PinIn):
    x = Share(required=False)
    y = Share(required=False)


def list_maps(member: Member) -> QuerySet[Note]:
    """List the pages whose main picture has a pin that you can see."""
    return for_replies(member, queries.maps(member))


ROUTES = [
    listing("campaigns/<int:id>/maps/", list_maps, on=Campaign, reply=NoteOut),
    listing("notes/<int:id>/pins/", queries.list_pins, on=Note, reply=PinOut),
    create("notes/<int:id>/pins/", pins.place_pin, on=Note, body=PinIn, reply=PinOut),
    listing("notes/<int:id>/whereabouts/", queries.list_whereabouts, on=Note, reply=PinOut),
    read("pins/<int:id>/", on=Pin, reply=PinOut),
    patch("pins/<int:id>/", pins.edit_pin, on=Pin, body=PinEdit, reply=PinOut),
    delete("pins/<int:id>/", pins.remove_pin, on=Pin),
    post("pins/<int:id>/reveal/", pins.reveal_pin, on=Pin, reply=PinOut),
    post("pins/<int:id>/hide/", pins.hide_pin, on=Pin, reply=PinOut),
]
