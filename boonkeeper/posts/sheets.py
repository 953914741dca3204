"""Whom a player plays: a Hero in Gnosis, and a character in Adventure Frameworks."""

from django.db.models import QuerySet

from campaign.errors import BadInput
from campaign.models import Member
from frameworks.models import Character
from heroes.models import Hero, HeroStatus

Sheet = Hero | Character


def sheets_of(member: Member) -> QuerySet[Hero] | QuerySet[Character]:
    if member.campaign.is_gnosis:
        return Hero.seen_by(member)
    return Character.seen_by(member)


def sheets_in_play(member: Member) -> QuerySet[Hero] | QuerySet[Character]:
    if member.campaign.is_gnosis:
        return Hero.seen_by(member).exclude(status=HeroStatus.RETIRED)
    return Character.seen_by(member).filter(retired=False)


def named_sheet(member: Member, hero: int | None, character: int | None) -> Sheet | None:
    """The sheet that a body names, with no action relying on it. In Frameworks, `hero` is a character too."""
    if hero and character:
        raise BadInput("character", "Send either “hero” or “character”.")
    if character and member.campaign.is_gnosis:
        raise BadInput("character", "Gnosis has Heroes, so send “hero”.")
    if not (sheet_id := hero or character):
        return None
    if sheet := sheets_of(member).filter(pk=sheet_id).first():
        return sheet
    kind = "Hero" if member.campaign.is_gnosis else "character"
    raise BadInput("hero" if hero else "character", f"There is no such {kind} in this campaign.")
