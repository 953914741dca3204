from typing import Any

from django.core.management import CommandParser

from accounts.services import create_account
from boonkeeper.companions.tokens import issue_token
from boonkeeper.operations import commands, folder


class Command(commands.Command):
    help = "Print a new API token for an account, alone on the last line."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username", metavar="USERNAME")
        parser.add_argument("--create", action="store_true", help="add the account if there is none")

    def handle(self, *, username: str, create: bool, **_: Any) -> None:
        folder.prepare()
        with folder.locked():
            if create and not commands.account_named(username):
                create_account(username.strip(), username=username.strip())
            user = commands.existing_account(username, "Add it with --create.")
        self.stdout.write(issue_token(user, "Command line")[1])
