"""History entries as a page shows them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from django.template.loader import render_to_string

from boonkeeper.dates.sentences import with_local_times
from boonkeeper.live.steady import steady
from boonkeeper.posts.voices import Voice, voices_of
from campaign.models import Campaign, Entry, Member
from campaign.recording.history import list_history
from campaign.recording.secrecy import onlooker
from frameworks.kinds import FrameworksEntry
from frameworks.models import Check
from scenes.kinds import RollEntry, SceneEntry
from scenes.models import Roll, Showing
from scenes.queries.showings import handouts_of
from wiki.kinds import NoteEntry, SecretEntry
from wiki.models import Note
from wiki.reader import Reader
from wiki.services.entries import UNNAMED
from wiki.targets import Target, page_target
from wiki.text.parsing import may_differ_by_viewer

# A dozen actions with their settling, so that the GM reaches a recent slip without leaving the dashboard.
FEED_LENGTH = 30
# Steps that say no more than the card does. The feed leaves them out where they would stand next to it.
ON_THE_CARD = ("roll_settled", "roll_narrated")
# What an entry keeps for undo and search. It is most of a roll's, and no line shows it.
UNSHOWN = ("changes", "reads", "touched", "words")
LEAVE_A_PAGE = frozenset([*NoteEntry, *SecretEntry]) - {NoteEntry.NOTE_REMOVED}


@dataclass
class Line:
    entry: Entry
    # For a roll or a check, its latest step in force. Otherwise the entry itself.
    latest: Entry
    may_undo: bool
    # For a GM: the roll is still hidden.
    may_reveal: bool
    session_heading: str = ""
    scene_heading: str = ""
    # What the entry put on the screens, if the viewer may still see that.
    showing: Showing | None = None
    # The page that the entry is about, if the viewer may still see that.
    page: Target | None = None
    # For a post: who speaks, whether it is the viewer's own, and whether it is another's whisper.
    voice: Voice | None = None
    may_correct: bool = False
    may_reply: bool = False

    @cached_property
    def shape(self) -> str:
        if "card" in self.entry.data:
            return "step" if self.entry.root else "roll"
        if self.entry.kind == FrameworksEntry.CHECK_AMENDED:
            return "step"
        return self.entry.kind if self.entry.kind in ("check", "narration") else "plain"

    @property
    def around_page(self) -> tuple[str, str] | None:
        """The sentence before and after the place of its page's title, if it has one."""
        if self.page is None or self.entry.kind == SecretEntry.SECRET_REVEALED:
            return None
        for stand_in, lead in ((f"“{self.page.name}”", ""), (UNNAMED, "the page ")):
            before, found, after = self.entry.text.rpartition(stand_in)
            if found:
                return before + lead, after
        return None

    @cached_property
    def may_differ_by_viewer(self) -> bool:
        card, result = self.latest.data.get("card", {}), self.entry.data.get("result", {})
        texts = [self.entry.text, card.get("narration", ""), card.get("intent", ""), result.get("intent", "")]
        return any(map(may_differ_by_viewer, [*texts, self.entry.data.get("text", "")]))

    @property
    def shared_body(self) -> str:
        """Drawn for nobody, with no link followed, so that what is kept can hold no one's secrets."""
        return _draw_for_all(_Drawing(self))

    @property
    def shared_html(self) -> str:
        """`shared_body` with its buttons, drawn once for all who have the same ones."""
        return _draw_with_buttons(_LineDrawing(self))

    def body_for(self, reader: Reader) -> str:
        context = {
            "entry": self.entry,
            "shape": self.shape,
            "page": self.page,
            "around_page": self.around_page,
            "latest": self.latest,
            "card": self.latest.data.get("card"),
            "voice": self.voice,
            "timed": with_local_times(self.entry),
            "reader": reader,
        }
        return render_to_string("chronicle/entry.html", context)


class _Drawing:
    """A cache key. An entry without links is drawn once for the whole table."""

    def __init__(self, line: Line) -> None:
        self.line = line
        entry, latest = line.entry, line.latest
        self.key: tuple[object, ...] = (entry.pk, entry.at, entry.undone, entry.hidden, latest.pk, latest.at)
        self.key += (line.page, line.voice, entry.text, "corrected" in entry.data)

    def __hash__(self) -> int:
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Drawing) and self.key == other.key


class _LineDrawing(_Drawing):
    def __init__(self, line: Line) -> None:
        super().__init__(line)
        self.key += (line.may_undo, line.may_reveal, line.may_correct, line.may_reply)


@lru_cache(maxsize=512)
def _draw_with_buttons(drawing: _LineDrawing) -> str:
    return render_to_string("chronicle/line.html", {"line": drawing.line})


@lru_cache(maxsize=256)
def _draw_for_all(drawing: _Drawing) -> str:
    nobody = onlooker(Campaign(id=drawing.line.entry.campaign_id))
    return drawing.line.body_for(Reader(nobody, links=False))


