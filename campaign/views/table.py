"""The pages about a campaign's people."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.api.members import invite_url
from campaign.models import Boundary, Invite, Member
from campaign.services.members import is_only_gm
from campaign.services.sessions import idle_session, open_session
from campaign.web.pages import page


@page()
def table(request: HttpRequest, member: Member) -> HttpResponse:
    links = [
        {"invite": invite, "url": invite_url(request, invite)} for invite in Invite.seen_by(member).reverse()
    ]
    by_seat = {link["invite"].seat_id: link for link in links}
    context = {
        "campaign": member.campaign,
        "seats": [(seat, by_seat.get(seat.id)) for seat in Member.seen_by(member)],
        "invites": [link for link in links if not link["invite"].seat_id],
        "session": open_session(member),
        "idle": idle_session(member),
        "only_gm": is_only_gm(member),
    }
    return render(request, "campaign/table.html", context)


@page()
def session_zero(request: HttpRequest, member: Member) -> HttpResponse:
    context = {"campaign": member.campaign, "boundaries": Boundary.seen_by(member)}
    return render(request, "campaign/session_zero.html", context)


@page(gm=True)
def last_page(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "campaign/delete.html", {"campaign": member.campaign})
