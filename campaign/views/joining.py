"""The page behind an invite or a link to a seat. Opening it changes nothing: chat apps fetch previews."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from accounts.forms import NewcomerForm
from accounts.services import create_account, just_made_by
from accounts.views.entering import form_page, posted
from accounts.visits import admit_newcomer, dead_link, origin_of, too_many_tries
from campaign.errors import Problem
from campaign.models import Member
from campaign.recording.transactions import writing
from campaign.services.invites import TooManyGuesses, accept_invite, find_invite
from rulebook.refusal import Refusal


@never_cache
def join(request: Any, code: str) -> HttpResponse:
    user = request.user if request.user.is_authenticated else None
    invite = find_invite(code)
    if invite is None:
        # The first half of a double tap may have used up a link to a seat.
        if twin := just_made_by(origin_of(request)):
            admit_newcomer(request, twin)
            return redirect("home")
        return dead_link(request, "invite")
    own = user and Member.objects.filter(campaign=invite.campaign, user=user, gone=False).first()
    if own and not invite.seat:
        return redirect("campaign", invite.campaign_id)
    known = invite.seat or user
    form = NewcomerForm(posted(request), initial={"name": known.name if known else ""})
    if form.is_valid():
        try:
            with writing():
                joiner = user or create_account(**form.cleaned_data, origin=origin_of(request))
                accept_invite(joiner, code, name=form.cleaned_data["name"])
        except TooManyGuesses as error:
            return too_many_tries(request, error.extra["retry_after"])
        except (Problem, Refusal) as error:
            form.add_error(None, error.detail)
        else:
            if user is None:
                admit_newcomer(request, joiner)
            return redirect("campaign", invite.campaign_id)
    return form_page(request, "campaign/join.html", form, invite=invite, own=own)
