from rest_framework import serializers

from campaign.models import Campaign, Entry
from campaign.recording.history import list_history
from campaign.recording.undo import preview_undo, undo, undo_chain
from campaign.web.fields import LARGEST_ID, Body, Id, Ids, Number, Reply, ShortText, Text
from campaign.web.routes import create, get, listing


class EntryOut(Reply):
    class Meta:
        model = Entry
        fields = [
            "seq",
            "kind",
            "at",
            "actor",
            "actor_name",
            "session",
            "scene",
            "heroes",
            "text",
            "data",
            "root",
            "hidden",
            "undone",
        ]


class HistoryFilter(Body):
    after = Number(0, LARGEST_ID, required=False, help_text="Only entries past this number, oldest first.")
    scene = Id(required=False)
    session = Number(0, LARGEST_ID, required=False, help_text="A play session's number.")
    hero = Id(required=False)
    character = Id(required=False, help_text="Adventure Frameworks only.")
    kind = Text(max_length=40)
    q = ShortText(help_text="Words of the entry, in any script and letter case.")


class UndoPlanOut(serializers.Serializer):
    possible = serializers.BooleanField()
    entries = EntryOut(many=True)
    reason = serializers.CharField(allow_blank=True)
    blocker = serializers.IntegerField(allow_null=True)
    chain = EntryOut(many=True, help_text="All that would have to be undone first, newest first.")
    chain_possible = serializers.BooleanField(help_text="Whether you can undo it together with its chain.")
    stays_settled = EntryOut(many=True, help_text="The settling of rolls that it brought about, which stays.")


class Chain(Body):
    chain = Ids(required=True, help_text="The `seq` of each entry in the preview's `chain`.")


ROUTES = [
    listing("campaigns/<int:id>/history/", list_history, on=Campaign, body=HistoryFilter, reply=EntryOut),
    get("campaigns/<int:id>/history/<int:seq>/undo/", preview_undo, on=Campaign, reply=UndoPlanOut),
    create("campaigns/<int:id>/history/<int:seq>/undo/", undo, on=Campaign, reply=EntryOut),
    create(
        "campaigns/<int:id>/history/<int:seq>/undo-chain/",
        undo_chain,
        on=Campaign,
        body=Chain,
        reply=EntryOut,
    ),
]
