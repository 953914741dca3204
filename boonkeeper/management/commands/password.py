import sys
from getpass import getpass
from typing import Any

from axes.utils import reset
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management import CommandError, CommandParser

from boonkeeper.operations import commands, folder


class Command(commands.Command):
    help = "Set an account's password, which signs out its devices. It is asked for, or read from a pipe."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username", metavar="USERNAME")

    def handle(self, *, username: str, **_: Any) -> None:
        folder.prepare()
        user = commands.existing_account(username)
        if sys.stdin.isatty():
            password = getpass("New password: ")
            if getpass("Once more: ") != password:
                raise CommandError("The two differ. Nothing was changed.")
        else:
            password = sys.stdin.readline().rstrip("\r\n")
        try:
            validate_password(password, user)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None
        user.set_password(password)
        user.save(update_fields=["password"])
        reset(username=user.username)
        self.stdout.write("The password is set.")
