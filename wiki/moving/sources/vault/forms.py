"""Ways to write a link or a picture that are not drawn here become `[words](address)`."""

import re

from wiki.moving.markdown import KEPT, rewrite
from wiki.moving.sources.vault.links import SIZE, Linker
from wiki.text.secrets import split_secrets

_PASTED = re.compile(r"(?<=[(<\"' ])data:image/\w{1,10};base64,[\w+/=]++")
_HTML = re.compile(
    rf"{KEPT}|<img\s(?P<img>[^<>]{{1,2000}}+)>"
    rf"|<a\s(?P<a>[^<>]{{1,2000}}+)>(?P<words>[^<>\[\]\n]{{1,500}}+)</a>",
    re.IGNORECASE,
)
_ATTRIBUTE = re.compile(r"""\b(src|href|alt|width)=(?:"([^"]*+)"|'([^']*+)'|(\S++))""", re.IGNORECASE)
_DEFINITION = re.compile(
    r"^ {0,3}\[(?P<name>[^\[\]^\n]{1,200}+)\]: +"
    r'(?P<address>(?:<[^<>\n]{1,1000}+>|\S{1,1000}+)(?: "[^"\n]{0,500}+")?) *$\n?',
    re.MULTILINE,
)
_REFERENCE = re.compile(
    rf"{KEPT}|(?<!\[)\[(?P<words>[^\[\]\n]{{0,500}}+)\](?:\[(?P<name>[^\[\]\n]{{0,200}}+)\])?(?![(\]])"
)
_LINKED_PICTURE = re.compile(
    r"\[(!\[[^\[\]\n]{0,500}+\]\((?!https?:)[^()\n]{1,1000}+\))\]\(([^()\s]{1,1000}+)\)"
)


def in_our_forms(text: str, linker: Linker) -> str:
    """For a whole page, before its secrets are split out: a reference's address may stand anywhere in it."""
    if "data:image/" in text:
        text = rewrite(text, lambda prose: _PASTED.sub(lambda address: linker.paste(address[0]), prose))
    if "<" in text:
        text = rewrite(text, lambda prose: _HTML.sub(_as_markdown, prose))
    if _DEFINITION.search(text):
        text = _without_references(text, linker)
    return rewrite(text, lambda prose: _LINKED_PICTURE.sub(r"\1 [\2](\2)", prose)) if "[![" in text else text


def _as_markdown(tag: re.Match[str]) -> str:
    attributes = _ATTRIBUTE.findall(tag["img"] or tag["a"] or "")
    named = {name.lower(): "".join(value) for name, *value in attributes}
    if tag["a"] and named.get("href"):
        return f"[{tag['words']}](<{named['href']}>)"
    if tag["img"] and named.get("src"):
        width = SIZE.fullmatch(named.get("width", "").removesuffix("px"))
        return f"![{named.get('alt', '')}{f'|{width[0]}' if width else ''}](<{named['src'].rstrip('/')}>)"
    return tag[0]


def _without_references(text: str, linker: Linker) -> str:
    """Each use gets the address, and the line that gave it goes, as only a secret may have used it."""
    prose = rewrite(split_secrets(text).public, str, lambda label, block: "")
    addresses = {name.lower(): address for name, address in reversed(_DEFINITION.findall(prose))}
    used: set[tuple[str, str]] = set()

    def inline(found: re.Match[str]) -> str:
        name = "" if found["kept"] else (found["name"] or found["words"]).lower()
        if name not in addresses or _DEFINITION.match(found.string, found.start()):
            return found[0]
        used.add((name, addresses[name]))
        # Each use repeats the address, so a long one counts as several links.
        linker.count(len(addresses[name]) // 100)
        return f"[{found['words']}]({addresses[name]})"

    def unless_used(line: re.Match[str]) -> str:
        return "" if (line["name"].lower(), line["address"]) in used else line[0]

    text = rewrite(text, lambda prose: _REFERENCE.sub(inline, prose))
    return rewrite(text, lambda prose: _DEFINITION.sub(unless_used, prose))
