"""The dialog that says what an undo would do, and offers the ways past what blocks it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from boonkeeper.mending.services import preview_mend
from campaign.errors import NotFound
from campaign.models import Member
from campaign.recording.history import list_history
from campaign.recording.secrecy import is_a_reveal
from campaign.recording.undo import preview_undo
from campaign.web.fields import Body, Id
from campaign.web.pages import page
from frameworks.kinds import FrameworksEntry
from scenes.kinds import RollEntry

WITH_DICE = {RollEntry.ROLL, FrameworksEntry.CHECK}


class ToastQuery(Body):
    entry = Id(required=False)


@page()
def undo_dialog(request: HttpRequest, member: Member, seq: int) -> HttpResponse:
    return _dialog(request, member, seq)


@page()
def undo_from_toast(request: HttpRequest, member: Member) -> HttpResponse:
    """A toast names its `entry`. Without one, this is about the viewer's own latest action."""
    asked = ToastQuery(data={"entry": request.GET["entry"]} if "entry" in request.GET else {})
    asked.is_valid(raise_exception=True)
    own = list_history(member).filter(actor=member).values_list("seq", flat=True)
    seq = asked.validated_data.get("entry") or own.first()
    if seq is None:
        raise NotFound("You have done nothing yet that could be undone.")
    return _dialog(request, member, seq)


def _dialog(request: HttpRequest, member: Member, seq: int) -> HttpResponse:
    plan = preview_undo(member, seq)
    context = {
        "seq": seq,
        "plan": plan,
        "mend": preview_mend(member, seq) if member.is_gm and not plan.possible else None,
        "takes_back": any(map(is_a_reveal, plan.entries)),
        "all_entries": len(plan.entries) + len(plan.chain),
        "rolls_lost": sum(link.kind in WITH_DICE for link in plan.chain),
    }
    return render(request, "chronicle/undo.html", context)
