"""Invites, and the links that hand over one seat."""

import re
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts.guessing import note_miss, wait_for
from accounts.models import User
from campaign.access import visible_row
from campaign.errors import Conflict, ConflictCode, Forbidden, ForbiddenCode, NotFound, Problem
from campaign.models import Campaign, Invite, Member, Role, UndoRight
from campaign.recording.kinds import TableEntry
from campaign.recording.recorder import Action, action, record
from campaign.recording.transactions import writing
from rulebook.refusal import Refusal, RefusalCode

MOST_INVITES = 200
INVITE_DAYS = 30
SEAT_LINK_DAYS = 7
NO_SUCH_INVITE = "That invite is mistyped, revoked or expired. Ask for a new one."


class TooManyGuesses(Problem):
    status = 429
    code = "rate_limited"


def list_invites(member: Member) -> QuerySet[Invite]:
    """List the invites that are still good."""
    return Invite.seen_by(member).filter(seat=None)


@action(gm=True)
def create_invite(act: Action, *, days: int | None = INVITE_DAYS) -> Invite:
    """Make an invite, good for any number of players until it is revoked or expires."""
    Invite.objects.filter(campaign=act.campaign, expires_at__lte=timezone.now()).delete()
    if list_invites(act.member).count() >= MOST_INVITES:
        raise Refusal(
            RefusalCode.TOO_MANY, f"A campaign holds at most {MOST_INVITES} invites. Revoke one first."
        )
    return Invite.objects.create(campaign=act.campaign, seq=act.campaign.seq, expires_at=_after(days))


@action(gm=True)
def create_seat_link(act: Action, member_id: int) -> Invite:
    """Make a link that takes over one seat, once. It replaces any earlier link to that seat."""
    seat = act.get(Member, member_id)
    Invite.objects.filter(seat=seat).delete()
    return Invite.objects.create(
        campaign=act.campaign, seat=seat, seq=act.campaign.seq, expires_at=_after(SEAT_LINK_DAYS)
    )


@action(gm=True)
def revoke_invite(act: Action, invite_id: int) -> None:
    """Revoke an invite or a link to a seat. Those who joined by it stay."""
    visible_row(act.member, Invite, invite_id).delete()


def find_invite(code: str) -> Invite | None:
    if not re.fullmatch(r"[a-z0-9]{1,40}", code := code.lower()):
        return None
    return Invite.live().select_related("campaign", "seat").filter(code=code).first()


def accept_invite(user: User, code: str, *, name: str = "") -> Member:
    """Join a campaign as a player, or take over the seat that the link is for. Joining twice is harmless."""
    guesser = f"account-{user.pk}"
    if wait := wait_for(guesser):
        raise TooManyGuesses("Too many wrong invites. Wait a few minutes.", retry_after=wait)
    if (found := find_invite(code)) is None:
        note_miss(guesser)
        raise NotFound(NO_SUCH_INVITE)
    with writing():
        Campaign.objects.select_for_update(no_key=True).filter(pk=found.campaign_id).first()
        # It may have been used or revoked while this request waited for the lock.
        if (invite := find_invite(code)) is None:
            raise NotFound(NO_SUCH_INVITE)
        seats = Member.objects.filter(campaign=invite.campaign)
        own = seats.filter(user=user).first()
        # A newcomer has no seat to act from yet, so the action opens under a GM's.
        with record(seats.filter(role=Role.GM, gone=False).earliest("id")) as act:
            if invite.seat:
                return _take_seat(act, user, own, invite)
            return _join(act, user, own, invite, name)


def _join(act: Action, user: User, own: Member | None, invite: Invite, name: str) -> Member:
    if own is None:
        act.member = act.add(Member(user=user, name=name or user.name))
    elif not own.gone:
        return own
    elif own.removed_at > invite.seq:
        raise Forbidden(
            "You were removed from this campaign. Ask for a new invite.", code=ForbiddenCode.REMOVED
        )
    else:
        act.member = seat = act.rely(own)
        seat.gone, seat.role, seat.removed_at, seat.name = False, Role.PLAYER, 0, name or own.name
    verb = "returns to" if own else "joins"
    act.log(TableEntry.MEMBER_JOINED, f"{act.member.name} {verb} the table.", undo_right=UndoRight.NOBODY)
    return act.member


def _take_seat(act: Action, user: User, own: Member | None, invite: Invite) -> Member:
    assert invite.seat
    if own == invite.seat:
        invite.delete()
        return invite.seat
    if own and not own.gone:
        raise Conflict(
            f"You already sit at this table as {own.name}. Leave it first, or pass this link on.",
            code=ConflictCode.ALREADY_SEATED,
        )
    Member.objects.filter(campaign=act.campaign, user=user).update(user=None)
    Member.objects.filter(pk=invite.seat.pk).update(user=user)
    act.member = seat = invite.seat
    seat.user = user
    invite.delete()
    act.log(
        TableEntry.SEAT_TAKEN, f"{seat.name}'s seat is taken up with its link.", undo_right=UndoRight.NOBODY
    )
    return seat


def _after(days: int | None) -> datetime | None:
    return timezone.now() + timedelta(days=days) if days else None
