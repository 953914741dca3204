"""Storing a draft, and telling the pages that it changed."""

from django.db.models import F

from campaign.models import Campaign, Member
from campaign.prepared import matching
from campaign.recording.recorder import Action
from campaign.recording.wakeups import wake
from heroes.models import Hero
from scenes.models import Draft

# What the GM called usually holds for the next roll too.
_KEPT = ("pain", "difficulty", "scale", "risk")


def draft_of(author: Member, hero: Hero) -> Draft | None:
    return next(iter(matching(Draft, hero=hero.id, author=author.id)), None)


def save_draft(act: Action, draft: Draft) -> None:
    draft.save()
    Campaign.objects.filter(pk=act.campaign.pk).update(pulse=F("pulse") + 1)
    wake(act.campaign.pk)


def clear_draft(draft: Draft) -> None:
    body = draft.body
    draft.body = {name: body[name] for name in _KEPT if name in body}
    draft.body["last_challenge"] = body.get("challenge") or body.get("last_challenge")
    draft.round += 1
    draft.struck, draft.asked, draft.approved = {}, "", ""
    # The roll's own entry tells the pages.
    draft.save()
