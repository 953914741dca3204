from boonkeeper.screens.house_rules.services import edit_campaign
from campaign.api.campaigns import CampaignOut, HouseRuleValues
from campaign.models import Campaign
from campaign.web.fields import Body, Flag, Name, Text, Version
from campaign.web.routes import patch


class CampaignChanges(Body):
    name = Name(required=False)
    high_concept = Text()
    trouble = Text()
    tone = Text()
    approve_rolls = Flag(help_text="Whether a player's roll waits for the GM's word.")
    house_rules = HouseRuleValues(required=False)
    version = Version()


ROUTES = [patch("campaigns/<int:id>/", edit_campaign, on=Campaign, body=CampaignChanges, reply=CampaignOut)]