def dice_of(entry: Entry) -> int | None:
    """The id of the roll or the check whose dice the entry holds. A campaign has only one of the two."""
    if "card" in entry.data:
        return entry.data["roll"]
    return entry.data.get("check") if "result" in entry.data else None


def _steps_of(member: Member, cards: list[Entry]) -> Iterable[Entry]:
    roots = [entry.seq for entry in cards]
    # The steps of a roll that was revealed belong to its first entry, and not to the one that revealed it.
    if revealed := [entry.data["roll"] for entry in cards if entry.kind == RollEntry.ROLL_REVEALED]:
        roots += Roll.seen_by(member).filter(pk__in=revealed).values_list("entry", flat=True)
    if revealed := [entry.data["check"] for entry in cards if entry.data.get("revealed")]:
        roots += Check.seen_by(member).filter(pk__in=revealed).values_list("entry", flat=True)
    return Entry.seen_by(member).filter(root__in=roots)


def _latest_steps(cards: list[Entry], entries: Iterable[Entry]) -> dict[int, Entry]:
    """By the number of each card's entry, the latest step in force that has followed it."""
    steps = (entry for entry in entries if entry.root and dice_of(entry) and not entry.undone)
    by_dice = {dice_of(step): step for step in sorted(steps, key=lambda step: step.seq)}
    return {card.seq: step for card in cards if (step := by_dice.get(dice_of(card))) and step.seq > card.seq}


def _showings_of(member: Member, entries: Sequence[Entry]) -> dict[int, Showing]:
    """By the number of their entries."""
    numbers = {
        each.data.get("showing"): each.seq
        for each in entries
        if each.kind == SceneEntry.SHOWN and not each.undone
    }
    if not numbers:
        return {}
    return {numbers[showing.id]: showing for showing in handouts_of(member).filter(pk__in=numbers)}


@steady
def _pages_among(member: Member, ids: frozenset[int]) -> list[Target]:
    return [page_target(*page) for page in Note.seen_by(member).filter(pk__in=ids).values_list("id", "title")]


def _pages_of(member: Member, entries: Sequence[Entry]) -> dict[int, Target]:
    """By the number of their entries, which hold a page's id and none of its words."""
    ids = {
        each.seq: each.data["note"]
        for each in entries
        if each.kind in LEAVE_A_PAGE and "note" in each.data and not each.undone
    }
    if not ids:
        return {}
    seen = {page.id: page for page in _pages_among(member, frozenset(ids.values()))}
    return {seq: seen[note_id] for seq, note_id in ids.items() if note_id in seen}


def _is_a_post(entry: Entry) -> bool:
    """Narration from before there were posts has no row, and nor has a note that was read out."""
    return entry.kind == SceneEntry.NARRATION and "post" in entry.data and not entry.undone


def lines_of(member: Member, entries: Sequence[Entry], *, up_to_date: bool = False) -> list[Line]:
    """`up_to_date` says that every later step of these rolls is among the entries, which saves a query."""
    cards = [entry for entry in entries if dice_of(entry) and not entry.root]
    rolls = [entry.seq for entry in cards if "card" in entry.data]
    latest = _latest_steps(cards, entries if up_to_date else _steps_of(member, cards))
    hidden = [entry.seq for entry in entries if member.is_gm and entry.hidden and entry.seq in rolls]
    if hidden:
        hidden = list(
            Roll.seen_by(member).filter(entry__in=hidden, hidden=True).values_list("entry", flat=True)
        )
    showings, pages = _showings_of(member, entries), _pages_of(member, entries)
    voices = voices_of(member, entries)
    return [
        Line(
            entry,
            latest.get(entry.seq, entry),
            entry.may_be_undone_by(member),
            entry.seq in hidden,
            showing=showings.get(entry.seq),
            page=pages.get(entry.seq),
            voice=voices.get(entry.seq),
            may_correct=_is_a_post(entry) and entry.actor_id == member.id,
            may_reply=_is_a_post(entry) and "to" in entry.data and entry.actor_id != member.id,
        )
        for entry in entries
    ]


def latest_lines(member: Member, limit: int = FEED_LENGTH, scene: int | None = None) -> list[Line]:
    return feed_lines(member, list(list_history(member, scene=scene).defer(*UNSHOWN)[:limit]))


def feed_lines(member: Member, entries: Sequence[Entry]) -> list[Line]:
    """For the latest entries, newest first."""
    shown: list[Line] = []
    for line in reversed(lines_of(member, entries, up_to_date=True)):
        entry = line.entry
        above = shown[-1] if shown else None
        under_its_card = (
            above and above.shape == "roll" and above.entry.data["roll"] == entry.data.get("roll")
        )
        if not (under_its_card and entry.kind in ON_THE_CARD and not entry.undone):
            shown.append(line)
    return shown[::-1]
