"""A tiddler's text or field, of whatever type, becomes Markdown and secrets."""

import re
from collections.abc import Callable
from html import escape
from urllib.parse import unquote

from wiki.moving.shapes import Remark
from wiki.moving.sources.from_html import plain, to_markdown
from wiki.moving.sources.tiddlywiki import syntax
from wiki.moving.sources.tiddlywiki.blocks import parse
from wiki.moving.sources.tiddlywiki.contents import Contents, address_of
from wiki.moving.sources.tiddlywiki.drawing import Drawing
from wiki.moving.sources.tiddlywiki.inline import Unreadable
from wiki.moving.sources.tiddlywiki.marks import is_for_players, is_secret
from wiki.moving.sources.tiddlywiki.store import Tiddler
from wiki.text.secrets import split_secrets

_MARKDOWN = ("text/markdown", "text/x-markdown")
_PASSAGE = re.compile(r"@@\.([^\s@<]++)((?s:.*?))(@@(?!\.\w)|\Z)")
_IN_MARKDOWN = re.compile(
    r"(?P<code>^(?P<fence>```++|~~~++)(?s:.*?)(?:^(?P=fence)|\Z)|`[^`\n]*+`|\\.)"
    r"|<!--(?P<comment>(?s:.*?))(?:-->|\Z)"
    r"|(?P<shows>!?)\[(?P<words>[^\[\]]*+)\]\((?:<#(?P<spaced>[^<>\n]++)>|#(?P<title>[^\s()]++))\)"
    rf"|(?P<link>{syntax.LINK.pattern})|\{{\{{(?P<embed>[^{{}}|!]++)\}}\}}",
    re.MULTILINE,
)


def _passage(found: re.Match[str]) -> syntax.Node:
    return syntax.Node(
        "div", [], {"class": found[1].replace(".", " "), "unclosed": "" if found[3] else "yes"}
    )


def _holds_a_secret(found: re.Match[str]) -> bool:
    """In doubt it does, as where another passage begins inside it."""
    return is_secret(_passage(found)) or "@@." in found[2]


class Texts:
    """Gathers, from all the texts of one tiddler, what is not for its page's own text."""

    def __init__(self, contents: Contents, tiddler: Tiddler) -> None:
        self.contents, self.tiddler = contents, tiddler
        self.secrets: list[str] = []
        self.for_players: list[str] = []
        # Those that its text shows in a secret passage.
        self.secret_fields: set[str] = set()
        self._unused: list[str] = []

    @property
    def unused(self) -> str:
        code = escape("\n".join(self._unused))
        return self._from_html(f"<p>Left out of the TiddlyWiki's text:</p><pre>{code}</pre>") if code else ""

    def body(self) -> str:
        text, kind = self.tiddler["text"], self.tiddler["type"].strip().lower()
        if self.tiddler.is_wikitext:
            return self.wikitext(text)
        if kind in _MARKDOWN:
            return self._by_passage(text, self._from_markdown)
        if kind == "text/html":
            return self._by_passage(text, self._from_html)
        if kind == "text/plain":
            return self._by_passage(text, lambda text: "\n".join(map(plain, text.strip().split("\n"))))
        return self._by_passage(text, lambda text: self._from_html(f"<pre>{escape(text)}</pre>"))

    def wikitext(self, text: str, *, line: bool = False) -> str:
        drawing = Drawing(self.contents, self.tiddler)
        try:
            html = drawing.html(parse(text, line=line))
        except Unreadable as fault:
            return self._as_typed(text, str(fault))
        except RecursionError:
            return self._as_typed(text, "is nested too deeply")
        self.secrets += [self._from_html(secret) for secret in drawing.secrets]
        self.for_players += [self._from_html(self._swept(passage)) for passage in drawing.for_players]
        self.secret_fields |= drawing.secret_fields
        self._unused += drawing.unused
        return self._from_html(self._swept(html), line=line)

    def _swept(self, html: str) -> str:
        """A stray backtick can turn a secret passage into code. It was still meant as a secret."""

        def set_apart(found: re.Match[str]) -> str:
            if not _holds_a_secret(found):
                return found[0]
            self.secrets.append(self._from_html(found[2]))
            return ""

        return _PASSAGE.sub(set_apart, html)

    def _as_typed(self, text: str, fault: str) -> str:
        """Nothing can be told about which parts of it are secret."""
        self._warn(f"Its text cannot be converted, and is kept in a secret as it was typed. It {fault}.")
        self.secrets.append("\n".join(map(plain, text.split("\n"))))
        return ""

    def _warn(self, reason: str) -> None:
        self.contents.warnings.append(Remark(self.tiddler.title, reason))

    def _from_html(self, html: str, *, line: bool = False) -> str:
        converted = to_markdown(html, self.contents, line=line)
        self.secrets += converted.secrets
        if converted.fault:
            self._warn(converted.fault)
        return converted.text

    def _by_passage(self, text: str, convert: Callable[[str], str]) -> str:
        """TiddlyWiki draws `@@.gm` only in wikitext, but it means the same wherever it is typed."""

        def set_apart(found: re.Match[str]) -> str:
            if _holds_a_secret(found):
                self.secrets.append(convert(found[2].strip()))
            elif self.tiddler.is_private and is_for_players(_passage(found)):
                self.for_players.append(convert(found[2].strip()))
            else:
                return found[2]
            return ""

        return convert(_PASSAGE.sub(set_apart, text))

    def _from_markdown(self, text: str) -> str:
        public, secrets = split_secrets(_IN_MARKDOWN.sub(self._in_markdown, text))
        self.secrets += secrets
        return public.strip("\n")

    def _in_markdown(self, found: re.Match[str]) -> str:
        if found["code"]:
            return found[0]
        if found["comment"] is not None:
            self.secrets.append(found["comment"].strip())
            return ""
        if found["link"] or found["embed"]:
            return self.wikitext(found[0], line=True)
        title = found["spaced"] or unquote(found["title"])
        if found["shows"]:
            return self.wikitext(f"[img[{found['words']}|{title}]]", line=True)
        return self.contents.link(address_of(title), found["words"]) or ""
