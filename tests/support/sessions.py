import time
from importlib import import_module

from django.conf import settings
from django.contrib import auth

from accounts.visits import RENEWED


def signed_in_cookies(user):
    """The cookies of a new session for this user. This is cheaper than signing in."""
    session = import_module(settings.SESSION_ENGINE).SessionStore()
    session[auth.SESSION_KEY] = str(user.pk)
    session[auth.BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session[RENEWED] = int(time.time())
    session.create()
    return {settings.SESSION_COOKIE_NAME: session.session_key}
