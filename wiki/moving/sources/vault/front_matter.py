"""A page's front matter, with every value as it was typed: `010` stays 010, and `no` stays a word."""

import re
from dataclasses import dataclass, field
from textwrap import dedent
from typing import NamedTuple, TypeAlias

import yaml

from wiki.links import LINK
from wiki.moving import limits
from wiki.text.secrets import split_secrets

DEEPEST = 12
YES = re.compile(r"(?:true|yes|on|1)(?:$| #)", re.IGNORECASE)
NO = re.compile(r"(?:false|no|off|0)(?:$| #)", re.IGNORECASE)
_OPENING = re.compile(r"\s*---[ \t]*\n")
_CLOSING = re.compile(r"^(?:---|\.\.\.)[ \t]*$", re.MULTILINE)
_TOML = re.compile(r"\+\+\+[ \t]*\n(.*?\n)\+\+\+", re.DOTALL)
_ASSIGNED = re.compile(r"^[ \t]*+([\w.-]++) *+= *+", re.MULTILINE)
_KEY = re.compile(r"^(?!- |#)([^\s:][^:\n]{0,199}):(?!//)", re.MULTILINE)
_COMMENT = re.compile(r"#(.*)")
# As in `tags: #npc` or `Room #4`. To YAML it is a comment, but not to whoever typed it.
_GLUED = re.compile(r"[ \t]+#[^\s#].*")
# A value that is all one comment. Its name could give it away, so the comment is made to take that in.
_COMMENTED_OUT = re.compile(r"^([^\s:%][^:%\n]{0,199}:[ \t]*+)%%(?=[^%\n]*+%%[ \t]*$)", re.MULTILINE)
_NOTHING = ("~", "null", "Null", "NULL")


@dataclass
class Pairs:
    """A mapping in which a key may be repeated."""

    items: list[tuple[str, "Value"]] = field(default_factory=list)


Value: TypeAlias = "str | list[Value] | Pairs"
Entries: TypeAlias = list[tuple[str, Value]]


class Swollen(Exception):
    pass


class FrontMatter(NamedTuple):
    entries: Entries
    # No reader of the page saw these.
    comments: list[str]
    # The rest of the page.
    body: str
    valid: bool = True


def as_line(value: Value) -> str:
    if isinstance(value, str):
        return " ".join(value.split())
    if isinstance(value, list):
        return ", ".join(filter(None, map(as_line, value)))
    return ", ".join(f"{name}: {as_line(each)}".strip() for name, each in value.items)


def as_lines(value: Value) -> list[str]:
    return [as_line(each) for each in (value if isinstance(value, list) else [value])]


def as_data(value: Value) -> object:
    if isinstance(value, Pairs):
        return {name: as_data(each) for name, each in value.items}
    return value if isinstance(value, str) else [as_data(each) for each in value]


def split_front_matter(file: str) -> FrontMatter:
    """May raise `Swollen`."""
    if toml := _TOML.match(file):
        # Its strings, lists and booleans read the same as YAML.
        file = "---\n" + _ASSIGNED.sub(r"\1: ", toml[1]) + "---" + file[toml.end() :]
    opening = _OPENING.match(file)
    if opening is None:
        return FrontMatter([], [], file)
    rest = file[opening.end() :]
    if closing := _CLOSING.search(rest):
        typed, body = dedent(rest[: closing.start()]), rest[closing.end() + 1 :]
    else:
        typed, _, body = rest.partition("\n\n")
    # Rules around a paragraph are no front matter.
    if not (_KEY.search(typed) or not typed.strip() if closing else _KEY.match(typed)):
        return FrontMatter([], [], file)
    read = _Yaml(typed, _Anchors()).read()
    return read._replace(body=body, valid=bool(closing)) if read else _read_by_key(typed, body)


def _read_by_key(typed: str, body: str) -> FrontMatter:
    """Invalid YAML is mostly valid, so each key is tried alone, and what fails is taken as it stands."""
    typed, comments = split_secrets(_COMMENTED_OUT.sub(r"%%\1", typed))
    starts = [key.start() for key in _KEY.finditer(typed)] or [len(typed)]
    entries: Entries = []
    anchors = _Anchors()
    for start, end in zip(starts, [*starts[1:], len(typed)], strict=True):
        if read := _Yaml(typed[start:end], anchors).read():
            entries += read.entries
            comments += read.comments
        elif start < end:
            name, _, value = typed[start:end].partition(":")
            lines = [line.strip() for line in value.split("\n")]
            comments += [line[1:].strip() for line in lines if line.startswith("# ")]
            entries.append((name.strip(), _as_typed([line for line in lines if not line.startswith("# ")])))
    return FrontMatter(entries, comments, f"{typed[: starts[0]]}\n{body}", valid=False)


