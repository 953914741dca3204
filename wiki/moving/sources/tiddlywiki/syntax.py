"""What wikitext is parsed into, and the patterns of its tags and calls.

Each pattern gives up at the next sign like its own first, or after a few parts, so that a text full of
beginnings is still read in one pass.
"""

import re
from dataclasses import dataclass, field


@dataclass
class Node:
    """An HTML element, or a widget, whose name begins with "$"."""

    name: str
    children: list["Node | str"] = field(default_factory=list)
    attributes: dict[str, str] = field(default_factory=dict)
    # As it was written, for what cannot be carried over.
    typed: str = ""

    def __getitem__(self, name: str) -> str:
        return self.attributes.get(name) or self.attributes.get(f"${name}", "")


Content = list[Node | str]

THIS_TIDDLER = ("<<currentTiddler>>", "{{!!title}}")

_BRACKETED = r"\[\[(?:[^\[\]\n@]|@(?!@\.)|\[(?!\[)|\](?!\]))*+\]\]"
_STRING = rf'''"""(?s:.*?)"""|"[^"]*+"|'[^']*+'|{_BRACKETED}'''
_FILTERED = r"\{\{\{(?:[^{}]|\{(?!\{)|\}(?!\}\}))*+\}\}\}"
_CALL = rf"""<<([^\s<>"'=]++)((?:\s*+(?>{_STRING}|[^\s<>"'\[]++|\[|<\w++>)){{0,60}}+)\s*+>>"""
_VALUE = rf"""(?>{_STRING}|{_FILTERED}|\{{\{{[^{{}}]*+\}}\}}|<<[^<>]*+>>|`[^`]*+`|[^\s/<>"'`=\[]++)"""
_ATTRIBUTE = rf"""\s*+([^\s/<>"'`=\[]++)(?:\s*+=\s*+({_VALUE}))?+"""
_ATTRIBUTES = rf"(?P<attributes>(?:{_ATTRIBUTE}){{0,30}}+)\s*+"

LINK = re.compile(_BRACKETED)
EXTERNAL_LINK = re.compile(r"\[ext\[([^\[\]]++)\]\]")
IMAGE = re.compile(rf"\[img{_ATTRIBUTES}\[(?P<inside>[^\[\]]++)\]\]")
TAG = re.compile(rf"<(?P<name>[a-zA-Z$][a-zA-Z\d$.-]*+){_ATTRIBUTES}(?P<closed>/?)>")
CALL = re.compile(_CALL)
FILTERED = re.compile(_FILTERED)
TRANSCLUSION = re.compile(r"\{\{((?:[^{}|@]|@(?!@\.))*+)(?:\|\|([^{}|]++))?(?:\|([^{}]++))?\}\}")
CONDITION = re.compile(r"<%\s*+if\s((?:[^%]|%(?<!<%)(?!>))*+)%>")
# Its declarations of style, and its classes.
STYLE = re.compile(r"@@((?:[\w-]{1,60}+:[^\n;@]++;)*+)(?:[^\S\n]*+\.([^\s@]++))?")
_ARGUMENT = re.compile(rf"""(?:([\w-]++)\s*+[:=](?!/)\s*+)?+({_STRING}|[^\s"']++)""")
_ONE_ATTRIBUTE = re.compile(_ATTRIBUTE)


def attributes_in(typed: str) -> dict[str, str]:
    """A value that is worked out, such as `{{!!title}}`, stays as it was typed."""
    return {found[1]: _unquoted(found[2] or "") for found in _ONE_ATTRIBUTE.finditer(typed)}


def arguments_in(typed: str) -> dict[str, str]:
    """Those without a name go by their place."""
    return {
        found[1] or str(place): _unquoted(found[2]) for place, found in enumerate(_ARGUMENT.finditer(typed))
    }


def _unquoted(value: str) -> str:
    for opens, closes in (('"""', '"""'), ('"', '"'), ("'", "'"), ("[[", "]]")):
        if value.startswith(opens) and value.endswith(closes):
            return value[len(opens) : -len(closes)]
    return value
