"""A calendar's months, moons and weather, as lists in its page's text."""

from collections.abc import Iterator

from wiki.moving.sources.from_html import plain
from wiki.moving.sources.kanka.rows import Row
from wiki.moving.sources.kanka.texts import Section
from wiki.moving.sources.values import NotJson, json_in


def date_of(row: Row) -> str:
    return "-".join(row.plain(part) for part in ("year", "month", "day"))


def sections_of_calendar(outer: Row) -> Iterator[Section]:
    for name in ("months", "weekdays", "week_names", "seasons", "moons", "years"):
        yield _listed(name.replace("_", " ").capitalize(), [_part(part) for part in _parts(outer[name])])
    days = outer.rows("calendarWeather") or outer.rows("calendar_weather")
    yield _listed("Weather", [_weather(day) for day in days if not day.is_secret])
    yield from (Section(plain(f"Weather on {_weather(day)}"), secret=True) for day in days if day.is_secret)


def _listed(heading: str, items: list[str]) -> Section:
    lines = [f"- {plain(item)}" for item in items if item]
    return Section("\n".join([f"## {heading}\n", *lines]) if lines else "")


def _parts(typed: str) -> list[Row]:
    """They are JSON inside the JSON."""
    try:
        return Row({"parts": json_in(typed)}).rows("parts")
    except NotJson:
        return [Row(typed)]


def _part(part: Row) -> str:
    days = part.plain("length") or part.plain("fullmoon")
    begins = f"from day {part.plain('day')} of month {part.plain('month')}" if part["month"] else ""
    about = ", ".join(filter(None, [part.plain("alias"), f"{days} days" if days else "", begins]))
    return (part.plain("name") or part.plain("entry")) + (f" ({about})" if about else "")


def _weather(day: Row) -> str:
    words = map(day.plain, ("name", "weather", "temperature", "precipitation", "wind", "effect"))
    return f"{date_of(day)}: {', '.join(filter(None, words))}"
