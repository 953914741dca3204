"""A backup on each day that the server runs, if anything has happened since the last."""

import logging
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.utils import timezone
from filelock import FileLock, Timeout

from boonkeeper.operations import backups
from campaign.disk import SPARE_DISK, has_room
from campaign.models import Entry

logger = logging.getLogger(__name__)

NAMES = "daily-????-??-??.zip"


def back_up_if_due() -> None:
    if not settings.DAILY_BACKUPS:
        return
    try:
        # One worker is enough.
        with suppress(Timeout), FileLock(settings.DATA_DIR / ".backup-lock", timeout=0):
            _back_up(backups.own_folder())
    except (CommandError, OSError) as error:
        logger.error("The daily backup failed, and will be tried again. %s", error)


def _back_up(folder: Path) -> None:
    today, earlier = folder / f"daily-{timezone.now():%Y-%m-%d}.zip", sorted(folder.glob(NAMES))
    if today.exists() or not Entry.objects.exists() or (earlier and backups.is_current(earlier[-1], Entry)):
        return
    # What a server left when it was stopped in the middle of one.
    for draft in folder.glob(f"{NAMES}*{backups.DRAFT}"):
        draft.unlink()
    about_as_large = backups.sqlite_file() or (earlier[-1] if earlier else None)
    if not has_room(about_as_large.stat().st_size if about_as_large else 0):
        raise CommandError(f"It would leave less than {SPARE_DISK // 2**20} MB spare in {folder}.")
    backups.write(today)
    for old in earlier[: max(len(earlier) + 1 - settings.DAILY_BACKUPS, 0)]:
        old.unlink()
