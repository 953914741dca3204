from typing import Any

from rest_framework import serializers

from boonkeeper.companions.tokens import create_token, list_tokens, read_token, revoke_token
from campaign.models import Token
from campaign.web.fields import Body, Flag, Id, Name, Number, Reply
from campaign.web.routes import create, delete, get, listing


class NewToken(Body):
    name = Name(required=False, help_text="What uses it, so that you can tell your tokens apart.")
    read_only = Flag(help_text="It can read and preview, and change nothing.")  # type: ignore[assignment]
    campaign = Id(required=False, allow_null=True, help_text="The one campaign that it reaches.")
    expires_at = serializers.DateTimeField(
        required=False, allow_null=True, help_text="When it stops working."
    )
    days = Number(
        1, 3650, required=False, allow_null=True, help_text="In place of `expires_at`: days from now."
    )


class TokenOut(Reply):
    class Meta:
        model = Token
        fields = ["id", "name", "read_only", "campaign", "expires_at", "created_at", "last_used_at"]


class NewTokenOut(TokenOut):
    token = serializers.CharField(help_text="The secret to send as `Authorization: Bearer`.")

    class Meta(TokenOut.Meta):
        fields = [*TokenOut.Meta.fields, "token"]


# Open to limited tokens, as each handler keeps to the reach of the one that asks.
OWN: dict[str, Any] = {"needs": "any", "wants": ("token",)}

ROUTES = [
    listing("tokens/", list_tokens, reply=TokenOut, **OWN),
    create("tokens/", create_token, body=NewToken, reply=NewTokenOut, shown_once=("token",), **OWN),
    get("tokens/<int:id>/", read_token, reply=TokenOut, **OWN),
    delete("tokens/<int:id>/", revoke_token, **OWN),
]
