"""A character as one viewer's page shows it."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaign.models import Member
from frameworks.models import Character
from frameworks.queries import latest_start
from rulebook.check_terms import MARKERS

TONES = {"trouble": "possibility", "resolve": "stress", "destruction": "blood"}


@dataclass(frozen=True)
class MarkerCount:
    name: str
    count: int
    tone: str
    # What enough of them bring.
    condition: str


@dataclass(frozen=True)
class Standing:
    character: Character
    guard: bool
    mine: bool

    @property
    def markers(self) -> list[MarkerCount]:
        return [
            MarkerCount(marker, count, tone=TONES[marker], condition=MARKERS[marker])
            for marker, count in self.character.markers.items()
        ]


def standings(viewer: Member, characters: Iterable[Character]) -> list[Standing]:
    started = latest_start(viewer)
    return [Standing(each, each.has_guard(started), viewer.acts_for(each.owner_id)) for each in characters]
