"""Who sits at the table. Whatever takes a GM away cannot be undone, so undo never leaves a table without."""

from django.db.models import QuerySet

from campaign.errors import Forbidden
from campaign.models import Invite, Member, Role, UndoRight
from campaign.recording.guards import require_gm
from campaign.recording.kinds import TableEntry
from campaign.recording.recorder import Action, action
from rulebook.refusal import Refusal, RefusalCode


@action()
def edit_member(act: Action, member_id: int, *, name: str | None = None, role: str | None = None) -> Member:
    """Rename yourself. A GM can rename anyone, and make a player a second GM or a GM a player."""
    member = act.get(Member, member_id)
    title = act.campaign.gm_title
    if not act.member.acts_for(member.id):
        raise Forbidden(f"Only the {title} can change someone else's seat.")
    was, changes, undo_right = member.name, [], UndoRight.ACTOR
    if role is not None and role != member.role:
        require_gm(act.member, "change a role")
        _step_down(act, member)
        member.role, undo_right = role, UndoRight.NOBODY
        changes.append(f"a {title if member.is_gm else 'player'}")
    if name is not None and name != was:
        member.name = name
        changes.append(f"called {name}")
    if changes:
        act.log(TableEntry.MEMBER_EDITED, f"{was} is now {', '.join(changes)}.", undo_right=undo_right)
    return member


@action(gm=True)
def remove_member(act: Action, member_id: int) -> None:
    """Remove a member. Their access and streams end at once, and only a newer invite lets them back."""
    member = act.get(Member, member_id)
    if member is act.member:
        return give_up_seat(act)
    _vacate(act, member)
    member.removed_at = act.seq
    act.log(TableEntry.MEMBER_REMOVED, f"{act.member.name} removes {member.name} from the table.")
    return None


@action()
def leave_campaign(act: Action) -> None:
    """Leave a campaign. What you did stays in its history, and an invite gives you your seat back."""
    give_up_seat(act)


def give_up_seat(act: Action) -> None:
    _vacate(act, act.member)
    act.log(TableEntry.MEMBER_LEFT, f"{act.member.name} leaves the table.", undo_right=UndoRight.NOBODY)


def others_seated(member: Member) -> QuerySet[Member]:
    """The other members who can sign in. An imported seat has nobody in it until it is handed out."""
    return Member.seen_by(member).exclude(pk=member.pk).exclude(user=None)


def is_only_gm(member: Member) -> bool:
    return member.is_gm and not others_seated(member).filter(role=Role.GM).exists()


def _vacate(act: Action, member: Member) -> None:
    _step_down(act, member)
    Invite.objects.filter(seat=member).delete()
    member.gone = True


def _step_down(act: Action, member: Member) -> None:
    if is_only_gm(member):
        title = act.campaign.gm_title
        raise Refusal(RefusalCode.LAST_GM, f"A campaign needs a {title}. Make someone else one first.")
    if member.is_gm:
        # A GM has seen every link to a seat, and could come back through one.
        Invite.objects.filter(campaign=act.campaign, seat__isnull=False).delete()
