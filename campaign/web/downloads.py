"""A file to download. It is written out first, so that a slow download holds no transaction open."""

from collections.abc import Callable
from tempfile import SpooledTemporaryFile
from typing import IO

from django.http import FileResponse
from django.utils import timezone
from django.utils.text import slugify

IN_MEMORY = 2**20


def spooled(write: Callable[[IO[bytes]], None], name: str, ending: str, media: str) -> FileResponse:
    file = SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115 (the response closes it)
    try:
        write(file)
    except BaseException:
        file.close()
        raise
    file.seek(0)
    filename = f"{slugify(name, allow_unicode=True)[:50] or 'boonkeeper'}-{timezone.now():%Y-%m-%d}{ending}"
    response = FileResponse(file, as_attachment=True, filename=filename, content_type=media)
    response.block_size = 2**16
    return response
