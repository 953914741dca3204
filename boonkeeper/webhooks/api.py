from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from boonkeeper.webhooks import services
from boonkeeper.webhooks.models import LONGEST_URL, Kind, Visibility, Webhook
from campaign.models import Campaign, Member
from campaign.web.calls import Call
from campaign.web.fields import Body, Reply, ShortText, Text
from campaign.web.routes import Route, create, delete, listing, patch, post, read
from campaign.web.strict import validated


class WebhookEdit(Body):
    name = ShortText(help_text="A label for the GM's list.")
    visibility = serializers.ChoiceField(
        Visibility.values,
        required=False,
        help_text="`table` (the default) sends what every player may see. `gm` sends secrets too.",
    )


class WebhookIn(WebhookEdit):
    url = Text(required=True, max_length=LONGEST_URL)
    kind = serializers.ChoiceField(
        Kind.values, required=False, help_text="Left out, it is `discord` for a URL shaped like Discord's."
    )


class WebhookOut(Reply):
    testing = serializers.BooleanField(read_only=True, help_text="A test is still on its way.")

    class Meta:
        model = Webhook
        fields = [
            "id",
            "campaign",
            "name",
            "url",
            "kind",
            "visibility",
            "status",
            "testing",
            "sent_seq",
            "failures",
            "last_error",
            "last_sent_at",
            "next_try_at",
        ]


class WebhookWithSecret(WebhookOut):
    secret = serializers.CharField(read_only=True, allow_null=True, help_text="Shown only this once.")

    class Meta(WebhookOut.Meta):
        fields = [*WebhookOut.Meta.fields, "secret"]


def list_webhooks(member: Member) -> QuerySet[Webhook]:
    """List a campaign's webhooks, each with the state of its deliveries."""
    return Webhook.seen_by(member)


@contextmanager
def _looked_up(call: Call, read_input: Callable[[], Any]) -> Iterator[Any]:
    raw = read_input()
    services.check_address(validated(WebhookIn(data=raw))["url"], by_lookup=True)
    yield raw


ONE = "webhooks/<int:id>/"
# Whoever has a webhook's URL can write to its receiver, so a read-only token does not get it.
SHOWS_URL: dict[str, Any] = {"gm": True, "needs": "write", "reply": WebhookOut}
WITH_SECRET: dict[str, Any] = {"reply": WebhookWithSecret, "shown_once": ("secret",)}

ROUTES: list[Route] = [
    listing("campaigns/<int:id>/webhooks/", list_webhooks, on=Campaign, **SHOWS_URL),
    create(
        "campaigns/<int:id>/webhooks/",
        services.add_webhook,
        on=Campaign,
        body=WebhookIn,
        prepare=_looked_up,
        **WITH_SECRET,
    ),
    read(ONE, on=Webhook, **SHOWS_URL),
    patch(ONE, services.edit_webhook, on=Webhook, body=WebhookEdit, reply=WebhookOut),
    delete(ONE, services.remove_webhook, on=Webhook),
    post(f"{ONE}test/", services.try_webhook, on=Webhook, reply=WebhookOut),
    post(f"{ONE}retry/", services.retry_webhook, on=Webhook, reply=WebhookOut),
    post(f"{ONE}secret/", services.renew_webhook_secret, on=Webhook, **WITH_SECRET),
]
