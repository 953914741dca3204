"""The history as CSV, for a spreadsheet."""

import csv
import re
import unicodedata
from collections.abc import Iterator

from django.http import FileResponse

from boonkeeper.transfer.exporting import download
from campaign.models import Entry, Member
from campaign.recording.transactions import snapshot
from frameworks.shapes import Result
from scenes.models import Scene

HEADINGS = ("seq", "at_utc", "session", "scene", "actor", "kind", "text", "hidden", "undone")
# From the card of a roll, or the result of a check.
FIGURES = ("total", "against", "outcome")
# Only in Adventure Frameworks: a contest's second side, or a Furious action's further checks.
MORE_FIGURES = ("other_checks",)
CONTEST_OUTCOMES = {"first": "win", "second": "loss", "draw": "draw"}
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


def _figures_of(result: Result) -> dict[str, int | str]:
    others = [result["against"]] if result["against"] else result["parts"]
    alone = "success" if result["success"] else "failure"
    return {
        "total": result["total"],
        "against": result["target"],
        "outcome": CONTEST_OUTCOMES.get(result["winner"] or "", alone),
        "other_checks": ", ".join(f"{check['total']} against {check['target']}" for check in others),
    }


def _lines(member: Member) -> Iterator[str]:
    line = csv.writer(_Echo()).writerow
    # Without a byte order mark, Excel reads UTF-8 as the local code page.
    columns = FIGURES if member.campaign.is_gnosis else FIGURES + MORE_FIGURES
    yield "\ufeff" + line(HEADINGS + columns)
    titles = dict(Scene.seen_by(member, even_gone=True).values_list("id", "title"))
    for entry in Entry.seen_by(member).order_by("seq").iterator(chunk_size=20):
        typed = (titles.get(entry.scene, ""), entry.actor_name, entry.kind, entry.text)
        flags = ("yes" if flag else "no" for flag in (entry.hidden, entry.undone))
        dice = _figures_of(entry.data["result"]) if "result" in entry.data else entry.data.get("card", {})
        figures = map(dice.get, columns)
        when = f"{entry.at:%Y-%m-%d %H:%M:%S}"
        yield line([entry.seq, when, entry.session, *map(inert, typed), *flags, *figures])
