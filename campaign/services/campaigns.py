from accounts.models import User
from campaign.models import Campaign, Member, Role, System, UndoRight
from campaign.recorder import record
from campaign.transactions import writing


def create_campaign(user: User, *, name: str, system: str = System.GNOSIS) -> Campaign:
    """Create a campaign. The creator is its GM."""
    with writing():
        campaign = Campaign.objects.create(name=name, system=system)
        gm = Member.objects.create(campaign=campaign, user=user, name=user.name, role=Role.GM)
        with record(gm) as act:
            act.log("campaign_created", f"{gm.name} founds “{name}”.", undo_right=UndoRight.NOBODY)
        return act.campaign