def _as_typed(lines: list[str]) -> Value:
    first, *items = lines or [""]
    if not first and all(item.startswith("-") for item in filter(None, items)):
        return [_unquoted(item[1:]) for item in items]
    line = " ".join(lines).strip()
    if line.startswith("[") and not line.startswith("[[") and "](" not in line:
        return [_unquoted(item) for item in line[1:].removesuffix("]").split(",")]
    return _unquoted(line)


def _unquoted(value: str) -> str:
    value = value.strip()
    return value[1:-1] if len(value) > 1 and value[0] == value[-1] and value[0] in "\"'" else value


@dataclass
class _Anchors:
    # By name, each one's value and its size when written out.
    named: dict[str, tuple[Value, int]] = field(default_factory=dict)
    # The characters that aliases have added so far.
    growth: int = 0


class _Yaml:
    """Built from the parser's events, so that no tag makes an object and aliases are counted as they come."""

    def __init__(self, typed: str, anchors: _Anchors) -> None:
        self.typed = typed
        self._events = yaml.parse(typed, yaml.CBaseLoader)
        self._anchors = anchors
        # What stands between the values, up to `_done`.
        self._between: list[str] = []
        self._done = 0

    def read(self) -> FrontMatter | None:
        try:
            documents = [self._value(event, 0) for event in self._events if isinstance(event, yaml.NodeEvent)]
        except yaml.YAMLError:
            return None
        match documents:
            case []:
                entries: Entries = []
            case [Pairs(entries)]:
                pass
            case _:
                return None
        between = "\n".join([*self._between, self.typed[self._done :]])
        comments = "\n".join(filter(None, map(str.strip, _COMMENT.findall(between))))
        return FrontMatter(entries, [comments] if comments else [], "")

    def _value(self, event: yaml.NodeEvent, depth: int) -> Value:
        if isinstance(event, yaml.AliasEvent):
            return self._repeated(event.anchor or "")
        if depth > DEEPEST:
            raise yaml.YAMLError
        start, growth = _span(event)[0], self._anchors.growth
        value, end = self._scalar(event) if isinstance(event, yaml.ScalarEvent) else self._many(event, depth)
        if event.anchor:
            self._anchors.named[event.anchor] = (value, end - start + self._anchors.growth - growth)
        return value

    def _repeated(self, anchor: str) -> Value:
        if anchor not in self._anchors.named:
            raise yaml.YAMLError
        value, size = self._anchors.named[anchor]
        self._anchors.growth += size
        if self._anchors.growth > limits.MOST_YAML_GROWTH:
            raise Swollen
        return value

    def _scalar(self, event: yaml.ScalarEvent) -> tuple[Value, int]:
        start, end = _span(event)
        value = "" if not event.style and event.value in _NOTHING else event.value
        if not event.style and (glued := _GLUED.match(self.typed, end)):
            value, end = value + glued[0], glued.end()
        if event.tag and not event.tag.startswith("tag:"):
            # YAML takes the start of `![[map.png]]` or `!Danger ahead` for a tag.
            value = self.typed[start:end]
        self._between.append(self.typed[self._done : start])
        self._done = end
        return value, end

    def _many(self, opening: yaml.NodeEvent, depth: int) -> tuple[Value, int]:
        values = []
        while isinstance(event := next(self._events), yaml.NodeEvent):
            values.append(self._value(event, depth + 1))
        start, end = _span(opening)[0], _span(event)[1]
        if isinstance(opening, yaml.MappingStartEvent):
            return Pairs(list(zip(map(as_line, values[::2]), values[1::2], strict=True))), end
        # Without quotation marks, a link is a list inside a list.
        link = LINK.fullmatch(self.typed, start, end)
        return link[0] if link else values, end


def _span(event: yaml.Event) -> tuple[int, int]:
    assert event.start_mark
    assert event.end_mark
    return event.start_mark.index, event.end_mark.index
