"""Storing a draft, and telling the pages that it changed."""

from django.db.models import F

from campaign.models import Campaign, Member
from campaign.recording.recorder import Action
from campaign.recording.wakeups import wake
from heroes.models import Hero
from rulebook.terms import RollKind
from scenes.models import Draft
from scenes.shapes import DraftBody


def draft_of(author: Member, hero: Hero) -> Draft | None:
    try:
        return Draft.objects.get(hero=hero.id, author=author.id)
    except Draft.DoesNotExist:
        return None


def save_draft(act: Action, draft: Draft) -> None:
    draft.save()
    Campaign.objects.filter(pk=act.campaign.pk).update(pulse=F("pulse") + 1)
    wake(act.campaign.pk)


def clear_draft(draft: Draft) -> None:
    """Empty a draft that has just been rolled."""
    rolled = draft.body
    kept: DraftBody = {"last_challenge": rolled.get("challenge") or rolled.get("last_challenge")}
    # What the GM called usually holds for the next roll too.
    for name in ("pain", "difficulty", "scale", "risk"):
        if name in rolled:
            kept[name] = rolled[name]
    if rolled.get("kind") in (RollKind.MANEUVER, RollKind.ASSESS):
        # That risk was the roll's own, and the next roll is an ordinary one.
        kept.pop("risk", None)
    kept["rolled_round"] = draft.round
    draft.body = kept
    draft.round += 1
    draft.struck, draft.asked, draft.approved = {}, "", ""
    # The roll's own entry tells the pages.
    draft.save()
