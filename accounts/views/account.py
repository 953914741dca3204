"""The account page. No API token reaches the password or the personal link, which would outlive it."""

from typing import Any

from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import services
from accounts.addresses import shareable_url
from accounts.forms import PasswordForm
from accounts.views.entering import form_page, posted
from accounts.visits import OFFER_LINK


@login_required
@never_cache
def account(request: Any) -> HttpResponse:
    form = PasswordForm(posted(request))
    if form.is_valid():
        form.save(request.user)
        return _stay_signed_in(request, "password")
    link = shareable_url(request, services.sign_in_path(request.user))
    return form_page(request, "accounts/account.html", form, link=link, done=request.GET.get("done"))


@login_required
@require_POST
def renew_link(request: Any) -> HttpResponse:
    services.renew_link(request.user)
    return _stay_signed_in(request, "link")


@login_required
@require_POST
def link_kept(request: HttpRequest) -> HttpResponse:
    request.session.pop(OFFER_LINK, None)
    return HttpResponse()


def _stay_signed_in(request: Any, done: str) -> HttpResponse:
    update_session_auth_hash(request, request.user)
    return redirect(f"{reverse('account')}?done={done}#{done}")
