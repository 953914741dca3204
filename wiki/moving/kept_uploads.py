"""A wiki's files, kept in the data folder for a while so that a large wiki need be sent only once."""

import json
import secrets
import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from io import SEEK_END
from pathlib import Path

from django.conf import settings

from campaign.disk import has_room, refuse_upload
from campaign.errors import BadInput
from campaign.models import Member
from campaign.web.spooling import stretch_of
from wiki.moving.files import Upload

# In seconds, from when it was last used.
KEPT_FOR = 3600


def _folder() -> Path:
    return Path(settings.DATA_DIR) / "uploads"


def _path(member: Member, name: str) -> Path:
    return _folder() / f"{member.user_id}-{member.id}-{name}"


def keep(member: Member, uploads: Sequence[Upload]) -> str:
    """Gives their name. An account keeps one upload at a time."""
    name = secrets.token_hex(16)
    sizes = [upload.content.seek(0, SEEK_END) for upload in uploads]
    try:
        _folder().mkdir(mode=0o700, exist_ok=True)
        for earlier in _folder().glob(f"{member.user_id}-*"):
            earlier.unlink(missing_ok=True)
        if not has_room(sum(sizes)):
            raise refuse_upload()
        with _path(member, name).open("wb") as file:
            file.write(json.dumps([[each.path for each in uploads], sizes]).encode() + b"\n")
            for upload in uploads:
                upload.content.seek(0)
                shutil.copyfileobj(upload.content, file)
    except OSError as error:
        discard(member, name)
        raise refuse_upload(error) from None
    return name


@contextmanager
def reopened(member: Member, name: str) -> Iterator[list[Upload]]:
    with ExitStack() as held:
        try:
            file = held.enter_context(_path(member, name).open("rb"))
        except OSError:
            raise BadInput("upload", "Those files are no longer here. Choose them again.") from None
        _path(member, name).touch()
        paths, sizes = json.loads(file.readline())
        uploads, start = [], file.tell()
        for path, size in zip(paths, sizes, strict=True):
            uploads.append(Upload(path, stretch_of(file, start, size)))
            start += size
        yield uploads


def discard(member: Member, name: str) -> None:
    with suppress(OSError):
        _path(member, name).unlink()


def clear_old() -> None:
    for path in _folder().glob("*"):
        with suppress(OSError):
            if path.stat().st_mtime < time.time() - KEPT_FOR:
                path.unlink()
