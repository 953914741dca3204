import os
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.db import connection

from boonkeeper.operations import backups, commands, folder


class Command(commands.Command):
    help = "Put a backup back, into an empty data folder and database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *, file: Path, **_: Any) -> None:
        with folder.locked():
            database = backups.sqlite_file()
            parts = database.parent.glob(f"{database.name}*") if database else []
            if settings.SECRET_FILE.exists() or any(part.stat().st_size for part in parts):
                raise CommandError(
                    f"{settings.DATA_DIR} is not empty. Move it aside, or name another in BOONKEEPER_DATA."
                )
            if not database and connection.introspection.table_names():
                raise CommandError("That database is not empty. Name a new one in DATABASE_URL.")
            secret = backups.restore(file.expanduser())
            folder.keep_secret(secret)
        self.stdout.write(f"Restored {file} into {settings.DATA_DIR}. Start the server with `play`.")
        if (os.environ.get("BOONKEEPER_SECRET_KEY") or secret) != secret:
            self.stderr.write(
                f"BOONKEEPER_SECRET_KEY differs from the backup's, which is in {settings.SECRET_FILE}. "
                "Use that one, or every sign-in and personal link will stop working."
            )
