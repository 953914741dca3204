"""An entry tells a date in UTC. Here it is put so that each reader gets their own time."""

from datetime import datetime

from django.utils.html import format_html_join

from boonkeeper.dates.kinds import DateEntry
from boonkeeper.dates.times import split_at_times
from campaign.models import Entry
from campaign.recording.kinds import TableEntry
from campaign.templatetags.ui import when

# An undo repeats the sentence of what it reverses.
TELLS_TIMES = frozenset([*DateEntry, TableEntry.UNDO])


def with_local_times(entry: Entry) -> str:
    """The sentence as HTML, or nothing if it tells no time."""
    parts = split_at_times(entry.text) if entry.kind in TELLS_TIMES else []
    if len(parts) < 2:
        return ""
    shown = (when(part, "meeting") if isinstance(part, datetime) else part for part in parts)
    return format_html_join("", "{}", ([part] for part in shown))


def with_discord_times(entry: Entry, message: str) -> str:
    """Discord shows `<t:SECONDS:F>` as a weekday, date and time in its reader's zone."""
    parts = split_at_times(message) if entry.kind in TELLS_TIMES else [message]
    return "".join(f"<t:{part.timestamp():.0f}:F>" if isinstance(part, datetime) else part for part in parts)
