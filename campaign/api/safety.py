from typing import Any

from rest_framework import serializers

from campaign.api.campaigns import CampaignOut
from campaign.models import Boundary, BoundaryKind, Campaign
from campaign.services.safety import add_boundary, lift_pause, raise_pause, remove_boundary
from campaign.web.fields import Body, Reply, Text
from campaign.web.routes import children, create, delete, post, read


class BoundaryOut(Reply):
    class Meta:
        model = Boundary
        fields = ["id", "campaign", "kind", "text"]


class NewBoundary(Body):
    kind = serializers.ChoiceField(BoundaryKind.choices, required=False)
    text = Text(required=True)


# A request key is stored under its sender's account.
NAMELESS: dict[str, Any] = {"on": Campaign, "keyed": False}

ROUTES = [
    post("campaigns/<int:id>/pause/", raise_pause, reply=CampaignOut, **NAMELESS),
    post("campaigns/<int:id>/resume/", lift_pause, reply=CampaignOut, **NAMELESS),
    children("campaigns/<int:id>/boundaries/", Boundary, on=Campaign, reply=BoundaryOut),
    create("campaigns/<int:id>/boundaries/", add_boundary, body=NewBoundary, reply=BoundaryOut, **NAMELESS),
    read("boundaries/<int:id>/", on=Boundary, reply=BoundaryOut),
    delete("boundaries/<int:id>/", remove_boundary, on=Boundary),
]
