"""What stands open in a campaign, and what one member can do about it. Each part is loaded when asked for."""

from dataclasses import dataclass
from functools import cached_property

from django.urls import reverse

from boonkeeper.dates.queries import dates_to_answer, offered_dates
from boonkeeper.posts.unread import unread_posts
from campaign.models import Member, PlaySession, Role
from campaign.services.sessions import is_idle, open_session
from frameworks.models import Character
from heroes.models import Hero, Quest, QuestStatus, RecoveryKind
from heroes.queries import load_sheets, quests_in_play
from rulebook.wording import counted, listed
from scenes.models import Clock, Scene, SceneStatus
from scenes.queries.board import lasting_clocks, running_scenes
from wiki.models import Note
from wiki.queries.notes import open_threads
from world.models import FactStatus
from world.queries.facts import facts_waiting_on

MOST_THREADS = 6
MOST_QUESTS = 12
MOST_PREPARED = 3


@dataclass(frozen=True)
class Errand:
    """Something that a member can do now."""

    icon: str
    words: str
    url: str
    # It opens over the page.
    is_dialog: bool = False


class Overview:
    def __init__(self, member: Member) -> None:
        self.member, self.campaign = member, member.campaign

    @cached_property
    def running(self) -> list[Scene]:
        return running_scenes(self.member)

    @cached_property
    def session(self) -> PlaySession | None:
        return open_session(self.member)

    @property
    def is_playing(self) -> bool:
        """A scene that was left running when the evening ended only waits for the next one."""
        return any(scene.downtime or self.session for scene in self.running)

    @cached_property
    def quests(self) -> list[Quest]:
        """The member's own come first."""
        quests = list(quests_in_play(self.member)) if self.campaign.is_gnosis else []
        return sorted(quests, key=lambda quest: quest.hero.owner_id != self.member.id)

    @property
    def first_quests(self) -> list[Quest]:
        return self.quests[:MOST_QUESTS]

    @cached_property
    def threads(self) -> list[Note]:
        return list(open_threads(self.member)[: MOST_THREADS + 1])

    @property
    def first_threads(self) -> list[Note]:
        return self.threads[:MOST_THREADS]

    @cached_property
    def clocks(self) -> list[Clock]:
        return lasting_clocks(self.member)

    @cached_property
    def prepared(self) -> list[Scene]:
        scenes = Scene.seen_by(self.member).filter(status=SceneStatus.PREPARED).only("title", "place")
        return list(scenes.order_by("position", "id")[:MOST_PREPARED])

    @cached_property
    def errands(self) -> list[Errand]:
        errands = self._for_the_gm() if self.member.is_gm else self._for_a_player()
        if unread := unread_posts(self.member).count():
            errands.append(Errand("speech", f"Read {counted(unread, 'new post')}", self._url("posts")))
        if self.campaign.is_gnosis:
            errands += self._facts() + self._on_own_sheets()
        return errands

    def _url(self, name: str) -> str:
        return reverse(name, args=[self.campaign.id])

    def _for_a_player(self) -> list[Errand]:
        errands = []
        if dates := dates_to_answer(self.member):
            errands.append(Errand("calendar", f"Answer {counted(len(dates), 'date')}", "#next-date"))
        if self.campaign.is_gnosis and not self._own_heroes:
            errands.append(Errand("shield", "Make your Hero", self._url("new_hero")))
        elif not (
            self.campaign.is_gnosis or Character.list_for(self.member, owner=self.member.id, retired=False)
        ):
            errands.append(Errand("shield", "Make your character", self._url("characters")))
        return errands

    def _for_the_gm(self) -> list[Errand]:
        errands = []
        if not Member.seen_by(self.member).filter(role=Role.PLAYER).exists():
            errands.append(Errand("people", "Invite your players", self._url("table")))
        if not self.campaign.session:
            errands.append(Errand("crown", "Set up the first scene", self._url("dashboard")))
        if self.session and is_idle(self.member):
            url = reverse("evening_dialog", args=[self.session.id])
            errands.append(
                Errand("hourglass", f"End play session {self.session.number}", url, is_dialog=True)
            )
        for quest in self.quests:
            if quest.status == QuestStatus.DONE:
                words = f"Reward {quest.hero.name}’s Quest “{quest.name}”"
                errands.append(
                    Errand("flag", words, reverse("quest_reward", args=[quest.id]), is_dialog=True)
                )
        if any(date.answers for date in offered_dates(self.member)):
            errands.append(Errand("calendar", "Confirm a date", "#next-date"))
        return errands

    def _facts(self) -> list[Errand]:
        statuses = list(facts_waiting_on(self.member).values_list("status", flat=True))
        counts = {"Price": statuses.count(FactStatus.PROPOSED), "Accept": statuses.count(FactStatus.PRICED)}
        return [
            Errand("scroll", f"{verb} {counted(count, 'Fact')}", self._url("facts"))
            for verb, count in counts.items()
            if count
        ]

    @cached_property
    def _own_heroes(self) -> list[Hero]:
        return [hero for hero in Hero.list_for(self.member, owner=self.member.id) if not hero.is_retired]

    def _on_own_sheets(self) -> list[Errand]:
        errands = []
        for hero in load_sheets(self.member, self._own_heroes, "recoveries", "reserves"):
            if hero.is_draft:
                url = reverse("hero_guide", args=[hero.id, "concept"])
                errands.append(Errand("shield", f"Finish making {hero.name}", url))
                continue
            if kinds := {RecoveryKind(offer.kind).label for offer in hero.recoveries}:
                url = f"{self._url('play')}?hero={hero.id}"
                errands.append(Errand("plus", f"Roll {listed(sorted(kinds))} for {hero.name}", url))
            if xp := hero.xp + sum(reserve.amount for reserve in hero.reserves):
                errands.append(
                    Errand("spark", f"Spend {hero.name}’s {xp} xp", reverse("hero", args=[hero.id]))
                )
        return errands
