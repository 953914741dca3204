"""Fitting a page into `wiki.limits` without losing a word: what has no room moves into its text."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from campaign.web.fields import Name, NoteText
from campaign.web.strict import UNSTORABLE
from wiki import limits
from wiki.api.fields import CircumstanceIn, OppositionIn
from wiki.links import handle
from wiki.models import NoteKind
from wiki.moving.shapes import SourcePage, SourceProperty, SourceSecret

Warn = Callable[[str], None]

# For the line that leads on to the next page, and for closing a block of code.
ROOM_AT_THE_END = 600
_FENCE = re.compile(r"^ {0,3}(`{3,20}|~{3,20})", re.MULTILINE)


def storable(text: str) -> str:
    return UNSTORABLE.sub("", text).replace("\r\n", "\n")


def _line(text: str) -> str:
    return " ".join(storable(text).split())


def _shortened(line: str, longest: int) -> str:
    return line if len(line) <= longest else line[: _cut_at(line, longest - 1)].rstrip() + "…"


def title_of(page: SourcePage) -> str:
    return _shortened(_line(page.title), Name.longest) or "Untitled"


def other_names_of(page: SourcePage) -> list[str]:
    return _names(page.other_names, limits.MOST_OTHER_NAMES)[0]


def _names(typed: Iterable[str], most: int) -> tuple[list[str], list[str]]:
    """Those that fit, and the rest."""
    distinct: dict[str, str] = {}
    for name in filter(None, map(_line, typed)):
        distinct.setdefault(handle(name), name)
    short = [name for name in distinct.values() if len(name) <= Name.longest]
    return short[:most], short[most:] + [name for name in distinct.values() if len(name) > Name.longest]


def fitted(page: SourcePage, written: Callable[[str], str], warn: Warn, *, gnosis: bool) -> SourcePage:
    """With its markers `written` out. Its long texts are left to `in_pieces`."""
    secrets = [replace(secret, text=storable(written(secret.text)).strip()) for secret in page.secrets]
    # Lines for the end of its text.
    moved: list[str] = []

    def move(label: str, words: str, why: str) -> None:
        moved.append(f"**{label}:** {words}")
        warn(f"{why}, so it is at the end of the page's text.")

    text, summary = storable(written(page.text)), _line(written(page.summary))
    if len(_line(page.title)) > Name.longest:
        move("Full title", _line(page.title), f"Its whole title is over {Name.longest} characters")
    if len(summary) > limits.LONGEST_SUMMARY:
        move("Summary", summary, f"Its whole summary is over {limits.LONGEST_SUMMARY} characters")
    tags, more_tags = _names((tag.lstrip("# ") for tag in page.tags), limits.MOST_TAGS)
    names, more_names = _names(page.other_names, limits.MOST_OTHER_NAMES)
    for label, rest in (("More tags", more_tags), ("More names", more_names)):
        if rest:
            move(label, ", ".join(rest), f"“{rest[0][:40]}” is too long, or one too many")
    properties: list[SourceProperty] = []
    for each in page.properties:
        name = _line(written(each.name)) or "Note"
        if each.private:
            secrets.append(SourceSecret(f"{name}: {storable(written(each.value))}".strip()))
            continue
        value = storable(written(each.value))
        if len(name) > Name.longest or len(_line(value)) > limits.LONGEST_VALUE:
            move(name, value, f"The property “{name[:40]}” is too long")
        elif len(properties) == limits.MOST_PROPERTIES:
            move(name, value, f"A page has {limits.MOST_PROPERTIES} properties, and “{name}” is one more")
        else:
            properties.append(SourceProperty(name, _line(value)))
    page = replace(
        page,
        title=title_of(page),
        kind=page.kind if page.kind in NoteKind.values else NoteKind.OTHER.value,
        summary=_shortened(summary, limits.LONGEST_SUMMARY),
        text="\n\n".join(filter(None, [text, *moved])),
        gm_note=storable(written(page.gm_note)),
        tags=tags,
        other_names=names,
        properties=properties,
        secrets=_distinct(secrets),
    )
    return _with_sound_terms(page, warn, gnosis=gnosis)


def _distinct(secrets: Sequence[SourceSecret]) -> list[SourceSecret]:
    pieces = (replace(each, text=piece) for each in secrets for piece in _pieces(each.text) if piece)
    return list({piece.text: piece for piece in pieces}.values())


def _with_sound_terms(page: SourcePage, warn: Warn, *, gnosis: bool) -> SourcePage:
    """Opposition and Circumstances that this campaign cannot play become words of the GM's note."""
    if not page.opposition and not page.circumstances:
        return replace(page, opposition=None)
    opposition = OppositionIn(data=page.opposition or {})
    circumstances = CircumstanceIn(data=list(page.circumstances), many=True)
    is_few = len(page.circumstances) <= limits.MOST_CIRCUMSTANCES
    if gnosis and is_few and opposition.is_valid() and circumstances.is_valid():
        terms = opposition.validated_data or None
        return replace(page, opposition=terms, circumstances=circumstances.validated_data)
    warn("This campaign cannot play its opposition or Circumstances, so they are in the GM's note.")
    rows = [row for row in (page.opposition, *page.circumstances) if row]
    lines = [_line(", ".join(f"{name}: {value}" for name, value in row.items())) for row in rows]
    return replace(
        page, opposition=None, circumstances=(), gm_note="\n\n".join([page.gm_note, *lines]).strip()
    )


