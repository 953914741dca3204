"""The choices of the form in which a post is written: where it goes, who speaks, and who hears."""

from functools import cached_property

from django.urls import reverse

from boonkeeper.posts.sheets import Sheet, sheets_in_play
from campaign.models import Member
from frameworks.models import Character
from frameworks.queries import running_scenes, scene_in_view
from heroes.models import Hero
from scenes.models import PageRole, Post, Scene, ScenePage
from wiki.models import Note, NoteKind
from wiki.queries.finding import pages_named

SPEAKERS_OFFERED = 6
# How many of the latest posts say who has been speaking.
RECENT_POSTS = 30


class Composer:
    def __init__(self, member: Member, wanted_scene: str = "") -> None:
        self.member, self.wanted_scene = member, wanted_scene

    @cached_property
    def sheets(self) -> list[Sheet]:
        """Those as whom the member may speak."""
        sheets = sheets_in_play(self.member)
        return list(sheets if self.member.is_gm else sheets.filter(owner=self.member.id))

    @cached_property
    def others(self) -> list[Member]:
        """The GMs first."""
        others = [each for each in Member.list_for(self.member) if each.id != self.member.id]
        return sorted(others, key=lambda each: not each.is_gm)

    @cached_property
    def scenes(self) -> list[Scene]:
        return list(running_scenes(self.member))

    @cached_property
    def scene(self) -> Scene | None:
        """The one that is asked for, or else where the member's own Hero or character is."""
        own = next((sheet for sheet in self.sheets if sheet.owner_id == self.member.id), None)
        wanted = self.wanted_scene or (str(own.scene) if isinstance(own, Hero) else "")
        return scene_in_view(self.member, self.scenes, wanted, own if isinstance(own, Character) else None)

    @property
    def action(self) -> str:
        if self.scene:
            return reverse("do:narrate", args=[self.scene.id])
        return reverse("do:post_between_scenes", args=[self.member.campaign_id])

    def speakers(self, query: str = "") -> list[Note]:
        """Pages for the GM to speak as. With no query: the cast, who spoke lately, and other people."""
        cast = ScenePage.seen_by(self.member).filter(scene__in=self.scenes).exclude(role=PageRole.PLACE)
        spoke = Post.seen_by(self.member).exclude(note=None).order_by("-entry")
        at_hand = {*cast.values_list("note", flat=True), *spoke.values_list("note", flat=True)[:RECENT_POSTS]}
        if not query and len(at_hand) < SPEAKERS_OFFERED:
            people = (
                Note.seen_by(self.member).filter(kind=NoteKind.PERSON).exclude(pk__in=at_hand).order_by("-id")
            )
            at_hand.update(people.values_list("id", flat=True)[: SPEAKERS_OFFERED - len(at_hand)])
        found = pages_named(self.member, query, SPEAKERS_OFFERED, at_hand)
        return found if query else [page for page in found if page.id in at_hand]
