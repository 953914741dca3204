"""Rules for what stands inside a paragraph: links, pictures, highlights, `<br>` and dice talk."""

import re
from collections.abc import Iterable
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.state_inline import Delimiter
from markdown_it.token import Token

from wiki.links import LINK, split_heading, split_mark
from wiki.text.slots import Embed, LinkTo, PictureOf, Slot

# Five characters become a long tag, which must also be looked up and written.
STEPS_FOR_A_LINK = 4
PICTURE_FILE = re.compile(r"\.(?:avif|bmp|gif|heic|heif|jpe?g|png|svg|tiff?|webp)$", re.IGNORECASE)
_SIZE = re.compile(r"(\d{1,4})(?:x(\d{1,4}))?")
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
# 2d6*10, 3*STR, tier*2, (1d4+1)*(level)
_TIMES = re.compile(r"(?<=[\d)%])\*(?=[A-Za-z\d(])|(?<=[A-Za-z])\*(?=[\d(]|d\d)")
# An address on another site or at the root of this one. Any other names a page or a picture.
_ABSOLUTE = re.compile(r"[a-z][a-z\d+.-]*:|[/?]", re.IGNORECASE)
_EQUALS = ord("=")


def inline_plugin(markdown: MarkdownIt) -> None:
    markdown.inline.ruler.before("emphasis", "own_marks", _read_own_mark)
    markdown.inline.ruler2.before("emphasis", "highlight", _pair_highlights)
    markdown.core.ruler.push("addresses", _sort_addresses)


def slot_token(slot: Slot) -> Token:
    return Token("slot", "", 0, meta={"slot": slot})


def words_of(tokens: Iterable[Token]) -> str:
    """Inline tokens without their markup."""
    return "".join(map(_words, tokens))


def _words(token: Token) -> str:
    match token.meta.get("slot"):
        case LinkTo(words=words):
            return words
        case PictureOf() as picture:
            return picture.words or picture.name
    if token.type in ("softbreak", "hardbreak"):
        return "\n"
    return words_of(token.children) if token.children else token.content


def _read_own_mark(state: StateInline, silent: bool) -> bool:
    match state.src[state.pos]:
        case "[" | "!":
            return _read_link(state, silent)
        case "<":
            return _read_break(state, silent)
        case "*":
            return _read_times(state, silent)
        case "=":
            return _read_highlight(state, silent)
    return False


def _read_link(state: StateInline, silent: bool) -> bool:
    embeds = state.src[state.pos] == "!"
    link = LINK.match(state.src, state.pos + 1 if embeds else state.pos, state.posMax)
    # While it looks ahead for a Markdown link's end, the parser must see plain brackets.
    if silent or state.linkLevel or link is None:
        return False
    slot = slot_for(link[1], embeds=embeds)
    if slot is None:
        return False
    state.env["allowance"].spend(STEPS_FOR_A_LINK)
    state.push("slot", "", 0).meta["slot"] = slot
    state.pos = link.end()
    return True


def slot_for(inside: str, *, embeds: bool) -> Slot | None:
    """From what stands between a link's brackets."""
    target, _, words = (part.strip() for part in inside.replace("\\|", "|").partition("|"))
    if not target.strip("#"):
        return None
    return _embedded(target, words) if embeds else LinkTo(target, words or _default_words(target))


def _default_words(target: str) -> str:
    path, heading = split_heading(target)
    if not heading:
        return split_mark(target)[0] or target
    return " > ".join(filter(None, [split_mark(path)[0], heading]))


def _embedded(target: str, options: str) -> Slot:
    name, _ = split_heading(target)
    if not PICTURE_FILE.search(name):
        return Embed(target, options or _default_words(target))
    words, _, last = options.rpartition("|")
    name = name.rpartition("/")[2]
    if size := _SIZE.fullmatch(last.strip()):
        return PictureOf(name, words, int(size[1]), int(size[2]) if size[2] else None)
    return PictureOf(name, options)


def _read_break(state: StateInline, silent: bool) -> bool:
    found = _BREAK.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    if not silent:
        state.push("hardbreak", "br", 0)
    state.pos = found.end()
    return True


def _read_times(state: StateInline, silent: bool) -> bool:
    """A sign of multiplication neither opens nor closes emphasis."""
    if silent or not _TIMES.match(state.src, state.pos):
        return False
    state.pending += "*"
    state.pos += 1
    return True


def _read_highlight(state: StateInline, silent: bool) -> bool:
    if silent:
        return False
    # As with underscores, a pair inside a word means nothing: x==y.
    run = state.scanDelims(state.pos, False)
    if run.length == 2:
        state.push("text", "", 0).content = "=="
        state.delimiters.append(Delimiter(_EQUALS, 0, len(state.tokens) - 1, -1, run.can_open, run.can_close))
    else:
        state.pending += "=" * run.length
    state.pos += run.length
    return True


def _pair_highlights(state: StateInline) -> None:
    if "==" not in state.src:
        return
    nested = [meta["delimiters"] for meta in state.tokens_meta if meta]
    for delimiters in [state.delimiters, *nested]:
        for opener in delimiters:
            if opener.marker == _EQUALS and opener.end >= 0:
                state.tokens[opener.token] = Token("mark_open", "mark", 1)
                state.tokens[delimiters[opener.end].token] = Token("mark_close", "mark", -1)


def _sort_addresses(state: StateCore) -> None:
    """A Markdown link or picture with a relative address is one of ours. No other picture is ever loaded."""
    for block in state.tokens:
        if not block.children or "](" not in block.content:
            continue
        tokens: list[Token] = []
        opened: list[int] = []
        for token in block.children:
            if token.type == "image":
                tokens += _picture(token, in_link=bool(opened))
                continue
            tokens.append(token)
            if token.type == "link_open":
                opened.append(len(tokens) - 1)
            elif token.type == "link_close":
                start = opened.pop()
                address = str(tokens[start].attrs["href"])
                if address and not _ABSOLUTE.match(address):
                    target = unquote(address)
                    tokens[start:] = [slot_token(LinkTo(target, words_of(tokens[start:]) or target))]
        block.children = tokens


def _picture(image: Token, *, in_link: bool) -> list[Token]:
    address, words = str(image.attrs["src"]), words_of(image.children or [])
    if not in_link and address and not _ABSOLUTE.match(address):
        return [slot_token(_embedded(unquote(address), words))]
    caption, _, last = words.rpartition("|")
    name = caption if _SIZE.fullmatch(last) else words
    text = Token("text", "", 0, content=name or _file_name(address))
    if in_link:
        return [text]
    link = Token("link_open", "a", 1, attrs={"href": address, "class": "remote-picture"})
    return [link, text, Token("link_close", "a", -1)]


def _file_name(address: str) -> str:
    try:
        return unquote(urlsplit(address).path.rpartition("/")[2]) or address
    except ValueError:
        return address
