"""Lets a page of the wiki show its part in play, though the wiki knows nothing of scenes."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from django import template

from campaign.models import Member
from heroes.boon_pages import boons_of_page
from heroes.models import Boon
from rulebook.terms import OUTCOMES, Outcome
from scenes.models import Challenge, Roll, Scene, Showing
from scenes.queries.appearances import rolls_against, scenes_with
from scenes.queries.board import running_scenes
from wiki.models import Note, NotePicture
from wiki.queries import reading

register = template.Library()

# A scene before these is only named. Its own page has its rolls.
SCENES_WITH_ROLLS = 5


@dataclass
class Record:
    """What play has made of a page."""

    member: Member
    note: Note

    @cached_property
    def scenes(self) -> list[Scene]:
        """Those still to come, and then the rest from the latest back."""
        scenes = scenes_with(self.member, self.note)
        return sorted(scenes, key=lambda scene: (not scene.is_prepared, -(scene.started or 0)))

    @cached_property
    def latest(self) -> list[tuple[Scene, list[Roll]]]:
        scenes = self.scenes[:SCENES_WITH_ROLLS]
        rolls = list(rolls_against(self.member, self.note).filter(scene__in=scenes)) if scenes else []
        return [(scene, [roll for roll in rolls if roll.scene_id == scene.id]) for scene in scenes]

    @property
    def earlier(self) -> list[Scene]:
        return self.scenes[SCENES_WITH_ROLLS:]

    @cached_property
    def tally(self) -> list[tuple[Outcome, int]]:
        counts = Counter(rolls_against(self.member, self.note).values_list("card__outcome", flat=True))
        return [(outcome, counts[outcome]) for outcome in reversed(OUTCOMES) if counts[outcome]]

    @cached_property
    def boons(self) -> list[Boon]:
        return boons_of_page(self.member, self.note.id) if self.member.campaign.is_gnosis else []


@dataclass(frozen=True)
class TableForPage:
    """Whom a GM could show a page to, and where they could bring it in."""

    players: list[Member]
    scenes: list[Scene]
    # The ids of those that have a challenge made from it.
    brought_into: set[int]
    has_other_pictures: bool

    @property
    def is_split(self) -> bool:
        return len(self.scenes) > 1


@register.simple_tag(takes_context=True)
def record_of(context: template.Context, note: Note) -> Record:
    return Record(context["request"].member, note)


@register.simple_tag(takes_context=True)
def table_for(context: template.Context, note: Note) -> TableForPage:
    member: Member = context["request"].member
    scenes = running_scenes(member) if note.opposition and member.campaign.is_gnosis else []
    made = Challenge.seen_by(member).filter(note=note, scene__in=scenes)
    return TableForPage(
        players=reading.players(member),
        scenes=scenes,
        brought_into=set(made.values_list("scene", flat=True)),
        has_other_pictures=NotePicture.seen_by(member).filter(note=note).exists(),
    )


@register.simple_tag
def last_shown(member: Member) -> int:
    """The id of the last showing that was for this member, whether or not they may still see it."""
    theirs = Showing.objects.filter(Showing.meant_for(member), campaign=member.campaign_id)
    return theirs.order_by("id").values_list("id", flat=True).last() or 0


@register.filter
def with_short_names(players: list[Member]) -> list[tuple[Member, str]]:
    """For a row of buttons: first names, with an initial if two share one, or else whole names."""
    words = [player.name.split() for player in players]
    first_names = ["".join(each[:1]) for each in words]
    with_initials = [
        f"{first} {each[-1][0]}" if len(each) > 1 and first_names.count(first) > 1 else first
        for first, each in zip(first_names, words, strict=True)
    ]
    for names in (first_names, with_initials):
        if len(set(names)) == len(players):
            return list(zip(players, names, strict=True))
    return [(player, player.name) for player in players]
