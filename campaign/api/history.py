from rest_framework import serializers

from campaign.models import Campaign, Entry
from campaign.recording.history import list_history
from campaign.recording.undo import preview_undo, undo
from campaign.web.fields import LARGEST_ID, Body, Id, Number, Reply, Text
from campaign.web.routes import create, get, listing


class EntryOut(Reply):
    class Meta:
        model = Entry
        fields = [
            *("seq", "kind", "at", "actor", "actor_name", "session", "scene", "heroes"),
            *("text", "data", "root", "hidden", "undone"),
        ]


class HistoryFilter(Body):
    after = Number(0, LARGEST_ID, required=False, help_text="Only entries past this number, oldest first.")
    scene = Id(required=False)
    session = Number(0, LARGEST_ID, required=False, help_text="A play session's number.")
    hero = Id(required=False)
    character = Id(required=False, help_text="Adventure Frameworks only.")
    kind = Text(max_length=40)
    q = Text(max_length=200, help_text="Words of the entry, in any script and letter case.")


class UndoPlanOut(serializers.Serializer):
    possible = serializers.BooleanField()
    entries = EntryOut(many=True)
    reason = serializers.CharField(allow_blank=True)
    blocker = serializers.IntegerField(allow_null=True)


ROUTES = [
    listing("campaigns/<int:id>/history/", list_history, on=Campaign, body=HistoryFilter, reply=EntryOut),
    get("campaigns/<int:id>/history/<int:seq>/undo/", preview_undo, on=Campaign, reply=UndoPlanOut),
    create("campaigns/<int:id>/history/<int:seq>/undo/", undo, on=Campaign, reply=EntryOut),
]
