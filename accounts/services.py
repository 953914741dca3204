"""Making accounts, and the links that sign in to them."""

import re
import unicodedata
from datetime import timedelta
from itertools import count

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, make_password
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts.keys import derived_key, new_key
from accounts.models import FirstAccountLink, User

DOUBLE_TAP = timedelta(minutes=2)
# Each costs a hashing of the password. Any others sign in with their whole username.
MOST_NAMESAKES = 4


def create_account(name: str, *, username: str = "", password: str = "", origin: str | None = None) -> User:
    """Without a username, a free one is made from the name. The same `origin` gives the same account."""
    hashed = make_password(password or None)
    tries_left = 5
    while True:
        if twin := just_made_by(origin):
            return twin
        try:
            with transaction.atomic():
                if origin:
                    stale = User.objects.filter(origin=origin, created_at__lte=timezone.now() - DOUBLE_TAP)
                    stale.update(origin=None)
                return User.objects.create(
                    name=name, username=username or _free_username(name), password=hashed, origin=origin
                )
        except IntegrityError:
            # Another request took the username or the origin first.
            tries_left -= 1
            if username or not tries_left:
                raise


def just_made_by(origin: str | None) -> User | None:
    if not origin:
        return None
    return User.objects.filter(origin=origin, created_at__gt=timezone.now() - DOUBLE_TAP).first()


def plain_username(typed: str) -> str:
    """One spelling for what a phone's keyboard may capitalise or pad."""
    return "-".join(unicodedata.normalize("NFKC", typed).casefold().split())[:200]


def find_account(typed: str) -> User | None:
    named = User.objects.filter(Q(username__iexact=typed) | Q(username=plain_username(typed)))
    return min(named, key=lambda user: user.username != typed, default=None)


def usernames_meant_by(typed: str) -> list[str]:
    """Those to try a password on: `olive`, and then the newest that had to be numbered, such as `olive-2`."""
    known = find_account(typed)
    numbered = User.objects.filter(username__regex=rf"^{re.escape(_username_stem(typed))}-[0-9]+$")
    newest = numbered.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).order_by("-id")[:MOST_NAMESAKES]
    namesakes = [user.username for user in newest if user != known]
    if known and known.has_password:
        return [known.username, *namesakes]
    # A name that opens nothing is tried too, so that it fails as any other does.
    return namesakes or [known.username if known else plain_username(typed)]


def username_taken(user: User, username: str) -> bool:
    return User.objects.filter(username__iexact=username).exclude(pk=user.pk).exists()


def _username_stem(name: str) -> str:
    """The username that a name gives, before any number."""
    return plain_username(name)[:40] or "player"


def _free_username(name: str) -> str:
    stem = _username_stem(name)
    alike = User.objects.filter(username__istartswith=stem).values_list("username", flat=True)
    taken = {username.casefold() for username in alike}
    candidates = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(candidate for candidate in candidates if candidate not in taken)


def first_account_path() -> str | None:
    """The one-time link that creates the first account, or None once it has been used.

    Accounts of the demo, and those made on the command line, do not use it up.
    """
    if User.objects.filter(first=True).exists():
        return None
    link, _ = FirstAccountLink.objects.get_or_create(pk=1)
    return reverse("first_account", args=[derived_key(link.salt)])


def opens_first_account(key: str) -> bool:
    return any(constant_time_compare(key, derived_key(link.salt)) for link in FirstAccountLink.objects.all())


def create_first_account(name: str, *, password: str, origin: str | None) -> User | None:
    """None if someone else has used the link meanwhile."""
    with transaction.atomic():
        used_here, _ = FirstAccountLink.objects.all().delete()
        if not used_here:
            return just_made_by(origin)
        user = create_account(name, password=password, origin=origin)
        user.first = True
        user.save(update_fields=["first"])
        return user


def sign_in_path(user: User) -> str:
    """The account's personal link. It works on any number of devices until it is renewed."""
    return reverse("personal_link", args=[f"{user.pk}-{derived_key(user.link_salt)}"])


def account_for_link(key: str) -> User | None:
    if parts := re.fullmatch(r"([0-9]{1,18})-([0-9a-f]+)", key):
        for user in User.objects.filter(pk=int(parts[1])):
            if constant_time_compare(parts[2], derived_key(user.link_salt)):
                return user
    return None


def renew_link(user: User) -> None:
    """The old link stops working, and every device is signed out."""
    user.link_salt, user.origin = new_key(), None
    user.save(update_fields=["link_salt", "origin"])
