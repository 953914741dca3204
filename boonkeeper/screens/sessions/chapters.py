"""Play sessions as the chapters of the campaign's story, on a page or in a file."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from django.utils.formats import date_format

from boonkeeper.screens.chronicle.markup import escape
from boonkeeper.screens.sessions.draft import draft_of
from boonkeeper.screens.sessions.queries import dated_sessions
from campaign.models import Campaign, Member, PlaySession
from campaign.recording.secrecy import onlooker
from campaign.summaries import summaries_of
from wiki.finder import Finder
from wiki.text.parsing import plain_words, without_brackets

# In characters: what a phone shows at a glance.
LONGEST_OPENING = 330
_HEADING = re.compile(r"^(#{1,5}) ", re.MULTILINE)
_LINE_BREAK = re.compile(r"(?<=[^\s|`])\n(?=[^\s|#`-])")
_NO_PROSE = re.compile(r"#{1,6} |\*\*(?:Where|Who and what):|!\[|\||---|```|~~~|\s*$")


@dataclass(frozen=True)
class Chapter:
    session: PlaySession
    # Its summary, or while it has none its draft.
    text: str

    @property
    def is_draft(self) -> bool:
        return not self.session.summary

    @property
    def nested(self) -> str:
        """With its headings one level down, to stand under a heading of its own."""
        return _HEADING.sub(r"#\1 ", self.text)

    @property
    def opening(self) -> str:
        return opening_of(self.text)


def opening_of(text: str) -> str:
    """How a text begins, as one line of Markdown: whole lines if they fit, and up to its next heading."""
    taken: list[str] = []
    for line in islice(text.split("\n"), 100):
        if taken and line.startswith("#"):
            break
        if _NO_PROSE.match(line):
            continue
        line = line.strip().removeprefix("- ").removeprefix("> ")
        if len(without_brackets(" ".join([*taken, line]))) > LONGEST_OPENING:
            return " ".join(taken) or _cut(line)
        taken.append(line)
    return " ".join(taken)


def _cut(line: str) -> str:
    """Without its markup, so that no link is cut in two."""
    words = plain_words(line[: 4 * LONGEST_OPENING])[:LONGEST_OPENING]
    return escape(f"{words.rpartition(' ')[0] or words}…")


def chapters_of(campaign: Campaign, sessions: Iterable[PlaySession]) -> list[Chapter]:
    sessions = list(sessions)
    summaries, finder = summaries_of(sessions), Finder(onlooker(campaign))
    return [
        Chapter(each, summaries[each.id] if each.summary else draft_of(each, finder).text)
        for each in sessions
    ]


def whole_story(member: Member) -> list[Chapter]:
    return chapters_of(member.campaign, dated_sessions(member))


def for_other_readers(text: str) -> str:
    """As any Markdown reader shows it: with links as their words, line breaks kept, and no HTML."""
    return _LINE_BREAK.sub("  \n", without_brackets(text)).replace("<", "&lt;")


def as_markdown(campaign: Campaign, chapters: Sequence[Chapter]) -> str:
    blocks = [f"# {escape(campaign.name)}"]
    for chapter in chapters:
        session = chapter.session
        blocks.append(f"## {escape(session.heading)}")
        if day := session.day or session.began_at:
            blocks.append(f"*{date_format(day, 'j F Y')}*")
        blocks.append(for_other_readers(chapter.nested) or "Nothing was written of it.")
    return "\n\n".join(blocks if chapters else [*blocks, "Nothing has happened here yet."]) + "\n"
