from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.db import connection

from boonkeeper.operations import backups, commands, folder


class Command(commands.Command):
    help = "Copy everything into one file. The server may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *, file: Path, **_: Any) -> None:
        database = backups.sqlite_file()
        if (database and not database.exists()) or not connection.introspection.table_names():
            raise CommandError(f"There is nothing to back up in {database or 'that database'}.")
        folder.check()
        backups.write(file.expanduser())
        self.stdout.write(
            f"Backed up {settings.DATA_DIR} to {file}. It opens every account, so keep it private."
        )
