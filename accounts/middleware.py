import time
from collections.abc import Callable

from django import db
from django.contrib.sessions.backends.base import UpdateError
from django.http import HttpRequest, HttpResponseBase

from accounts.visits import RENEWED

A_DAY = 24 * 60 * 60


class RenewSignIn:
    """A sign-in lasts a year from the last visit. Django's setting for that writes at every request."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        session = request.session
        is_page = response.status_code == 200 and response.get("Content-Type", "").startswith("text/html")
        if not (is_page and session.accessed and request.user.is_authenticated):
            return response
        if time.time() - session.get(RENEWED, 0) > A_DAY:
            session[RENEWED] = int(time.time())
            try:
                session.save()
            except (db.Error, UpdateError):
                # A page can still be read while the database is full. The next visit tries again.
                session.modified = False
        return response
