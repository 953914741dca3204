"""Dice, clocks, pips and odds as inline SVG. A page may hold hundreds, so each shape is cached."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache

from django.utils.html import format_html, format_html_join

from rulebook.terms import OUTCOMES

# On a 40-unit grid: the outline, and the edges around the face that is up.
DIE_SHAPES = {
    6: ("M9 4h22q5 0 5 5v22q0 5-5 5H9q-5 0-5-5V9q0-5 5-5z", ""),
    8: ("M20 1l17 9.5v19L20 39 3 29.5v-19z", "M20 1l17 28.5H3z"),
    10: ("M20 1l18 15v9L20 39 2 25v-9z", "M20 1l12 25-12 7-12-7zM20 33v6M2 25l6 1M38 25l-6 1"),
    12: (
        "M20 1l11 4 7 9v12l-7 9-11 4-11-4-7-9V14l7-9z",
        "M20 6l13.5 10-5 15.5h-17l-5-15.5zM20 1v5M38 14l-4.5 2M31 35l-2.5-3.5M9 35l2.5-3.5M2 14l4.5 2",
    ),
}
MOST_PIPS = 12


@lru_cache(maxsize=2048)
def die(size: int, face: int | None = None, tone: str = "", state: str = "") -> str:
    outline, facets = DIE_SHAPES.get(int(size or 6), DIE_SHAPES[6])
    spoken = f"d{size} showing {face}" if face else f"d{size}"
    if face:
        text = format_html('<text x="20" y="26">{}</text>', face)
    else:
        text = format_html('<text x="20" y="24.5" class="size">d{}</text>', size)
    return format_html(
        '<svg class="die {tone} {state}" viewBox="0 0 40 40" role="img" aria-label="{spoken}">'
        '<path d="{outline}"/><path class="facets" d="{facets}"/>{text}</svg>',
        tone=tone,
        state=state,
        spoken=f"{spoken}, {state}" if state else spoken,
        outline=outline,
        facets=facets,
        text=text,
    )


def dice(size: int, faces: Sequence[int], kept: int | None = None, tone: str = "", best: int = 0) -> str:
    """A pool. Of dice that tie, only as many are marked as count."""
    counting = sorted(faces, reverse=True)[:best] if best else [kept] if kept else []
    other = "dropped" if counting else ""
    drawn = []
    for face in faces:
        drawn.append([die(size, face, tone, "kept" if face in counting else other)])
        if face in counting:
            counting.remove(face)
    return format_html('<span class="dice">{}</span>', format_html_join("", "{}", drawn))


def clock(filled: int, wedges: int, label: str = "", tone: str = "", size: str = "") -> str:
    return format_html(
        '<svg class="clock {tone} {size}" viewBox="-21 -21 42 42" role="img" aria-label="{spoken}">'
        "{wedges}</svg>",
        tone=tone,
        size=size,
        spoken=_labelled(label, f"{filled} of {wedges}"),
        wedges=_wedges(int(filled), int(wedges)),
    )


def _labelled(label: str, value: str) -> str:
    return f"{label}: {value}" if label else value


@lru_cache(maxsize=256)
def _wedges(filled: int, wedges: int) -> str:
    def rim(place: int) -> str:
        angle = math.tau * place / wedges
        return f"{19 * math.sin(angle):.1f} {-19 * math.cos(angle):.1f}"

    def path(places: range) -> str:
        return "".join(f"M0 0L{rim(place)}A19 19 0 0 1 {rim(place + 1)}z" for place in places)

    return format_html(
        '<path d="{}"/><path class="on" d="{}"/><circle r="19.5"/>',
        path(range(filled, wedges)),
        path(range(min(filled, wedges))),
    )


@lru_cache(maxsize=1024)
def pips(filled: int, most: int = 0, label: str = "", tone: str = "") -> str:
    filled, most = int(filled), int(most)
    count = max(filled, most)
    if count > MOST_PIPS:
        return format_html('<b class="toned {}">{}<span class="sr-only"> {}</span></b>', tone, filled, label)

    def path(places: range) -> str:
        return "".join(f"M{16 * place + 8} 1l6.5 8-6.5 8-6.5-8z" for place in places)

    return format_html(
        '<svg class="pips {tone}" viewBox="0 0 {width} 18" role="img" aria-label="{spoken}">'
        '<path d="{empty}"/><path class="on" d="{full}"/></svg>',
        tone=tone,
        width=16 * max(count, 1),
        spoken=_labelled(label, f"{filled} of {most}" if most else str(filled)),
        empty=path(range(filled, count)),
        full=path(range(filled)),
    )


def percent(chance: float) -> str:
    """Only what is impossible is 0%, and only what is certain is 100%."""
    chance = round(float(chance or 0), 12)
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def odds_bar(odds: Mapping[str, float] | None, compact: bool = False) -> str:
    if not odds:
        return ""
    return _odds_bar(tuple(float(odds.get(outcome, 0)) for outcome in OUTCOMES), compact)


@lru_cache(maxsize=1024)
def _odds_bar(chances: tuple[float, ...], compact: bool) -> str:
    parts = list(zip(OUTCOMES, chances, strict=True))
    bar = format_html_join(
        "",
        '<rect class="{}" x="{}%" width="{}%" height="100%"/>',
        (
            (outcome, f"{100 * sum(chances[:place]):.2f}", f"{100 * chance:.2f}")
            for place, (outcome, chance) in enumerate(parts)
            if chance
        ),
    )
    if compact:
        figures = format_html("<span><b>{}</b> to tie or better</span>", percent(sum(chances[2:])))
    else:
        figures = format_html_join(
            "",
            '<span class="{}"><b>{}</b> {}</span> ',
            ((outcome, percent(chance), outcome.label.capitalize()) for outcome, chance in parts),
        )
    return format_html(
        '<div class="odds{}"><svg aria-hidden="true">{}</svg>{}</div>',
        " compact" if compact else "",
        bar,
        figures,
    )
