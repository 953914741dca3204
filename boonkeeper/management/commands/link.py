from typing import Any

from django.core.management import CommandParser

from accounts.models import User
from accounts.services import renew_link, sign_in_path
from boonkeeper.operations import commands, folder


class Command(commands.Command):
    help = "Print the link that signs in to an account. Without a username, list the accounts."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username", metavar="USERNAME", nargs="?")
        parser.add_argument(
            "--renew", action="store_true", help="end the old link, and sign out every device"
        )

    def handle(self, *, username: str | None, renew: bool, **_: Any) -> None:
        folder.prepare()
        if username is None and not renew:
            for user in User.objects.order_by("username"):
                # A name is a stranger's text, and must not steer the terminal.
                line = f"{user.username}  ({user.name})"
                self.stdout.write("".join(letter if letter.isprintable() else "?" for letter in line))
            return
        user = commands.existing_account(username or "")
        if renew:
            renew_link(user)
        self.stdout.write(commands.whole_link(sign_in_path(user)))
