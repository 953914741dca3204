from rest_framework import serializers

from boonkeeper.screens.search.queries import search_campaign
from campaign.api.history import EntryOut
from campaign.models import Campaign
from campaign.web.fields import Body, ShortText
from campaign.web.routes import get
from world.api.facts import FactOut


class SearchQuery(Body):
    q = ShortText(
        help_text="Every word must be there, and words in quotation marks together. Letter case, accents and "
        "punctuation do not matter."
    )


class HitOut(serializers.Serializer):
    id = serializers.IntegerField(source="row.id")
    excerpt = serializers.CharField(allow_blank=True)


class NoteHitOut(HitOut):
    title = serializers.CharField(source="row.title")
    kind = serializers.CharField(source="row.kind")
    summary = serializers.CharField(source="row.summary", allow_blank=True)
    hidden = serializers.BooleanField(source="row.hidden")


class SceneHitOut(HitOut):
    title = serializers.CharField(source="row.title")
    status = serializers.CharField(source="row.status")


class SessionHitOut(HitOut):
    number = serializers.IntegerField(source="row.number")
    title = serializers.CharField(source="row.title", allow_blank=True)


class NamedHitOut(HitOut):
    name = serializers.CharField(source="row.name")


class QuestHitOut(NamedHitOut):
    hero = serializers.IntegerField(source="row.hero_id")


class FoundOut(serializers.Serializer):
    notes = NoteHitOut(many=True)
    scenes = SceneHitOut(many=True)
    sessions = SessionHitOut(many=True)
    heroes = NamedHitOut(many=True)
    characters = NamedHitOut(many=True)
    quests = QuestHitOut(many=True)
    facts = FactOut(many=True, source="fact_rows")
    history = EntryOut(many=True, source="entries")
    more = serializers.ListField(child=serializers.CharField(), help_text="Which of these have more hits.")


ROUTES = [get("campaigns/<int:id>/search/", search_campaign, on=Campaign, body=SearchQuery, reply=FoundOut)]
