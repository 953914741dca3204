from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from boonkeeper.webhooks.addresses import parse_url
from boonkeeper.webhooks.models import Webhook
from campaign.models import Member
from campaign.web.pages import page


@page(gm=True)
def webhooks(request: HttpRequest, member: Member) -> HttpResponse:
    # Only the host is shown: this page may be on a shared screen, and the rest of a URL is its password.
    listed = [(webhook, parse_url(webhook.url).netloc.decode()) for webhook in Webhook.seen_by(member)]
    return render(request, "webhooks/webhooks.html", {"campaign": member.campaign, "webhooks": listed})
