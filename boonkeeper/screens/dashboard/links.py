"""Making and revoking the table display's link."""

from django.http import HttpRequest
from django.urls import reverse

from accounts.addresses import shareable_url
from accounts.keys import derived_key, digest, new_key
from boonkeeper.screens.dashboard.models import DisplayLink
from campaign.models import Member
from campaign.recording.transactions import writing
from campaign.recording.wakeups import wake


def read_display_link(member: Member, *, request: HttpRequest) -> dict[str, str | None]:
    """The link that shows the table display without signing in. Its `url` is null if there is none."""
    link = DisplayLink.objects.filter(campaign=member.campaign).first()
    return {"url": shareable_url(request, reverse("shared_display", args=[link.key])) if link else None}


def make_display_link(member: Member, *, request: HttpRequest) -> dict[str, str | None]:
    """Make a link to the table display, unless there is one."""
    salt = new_key()
    with writing():
        secret = {"salt": salt, "digest": digest(derived_key(salt))}
        DisplayLink.objects.get_or_create(campaign=member.campaign, defaults=secret)
    return read_display_link(member, request=request)


def revoke_display_link(member: Member) -> None:
    """Revoke the link. A screen that is showing it goes blank."""
    with writing():
        DisplayLink.objects.filter(campaign=member.campaign).delete()
        wake(member.campaign_id)
