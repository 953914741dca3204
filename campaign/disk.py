"""Keeping room on the data folder's disk, as play stops when the database cannot grow."""

import logging
import shutil

from django.conf import settings

from campaign.errors import Problem

logger = logging.getLogger(__name__)

SPARE_DISK = 256 * 2**20


class NoRoom(Problem):
    status = 503
    code = "unavailable"


def has_room(size: int) -> bool:
    return shutil.disk_usage(settings.DATA_DIR).free > size + SPARE_DISK


def refuse_upload(error: OSError | None = None) -> NoRoom:
    """Tell the operator, and give what to tell the sender."""
    cause = error.strerror if error else f"{SPARE_DISK // 2**20} MB must be spare after it"
    logger.error("An upload was refused for want of room in %s: %s.", settings.DATA_DIR, cause)
    return NoRoom("The server's disk has no room for this upload. Tell whoever runs the server.")
