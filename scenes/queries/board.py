"""A scene as it stands for one member."""

from functools import cached_property
from typing import NamedTuple, TypeVar

from django.db.models import BigIntegerField, Prefetch, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from campaign.access import visible_row
from campaign.models import GameRow, Member
from campaign.models.rows import oldest_first
from heroes.models import Hero, HeroStatus
from rulebook.scenes import next_to_act, opposition_may_act
from rulebook.terms import RollKind
from scenes.models import (
    Challenge,
    Circumstance,
    Clock,
    Offer,
    Part,
    Roll,
    Scene,
    ScenePage,
    SceneStatus,
    Use,
)
from wiki.models import Note

Row = TypeVar("Row", bound=GameRow)

# Enough to find who has waited longest at any table.
_RECENT_ACTIONS = 40


def _titles(member: Member) -> QuerySet[Note]:
    return Note.seen_by(member).only("title")


def challenge_loaders(member: Member, through: str = "") -> list[Prefetch]:
    """They set a challenge's clocks and its `readable_note`: each None unless this member can see it."""
    return [
        Prefetch(f"{through}effort", Clock.seen_by(member), to_attr="effort_clock"),
        Prefetch(f"{through}countdown", Clock.seen_by(member), to_attr="countdown_clock"),
        Prefetch(f"{through}note", _titles(member), to_attr="readable_note"),
    ]


def pages_of(member: Member) -> QuerySet[ScenePage]:
    """The pages that scenes name, with their titles. A page may have been removed since."""
    named = ScenePage.seen_by(member).filter(note__gone=False).select_related("note")
    return named.only("scene", "role", "hidden", "note__title")


def circumstances_of(member: Member) -> QuerySet[Circumstance]:
    present = Circumstance.seen_by(member).exclude(scene__status=SceneStatus.ENDED)
    return present.prefetch_related("uses")


def challenges_of(member: Member) -> QuerySet[Challenge]:
    return Challenge.seen_by(member).prefetch_related(*challenge_loaders(member))


def parts_of(member: Member) -> QuerySet[Part]:
    """A prepared scene may have cast a draft Hero who has since been deleted."""
    return Part.seen_by(member).filter(hero__gone=False)


def scene_loaders(member: Member) -> list[Prefetch]:
    """They set a scene's `parts`, `pages`, `circumstances` and `challenges`."""
    return [
        Prefetch("part_rows", parts_of(member), to_attr="parts"),
        Prefetch("scenepage_rows", pages_of(member), to_attr="pages"),
        Prefetch("circumstance_rows", circumstances_of(member), to_attr="circumstances"),
        Prefetch("challenge_rows", Challenge.seen_by(member), to_attr="challenges"),
        # Nested inside the line above, Django would fetch each clock a second time, one by one.
        *challenge_loaders(member, "challenges__"),
    ]


def list_scenes(member: Member, *, status: str = "") -> QuerySet[Scene]:
    """List the scenes. A player does not see those that are only prepared."""
    scenes = Scene.seen_by(member).prefetch_related(*scene_loaders(member))
    return scenes.filter(status=status) if status else scenes


def running_scenes(member: Member) -> list[Scene]:
    return Scene.list_for(member, status=SceneStatus.RUNNING)


def lasting_clocks(member: Member) -> list[Clock]:
    return Clock.list_for(member, scene=None)


class PastAction(NamedTuple):
    """As much of a roll as the turn order needs."""

    hero: int
    helpers: list[int]
    number: int
    kind: str

    @property
    def actors(self) -> list[int]:
        # Sharing Boons for a planning roll takes no action.
        return [self.hero] if self.kind == RollKind.PLANNING else [self.hero, *self.helpers]


def _actions_in(member: Member, scene_id: int) -> QuerySet[Roll]:
    return Roll.seen_by(member).filter(scene=scene_id, action__isnull=False).reverse()


def recent_actions(member: Member, scene_id: int) -> list[PastAction]:
    """Newest first."""
    rows = _actions_in(member, scene_id).values_list("hero", "helpers", "action", "card__kind")
    recent = rows[:_RECENT_ACTIONS]
    return [PastAction(hero, helpers, number or 0, kind) for hero, helpers, number, kind in recent]


