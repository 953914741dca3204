"""All that the GM's screen shows. Each part is loaded only if the page asks for it."""

from functools import cached_property

from django.db.models import Q, Subquery
from django.db.models.functions import Greatest

from boonkeeper.live.steady import steady
from boonkeeper.screens.turns import LiveBoard
from campaign.models import Campaign, Entry, Member, PlaySession, Role
from campaign.models.rows import oldest_first
from campaign.recording.history import list_history
from campaign.services.sessions import is_idle, next_number, open_session
from heroes.kinds import ConditionEntry, PropEntry, PursuitEntry
from heroes.models import Hero, HeroStatus, Quest
from heroes.queries import load_sheets, quests_awaiting_reward
from scenes.kinds import BoardEntry, RollEntry
from scenes.models import Circumstance, Clock, Part, Scene, SceneStatus
from scenes.queries.board import Board, lasting_clocks
from world.kinds import FactEntry

# What players are trusted to do for themselves.
CLAIMS = (
    ConditionEntry.FAVOR_CLAIMED,
    ConditionEntry.PUSHED,
    PropEntry.PROP_ADDED,
    PursuitEntry.PATH_WALKED,
    PursuitEntry.PATH_LEFT,
    FactEntry.FACT_USED,
    BoardEntry.CIRCUMSTANCE_PLACED,
)
# Other kinds are a claim only at times, and then their entry says so.
IS_A_CLAIM = Q(kind__in=CLAIMS) | Q(data__claim=True) | Q(kind=RollEntry.ROLL, data__card__own_terms=True)
# A claim stays in view for this many entries, and no longer than its scene.
CLAIM_LIFE = 30
# The lists of a sheet that the dashboard shows under each Hero.
CONDITION = ("props", "disadvantages", "recoveries")
# Up to this many Heroes, each one's condition is a piece of its own. A page can follow only so many.
MOST_CONDITIONS_APART = 12


@steady
def _coming_scenes(member: Member) -> list[Scene]:
    coming = Scene.list_for(member, status__in=(SceneStatus.RUNNING, SceneStatus.PREPARED))
    return sorted(coming, key=lambda scene: scene.position)


@steady
def _heroes(member: Member) -> list[Hero]:
    playing = Hero.seen_by(member).exclude(status=HeroStatus.RETIRED).select_related("owner")
    return oldest_first(playing)


class Overview:
    def __init__(self, member: Member, wanted_scene: str = "", *, live: bool = False) -> None:
        """`live` says that it is for one piece of a live update."""
        self._live = live
        self.member, self.campaign, self._wanted = member, member.campaign, wanted_scene

    @property
    def query(self) -> str:
        """For the URLs of the pieces, so that they show the same scene."""
        return f"?scene={self._wanted}" if self._wanted.isdecimal() else ""

    @cached_property
    def _scenes(self) -> list[Scene]:
        return _coming_scenes(self.member)

    @cached_property
    def running(self) -> list[Scene]:
        return sorted((scene for scene in self._scenes if scene.is_running), key=lambda s: s.started or 0)

    @cached_property
    def prepared(self) -> list[Scene]:
        return [scene for scene in self._scenes if scene.is_prepared]

    @cached_property
    def uncast(self) -> set[int]:
        """The prepared scenes that would start with nobody in them, though a Hero could come."""
        if not (self.campaign.is_gnosis and self.prepared):
            return set()
        if not Hero.seen_by(self.member).filter(status=HeroStatus.READY).exists():
            return set()
        parts = Part.seen_by(self.member).filter(scene__status=SceneStatus.PREPARED, hero__gone=False)
        cast = parts.exclude(hero__status=HeroStatus.RETIRED).values_list("scene", flat=True)
        return {scene.id for scene in self.prepared} - set(cast)

    @cached_property
    def scene(self) -> Scene | None:
        """With a split party, the one that was asked for, or else the newest."""
        asked = [scene for scene in self.running if str(scene.id) == self._wanted]
        return next(iter(asked or reversed(self.running)), None)

    @cached_property
    def players(self) -> list[Member]:
        return Member.list_for(self.member, role=Role.PLAYER)

    @cached_property
    def session(self) -> PlaySession | None:
        return open_session(self.member)

    @property
    def next_session(self) -> int:
        return next_number(self.member)

    @property
    def absent(self) -> list[int]:
        return self.session.absent if self.session else []

    @cached_property
    def idle(self) -> bool:
        return bool(self.session and is_idle(self.member))

    @cached_property
    def heroes(self) -> list[Hero]:
        return _heroes(self.member) if self.campaign.is_gnosis else []

    @cached_property
    def ready(self) -> list[Hero]:
        return [hero for hero in self.heroes if hero.is_ready]

    @property
    def conditions_apart(self) -> bool:
        return len(self.ready) <= MOST_CONDITIONS_APART

    @property
    def with_conditions(self) -> bool:
        """The party's piece leaves out those that are sent by themselves."""
        return not (self._live and self.conditions_apart)

    @cached_property
    def party(self) -> list[Hero]:
        """Those in the scene come first."""
        here = self.scene.id if self.scene else None
        if self.with_conditions:
            load_sheets(self.member, self.ready, *CONDITION)
        return sorted(self.ready, key=lambda hero: hero.scene != here)

    @cached_property
    def aims(self) -> list[Hero]:
        """Without the columns that a roll changes."""
        ready = Hero.seen_by(self.member).filter(status=HeroStatus.READY).only("name", "trouble")
        return load_sheets(self.member, ready, "paths", "quests")

    @property
    def drafts(self) -> list[Hero]:
        return [hero for hero in self.heroes if hero.is_draft]

    @cached_property
    def board(self) -> Board | None:
        return LiveBoard(self.member, self.scene) if self.scene else None

    @cached_property
    def lasting_clocks(self) -> list[Clock]:
        """For the time between scenes, when no board shows them."""
        return lasting_clocks(self.member)

    @cached_property
    def carried(self) -> list[Circumstance]:
        """Those that wait for the next scene to start."""
        return Circumstance.list_for(self.member, carried=True)

    @cached_property
    def next_to_act(self) -> list[Hero]:
        """Nobody is singled out while all have the same right."""
        if not self.board:
            return []
        self.board.heroes = [hero for hero in self.heroes if hero.scene == self.board.scene.id]
        return [] if len(self.board.next_to_act) == len(self.board.heroes) else self.board.next_to_act

    @cached_property
    def quests(self) -> list[Quest]:
        return oldest_first(quests_awaiting_reward(self.member))

    @cached_property
    def claims(self) -> list[Entry]:
        # In SQL, so that the piece which shows them is not drawn again for every entry.
        latest = Subquery(Campaign.objects.filter(pk=self.campaign.pk).values("seq"))
        since = Greatest(latest - CLAIM_LIFE, (self.scene and self.scene.started) or 0)
        recent = list_history(self.member).filter(IS_A_CLAIM, seq__gt=since, undone=False)
        return list(recent.filter(actor__role=Role.PLAYER).only("seq", "text"))
