"""Play sessions: the evenings of a campaign."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Max, Q
from django.utils import timezone

from campaign.errors import Conflict, ConflictCode
from campaign.models import Entry, Member, PlaySession, Role
from campaign.recording.kinds import TableEntry
from campaign.recording.recorder import Action, action
from rulebook.refusal import Refusal, RefusalCode
from rulebook.wording import listed

IDLE = timedelta(hours=8)
STARTED = TableEntry.SESSION_STARTED


def ensure_session(act: Action) -> None:
    """Start a play session if none is open."""
    if not act.first(PlaySession.seen_by(act.member).filter(open=True)):
        act.note(f"play session {next_number(act.member)} begins")
        begin_session(act, absent=[])


def begin_session(act: Action, absent: list[int], number: int | None = None) -> PlaySession:
    # Relied on even if it has ended, so that undo cannot open it again beside this one.
    for latest in act.rows(PlaySession.seen_by(act.member).filter(written_in=False).reverse()[:1]):
        latest.open = False
    _count_up_to(act, next_number(act.member) if number is None else number)
    session = act.add(PlaySession(number=act.campaign.session, absent=absent))
    if act.campaign.is_gnosis and act.rules.use_logos:
        players = act.rows(Member.seen_by(act.member).filter(role=Role.PLAYER))
        present = [player for player in players if player.had_hero and player.id not in absent]
        fewest = min((player.logos for player in present), default=0)
        gaining = [player for player in present if player.logos == fewest < act.rules.logos_cap]
        for player in gaining:
            player.logos += 1
        if gaining:
            act.note(f"1 Logos goes to {listed(player.name for player in gaining)}")
    return session


@action(gm=True)
def start_session(act: Action, *, absent: Sequence[int] = (), number: int | None = None) -> PlaySession:
    """Start the next play session, which ends any open one. A group that played on paper sends `number`."""
    if away := names_of(act, absent):
        act.note(f"absent: {away}")
    session = begin_session(act, list(absent), number)
    act.log(STARTED, f"Play session {session.number} begins.")
    return session


@action(gm=True)
def end_session(act: Action, session_id: int) -> PlaySession:
    """End a play session. A running scene carries on into the next."""
    return _end(act, require_open(act.get(PlaySession, session_id)))


def require_open(session: PlaySession) -> PlaySession:
    if not session.open:
        raise Conflict(f"Play session {session.number} has ended already.", code=ConflictCode.SESSION_ENDED)
    return session


def end_forgotten_session(act: Action) -> None:
    """Before downtime, which would pass for more of it. It logs an entry of its own."""
    if forgotten := idle_session(act.member):
        _end(act, act.rely(forgotten))


def _end(act: Action, session: PlaySession) -> PlaySession:
    session.open = False
    act.log(TableEntry.SESSION_ENDED, f"Play session {session.number} ends.")
    return session


def correct_session(
    act: Action, session: PlaySession, absent: Sequence[int] | None, number: int | None
) -> list[str]:
    """Mark who is absent, or raise the latest play session's number. Gives a clause for each change."""
    was, changes = session.number, []
    if number is not None and number != was:
        if was != act.session:
            raise Refusal(
                RefusalCode.NOT_LATEST_SESSION, "Only the latest play session can take another number."
            )
        _count_up_to(act, number)
        session.number = number
        changes.append(f"it now counts as play session {number}")
    if absent is not None and set(absent) != set(session.absent):
        away = names_of(act, absent)
        session.absent = list(absent)
        changes.append(f"{away} {'is' if len(absent) == 1 else 'are'} absent" if away else "everyone is here")
    return changes


def next_number(member: Member) -> int:
    """Of the next play session. Those that were written in can run ahead of the campaign's own count."""
    highest = PlaySession.seen_by(member).aggregate(highest=Max("number"))["highest"]
    return max(highest or 0, member.campaign.session) + 1


def open_session(member: Member) -> PlaySession | None:
    return PlaySession.seen_by(member).filter(open=True).last()


def idle_session(member: Member) -> PlaySession | None:
    """The open play session, if nobody has played for eight hours. Preparing or editing is not play."""
    session = open_session(member)
    return session if session and is_idle(member) else None


def is_idle(member: Member) -> bool:
    played = Entry.objects.filter(
        Q(scene__isnull=False) | Q(kind=STARTED), campaign=member.campaign_id, hidden=False
    )
    # A yes or no, and not the time, which would differ after each roll and so redraw the dashboard's toolbar.
    latest = played.order_by("-seq").annotate(idle=Q(at__lte=timezone.now() - IDLE))
    return bool(latest.values_list("idle", flat=True).first())


def _count_up_to(act: Action, number: int) -> None:
    # Uses and ages are stored as a play session's number, so no number may come round again.
    if number <= (latest := max(act.session, next_number(act.member) - 1)):
        raise Refusal(RefusalCode.SESSION_NUMBER_USED, f"Play sessions only count up, and this is {latest}.")
    act.campaign.session = number


def names_of(act: Action, member_ids: Sequence[int]) -> str:
    return listed(act.named(Member, member_id, "absent").name for member_id in member_ids)
