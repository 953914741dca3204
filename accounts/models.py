from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models


class User(AbstractBaseUser):
    """An account. It needs no email, and a password only if its owner wants one."""

    username = models.CharField(max_length=200, unique=True)
    name = models.CharField(max_length=200)

    USERNAME_FIELD = "username"
    objects = BaseUserManager()
