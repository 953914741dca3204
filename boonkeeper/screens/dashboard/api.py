from typing import Any

from rest_framework import serializers

from boonkeeper.screens.dashboard.hiding import (
    preview_hiding_challenge,
    preview_hiding_circumstance,
    preview_hiding_clock,
)
from boonkeeper.screens.dashboard.links import make_display_link, read_display_link, revoke_display_link
from campaign.api.history import EntryOut
from campaign.models import Campaign
from campaign.web.routes import create, delete, get
from scenes.models import Challenge, Circumstance, Clock


class DisplayLinkOut(serializers.Serializer):
    url = serializers.CharField(allow_null=True)


class HidingOut(serializers.Serializer):
    entries = EntryOut(many=True, help_text="Those that players would lose.")
    staying = EntryOut(many=True, help_text="Public entries that name it and would stay, such as rolls.")
    webhooks = serializers.PrimaryKeyRelatedField[Any](
        many=True, read_only=True, help_text="Those that have sent to the table since it was first named."
    )


PATH = "campaigns/<int:id>/display-link/"
GMS: dict[str, Any] = {"on": Campaign, "gm": True}
# The link outlasts a token, so a token that may expire or only read does not get it.
WITH_LINK: dict[str, Any] = {**GMS, "reply": DisplayLinkOut, "wants": ("request",), "needs": "full"}

ROUTES = [
    get(PATH, read_display_link, **WITH_LINK),
    # Making it twice changes nothing, and a receipt would store the secret.
    create(PATH, make_display_link, keyed=False, **WITH_LINK),
    delete(PATH, revoke_display_link, **GMS),
    get(
        "circumstances/<int:id>/hide/", preview_hiding_circumstance, on=Circumstance, reply=HidingOut, gm=True
    ),
    get("challenges/<int:id>/hide/", preview_hiding_challenge, on=Challenge, reply=HidingOut, gm=True),
    get("clocks/<int:id>/hide/", preview_hiding_clock, on=Clock, reply=HidingOut, gm=True),
]
