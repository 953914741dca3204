"""One's own account, as far as campaigns are concerned."""

from dataclasses import dataclass, field

from axes.utils import reset as forget_failed_sign_ins
from django.db import IntegrityError

from accounts.models import User
from accounts.services import plain_username, username_taken
from campaign.errors import BadInput
from campaign.models import Campaign, Member
from campaign.recording.recorder import record
from campaign.recording.transactions import writing
from campaign.services.campaigns import erase_campaign, list_campaigns, require_typed
from campaign.services.members import give_up_seat, is_only_gm, others_seated
from rulebook.refusal import Refusal, RefusalCode
from rulebook.wording import listed


@dataclass
class Farewell:
    """What deleting an account would do to each of its seats."""

    retired: list[Member] = field(default_factory=list)
    # Nobody else sits at these tables, so the campaigns go with the account.
    deleted: list[Member] = field(default_factory=list)
    # Others play here and would have no GM.
    blocking: list[Member] = field(default_factory=list)


def read_account(user: User) -> User:
    """Read your own account."""
    return user


def edit_account(user: User, *, name: str | None = None, username: str | None = None) -> User:
    """Change your username, or the name that you take to new campaigns."""
    taken = BadInput("username", "Someone else has that username.")
    user.name = name or user.name
    if username and username != user.username:
        user.username = plain_username(username)
        if username_taken(user, user.username):
            raise taken
    try:
        with writing():
            user.save(update_fields=["name", "username"])
    except IntegrityError:
        raise taken from None
    return user


def plan_farewell(user: User) -> Farewell:
    plan = Farewell()
    for seat in Member.objects.filter(user=user, gone=False).select_related("campaign").order_by("id"):
        if not is_only_gm(seat):
            plan.retired.append(seat)
        else:
            (plan.blocking if others_seated(seat).exists() else plan.deleted).append(seat)
    return plan


def delete_account(user: User, *, confirm: str) -> None:
    """Delete your account, and each campaign where you sit alone. `confirm` repeats your username.

    Your other seats are retired and keep their history. It is refused while others would be left with no GM.
    """
    require_typed(user.username, confirm, "your username")
    with writing():
        # In order of id, so that two such requests cannot each hold a lock that the other needs.
        list(
            Campaign.objects.select_for_update(no_key=True).filter(pk__in=list_campaigns(user)).order_by("id")
        )
        plan = plan_farewell(user)
        if plan.blocking:
            names = listed(f"“{seat.campaign.name}”" for seat in plan.blocking)
            raise Refusal(
                RefusalCode.LAST_GM, f"Only you run {names}. Hand over or delete each of them first."
            )
        for seat in plan.retired:
            with record(seat) as act:
                give_up_seat(act)
        for seat in plan.deleted:
            erase_campaign(seat.campaign_id)
        forget_failed_sign_ins(username=user.username)
        User.objects.filter(pk=user.pk).delete()
