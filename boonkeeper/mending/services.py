"""Putting a slip right with today's numbers, where an undo would cost the play that came after it."""

from dataclasses import dataclass

from boonkeeper.mending.numbers import take_back
from campaign.errors import Conflict, ConflictCode, NotFound
from campaign.models import Entry, Member
from campaign.recording.kinds import TableEntry
from campaign.recording.recorder import Action, Rehearsal, action
from frameworks.kinds import FrameworksEntry
from heroes.kinds import ConditionEntry, HeroEntry
from rulebook.refusal import Refusal, RefusalCode
from scenes.kinds import BoardEntry

# These do no more than move numbers, so the opposite move takes them back.
MENDABLE = {
    ConditionEntry.HARM_MARKED,
    ConditionEntry.FAVOR_AWARDED,
    ConditionEntry.FAVOR_CLAIMED,
    ConditionEntry.PUSHED,
    ConditionEntry.LOGOS_ADJUSTED,
    HeroEntry.HERO_ADJUSTED,
    HeroEntry.XP_AWARDED,
    HeroEntry.XP_RESERVED,
    BoardEntry.CLOCK_FILLED,
    FrameworksEntry.MARKER_CHANGED,
}


@dataclass(frozen=True)
class MendPlan:
    """What mending an entry would do, one clause for each number, or why it cannot be mended."""

    effects: list[str]
    reason: str = ""

    @property
    def possible(self) -> bool:
        return not self.reason


def preview_mend(member: Member, seq: int) -> MendPlan:
    """Say what mending an entry would change. It changes nothing."""
    try:
        entry = _mendable(member, seq)
    except (Conflict, Refusal) as refusal:
        return MendPlan([], refusal.detail)
    act = Rehearsal(member)
    take_back(act, entry)
    return MendPlan(act.notes)


@action(gm=True)
def mend(act: Action, seq: int) -> Entry:
    """Take back a mark of harm, an award, a correction or wedges, as far as today's values allow."""
    entry = _mendable(act.member, seq)
    take_back(act, entry)
    if not act.notes:
        act.note("none of it was left to take back")
    about = {key: entry.data[key] for key in ("clock", "character") if key in entry.data}
    return act.log(
        TableEntry.MEND,
        f"{act.member.name} puts right “{entry.text.removesuffix('.')}”.",
        scene=entry.scene,
        heroes=entry.heroes,
        data={"mends": entry.seq, **about},
        hidden=entry.hidden,
        audience=entry.audience,
    )


def _mendable(member: Member, seq: int) -> Entry:
    entry = Entry.seen_by(member).defer(None).filter(seq=seq).first()
    if entry is None:
        raise NotFound
    if entry.kind not in MENDABLE:
        raise Refusal(
            RefusalCode.CANNOT_MEND, "Only harm, an award, a correction or wedges can be put right this way."
        )
    if entry.undone:
        raise Conflict("That has been undone already.", code=ConflictCode.ALREADY_MENDED)
    mends = Entry.seen_by(member).filter(seq__gt=seq, kind=TableEntry.MEND, undone=False)
    if mends.filter(data__mends=seq).exists():
        raise Conflict("That has been put right already.", code=ConflictCode.ALREADY_MENDED)
    return entry
