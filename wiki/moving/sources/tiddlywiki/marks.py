"""Which passages of a tiddler are the GM's, and which the players'."""

import re

from wiki.moving.sources.from_html import MEANS_SECRET
from wiki.moving.sources.tiddlywiki.store import PUBLIC_TAGS
from wiki.moving.sources.tiddlywiki.syntax import Content, Node

_ABOUT_SECRETS = re.compile(r"(?<![a-z])(?:[gd]m|secret|private|spoiler)s?(?![a-z])", re.IGNORECASE)
_LEAVES_OUT = re.compile(r"(?:!|\s-\[)tag\[[^\[\]]*+\]")
_UNSEEN = re.compile(r"display\s*+:\s*+none")
# They show what is in them only if something holds, which cannot be worked out here.
_CONDITIONAL = ("$if", "$reveal", "$list", "$details")


def names_a_secret(name: str) -> bool:
    """Of a class, field or macro, such as "gm", "gm-box" or "true-name-secret"."""
    return bool(MEANS_SECRET.fullmatch(name) or _ABOUT_SECRETS.search(name))


def is_secret(node: Node) -> bool:
    condition = _LEAVES_OUT.sub("", node.typed) if node.name == "$list" else node.typed
    if node.name in _CONDITIONAL and _ABOUT_SECRETS.search(condition):
        return True
    if node.name == "$comment":
        return True
    return any(map(names_a_secret, node["class"].split())) or bool(_UNSEEN.search(node["style"]))


def is_for_players(node: Node) -> bool:
    """One that is never closed would give away the rest of its page."""
    return any(name in PUBLIC_TAGS for name in node["class"].casefold().split()) and not node["unclosed"]


def has_passage_for_players(content: Content) -> bool:
    nodes = (piece for piece in content if isinstance(piece, Node) and not is_secret(piece))
    return any(is_for_players(node) or has_passage_for_players(node.children) for node in nodes)
