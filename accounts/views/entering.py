"""The ways in. Opening a link only shows a button, because chat apps fetch links to preview them."""

import re
from typing import Any

from django.conf import settings
from django.contrib.auth import authenticate, logout
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import services
from accounts.forms import NewcomerForm, SignInForm
from accounts.models import User
from accounts.visits import admit, dead_link, next_path, origin_of, too_many_tries


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def form_page(request: HttpRequest, template: str, form: Any, **context: Any) -> HttpResponse:
    return render(request, template, {"form": form, **context}, status=400 if form.errors else 200)


@never_cache
def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignInForm(posted(request))
    if form.is_valid():
        # A wrong password counts against each account that it is tried on, however the name was spelled.
        for username in services.usernames_meant_by(form.cleaned_data["username"]):
            user = authenticate(request, username=username, password=form.cleaned_data["password"])
            if isinstance(user, User):
                admit(request, user)
                return HttpResponseRedirect(next_path(request))
            if getattr(request, "axes_locked_out", False):
                break
        form.add_error(None, "That username and password do not match.")
    elif not form.is_bound and request.user.is_authenticated:
        return HttpResponseRedirect(next_path(request))
    return form_page(request, "accounts/sign_in.html", form, next=next_path(request), open=settings.SIGNUP)


def locked_out(request: HttpRequest, *_: Any) -> HttpResponse:
    """django-axes calls this."""
    return too_many_tries(request, int(settings.AXES_COOLOFF_TIME.total_seconds()))


@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    if not settings.SIGNUP:
        return render(request, "accounts/dead_link.html", {"kind": "sign_up"}, status=404)
    if request.user.is_authenticated:
        return redirect("home")
    form = NewcomerForm(posted(request))
    if form.is_valid():
        admit(request, services.create_account(**form.cleaned_data, origin=origin_of(request)))
        return HttpResponseRedirect(next_path(request))
    return form_page(request, "accounts/sign_up.html", form, next=next_path(request))


@never_cache
def first_account(request: HttpRequest, key: str) -> HttpResponse:
    form = NewcomerForm(posted(request))
    if not services.opens_first_account(key):
        user = services.just_made_by(origin_of(request))
    elif form.is_valid():
        user = services.create_first_account(**form.cleaned_data, origin=origin_of(request))
    else:
        return form_page(request, "accounts/sign_up.html", form, first=True)
    if user:
        admit(request, user)
    elif not getattr(request.user, "first", False):
        return dead_link(request, "first")
    return redirect("home")


@never_cache
def personal_link(request: HttpRequest, key: str) -> HttpResponse:
    user = services.account_for_link(key)
    if user is None:
        return dead_link(request, "personal")
    if request.method == "POST":
        admit(request, user)
    if request.user == user:
        return HttpResponseRedirect(next_path(request))
    return render(request, "accounts/personal_link.html", {"owner": user})


@never_cache
@require_POST
def pasted_link(request: HttpRequest) -> HttpResponse:
    """A site on a phone's home screen has no address bar. Any host will do, as a tunnel's address changes."""
    pasted = request.POST.get("link", "")
    if invite := re.search(r"/join/([a-z0-9]+)", pasted):
        return redirect("join", invite[1])
    found = re.search(r"/link/([\w-]+)", pasted)
    user = services.account_for_link(found[1]) if found else None
    if user is None:
        return dead_link(request, "personal")
    admit(request, user)
    return HttpResponseRedirect(next_path(request))


@never_cache
def sign_out(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        logout(request)
    if not request.user.is_authenticated:
        return redirect("sign_in")
    return render(request, "accounts/sign_out.html")
