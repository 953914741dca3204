from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.keys import new_key


class User(AbstractBaseUser):
    """An account. It needs no email, and a password only if its owner wants one."""

    username = models.CharField(max_length=200, unique=True)
    name = models.CharField(max_length=200)
    # The personal link is made from this and the server's secret.
    link_salt = models.CharField(max_length=64, default=new_key)
    # Made with the link that the server prints. While there is no such account, it prints one.
    first = models.BooleanField(default=False)
    # Stands for the form that made the account, so that a double tap makes no second one.
    origin = models.CharField(max_length=64, null=True, blank=True, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    USERNAME_FIELD = "username"
    objects = BaseUserManager()

    @property
    def has_password(self) -> bool:
        return bool(self.password) and self.has_usable_password()

    def get_session_auth_hash(self) -> str:
        """Renewing the personal link signs out other devices, as changing the password does."""
        return salted_hmac("accounts.session", self.password + self.link_salt, algorithm="sha256").hexdigest()


class FirstAccountLink(models.Model):
    """The link that makes the first account. There is at most one, and using it deletes it."""

    salt = models.CharField(max_length=64, default=new_key)
