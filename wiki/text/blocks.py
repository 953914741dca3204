"""Rules for reading blocks, which see to it that no word is dropped and no sum becomes a list."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph, table
from markdown_it.rules_core import StateCore

from wiki.links import LINK

# A quote takes one level, and a list two.
DEEPEST = 30
# Stands for a link's bar while tables are read. The parser has replaced any that was typed.
_HIDDEN_BAR = "\0"
_BAR = re.compile(r"(?<!\\)\|")
# "- 2 Stress", "+ 1d6", "> 10 succeeds", ">= 4"
_SIGNED_NUMBER = re.compile(r"(?:[-+]|>=?) ?d?\d")
_PROPERTY = re.compile(r"([^\s:#>*\[-][^:]{0,100}):(?:\s+(.*))?")
_ITEM = re.compile(r"\s*- (.*)|\s+(.*)")


def blocks_plugin(markdown: MarkdownIt) -> None:
    markdown.core.ruler.before("block", "hide_bars", _hide_bars)
    markdown.core.ruler.after("block", "restore_bars", _restore_bars)
    markdown.block.ruler.before("table", "own_blocks", _read_own_block)
    markdown.block.ruler.at("table", _read_whole_table, {"alt": ["paragraph", "reference"]})


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]


def _hide_bars(state: StateCore) -> None:
    """So that [[Title|words]] stays in one cell of a table."""
    state.src = LINK.sub(lambda link: _BAR.sub(_HIDDEN_BAR, link[0]), state.src)


def _restore_bars(state: StateCore) -> None:
    for token in state.tokens if _HIDDEN_BAR in state.src else ():
        token.content = token.content.replace(_HIDDEN_BAR, "|")
        token.info = token.info.replace(_HIDDEN_BAR, "|")


def _read_own_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if state.level == 0:
        return _read_front_matter(state, start, end) or _read_signed_number(state, start, end, silent)
    # What is nested too deeply is a paragraph. Past `maxNesting` the parser would drop it.
    return state.level >= DEEPEST and paragraph(state, start, end, silent)


def _read_signed_number(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A lone line such as "- 2 Stress" keeps its sign. Beside others with that sign, it is in a list."""
    line = _line(state, start)
    if not _SIGNED_NUMBER.match(line):
        return False
    near = [number for number in range(max(start - 2, 0), min(start + 3, end)) if number != start]
    if any(_line(state, number).startswith(line[0]) for number in near):
        return False
    return paragraph(state, start, end, silent)


def _read_whole_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """The parser drops the cells of a row that is wider than the head. Here they join its last cell."""
    first = len(state.tokens)
    # Most lines are no table's head, and the parser asks about each.
    if state.src.find("|", state.bMarks[start], state.eMarks[start]) < 0 or not table(
        state, start, end, silent
    ):
        return False
    cells = []
    for token in state.tokens[first:]:
        if token.type == "inline":
            cells.append(token)
        elif token.type == "tr_close" and cells[-1].map:
            typed = _BAR.split(_line(state, cells[-1].map[0]).strip().removeprefix("|"))
            extra = [cell.strip() for cell in typed[len(cells) :] if cell.strip()]
            cells[-1].content = " | ".join([cells[-1].content, *extra])
            cells = []
    return True


def _read_front_matter(state: StateBlock, start: int, end: int) -> bool:
    """Properties between two `---` lines at the top. Read by the line, as real YAML is often invalid."""
    if start or _line(state, 0).rstrip() != "---":
        return False
    properties: list[tuple[str, list[str]]] = []
    for number in range(1, end):
        line = state.src[state.bMarks[number] : state.eMarks[number]].rstrip()
        if line == "---" and properties:
            _push_properties(state, properties)
            state.line = number + 1
            return True
        if named := _PROPERTY.fullmatch(line):
            properties.append((named[1], _values(named[2] or "")))
        elif properties and (item := _ITEM.fullmatch(line)):
            properties[-1][1].extend(_values(item[1] or item[2] or ""))
        elif line:
            return False
        state.env["allowance"].spend(10)
    return False


def _values(typed: str) -> list[str]:
    is_list = typed.startswith("[") and typed.endswith("]") and not typed.startswith("[[")
    values = typed[1:-1].split(",") if is_list else [typed]
    return [_unquoted(value.strip()) for value in values if value.strip()]


def _unquoted(value: str) -> str:
    return value[1:-1] if value[0] == value[-1] and value[0] in "\"'" else value


def _push_properties(state: StateBlock, properties: list[tuple[str, list[str]]]) -> None:
    state.push("properties_open", "dl", 1)
    for name, values in properties:
        for tag, content in (("dt", name), ("dd", ", ".join(values))):
            state.push(f"{tag}_open", tag, 1)
            state.push("inline", "", 0).content = content
            state.push(f"{tag}_close", tag, -1)
    state.push("properties_close", "dl", -1)
