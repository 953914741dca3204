"""A markdown-it plugin that stops a parse once it has cost too much.

A short text can ask for a great deal: a table's rows are padded to the width of its head, and each unclosed
bracket is searched from anew. So the work is counted as it is done, whichever rule or plugin does it.
"""

import re
from time import monotonic, thread_time

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

# A step is a token made, or a place where the rules are tried. The count is the same on every machine.
# An ordinary note of the greatest length takes 20,000 to 70,000.
MOST_STEPS = 80_000
# Of processor time, for all the texts of one screen.
MOST_SECONDS = 0.7
# A row of a table, or a run of emphasis marks, becomes tokens all at once, before they can be counted.
MOST_AT_ONCE = 2_000
_RUN_OF_MARKS = re.compile(r"[*_~]+")


class TooCostly(Exception):
    pass


class Allowance:
    """For one text. Its `seconds` of processor time bound the work inside a rule, which no step counts."""

    def __init__(self, seconds: float) -> None:
        self.steps = 0
        self.block_tokens = 0
        self.deadline = thread_time() + seconds
        # Processor time is slow to read. It cannot run out sooner than this by the wall clock.
        self._next_look = monotonic() + seconds

    def seconds_left(self) -> float:
        return self.deadline - thread_time()

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps + self.block_tokens > MOST_STEPS:
            raise TooCostly
        if monotonic() > self._next_look:
            if (left := self.seconds_left()) < 0:
                raise TooCostly
            self._next_look = monotonic() + left


def allowance_plugin(markdown: MarkdownIt) -> None:
    """Parsing then needs an `env["allowance"]`, and may raise `TooCostly`.

    These rules match nothing. They must stand first in their chains, to see every step.
    """
    markdown.core.ruler.before("block", "allowance_for_runs", _check_runs)
    # As a rule that might end a block, it is also asked at each line of a paragraph, quote, list or table.
    ends = ["paragraph", "reference", "blockquote", "list"]
    markdown.block.ruler.before("table", "allowance", _block_step, {"alt": ends})
    markdown.inline.ruler.before("text", "allowance", _inline_step)
    markdown.inline.ruler2.before("balance_pairs", "allowance", _inline_tokens)


def _check_runs(state: StateCore) -> None:
    cells = max(line.count("|") for line in state.src.split("\n"))
    marks = max(map(len, _RUN_OF_MARKS.findall(state.src)), default=0)
    if max(cells, marks) > MOST_AT_ONCE:
        raise TooCostly


def _block_step(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    allowance = state.env["allowance"]
    allowance.block_tokens = len(state.tokens)
    allowance.spend(1)
    return False


def _inline_step(state: StateInline, silent: bool) -> bool:
    # Each open bracket around this place will pass over it again.
    state.env["allowance"].spend(1 + state.level)
    return False


def _inline_tokens(state: StateInline) -> None:
    state.env["allowance"].spend(len(state.tokens))
