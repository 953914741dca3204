"""The history as CSV, for a spreadsheet."""

import csv
import re
import unicodedata
from collections.abc import Iterator

from django.http import FileResponse

from boonkeeper.transfer.exporting import download
from campaign.models import Entry, Member
from campaign.recording.transactions import snapshot
from scenes.models import Scene

HEADINGS = ("seq", "at_utc", "session", "scene", "actor", "kind", "text", "hidden", "undone")
# From the card of a roll.
FIGURES = ("total", "against", "outcome")
# Excel holds no more in a cell, and spills the rest into new rows.
LONGEST_CELL = 32_000
# Where a semicolon is the separator, a spreadsheet starts a new cell after each one, and after a line break.
CELL_START = re.compile(r"""(?:^|[;\t\r\n])(?=[\s"\u200b-\u200f\ufeff]{0,200}+(.))""", re.DOTALL)


def export_history(member: Member) -> FileResponse:
    """Export the history that you may see as CSV, oldest first."""
    with snapshot():
        return download(_lines(member), member.campaign.name, "-history.csv", "text/csv; charset=utf-8")


def inert(text: str) -> str:
    """The text, with an apostrophe wherever a spreadsheet might take it for a formula."""

    def guarded(start: re.Match[str]) -> str:
        first = unicodedata.normalize("NFKC", start[1])[0]
        if first in '=+-@"' or first.isspace():
            return start[0] + "'"
        return start[0]

    text = CELL_START.sub(guarded, text)
    # Excel counts as UTF-16 does.
    kept = text.encode("utf-16-le")[: 2 * LONGEST_CELL].decode("utf-16-le", "ignore")
    return text if kept == text else f"{kept}…"


class _Echo:
    def write(self, line: str) -> str:
        return line


def _lines(member: Member) -> Iterator[str]:
    line = csv.writer(_Echo()).writerow
    # Without a byte order mark, Excel reads UTF-8 as the local code page.
    yield "\ufeff" + line(HEADINGS + FIGURES)
    titles = dict(Scene.seen_by(member, even_gone=True).values_list("id", "title"))
    for entry in Entry.seen_by(member).order_by("seq").iterator(chunk_size=20):
        typed = (titles.get(entry.scene, ""), entry.actor_name, entry.kind, entry.text)
        flags = ("yes" if flag else "no" for flag in (entry.hidden, entry.undone))
        figures = map(entry.data.get("card", {}).get, FIGURES)
        when = f"{entry.at:%Y-%m-%d %H:%M:%S}"
        yield line([entry.seq, when, entry.session, *map(inert, typed), *flags, *figures])
