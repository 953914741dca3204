"""Gives a demo its past play session, a next date, and two on offer for the game after."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from boonkeeper.dates.services import offer_date
from boonkeeper.screens.sessions.ending import end_evening
from campaign.models import Member, PlaySession

BETWEEN_GAMES = timedelta(weeks=2)


def end_the_first_evening(gm: Member, title: str, **rewards: Any) -> None:
    """Its summary is left as it was drafted."""
    now = timezone.now()
    next_game = now.replace(hour=18, minute=0, second=0, microsecond=0) + BETWEEN_GAMES
    end_evening(
        gm,
        PlaySession.seen_by(gm).get().id,
        title=title,
        played_on=(now - BETWEEN_GAMES).date().isoformat(),
        next_date={
            "starts_at": next_game,
            "place": "The usual table",
            "confirmed": True,
        },
        **rewards,
    )
    for days in (0, 1):
        offer_date(gm, starts_at=next_game + BETWEEN_GAMES + timedelta(days=days))
