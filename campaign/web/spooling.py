"""The files of a large form, end to end in one temporary file.

Django's own handler opens one for each, and a folder has more files than a process may have open.
"""

import tempfile
import weakref
from io import SEEK_CUR, SEEK_END, SEEK_SET, RawIOBase
from typing import IO, cast

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.core.files.uploadhandler import FileUploadHandler

from campaign.disk import refuse_upload


class _Stretch(RawIOBase):
    def __init__(self, whole: IO[bytes], start: int, size: int) -> None:
        self._whole, self._start, self._size, self._at = whole, start, size, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = SEEK_SET) -> int:
        self._at = max(offset + {SEEK_SET: 0, SEEK_CUR: self._at, SEEK_END: self._size}[whence], 0)
        return self._at

    def read(self, size: int | None = -1) -> bytes:
        left = max(self._size - self._at, 0)
        self._whole.seek(self._start + self._at)
        content = self._whole.read(left if size is None or size < 0 else min(size, left))
        self._at += len(content)
        return content


def stretch_of(whole: IO[bytes], start: int, size: int) -> IO[bytes]:
    """Part of a file, as a file to read."""
    return cast("IO[bytes]", _Stretch(whole, start, size))


class SpoolingHandler(FileUploadHandler):
    _spool: IO[bytes] | None = None

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        try:
            self._file().write(raw_data)
            self._file().flush()
        except OSError as error:
            raise refuse_upload(error) from None

    def file_complete(self, file_size: int) -> UploadedFile:
        content = stretch_of(self._file(), self._file().tell() - file_size, file_size)
        return UploadedFile(content, self.file_name, self.content_type, file_size, self.charset)

    def _file(self) -> IO[bytes]:
        if self._spool is None:
            self._spool = tempfile.TemporaryFile(dir=settings.DATA_DIR)  # noqa: SIM115
            # It has no name on the disk, so closing it is all that the end of the request must do.
            weakref.finalize(self.request, self._spool.close)
        return self._spool
