"""What a `<$list>` shows of each tiddler, and the live list that shows the same."""

import re
from collections.abc import Iterator, Sequence

from wiki.live_lists import MOST_TERMS
from wiki.moving.sources.tiddlywiki.contents import property_name
from wiki.moving.sources.tiddlywiki.filters import Choice
from wiki.moving.sources.tiddlywiki.marks import is_secret
from wiki.moving.sources.tiddlywiki.syntax import THIS_TIDDLER, Content, Node

_NO_COLUMN = ("title", "text", "created", "creator", "modified", "modifier")


def lines_of(choice: Choice, row: Content, heads: Sequence[str]) -> str:
    """For a `pages` block."""
    room = MOST_TERMS - len(choice.tags) - len(choice.without)
    columns = [property_name(name) for name in _fields_in(row) if name not in _NO_COLUMN][:room]
    lines = {
        "tag": choice.tags,
        "without": choice.without,
        "show": columns,
        "head": heads[: room - len(columns)],
    }
    return "\n".join(
        " ".join(f"{key}: {', '.join(values)}".split()) for key, values in lines.items() if values
    )


def heads_of(rows: Content, listing: Node) -> list[str]:
    """The rest of a table, if it is just a plain heading for each cell of its list. Titles come first."""
    if not all(isinstance(piece, str) or piece.name in ("thead", "tr", "th", "p") for piece in _all_in(rows)):
        return []
    heads = [_words_in(cell.children).strip() for cell in _named(rows, "th")]
    cells = [_fields_in(cell.children) for cell in _named(listing.children, "td", "th")]
    by_field = {names[0]: head for names, head in zip(cells, heads, strict=False) if len(names) == 1}
    fits = 1 < len(by_field) == len(heads) == len(cells) and by_field.keys() & _NO_COLUMN == {"title"}
    is_all = "".join(_words_in(rows).split()) == "".join("".join(heads).split())
    if not fits or not is_all or not all(head and "," not in head for head in heads):
        return []
    return [by_field.pop("title"), *by_field.values()]


def words_around(row: Content) -> Content:
    """What is written into each row beside the tiddler's own values, if that has any words."""
    return _without_fields(row) if re.search(r"\w", "".join(_strings_in(row))) else []


def _all_in(content: Content) -> Iterator[Node | str]:
    """Of a secret, only an empty stand-in."""
    for piece in content:
        if isinstance(piece, str):
            yield piece
        elif is_secret(piece):
            yield Node("$secret")
        else:
            yield piece
            yield from _all_in(piece.children)


def _named(content: Content, *names: str) -> Iterator[Node]:
    return (piece for piece in _all_in(content) if isinstance(piece, Node) and piece.name in names)


def _strings_in(content: Content) -> Iterator[str]:
    for piece in content:
        yield from [piece] if isinstance(piece, str) else _strings_in(piece.children)


def _words_in(content: Content) -> str:
    return "".join(_strings_in(content))


def _fields_in(row: Content) -> list[str]:
    shown = (_field_shown(piece) for piece in _all_in(row) if isinstance(piece, Node))
    return list(filter(None, dict.fromkeys(shown)))


def _field_shown(node: Node) -> str:
    if node.name == "$braces" and node["reference"].startswith("!!"):
        return node["reference"][2:]
    if node.typed in THIS_TIDDLER or (node.name == "$link" and node["to"] in ("", *THIS_TIDDLER)):
        return "title"
    return node["field"] if node.name in ("$view", "$transclude") and not node["tiddler"] else ""


def _without_fields(content: Content) -> Content:
    kept: Content = []
    for piece in content:
        if isinstance(piece, str):
            kept.append(piece)
        elif _field_shown(piece):
            kept += _without_fields(piece.children)
        else:
            name = "div" if piece.name in ("tr", "td", "th") else piece.name
            kept.append(Node(name, _without_fields(piece.children), piece.attributes, piece.typed))
    return kept
