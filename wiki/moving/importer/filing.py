"""Keeping the pages a tree, where those that arrive and those that are here hang on one another."""

from collections.abc import Callable, Collection

from wiki.limits import DEEPEST_FILING

# The id of a page that is here, or the key of one that is not yet.
Node = int | str
Parents = dict[Node, Node | None]


def settle(parents: Parents, movable: Collection[Node], warn: Callable[[Node, str], None]) -> dict[Node, int]:
    """Change the parents of `movable` pages until none loops or lies too deep. Gives each page's depth."""
    below = _fixed_levels_below(parents, movable)
    depths: dict[Node, int] = {}
    for start in parents:
        for node in reversed(_line_up_from(start, parents, depths, movable, warn)):
            parent = wanted = parents[node]
            while node in movable and parent and depths[parent] + 1 + below.get(node, 0) > DEEPEST_FILING:
                parent = parents[parent]
            if parent != wanted:
                warn(node, f"Pages go at most {DEEPEST_FILING} deep, so this one is filed further up.")
            parents[node], depths[node] = parent, depths[parent] + 1 if parent else 1
    return depths


def _line_up_from(
    start: Node,
    parents: Parents,
    settled: Collection[Node],
    movable: Collection[Node],
    warn: Callable[[Node, str], None],
) -> list[Node]:
    """As far as the first page that is settled. A loop is cut."""
    line: dict[Node, int] = {}
    node: Node | None = start
    while node and node not in settled:
        if node in line:
            loop = list(line)[line[node] :]
            cut = next(each for each in loop if each in movable)
            parents[cut] = None
            warn(cut, "It would be inside itself, by way of its parents, so it is filed at the top.")
            return list(line)[: line[cut] + 1]
        line[node] = len(line)
        node = parents[node]
    return list(line)


def _fixed_levels_below(parents: Parents, movable: Collection[Node]) -> dict[Node, int]:
    """How many levels of pages that stay where they are hang on each page that may move."""
    below: dict[Node, int] = {}
    for start in parents:
        node: Node | None = start
        levels = 0
        while node and node not in movable and levels < DEEPEST_FILING:
            node, levels = parents[node], levels + 1
        if node:
            below[node] = max(below.get(node, 0), levels)
    return below
