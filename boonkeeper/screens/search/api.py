from rest_framework import serializers

from boonkeeper.screens.search.queries import search_campaign
from campaign.api.history import EntryOut
from campaign.models import Campaign
from campaign.web.fields import Body, ShortText
from campaign.web.routes import get
from world.api.facts import FactOut


class SearchQuery(Body):
    q = ShortText(help_text="Every word must be there, in any script and letter case.")


class NoteHitOut(serializers.Serializer):
    id = serializers.IntegerField(source="note.id")
    title = serializers.CharField(source="note.title")
    kind = serializers.CharField(source="note.kind")
    hidden = serializers.BooleanField(source="note.hidden")
    excerpt = serializers.CharField(allow_blank=True)


class FoundOut(serializers.Serializer):
    notes = NoteHitOut(many=True)
    facts = FactOut(many=True)
    history = EntryOut(many=True)
    more = serializers.ListField(
        child=serializers.CharField(), help_text="Which of the three have more hits."
    )


ROUTES = [get("campaigns/<int:id>/search/", search_campaign, on=Campaign, body=SearchQuery, reply=FoundOut)]
