"""The file is read here by RFC 5545's own rules, and not by the library that wrote it."""

import re

from tests.dates.cast import NEXT_FRIDAY, offer
from tests.secrecy.looking import undo


def lines_of(table):
    reply = table.owner.send("GET", f"{table.path}/calendar/", headers={"Accept": "text/calendar"})
    assert reply["Content-Type"] == "text/calendar; charset=utf-8"
    assert reply["Content-Disposition"].endswith('.ics"')
    file = reply.getvalue()
    # Section 3.1: lines end in CRLF, hold 75 octets, and are not folded inside a character.
    *folded, rest = file.split(b"\r\n")
    assert rest == b""
    assert all(
        len(line) <= 75 and not re.search(r"[\x00-\x08\x0a-\x1f\x7f]", line.decode()) for line in folded
    )
    lines = re.sub("\r\n[ \t]", "", file.decode()).split("\r\n")[:-1]
    assert (lines[0], lines[-1]) == ("BEGIN:VCALENDAR", "END:VCALENDAR")
    assert {"VERSION:2.0", "PRODID:-//Boonkeeper//Dates//EN"} <= set(lines)
    return lines


def events_of(table):
    blocks = re.findall(
        r"^BEGIN:VEVENT\n(.*?)\nEND:VEVENT$", "\n".join(lines_of(table)), re.DOTALL | re.MULTILINE
    )
    return [dict(line.split(":", 1) for line in block.split("\n")) for block in blocks]


def test_it_holds_the_confirmed_dates_in_utc(table):
    offer(table, confirmed=True)
    offer(table, NEXT_FRIDAY, minutes=90, confirmed=True)
    offer(table, "2127-05-01T19:00:00Z")
    first, second = events_of(table)
    assert (first["DTSTART"], first["DTEND"]) == ("21270328T180000Z", "21270328T210000Z")
    assert (second["DTSTART"], second["DTEND"]) == ("21270404T170000Z", "21270404T183000Z")
    assert (first["SUMMARY"], first["STATUS"]) == ("The Salt Road", "CONFIRMED")
    assert re.fullmatch(r"\d{8}T\d{6}Z", first["DTSTAMP"])
    assert first["UID"] != second["UID"]
    assert events_of(table) == [first, second]


def test_a_place_stays_one_text(table):
    offer(table, place="Åsa's; 3, C:\\new\r\nEND:VEVENT\x07 " + "🎲" * 40, confirmed=True)
    [event] = events_of(table)
    assert event["LOCATION"] == r"Åsa's\; 3\, C:\\new\nEND:VEVENT " + "🎲" * 40


def test_each_revision_replaces_the_event_that_a_calendar_has(table):
    date = offer(table, confirmed=True)
    steps = (
        lambda: table.owner.post(f"{date}answer/", answer="yes"),
        lambda: table.gm.patch(date, starts_at=NEXT_FRIDAY),
        lambda: undo(table),
        lambda: table.gm.post(f"{date}cancel/"),
    )
    events = [events_of(table)[0] for step in steps if step()]
    assert [(event["SEQUENCE"], event["DTSTART"][4:8], event["STATUS"]) for event in events] == [
        ("0", "0328", "CONFIRMED"),
        ("1", "0404", "CONFIRMED"),
        ("2", "0328", "CONFIRMED"),
        ("3", "0328", "CANCELLED"),
    ]
    assert len({event["UID"] for event in events}) == 1


def test_with_no_date_it_still_has_the_component_that_section_3_6_asks_for(table):
    lines = lines_of(table)
    assert "BEGIN:VEVENT" not in lines
    assert {"BEGIN:VTIMEZONE", "TZID:UTC", "DTSTART:19700101T000000", "TZOFFSETTO:+0000"} <= set(lines)