def in_pieces(page: SourcePage, warn: Warn) -> list[SourcePage]:
    """The page, and the pages inside it that take what it has no room for."""
    texts, notes, most = list(_pieces(page.text)), list(_pieces(page.gm_note)), limits.MOST_SECRETS
    count = max(len(texts), len(notes), -(-len(page.secrets) // most))
    if count == 1:
        return [page]
    warn(
        f"A page holds {NoteText.longest:,} characters and {most} secrets, "
        f"so this one arrives as {count} pages, with the others inside the first."
    )
    title = _shortened(page.title, Name.longest - 10)
    more = [
        SourcePage(
            key=key_of_piece(page.key, number),
            title=f"{title} ({number})",
            parent=page.key,
            folder=page.folder,
            private=page.private,
            locked=page.locked,
        )
        for number in range(2, count + 1)
    ]
    return [
        replace(
            piece,
            text="".join(texts[place : place + 1]),
            gm_note="".join(notes[place : place + 1]),
            secrets=page.secrets[place * most : (place + 1) * most],
            # A page that only holds the GM's words would tell the table that there are so many.
            private=page.private or place >= len(texts),
        )
        for place, piece in enumerate([page, *more])
    ]


def key_of_piece(key: str, number: int) -> str:
    return f"{key}\0{number}"


def _pieces(text: str) -> Iterator[str]:
    start, reopened = 0, ""
    while len(reopened) + len(text) - start > NoteText.longest:
        room = NoteText.longest - ROOM_AT_THE_END
        end = start + _cut_at(text[start : start + room + 1], room)
        piece = reopened + text[start:end].strip("\n")
        fence = _open_fence(piece)
        yield f"{piece}\n{fence}" if fence else piece
        start, reopened = end, fence and f"{fence}\n"
    yield reopened + text[start:].lstrip("\n") if start else text


def _open_fence(text: str) -> str:
    opened = ""
    for fence in _FENCE.findall(text):
        if not opened:
            opened = fence
        elif fence.startswith(opened):
            opened = ""
    return opened


def _cut_at(text: str, longest: int) -> int:
    """Before a heading if it can, else between paragraphs, lines or words, and not inside a link."""
    gaps = (text.rfind(gap, longest // 2, longest + 1) for gap in ("\n#", "\n\n", "\n", " "))
    cut = next((gap for gap in gaps if gap > 0), longest)
    link = text.rfind("[[", max(cut - 700, 1), cut)
    return link - (text[link - 1] == "!" and link > 1) if link > text.rfind("]]", 0, cut) else cut
