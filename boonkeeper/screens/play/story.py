"""The story on the play screen: narration and cards in order, with the small events folded between them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.db.models import IntegerField, Subquery
from django.db.models.functions import Coalesce

from boonkeeper.live.steady import shared, steady
from boonkeeper.screens.chronicle.lines import UNSHOWN, Line, feed_lines, lines_of
from campaign.models import Entry, Member
from campaign.recording.history import list_history
from scenes.kinds import SceneEntry
from scenes.models import Scene
from scenes.views.rolls import RollView
from wiki.kinds import SecretEntry

STORY_LENGTH = 16
UNFOLDED_ASIDES = 2
# In characters.
BRIEF = 200
CARDS = ("roll", "check")
HANDED_OVER = (SceneEntry.SHOWN, SecretEntry.SECRET_REVEALED)


@dataclass
class Passage:
    seq: int
    # "narration", "roll", "check", "handout", "scene" for a scene's start, or "asides" for a run of the rest.
    shape: str
    lines: list[Line]
    on_table: RollView | None = None
    # It stays in view when later passages would push it out.
    pinned: bool = False

    @property
    def line(self) -> Line | None:
        """Only asides have several. An old roll that is still on the table has none."""
        return self.lines[0] if self.lines else None

    @property
    def folded(self) -> list[Line]:
        return self.lines[:-UNFOLDED_ASIDES]

    @property
    def unfolded(self) -> list[Line]:
        return self.lines[-UNFOLDED_ASIDES:]

    @property
    def is_open_roll(self) -> bool:
        return self.on_table is not None and self.on_table.roll.is_open


def story_of(
    member: Member, scene: Scene | None, running: Collection[Scene], on_table: Sequence[RollView] = ()
) -> list[Passage]:
    """Oldest first. The rolls `on_table` have their controls, and those that are still open come last."""
    elsewhere = {each.id for each in running if each != scene}
    latest = feed_lines(member, _shared_entries(member))
    lines = [line for line in latest if line.entry.scene not in elsewhere]
    if scene and not any(_shape(line) == "narration" for line in lines):
        lines += lines_of(member, _last_narration(member, scene.id), up_to_date=True)
    passages = _passages(lines[::-1])
    by_roll = {each.lines[0].entry.data["roll"]: each for each in passages if each.shape == "roll"}
    for view in on_table:
        if view.roll.id in by_roll:
            by_roll[view.roll.id].on_table = view
        else:
            passages.append(Passage(view.roll.entry, "roll", [], view))
    passages.sort(key=_place)
    _pin(passages)
    return passages


def _shape(line: Line) -> str:
    if line.entry.undone:
        return "asides"
    if line.entry.kind == SceneEntry.SCENE_STARTED:
        return "scene"
    if line.entry.kind in HANDED_OVER:
        return "handout"
    return line.shape if line.shape in ("narration", *CARDS) else "asides"


def _latest_entries(member: Member) -> list[Entry]:
    return list(list_history(member).defer(*UNSHOWN)[:STORY_LENGTH])


def _latest_secret(member: Member) -> list[int]:
    """Only as far back as the story goes."""
    seen = list_history(member).values_list("seq", flat=True)
    oldest = Subquery(seen.filter(hidden=False)[STORY_LENGTH - 1 : STORY_LENGTH])
    return list(seen.filter(hidden=True, seq__gt=Coalesce(oldest, 0, output_field=IntegerField()))[:1])


_shared_entries = shared(_latest_entries, unless=_latest_secret)


@steady
def _last_narration(member: Member, scene_id: int) -> list[Entry]:
    told = Entry.seen_by(member).filter(scene=scene_id, kind=SceneEntry.NARRATION, undone=False)
    return list(told.defer(*UNSHOWN).order_by("-seq")[:1])


def _passages(lines: list[Line]) -> list[Passage]:
    passages: list[Passage] = []
    for line in lines:
        shape = _shape(line)
        if shape == "asides" and passages and passages[-1].shape == "asides":
            passages[-1].lines.append(line)
        else:
            passages.append(Passage(line.entry.seq, shape, [line]))
    return passages


def _place(passage: Passage) -> tuple[bool, bool, int]:
    """An open roll is still happening, and one's own is the nearest to hand."""
    view = passage.on_table
    mine = view is not None and view.roll.is_open and view.in_it
    return passage.is_open_roll, mine, passage.seq


def _pin(passages: list[Passage]) -> None:
    """Of the scene's latest narration and its latest card, the newer is in view anyway. Pin the older."""
    newer = None
    said: list[Line] = []
    for passage in reversed(passages):
        if passage.shape in ("scene", "handout"):
            return
        if passage.shape == "asides":
            continue
        if newer and (newer.shape in CARDS) != (passage.shape in CARDS):
            passage.pinned = _is_brief(said)
            return
        newer = passage
        if passage.shape == "narration":
            said += passage.lines


def _is_brief(said: list[Line]) -> bool:
    """On a phone, a pinned card leaves little room. It must not cover a long post, speech or a whisper."""
    return not any(
        line.voice or line.entry.hidden or len(line.entry.data.get("text", "")) > BRIEF for line in said
    )
