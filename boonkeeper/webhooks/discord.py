"""What Discord asks of a message, and what its refusals mean."""

import re
from collections.abc import Iterator

from django.conf import settings

from boonkeeper import VERSION

LONGEST_MESSAGE = 2000
LONGEST_THREAD_NAME = 100
SUPPRESS_LINK_PREVIEWS = 4
QUIET = {"allowed_mentions": {"parse": []}, "flags": SUPPRESS_LINK_PREVIEWS}

# Discord reads an address up to the next space, backslashes and all, so nothing in one is escaped.
ADDRESS = r"<https?://[^\s<>]{1,1990}>|https?://[^\s<]{1,1990}"
# A mark within a line, or one that starts a heading or a list. Its last character takes the backslash.
MARK = r"[\\*_~`|<>\[\]]|^[ \t]{0,50}(?:[#-]|\d{1,9}\.(?=\s))"
PIECE = re.compile(rf"{ADDRESS}|(?P<mark>{MARK})|.", re.MULTILINE | re.DOTALL)

# By the `code` of Discord's answer.
UNKNOWN_CHANNEL, FORUM_NEEDS_THREAD = 10003, 220001
NAME_A_POST = (
    "Make a post there, copy its ID, and add this webhook again with ?thread_id=ID at the end of its URL."
)
# Every message would get the same answer, until someone changes something.
DEAD_ENDS = {
    UNKNOWN_CHANNEL: "Discord does not know that channel or thread. It may have been deleted.",
    10015: "Discord no longer knows this webhook. Make a new one in the channel's settings, and add that.",
    40067: f"That Discord forum wants a tag on each new post. {NAME_A_POST}",
    50001: "Discord does not let this webhook into that channel or thread.",
    50013: "Discord does not let this webhook write in that channel or thread.",
    50027: "Discord says that the URL's token is invalid. Copy the whole URL again, and add that.",
    160005: "That Discord thread is locked. Unlock it there.",
    FORUM_NEEDS_THREAD: f"That Discord channel is a forum, and needs a thread. {NAME_A_POST}",
}
# Only this message would.
REFUSED_MESSAGES = {
    50006: "Discord found a message empty.",
    200000: "The Discord server's automatic moderation blocked a message.",
    240000: "Discord took a link in a message to be harmful.",
}


def user_agent() -> str:
    """The form that Discord requires. It may block any other."""
    return f"DiscordBot ({settings.PUBLIC_URL or 'http://localhost'}, {VERSION})"


def discord_parts(text: str) -> list[str]:
    """The text with its Markdown made plain, in pieces that Discord takes, cut between words if it can be."""
    parts = []
    rest = text.strip()
    # Each part is escaped by itself, as a cut makes a new start of a line.
    while rest:
        cut = _room(rest)
        if cut < len(rest) and (space := max(rest.rfind(gap, cut // 2, cut) for gap in " \n")) > 0:
            cut = space
        parts.append("".join(escaped for start, escaped in _pieces(rest[:cut])))
        rest = rest[cut:].lstrip()
    return parts or ["…"]


def _pieces(text: str) -> Iterator[tuple[int, str]]:
    """Where each address, mark or other character starts, and how it is sent."""
    for found in PIECE.finditer(text):
        piece = found[0]
        yield found.start(), f"{piece[:-1]}\\{piece[-1]}" if found["mark"] else piece


def _room(text: str) -> int:
    """How much of the text fits one message. An emoji may count twice, as it does in UTF-16."""
    used = 0
    for start, escaped in _pieces(text):
        used += len(escaped.encode("utf-16-le")) // 2
        if used > LONGEST_MESSAGE:
            # Only an address full of emoji is too long by itself.
            return start or LONGEST_MESSAGE // 2
    return len(text)
