from boonkeeper.screens.house_rules.services import edit_campaign
from boonkeeper.screens.house_rules.superhero import use_superhero_rules
from campaign.api.campaigns import CampaignOut, HouseRuleValues
from campaign.models import Campaign
from campaign.web.fields import Body, Flag, Name, Number, Text, Version
from campaign.web.routes import patch, post
from rulebook.house_rules import MOST_QUEST_CAP


class CampaignChanges(Body):
    name = Name(required=False)
    high_concept = Text()
    trouble = Text()
    tone = Text()
    table_rules = Text(help_text="The table's other house rules, in Markdown.")
    approve_rolls = Flag(help_text="Whether a player's roll waits for the GM's word. Only Gnosis heeds it.")
    house_rules = HouseRuleValues(required=False)
    version = Version()


class SuperheroRules(Body):
    quest_cap = Number(0, MOST_QUEST_CAP, required=False, help_text="By default, the number of players.")
    talent = Name(required=False, help_text="The Talent that the Heroes share.")


ROUTES = [
    patch("campaigns/<int:id>/", edit_campaign, on=Campaign, body=CampaignChanges, reply=CampaignOut),
    post(
        "campaigns/<int:id>/house-rules/superhero/",
        use_superhero_rules,
        on=Campaign,
        body=SuperheroRules,
        reply=CampaignOut,
    ),
]
