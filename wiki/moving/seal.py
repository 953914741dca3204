"""What an exported page and its reader agree on.

A vault's secrets must be guessed at, and a guess would hide a public page that is tagged `secret`. So the
front matter ends in a seal: how many callouts were added to the text, and a checksum. While that fits, the
page is read exactly as it was written. Once the file is edited, it is read with the same care as any other.

The seal goes on with a stamp, by which the campaign knows its own page if the file is imported there.
"""

import re
from typing import NamedTuple
from zlib import crc32

from django.utils.crypto import salted_hmac

SEAL = "boonkeeper"
# Obsidian follows no link to another name, so the export writes the page's title, which may be a secret.
# This key gives, for each such link, what had been typed.
TYPED_AS = "typed_as"
# The keys of the front matter that are read only from an export.
ONLY_OURS = {
    "title",
    "parent",
    "pictures",
    "pins",
    "locked",
    "resolved",
    "opposition",
    "circumstances",
    TYPED_AS,
    SEAL,
}
# Every other key is a property.
OWN_KEYS = {*ONLY_OURS, "kind", "summary", "aliases", "tags", "image", "private"}
# Ends the key of a property whose name is one of those, or is repeated.
NUMBERED = re.compile(r" \(\d+\)$")
# The titles of `[!secret]` callouts that are no ordinary secret.
RUNNING_NOTES = "Running notes"
TOLD = "Told to the table"

STAMP_LENGTH = 12
_SEAL_LINE = re.compile(rf"^{SEAL}: (\d{{1,4}})/([0-9a-f]{{8}})[/0-9a-f]{{0,30}}\n", re.MULTILINE)


class Stamp(NamedTuple):
    identity: str
    # The start of a digest of the page's words. A player's edition has none, as it takes in the GM's.
    wording: str = ""
    # The file has not been edited since.
    is_intact: bool = True


def identity_of(campaign_id: int, note_id: int) -> str:
    """Signed, as a campaign on another server may have the same ids."""
    return salted_hmac("exported page", f"{campaign_id}/{note_id}", algorithm="sha256").hexdigest()[
        :STAMP_LENGTH
    ]


def stamp_in(seal: str, *, is_intact: bool) -> Stamp | None:
    identity, wording = [*seal.split("/")[2:], "", ""][:2]
    return Stamp(identity, wording, is_intact) if identity else None


def sealed(front_matter: str, text: str, callouts: list[str], stamp: Stamp | None = None) -> str:
    head, rest = f"---\n{front_matter}", "---\n" + "\n\n".join([text, *callouts]) + "\n"
    parts = [str(len(callouts)), _checksum(head + rest), *([stamp.identity, stamp.wording] if stamp else [])]
    return f"{head}{SEAL}: {'/'.join(filter(None, parts))}\n{rest}"


def callouts_under_seal(file: str) -> int | None:
    """None if it has no seal, or has been edited."""
    line = _SEAL_LINE.search(file)
    return int(line[1]) if line and line[2] == _checksum(file[: line.start()] + file[line.end() :]) else None


def _checksum(text: str) -> str:
    return f"{crc32(text.rstrip().encode(errors='replace')):08x}"
