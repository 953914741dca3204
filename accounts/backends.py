"""Signing in by name, for someone whose username had to be numbered because the name was taken."""

import re

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from accounts.models import User
from accounts.services import username_stem

# Each costs a hashing of the password. Any others sign in with their whole username.
MOST_NAMESAKES = 4


class Namesakes(ModelBackend):
    """`olive` with the password of `olive-2` signs in to that. A wrong one counts against `olive`."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **_: object,
    ) -> User | None:
        if not (username and password):
            return None
        numbered = User.objects.filter(username__regex=rf"^{re.escape(username_stem(username))}-[0-9]+$")
        with_passwords = numbered.exclude(password__startswith="!").order_by("-id")
        return next((user for user in with_passwords[:MOST_NAMESAKES] if user.check_password(password)), None)
