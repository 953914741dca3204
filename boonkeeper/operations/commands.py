"""What the management commands share."""

import os
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.urls import get_script_prefix

from accounts.models import User
from accounts.services import find_account
from boonkeeper.operations import folder
from campaign.web.strict import storable

# Where `play` notes its address, so that another command can print a whole link.
ADDRESS_FILE = settings.DATA_DIR / "address.txt"


class Command(BaseCommand):
    # Django's checks are for developers, and would slow every start.
    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--traceback",
        "--no-color",
        "--force-color",
    }

    def execute(self, *args: Any, **options: Any) -> Any:
        # The database holds every sign-in, so what we write is for its owner alone.
        os.umask(0o077)
        with folder.plain_reasons():
            return super().execute(*args, **options)


def account_named(username: str) -> User | None:
    if not (username.strip() and len(username) <= 200 and storable(username)):
        raise CommandError("A username has 1 to 200 characters of plain text.")
    return find_account(username.strip())


def existing_account(username: str, hint: str = "The command `link` lists them all.") -> User:
    if user := account_named(username):
        return user
    raise CommandError(f"There is no account {username!r}. {hint}")


def whole_link(path: str, address: str = "") -> str:
    """`path` comes from `reverse`. An address includes any subpath, and has no slash at its end."""
    address = address or settings.PUBLIC_URL
    with suppress(OSError, ValueError):
        address = address or ADDRESS_FILE.read_text().strip()
    return f"{address or 'http://127.0.0.1:8000'}/{path.removeprefix(get_script_prefix())}"
