"""Line icons on a 24-unit grid. They are decoration: the text beside one says what it means."""

from functools import cache

from django.utils.html import format_html

_RING = "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0"
_EYE = "M2 12q10-13 20 0-10 13-20 0M9.5 12a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0"
PATHS = {
    "back": "M14 5l-7 7 7 7",
    "bell": "M4 18q2-2 2-7a6 6 0 0 1 12 0q0 5 2 7zM10 21h4",
    "bolt": "M14 2L5 14h6l-1 8 9-12h-6z",
    "book": "M12 7Q8 4 3 5v13q5-1 9 2 4-3 9-2V5q-5-1-9 2v13",
    "calendar": "M4 6h16v14H4zM4 11h16M8 3v5M16 3v5",
    "chart": "M4 4v16h16M9 16v-4M13 16V7M17 16v-6",
    "check": "M4 13l5 5L20 6",
    "clock": f"{_RING}M12 7v5l4 2",
    "close": "M6 6l12 12M18 6L6 18",
    "copy": "M9 9h11v11H9zM5 15H4V4h11v1",
    "crown": "M5 19L3 7l5 4 4-7 4 7 5-4-2 12z",
    "die": "M12 2l9 8v4l-9 8-9-8v-4zM12 2l5 11-5 3-5-3zM12 16v6M3 14l4-1M21 14l-4-1",
    "down": "M5 9l7 7 7-7",
    "download": "M12 4v11M7 11l5 5 5-5M4 20h16",
    "drop": "M12 3q7 8 6 13a6.2 6.2 0 0 1-12 0q-1-5 6-13",
    "edit": "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
    "eye": _EYE,
    "fit": "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
    "flag": "M5 21V4h14l-4 4.5 4 4.5H5",
    "gift": "M5 9h14l1 11H4zM9 9V7a3 3 0 0 1 6 0v2",
    "hidden": f"{_EYE}M4 20L20 4",
    "home": "M3 12l9-8 9 8M6 10v10h4v-6h4v6h4V10",
    "hourglass": "M6 3h12M6 21h12M7 3q0 6 5 9-5 3-5 9M17 3q0 6-5 9 5 3 5 9",
    "image": "M3 5h18v14H3zM3 16l6-6 6 7 3-3 3 3",
    "key": "M3 16a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0M11 13l9-9M17 7l3 3",
    "link": "M9 15l6-6M10 7l2-2a4.5 4.5 0 0 1 7 7l-2 2M14 17l-2 2a4.5 4.5 0 0 1-7-7l2-2",
    "lock": "M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3",
    "map": "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
    "menu": "M4 7h16M4 12h16M4 17h16",
    "minus": "M5 12h14",
    "moon": "M11 3a9 9 0 1 0 10 11A8 8 0 0 1 11 3",
    "more": "M5 11.5v1M12 11.5v1M19 11.5v1",
    "next": "M10 5l7 7-7 7",
    "offline": f"{_RING}M6 18L18 6",
    "pause": "M8 5v14M16 5v14",
    "people": "M6 8a3 3 0 1 0 6 0 3 3 0 1 0-6 0M2 20a7 6 0 0 1 14 0M16 5a3 3 0 0 1 0 6M18 14q4 1 4 6",
    "person": "M8 8a4 4 0 1 0 8 0 4 4 0 1 0-8 0M4 21a8 6 0 0 1 16 0",
    "pin": "M12 22Q5 14 5 9a7 7 0 0 1 14 0q0 5-7 13M9.5 9a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0",
    "play": "M7 4l13 8-13 8z",
    "plus": "M12 5v14M5 12h14",
    "print": "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
    "question": "M7.5 8a4.5 4.5 0 1 1 7 3.7Q12 13 12 15.5M12 20v.2",
    "quill": "M4 21l9-11M7 17Q6 5 21 3q-1 13-14 14",
    "scroll": "M7 4h13v4h-3v12H4v-4h3zM17 4v4M10 9h4M10 13h4",
    "search": "M3 10a7 7 0 1 0 14 0 7 7 0 1 0-14 0M15 15l6 6",
    "shield": "M12 3l8 3q1 11-8 15Q3 17 4 6z",
    "sliders": "M4 7h16M4 17h16M9 4v6M15 14v6",
    "spark": "M12 2q1 9 10 10-9 1-10 10-1-9-10-10 9-1 10-10",
    "speech": "M4 5h16v11H11l-5 4v-4H4z",
    "sword": "M20 4v4l-9 8-3-3 8-9zM5 11l8 8M9 15l-5 5",
    "trash": "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
    "tv": "M3 5h18v12H3zM8 21h8",
    "undo": "M8 4L3 9l5 5M3 9h11a5.5 5.5 0 0 1 0 11h-4",
    "up": "M5 15l7-7 7 7",
    "upload": "M12 16V5M7 9l5-5 5 5M4 20h16",
    "warning": "M12 3l10 17H2zM12 10v4M12 17v.2",
    "web": "M3 4h5v5H3zM16 6h5v5h-5zM8 16h5v5H8zM8 7l8 1M6 9l4 7M17 11l-5 5",
}


@cache
def icon(name: str) -> str:
    return format_html(
        '<svg class="ico" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>', PATHS[name]
    )
