"""The data folder: checking it, and bringing its database up to date, without ever writing over damage."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django import db
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from filelock import FileLock

from boonkeeper.operations import backups
from boonkeeper.server import outages
from boonkeeper.server.environment import stored_secret

MEND = "Nothing was changed. Restore a backup into an empty folder."
# Any number will do, as long as every machine asks PostgreSQL for the same one.
UPGRADE_LOCK = 0x426F6F6E


@contextmanager
def plain_reasons() -> Iterator[None]:
    """What the operator can mend gets one line, not a traceback."""
    try:
        yield
    except db.Error as error:
        state = outages.state_of(error)
        if state is None:
            raise
        place = db.connection.settings_dict["NAME"]
        reason = MEND if state == outages.DAMAGED else str(error).partition("\n")[0]
        raise CommandError(f"The database {place} {state}. {reason}") from None
    except OSError as error:
        raise CommandError(f"Cannot use {error.filename or settings.DATA_DIR}: {error.strerror}.") from None


def prepare(*, thorough: bool = False) -> Path | None:
    """Make the folder fit to serve from. Gives the backup, if one was taken before an upgrade."""
    with locked():
        check()
        if thorough:
            _check_every_page()
        backup = _upgrade()
        if not os.environ.get("BOONKEEPER_SECRET_KEY"):
            if not settings.SECRET_FILE.exists():
                keep_secret(settings.SECRET_KEY)
            # Another command may have made it while this one waited for the lock.
            settings.SECRET_KEY = stored_secret(settings.SECRET_FILE)
        return backup


@contextmanager
def locked() -> Iterator[None]:
    """One command at a time may set up a folder or a database."""
    settings.DATA_DIR.mkdir(0o700, parents=True, exist_ok=True)
    with FileLock(settings.DATA_DIR / ".lock"):
        if db.connection.vendor == "postgresql":
            db.connection.cursor().execute("SELECT pg_advisory_lock(%s)", [UPGRADE_LOCK])
        try:
            yield
        finally:
            db.connection.close()


def check() -> None:
    """Refuse a folder that has lost a part. Starting afresh there would hide the loss."""
    secret = settings.SECRET_FILE
    own_secret = not os.environ.get("BOONKEEPER_SECRET_KEY")
    if own_secret and secret.exists():
        secret.read_bytes()  # So that a file which may not be read is not called damaged.
        if not stored_secret(secret):
            raise CommandError(f"{secret} is damaged. {MEND}")
    file = backups.sqlite_file()
    if file and secret.exists() and not (file.exists() and file.stat().st_size):
        raise CommandError(f"{file} is missing or empty. {MEND} To start afresh, delete {secret.name}.")
    tables = db.connection.introspection.table_names()
    if file and tables and "django_migrations" not in tables:
        raise CommandError(f"{file} is not a Boonkeeper database. {MEND}")
    if own_secret and not secret.exists() and Session._meta.db_table in tables and Session.objects.exists():
        raise CommandError(
            f"{secret} is missing, and all sign-ins depend on it. Put it back, or set BOONKEEPER_SECRET_KEY."
        )


def keep_secret(secret: str) -> None:
    """Written whole or not at all, and readable only by its owner."""
    with tempfile.NamedTemporaryFile("w", dir=settings.DATA_DIR, delete=False) as draft:
        draft.write(f"{secret}\n")
        draft.flush()
        backups.write_through(draft.fileno())
    os.replace(draft.name, settings.SECRET_FILE)


def _check_every_page() -> None:
    file = backups.sqlite_file()
    if file and db.connection.cursor().execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise CommandError(f"The database {file} is damaged. {MEND}")


def _upgrade() -> Path | None:
    executor = MigrationExecutor(db.connection)
    applied = backups.known_migrations(executor.loader, executor.loader.applied_migrations, "This database")
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return None
    backup = None
    if applied:
        # An upgrade that fails and is tried again replaces only the backup of the same state.
        backup = backups.own_folder() / f"before-upgrade-{timezone.now():%Y-%m-%d}-{len(applied)}.zip"
        backups.write(backup)
    call_command("migrate", verbosity=0, interactive=False)
    return backup
