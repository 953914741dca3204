"""The confirmed dates as iCalendar (RFC 5545). Times are in UTC, which a calendar shows in its own zone."""

import re
from collections import defaultdict
from datetime import datetime, timedelta

from django.http import FileResponse
from django.utils import timezone
from icalendar import Calendar, Event, Timezone, TimezoneStandard

from boonkeeper.dates.kinds import DateEntry
from boonkeeper.dates.models import DateStatus, GameDate
from boonkeeper.transfer.exporting import download
from campaign.models import Entry, Member
from campaign.recording.kinds import TableEntry

MEDIA = "text/calendar"
REVISING = (DateEntry.DATE_CONFIRMED, DateEntry.DATE_CHANGED, DateEntry.DATE_CANCELLED)
# Section 3.3.11 has no way to write these in a text.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")


def download_calendar(member: Member) -> FileResponse:
    """Download the confirmed dates as an iCalendar file. One that was called off is in it as cancelled."""
    name = member.campaign.name
    calendar = Calendar()
    calendar.add("prodid", "-//Boonkeeper//Dates//EN")
    calendar.add("version", "2.0")
    dates = GameDate.list_for(member, status__in=[DateStatus.CONFIRMED, DateStatus.CANCELLED])
    revisions = _revisions(member)
    for date in dates:
        calendar.add_component(_event(name, date, revisions[date.id]))
    if not dates:
        # Section 3.6: a calendar has at least one component.
        calendar.add_component(_utc())
    return download([calendar.to_ical().decode()], name, ".ics", f"{MEDIA}; charset=utf-8")


def _event(name: str, date: GameDate, revised: list[datetime]) -> Event:
    event = Event()
    event.add("uid", _text(date.uid))
    # A calendar that has the event takes the copy with the higher number.
    event.add("sequence", max(len(revised) - 1, 0))
    event.add("dtstamp", max(revised, default=timezone.now()))
    event.add("dtstart", date.start)
    event.add("dtend", date.end)
    event.add("summary", _text(name))
    event.add("status", "CANCELLED" if date.is_cancelled else "CONFIRMED")
    if date.place:
        event.add("location", _text(date.place))
    return event


def _revisions(member: Member) -> dict[int, list[datetime]]:
    """When each date was revised. An undo counts too, so their number only ever rises."""
    entries = Entry.seen_by(member).filter(kind__in=[*REVISING, TableEntry.UNDO]).order_by("seq")
    revisions: dict[int, list[datetime]] = defaultdict(list)
    dates: dict[int, int] = {}
    for seq, at, data in entries.values_list("seq", "at", "data"):
        if "date" in data:
            dates[seq] = data["date"]
        for revising in (seq, *data.get("undoes", ())):
            if revising in dates:
                revisions[dates[revising]].append(at)
    return revisions


def _text(typed: str) -> str:
    return _CONTROLS.sub("", typed)


def _utc() -> Timezone:
    always = TimezoneStandard()
    always.add("dtstart", datetime(1970, 1, 1))
    always.add("tzoffsetfrom", timedelta(0))
    always.add("tzoffsetto", timedelta(0))
    zone = Timezone()
    zone.add("tzid", "UTC")
    zone.add_component(always)
    return zone
