"""The pages about a campaign's people."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.api.members import invite_url
from campaign.models import Boundary, Invite, Member
from campaign.services.members import is_only_gm
from campaign.services.sessions import idle_session, next_number, open_session
from campaign.web.pages import page

QUESTIONS = {
    "high_concept": "What is this story about, in one breath?",
    "trouble": "What is wrong with the world, and will not leave you alone?",
    "tone": "How should it feel? Name a mood, a book or a film.",
}


@page()
def table(request: HttpRequest, member: Member) -> HttpResponse:
    links: list[dict[str, Any]] = [
        {"invite": invite, "url": invite_url(request, invite)} for invite in Invite.seen_by(member).reverse()
    ]
    by_seat = {link["invite"].seat_id: link for link in links}
    campaign, seats = member.campaign, Member.seen_by(member)
    context = {
        "campaign": campaign,
        "seats": [(seat, by_seat.get(seat.id)) for seat in seats],
        "unclaimed": sum(seat.user_id is None for seat in seats),
        # The QR code stays on top, and so stays put, while the first players scan it.
        "gathering": not campaign.session and all(seat.user_id for seat in seats),
        "with_logos": campaign.is_gnosis and campaign.rules.use_logos,
        "invites": [link for link in links if not link["invite"].seat_id],
        "session": open_session(member),
        "next_session": next_number(member),
        "idle": idle_session(member),
        "only_gm": is_only_gm(member),
    }
    return render(request, "campaign/table.html", context)


@page()
def session_zero(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    agreements = [
        {"name": name, "label": label, "text": getattr(campaign, name), "question": QUESTIONS[name]}
        for name, label in campaign.agreements.items()
    ]
    context = {"campaign": campaign, "agreements": agreements, "boundaries": Boundary.seen_by(member)}
    return render(request, "campaign/session_zero.html", context)


@page(shared=True)
def pause(request: HttpRequest, member: Member) -> HttpResponse:
    """The fragment that every page of a campaign keeps fresh."""
    return render(request, "campaign/pause.html")


@page()
def leaving(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "campaign/leave.html", {"campaign": member.campaign})


@page(gm=True)
def deletion(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "campaign/delete.html", {"campaign": member.campaign})
