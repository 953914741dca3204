"""An HTML table as a Markdown one, which has one head, no spans, and one line in each cell."""

from collections.abc import Callable, Iterator

from bs4 import Tag

# Spans are followed this far to the right, as each costs a cell in every row that it covers.
WIDEST_SPANS = 30

Writer = Callable[[Tag], str]


def number_in(tag: Tag, attribute: str) -> int:
    typed = str(tag.get(attribute, ""))
    return int(typed) if typed.isdecimal() and len(typed) < 8 else 1


def written(table: Tag, block: Writer, line: Writer, *, unroll: bool) -> str:
    """A table that holds tables, code or live lists is unrolled: each cell follows its column's head."""
    groups = table.find_all(["thead", "tbody", "tfoot"], recursive=False)
    rows = [row for group in groups for row in group.find_all("tr", recursive=False)]
    grid = list(filter(None, (list(row.find_all(["td", "th"], recursive=False)) for row in rows)))
    has_head = bool(grid) and (groups[0].name == "thead" or all(cell.name == "th" for cell in grid[0]))
    unroll = unroll or table.find(["table", "pre"]) is not None
    parts = [block(caption) for caption in table.find_all("caption", recursive=False)]
    if unroll or sum(map(len, grid)) == 1:
        by_column = has_head and len(grid) == 2 and len(grid[0]) == len(grid[1])
        parts += [block(cell) for cells in (zip(*grid, strict=True) if by_column else grid) for cell in cells]
    elif has_head and len(grid) == 1:
        parts.append(" · ".join(filter(None, map(line, grid[0]))))
    elif grid:
        lines = list(_spread(grid, line))
        head, width = lines.pop(0) if has_head else [], max(map(len, lines))
        head += [""] * (width - len(head))
        parts.append("\n".join(f"| {' | '.join(cells)} |" for cells in [head, ["---"] * len(head), *lines]))
    return "".join(f"\n\n{part.strip()}" for part in parts) + "\n\n"


def _spread(grid: list[list[Tag]], line: Writer) -> Iterator[list[str]]:
    """With an empty cell wherever a span covers one, so that the others stay in their columns."""
    covered_until: dict[int, int] = {}
    for number, row in enumerate(grid):
        cells: list[str] = []
        for cell in row:
            while covered_until.get(len(cells), 0) > number:
                cells.append("")
            for column in range(len(cells), min(len(cells) + number_in(cell, "colspan"), WIDEST_SPANS)):
                covered_until[column] = number + number_in(cell, "rowspan")
            cells.append(line(cell))
        yield cells
