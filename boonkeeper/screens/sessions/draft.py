"""A play session's summary as it is drafted from play, by plain rules, from what the whole table saw.

The draft is never stored. It is made whenever it is read, so it follows each undo and each hiding.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from django.db.models import Q

from boonkeeper.screens.chronicle.beats import Beat
from boonkeeper.screens.chronicle.in_view import InView
from boonkeeper.screens.chronicle.markup import escape, with_links
from boonkeeper.screens.chronicle.telling import COLUMNS, Episode, tell
from boonkeeper.screens.sessions.queries import while_open
from campaign.models import Campaign, DraftedLine, Entry, PlaySession
from campaign.recording.secrecy import onlooker, taken_back
from campaign.search import searchable
from campaign.web.fields import NoteText
from rulebook.wording import listed
from scenes.models import ChallengeStatus
from scenes.services.stage.running import UNTITLED
from wiki.finder import Finder

# Several times what a long evening writes.
MOST_ENTRIES = 2_000
# In characters. It leaves room to add to the draft.
LONGEST_DRAFT = NoteText.longest * 4 // 5
CUT_SHORT = "There is more than a summary can hold. The recap has all of it."
WHAT_CHANGED = "## What changed"
# A heading or a fence in someone's narration would take the rest of the summary with it.
_TAKES_THE_REST = re.compile(r"^(?:#{1,6} +|(?:```|~~~).*)")


@dataclass
class Line:
    text: str
    # What it tells of, as in a `DraftedLine`.
    entries: list[int] = field(default_factory=list)
    rows: list[str] = field(default_factory=list)


Paragraph = list[Line]


@dataclass
class Draft:
    # The evening in a few sentences, then its scenes, then a line for each lasting change.
    lead: Paragraph
    scenes: list[Paragraph]
    changes: Paragraph
    episodes: list[Episode]

    @property
    def paragraphs(self) -> list[Paragraph]:
        ending = [[Line(WHAT_CHANGED)], self.changes] if self.changes else []
        return [paragraph for paragraph in (self.lead, *self.scenes, *ending) if paragraph]

    @property
    def text(self) -> str:
        text = "\n\n".join("\n".join(line.text for line in paragraph) for paragraph in self.paragraphs)
        if len(text) > LONGEST_DRAFT:
            return text[:LONGEST_DRAFT].rpartition("\n")[0].rstrip() + f"\n\n{CUT_SHORT}"
        return text

    @property
    def lines(self) -> list[Line]:
        return [line for paragraph in self.paragraphs for line in paragraph]


def draft_of(session: PlaySession, finder: Finder | None = None) -> Draft:
    """Several drafts can share an onlooker's `finder`."""
    return _draft(session, Q(hidden=False, undone=False), finder)


def drafted_lines(session: PlaySession, summary: str) -> list[DraftedLine]:
    """Which lines of this new summary are the draft's. Punctuation, case and emphasis may differ."""
    old = session.summary.split("\n")
    kept = [
        Line(old[each["line"]], each["entries"], each["rows"])
        for each in session.drafted_lines
        if each["line"] in range(len(old))
    ]
    # While someone edited, the table may have lost sight of what their copy of the draft told.
    lost = Q(hidden=False) | Q(seq__in=taken_back(session.campaign_id))
    known = [*_draft(session, lost).lines, *kept, *draft_of(session).lines]
    by_words = {searchable(line.text): line for line in known if line.entries or line.rows}
    by_words.pop("", None)
    return [
        {"line": place, "entries": line.entries, "rows": line.rows}
        for place, text in enumerate(summary.split("\n"))
        if (line := by_words.get(searchable(text)))
    ]


def _draft(session: PlaySession, wanted: Q, finder: Finder | None = None) -> Draft:
    entries: list[Entry] = list(while_open(session).filter(wanted).only(*COLUMNS)[: MOST_ENTRIES + 1])
    finder = finder or Finder(onlooker(Campaign.objects.only("system").get(pk=session.campaign_id)))
    view = InView(finder, entries)
    episodes = tell(entries[:MOST_ENTRIES], view)
    scenes: list[Paragraph] = []
    for episode in episodes:
        scenes += _episode(episode, after_a_scene=bool(scenes))
    if len(entries) > MOST_ENTRIES:
        scenes.append([Line(CUT_SHORT)])
    lasting = (beat for episode in episodes for beat in episode.beats if beat.lasting)
    changes = [_line(f"- {with_links(beat.text)}", beat) for beat in lasting]
    return Draft(list(_lead(episodes, view)), scenes, changes, episodes)


