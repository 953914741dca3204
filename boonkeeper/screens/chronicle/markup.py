"""Putting typed words into Markdown, so that they are still shown as they were typed."""

import re

from wiki.links import LINK
from wiki.text.parsing import has_markup

_MARKUP = re.compile(r"[\\`*_\[\]~|#]|&(?=#?\w+;)")
_OPENS_A_BLOCK = re.compile(r"^(\d*)((?<=\d)[.)](?= |$)|(?<!\d)[-+=])")


def escape(text: str) -> str:
    """One line, for any Markdown reader."""
    text = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return _OPENS_A_BLOCK.sub(r"\1\\\2", text).replace("<", "&lt;").replace(">", "&gt;")


def with_links(sentence: str) -> str:
    """One line for our own renderer, in which only links are live. People edit it, so it escapes little."""
    sentence = " ".join(sentence.split())
    if not has_markup(LINK.sub("link", sentence)):
        return sentence
    # The words between links, and the insides of links, take turns.
    pieces = LINK.split(sentence)
    escaped = (
        f"[[{piece}]]" if place % 2 else _MARKUP.sub(r"\\\g<0>", piece) for place, piece in enumerate(pieces)
    )
    return re.sub("^>", r"\\>", _OPENS_A_BLOCK.sub(r"\1\\\2", "".join(escaped)))
