"""What the pages that let someone in have in common."""

import time

from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import get_script_prefix, reverse
from django.utils.http import url_has_allowed_host_and_scheme

from accounts.guessing import note_miss, wait_for
from accounts.keys import digest
from accounts.models import User

# Keys of the session: when it was last renewed, and whether pages still offer the personal link.
RENEWED, OFFER_LINK = "renewed", "offer_link"


def admit(request: HttpRequest, user: User) -> None:
    login(request, user, "django.contrib.auth.backends.ModelBackend")
    request.session[RENEWED] = int(time.time())


def admit_newcomer(request: HttpRequest, user: User) -> None:
    """They may have joined in a chat app's own browser, which is the only one that knows them."""
    admit(request, user)
    request.session[OFFER_LINK] = True


def origin_of(request: HttpRequest) -> str | None:
    """The same for both halves of a double tap, and for no one else: signing in changes the CSRF secret."""
    secret = request.META.get("CSRF_COOKIE")
    return digest(f"{secret} {request.path} {request.POST.get('name')}") if secret else None


def next_path(request: HttpRequest) -> str:
    """Where to go after signing in: a page of this site, and never one beside it on the same host."""
    wanted = request.POST.get("next") or request.GET.get("next", "")
    ours = wanted.startswith(get_script_prefix()) and url_has_allowed_host_and_scheme(wanted, None)
    climbs = ".." in wanted.partition("?")[0].lower().replace("%2e", ".")
    return wanted if ours and wanted.isprintable() and not climbs and len(wanted) < 2000 else reverse("home")


def dead_link(request: HttpRequest, kind: str) -> HttpResponse:
    """The answer to a wrong link. Only wrong ones are held back, as a whole table may share one address."""
    guesser = digest(request.META.get("REMOTE_ADDR") or "")
    if wait := wait_for(guesser):
        return too_many_tries(request, wait)
    note_miss(guesser)
    return render(request, "accounts/dead_link.html", {"kind": kind}, status=404)


def too_many_tries(request: HttpRequest, wait: int) -> HttpResponse:
    response = render(request, "accounts/too_many_tries.html", {"minutes": -(-wait // 60)}, status=429)
    response["Retry-After"] = str(wait)
    return response