def _line(text: str, beat: Beat) -> Line:
    return Line(text, beat.entries, beat.rows)


def _lead(episodes: Sequence[Episode], view: InView) -> Iterator[Line]:
    scenes = [each.scene for each in episodes if each.scene and each.scene.title != UNTITLED]
    heroes = listed(view.links_to_cast(dict.fromkeys(key for episode in episodes for key in episode.cast)))
    if scenes:
        titles = listed(f"“{scene.title}”" for scene in scenes)
        sentence = (
            f"The story follows {heroes} through {titles}." if heroes else f"The story runs through {titles}."
        )
        yield Line(with_links(sentence), rows=[scene.key for scene in scenes])
    beats = [beat for episode in episodes for beat in episode.beats]
    # A challenge that was decided twice counts as it ended.
    decided = {beat.verdict[0].id: (beat, *beat.verdict) for beat in beats if beat.verdict}
    for verdict, lead in (
        (ChallengeStatus.OVERCOME, "They overcome"),
        (ChallengeStatus.LOST, "They lose to"),
    ):
        if found := [(beat, challenge) for beat, challenge, how in decided.values() if how == verdict]:
            yield Line(
                with_links(f"{lead} {listed(f'“{challenge.name}”' for _, challenge in found)}."),
                [seq for beat, _ in found for seq in beat.entries],
                [challenge.key for _, challenge in found],
            )
    for beat in beats:
        if beat.completes_a_quest:
            # Its reward is under "What changed".
            yield _line(with_links(beat.text.partition("”; ")[0].removesuffix("”.") + "”."), beat)


def _episode(episode: Episode, *, after_a_scene: bool) -> Iterator[Paragraph]:
    told = [paragraph for beat in episode.beats if not beat.lasting for paragraph in _beat(beat)]
    if (scene := episode.scene) and (told or episode.begins):
        yield [Line(f"## {with_links(episode.heading)}", rows=[scene.key])]
        setting = []
        if place := episode.place:
            setting.append(Line(f"**Where:** {with_links(place.words)}", rows=[scene.key, *place.rows]))
        if episode.appearing:
            names = with_links(", ".join(each.words for each in episode.appearing))
            rows = [row for each in episode.appearing for row in each.rows]
            setting.append(Line(f"**Who and what:** {names}", rows=rows))
        yield setting
        if episode.begins:
            yield from (
                [Line(text, rows=[scene.key]) for text in lines] for lines in _written(scene.description)
            )
    elif told and after_a_scene:
        yield [Line(f"## {episode.heading}")]
    yield from told


def _beat(beat: Beat) -> Iterator[Paragraph]:
    if beat.kind == "speech":
        paragraphs = _written(beat.text)
        if paragraphs and beat.speaker and not beat.by_narrator:
            paragraphs[0][0] = f"**{escape(beat.speaker)}:** {paragraphs[0][0]}"
    elif beat.decisive:
        # A roll's narration follows on from its line.
        first, *rest = _written(beat.quoted) or [[]]
        words = with_links(beat.text)
        # The dice are set off from the prose, unless an asterisk of the line's own would undo that.
        paragraphs = [[f"*{words}*" if beat.kind == "roll" and "*" not in words else words, *first], *rest]
    else:
        paragraphs = []
    return ([_line(text, beat) for text in lines] for lines in paragraphs)


def _written(text: str) -> list[list[str]]:
    """The lines of each paragraph of someone's own Markdown."""
    paragraphs: Iterable[list[str]] = (
        [kept for line in paragraph.splitlines() if (kept := _TAKES_THE_REST.sub("", line.strip()))]
        for paragraph in re.split(r"\n\s*\n", text)
    )
    return [lines for lines in paragraphs if lines]
