"""`{% limit "name" %}` gives a template the figure that the server enforces, so that it keeps no copy."""

from django import template

from boonkeeper.transfer.limits import LARGEST_CAMPAIGN
from boonkeeper.webhooks.models import LONGEST_URL
from campaign.images import MOST_BYTES
from campaign.web.fields import Name, Text
from wiki.moving.limits import LARGEST_UPLOAD

register = template.Library()

LIMITS = {
    # In characters, for `maxlength`.
    "name": str(Name.longest),
    "text": str(Text.longest),
    "webhook_url": str(LONGEST_URL),
    # For a hint beside a file's field.
    "picture": f"{MOST_BYTES // 2**20:,} MB",
    "campaign_file": f"{LARGEST_CAMPAIGN // 2**20:,} MB",
    "wiki_upload": f"{LARGEST_UPLOAD // 2**20:,} MB",
}


@register.simple_tag
def limit(name: str) -> str:
    return LIMITS[name]
