"""Pictures that a text has by an address: those pasted in as `data:`, and those on other sites."""

import re
from base64 import b64decode
from functools import partial
from hashlib import sha256

from wiki.moving.markers import PictureMarker
from wiki.moving.shapes import Remark, SourcePicture

_PASTED = re.compile(r"data:image/(avif|gif|jpeg|png|webp);base64,")


def decoded(base64: str) -> bytes:
    """What is damaged gives no bytes, and is then reported like any other bad picture."""
    try:
        return b64decode(f"{base64}==")
    except ValueError:
        return b""


class InlinePictures:
    def __init__(self) -> None:
        self.found: dict[str, SourcePicture] = {}
        self._elsewhere: set[str] = set()

    def warnings(self) -> list[Remark]:
        reason = f"Nothing is fetched, so each becomes a link. The source has {len(self._elsewhere):,}."
        return [Remark("Pictures on other sites", reason)] if self._elsewhere else []

    def marker(self, address: str, words: str, width: str) -> str | None:
        if address.lower().startswith(("http://", "https://")):
            self._elsewhere.add(address)
        if (pasted := _PASTED.match(address)) is None:
            return None
        data = address[pasted.end() :]
        name = f"pasted-{sha256(data.encode()).hexdigest()[:12]}.{pasted[1]}"
        self.found[name] = SourcePicture(name, name, len(data) * 3 // 4, partial(decoded, data))
        return str(PictureMarker(name, words, width))
