"""The GM calls on a Hero, and the call stands until it is answered.

An answer writes nothing: it is found in the history. So undoing it brings the call back, and a whispered one
ends the call only for those who heard it.
"""

from django.db.models import Q, QuerySet

from boonkeeper.posts.kinds import PostEntry
from boonkeeper.posts.models import HeroCall
from boonkeeper.posts.sheets import Sheet, named_sheet, sheets_in_play
from campaign.errors import BadInput, Forbidden
from campaign.models import Entry, Member
from campaign.recording.recorder import Action, action
from frameworks.kinds import FrameworksEntry
from frameworks.queries import running_scenes
from heroes.models import Hero
from rulebook.refusal import Refusal, RefusalCode
from scenes.kinds import RollEntry, SceneEntry

ANSWERS = (
    SceneEntry.NARRATION,
    RollEntry.ROLL,
    RollEntry.ROLL_NARRATED,
    RollEntry.FLASHBACK,
    FrameworksEntry.CHECK,
)


@action(gm=True)
def call_on(
    act: Action, *, hero: int | None = None, character: int | None = None, prompt: str = ""
) -> HeroCall:
    """Call on a Hero or a character. It shows on their player's screens until they post or roll."""
    sheet = named_sheet(act.member, hero, character)
    if sheet is None:
        raise BadInput("hero", "Say whom you call on.")
    if not sheets_in_play(act.member).filter(pk=sheet.id).exists():
        raise Refusal(RefusalCode.NOT_READY, f"{sheet.name} is retired.")
    whom = {"hero_id" if isinstance(sheet, Hero) else "character_id": sheet.id}
    for earlier in act.rows(HeroCall.seen_by(act.member).filter(**whom)):
        earlier.gone = True
    call = act.add(HeroCall(**whom, prompt=prompt, scene=_scene_of(act.member, sheet), entry=act.seq))
    asked = f": “{prompt}”" if prompt else "."
    _log(act, call, PostEntry.HERO_CALLED, f"{act.member.name} calls on {sheet.name}{asked}")
    return call


@action()
def end_call(act: Action, call_id: int) -> None:
    """Take a call back, or as the player who was called on, pass."""
    call = act.get(HeroCall, call_id)
    if not act.member.acts_for(call.sheet.owner_id):
        raise Forbidden(f"Only {call.name}'s player or the {act.campaign.gm_title} can end that call.")
    call.gone = True
    told = (
        f"{act.member.name} no longer waits for {call.name}." if act.member.is_gm else f"{call.name} passes."
    )
    _log(act, call, PostEntry.CALL_ENDED, told)


def _scene_of(member: Member, sheet: Sheet) -> int | None:
    """A character is in no cast, so theirs is known only while the party is together."""
    if isinstance(sheet, Hero):
        return sheet.scene
    running = list(running_scenes(member).values_list("id", flat=True))
    return running[0] if len(running) == 1 else None


def _log(act: Action, call: HeroCall, kind: PostEntry, sentence: str) -> None:
    """Under no scene, as the call would be hidden with one whose start is undone."""
    data = {"call": call.id, "player": call.sheet.owner_id}
    if call.character_id:
        data["character"] = call.character_id
    act.log(kind, sentence, heroes=[call.hero_id] if call.hero_id else [], data=data)


def open_calls(member: Member) -> list[HeroCall]:
    """The calls that wait for this player. A GM gets everyone's."""
    # One table at a time: every screen asks this, and a roll then leaves most of its queries alone.
    calls = HeroCall.list_for(member)
    if not calls:
        return []
    sheets = sheets_in_play(member).only("name", "owner")
    theirs = {sheet.id: sheet for sheet in (sheets if member.is_gm else sheets.filter(owner=member.id))}
    calls = [call for call in calls if call.sheet_id in theirs]
    for call in calls:
        setattr(call, "hero" if call.hero_id else "character", theirs[call.sheet_id])
    in_scenes = [call.scene for call in calls if call.scene]
    running = {None, *running_scenes(member).filter(pk__in=in_scenes).values_list("id", flat=True)}
    return [call for call in calls if call.scene in running and not _is_answered(member, call)]


def _is_answered(member: Member, call: HeroCall) -> bool:
    """By its player, or by the GM on the Hero's behalf."""
    for_them = Q(heroes__has=call.hero_id) if call.hero_id else Q(data__character=call.character_id)
    later = Entry.seen_by(member).filter(seq__gt=call.entry, kind__in=ANSWERS, undone=False)
    return later.filter(Q(actor=call.sheet.owner_id) | for_them).exists()


def list_calls(member: Member) -> QuerySet[HeroCall]:
    """List the calls that wait for you. A GM gets everyone's."""
    return HeroCall.seen_by(member).filter(pk__in=[call.id for call in open_calls(member)])
