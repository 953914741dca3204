from typing import Any

from rest_framework import serializers

from boonkeeper.screens.dashboard.links import make_display_link, read_display_link, revoke_display_link
from campaign.models import Campaign
from campaign.web.routes import create, delete, get


class DisplayLinkOut(serializers.Serializer):
    url = serializers.CharField(allow_null=True)


PATH = "campaigns/<int:id>/display-link/"
GMS: dict[str, Any] = {"on": Campaign, "gm": True}
# The link outlasts a token, so a token that may expire or only read does not get it.
WITH_LINK: dict[str, Any] = {**GMS, "reply": DisplayLinkOut, "wants": ("request",), "needs": "full"}

ROUTES = [
    get(PATH, read_display_link, **WITH_LINK),
    # Making it twice changes nothing, and a receipt would store the secret.
    create(PATH, make_display_link, keyed=False, **WITH_LINK),
    delete(PATH, revoke_display_link, **GMS),
]