def recent_hidden_action(member: Member, scene_id: int) -> list[int]:
    """The id of the latest hidden roll among `recent_actions`, if there is one."""
    seen = _actions_in(member, scene_id).values_list("id", flat=True)
    oldest = Subquery(seen.filter(hidden=False)[_RECENT_ACTIONS - 1 : _RECENT_ACTIONS])
    return list(seen.filter(hidden=True, id__gt=Coalesce(oldest, 0, output_field=BigIntegerField()))[:1])


class Board:
    """Each part costs a fixed number of queries, and only if it is asked for."""

    def __init__(self, member: Member, scene: Scene) -> None:
        self.member, self.scene = member, scene

    def _here(self, model: type[Row]) -> list[Row]:
        return model.list_for(self.member, scene=self.scene.id)

    @cached_property
    def cast(self) -> list[int]:
        return list(parts_of(self.member).filter(scene=self.scene).values_list("hero", flat=True))

    @cached_property
    def heroes(self) -> list[Hero]:
        """Those who are in it now."""
        return self._here(Hero)

    @cached_property
    def circumstances(self) -> list[Circumstance]:
        present = [] if self.scene.status == SceneStatus.ENDED else self._here(Circumstance)
        if not present:
            return []
        # One query for all, where each Circumstance would make its own.
        uses = {use.circumstance_id: use for use in Use.objects.filter(scene=self.scene.id)}
        for each in present:
            each.use = uses.get(each.id) or Use()
        return present

    @cached_property
    def clocks(self) -> list[Clock]:
        """Its own, and those that last for the campaign."""
        clocks = oldest_first(list_clocks(self.member, scene=self.scene.id))
        return sorted(clocks, key=lambda clock: clock.scene_id is None)

    @cached_property
    def challenges(self) -> list[Challenge]:
        # The clocks are at hand, which saves `challenges_of` two queries.
        clocks: dict[int | None, Clock] = {clock.id: clock for clock in self.clocks}
        challenges = self._here(Challenge)
        linked = [each.note_id for each in challenges if each.note_id]
        notes = {note.id: note for note in _titles(self.member).filter(pk__in=linked)} if linked else {}
        for each in challenges:
            each.readable_note = notes.get(each.note_id or 0)
            each.effort_clock = clocks.get(each.effort_id)
            each.countdown_clock = clocks.get(each.countdown_id)
        return challenges

    @property
    def loose_clocks(self) -> list[Clock]:
        """Those that belong to no challenge."""
        tied = {clock for each in self.challenges for clock in (each.effort_id, each.countdown_id)}
        return [clock for clock in self.clocks if clock.id not in tied]

    @cached_property
    def pages(self) -> list[ScenePage]:
        """Its place, and then its cast."""
        return sorted(pages_of(self.member).filter(scene=self.scene.id), key=lambda link: not link.is_place)

    @cached_property
    def offers(self) -> list[Offer]:
        return self._here(Offer)

    @cached_property
    def _actions(self) -> list[PastAction]:
        return recent_actions(self.member, self.scene.id)

    @cached_property
    def next_to_act(self) -> list[Hero]:
        """Those who have the right to go next. It is advice."""
        able = {
            hero.id: hero for hero in self.heroes if hero.status == HeroStatus.READY and not hero.taken_out
        }
        actors = [action.actors for action in self._actions]
        return [able[hero_id] for hero_id in next_to_act(list(able), actors)] if able else []

    @property
    def opposition_may_act(self) -> bool:
        """For the GM alone, as it counts hidden rolls."""
        if not (self.member.is_gm and self._actions):
            return False
        return opposition_may_act(self._actions[0].number)


def read_turns(member: Member, scene_id: int) -> Board:
    """Who has the right to act next and, for the GM, whether the opposition may act."""
    return Board(member, visible_row(member, Scene, scene_id))


def list_circumstances(member: Member, scene_id: int) -> QuerySet[Circumstance]:
    """List the Circumstances that are present in a scene."""
    return circumstances_of(member).filter(scene=visible_row(member, Scene, scene_id))


def list_challenges(member: Member, scene_id: int) -> QuerySet[Challenge]:
    """List a scene's challenges."""
    return challenges_of(member).filter(scene=visible_row(member, Scene, scene_id))


def list_clocks(member: Member, *, scene: int | None = None) -> QuerySet[Clock]:
    """List the clocks. With `scene`, that scene's and those that last for the campaign."""
    clocks = Clock.seen_by(member)
    return clocks.filter(Q(scene=scene) | Q(scene=None)) if scene else clocks
