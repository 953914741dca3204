from rest_framework import serializers

from boonkeeper.mending.services import mend, preview_mend
from campaign.api.history import EntryOut
from campaign.models import Campaign
from campaign.web.routes import create, get


class MendPlanOut(serializers.Serializer):
    possible = serializers.BooleanField()
    effects = serializers.ListField(
        child=serializers.CharField(), help_text="What the new entry would say of each number that moves."
    )
    reason = serializers.CharField(allow_blank=True)


ROUTES = [
    get("campaigns/<int:id>/history/<int:seq>/mend/", preview_mend, on=Campaign, reply=MendPlanOut, gm=True),
    create("campaigns/<int:id>/history/<int:seq>/mend/", mend, on=Campaign, reply=EntryOut),
]
