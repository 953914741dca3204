"""The `pins` in the front matter of a page that was exported from here."""

from math import isfinite

from wiki.links import bare_title
from wiki.moving.shapes import SourcePin
from wiki.moving.sources.vault.front_matter import NO, Pairs, Value, as_line
from wiki.moving.sources.vault.links import Linker


def read_pins(listed: Value, path: str, linker: Linker) -> tuple[list[SourcePin], list[Value]]:
    """With the items that are no pin, as someone may have edited the file."""
    items = listed if isinstance(listed, list) else [listed]
    read = [(item, _pin(item, path, linker)) for item in items]
    return [pin for _, pin in read if pin], [item for item, pin in read if pin is None and item]


def _pin(item: Value, path: str, linker: Linker) -> SourcePin | None:
    values = {key: as_line(value) for key, value in item.items} if isinstance(item, Pairs) else {}
    try:
        x, y = float(values.get("x", "")), float(values.get("y", ""))
    except ValueError:
        return None
    link, label = values.get("page", ""), values.get("label", "")
    if not (isfinite(x) and isfinite(y) and (link or label)):
        return None
    title = bare_title(link.removeprefix("[[").removesuffix("]]").partition("|")[0])
    # Whatever is not a plain no keeps it hidden.
    hidden = "hidden" in values and not NO.match(values["hidden"])
    page = linker.page(link, path) if link else None
    return SourcePin(x=x, y=y, label=label, page=page, title=title, hidden=hidden)
