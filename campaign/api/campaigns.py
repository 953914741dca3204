from dataclasses import asdict, fields
from typing import Any

from rest_framework import serializers

from accounts.models import User
from campaign.models import Campaign, System
from campaign.services.account import delete_account, edit_account, read_account
from campaign.services.campaigns import create_campaign, delete_campaign, list_campaigns
from campaign.web.fields import Body, ClosedBody, Flag, Name, Number, Reply
from campaign.web.routes import create, get, listing, patch, post, read
from rulebook.house_rules import HouseRules


class HouseRuleValues(ClosedBody):
    """A value left out stays as it is, and null puts back the book's."""

    def get_fields(self) -> dict[str, serializers.Field]:
        made: dict[str, serializers.Field] = {}
        for rule in fields(HouseRules):
            about = rule.metadata
            options = {"required": False, "allow_null": True, "help_text": about["label"]}
            number = "least" in about
            made[rule.name] = Number(about["least"], about["most"], **options) if number else Flag(**options)
            # DRF would read a switch that a form leaves out as null.
            made[rule.name].default_empty_html = serializers.empty
        return made

    def to_representation(self, campaign: Campaign) -> dict[str, Any]:
        return asdict(campaign.rules) if campaign.is_gnosis else {}


class CampaignOut(Reply):
    house_rules = HouseRuleValues(source="*", read_only=True, help_text="Every value in force.")

    class Meta:
        model = Campaign
        fields = [
            "id",
            "name",
            "system",
            "version",
            "high_concept",
            "trouble",
            "tone",
            "house_rules",
            "table_rules",
            "approve_rolls",
            "session",
            "paused",
        ]


class NewCampaign(Body):
    name = Name()
    system = serializers.ChoiceField(System.choices, required=False)


class Confirmation(Body):
    confirm = Name(help_text="The campaign's name, or the account's username, to show that you mean it.")


class AccountOut(Reply):
    class Meta:
        model = User
        fields = ["id", "name", "username"]


class AccountChanges(Body):
    name = Name(required=False)
    username = Name(required=False)


# No reply is kept, as nothing may stay behind.
FOR_GOOD: dict[str, Any] = {"body": Confirmation, "status": 204, "keyed": False, "needs": "full"}

ROUTES = [
    listing("campaigns/", list_campaigns, reply=CampaignOut, needs="any"),
    create("campaigns/", create_campaign, body=NewCampaign, reply=CampaignOut, needs="account"),
    read("campaigns/<int:id>/", on=Campaign, reply=CampaignOut),
    post("campaigns/<int:id>/delete/", delete_campaign, on=Campaign, **FOR_GOOD),
    get("account/", read_account, reply=AccountOut, needs="any"),
    patch("account/", edit_account, body=AccountChanges, reply=AccountOut),
    post("account/delete/", delete_account, **FOR_GOOD),
]
