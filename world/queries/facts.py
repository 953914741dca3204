"""Reading Facts, and the Logos that are left for them."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import F, Max, Q, QuerySet

from campaign.models import Member, PlaySession, Role
from campaign.search import holding
from rulebook.facts import EARNING_USES, GM_LOGOS_A_PLAYER, PREGAME_LOGOS
from scenes.models import Scene, SceneStatus
from world.models import Fact, FactOrigin, FactStatus, Purse


def list_facts(member: Member, *, status: str = "", q: str = "") -> QuerySet[Fact]:
    """List the campaign's Facts, oldest first."""
    facts = Fact.seen_by(member).filter(holding(q)).select_related("creator", "pricer")
    return facts.filter(status=status) if status else facts


def facts_waiting_on(member: Member) -> QuerySet[Fact]:
    """The Facts that this member is next to price or accept."""
    if member.is_gm:
        to_price, to_accept = Q(origin=FactOrigin.PLAYER) | Q(pricer=None), Q(origin=FactOrigin.GM)
    else:
        to_price, to_accept = Q(pricer=member), Q(creator=member)
    return list_facts(member).filter(
        to_price & Q(status=FactStatus.PROPOSED) | to_accept & Q(status=FactStatus.PRICED)
    )


def facts_in_play(member: Member) -> QuerySet[Fact]:
    """The Facts whose use would earn something: a player's own, or for the GM every player's."""
    facts = list_facts(member, status=FactStatus.ACCEPTED)
    facts = facts.filter(origin=FactOrigin.PLAYER, uses__lt=F("unearned_uses") + EARNING_USES)
    return facts if member.is_gm else facts.filter(creator=member)


def players_present(member: Member) -> list[Member]:
    session = PlaySession.seen_by(member).filter(open=True).last()
    players = Member.seen_by(member).filter(role=Role.PLAYER)
    return list(players.exclude(pk__in=session.absent if session else []))


def next_pricer(member: Member) -> Member | None:
    """The player present who has gone longest without pricing a Fact of the GM's."""
    turns = Fact.seen_by(member).exclude(pricer=None).order_by().values_list("pricer").annotate(Max("id"))
    latest = dict(turns)
    return min(players_present(member), key=lambda player: latest.get(player.id, 0), default=None)


@dataclass(frozen=True)
class PlayerLogos:
    member: Member
    logos: int
    pregame: int


@dataclass(frozen=True)
class TableLogos:
    in_use: bool
    gm: int
    players: list[PlayerLogos]

    @property
    def any_pregame(self) -> bool:
        return any(player.pregame for player in self.players)


def _paid_from(member: Member, purse: Purse) -> QuerySet[Fact]:
    # Removing a Fact gives no Logos back.
    return Fact.seen_by(member, even_gone=True).filter(paid_from=purse)


def is_pregame(member: Member) -> bool:
    """Play begins with the first scene, so a session zero may be a play session."""
    return not Scene.seen_by(member).exclude(status=SceneStatus.PREPARED).exists()


def pregame_logos(member: Member) -> Counter[int]:
    """What each player has left of the Logos that are for Facts before the first scene."""
    if not is_pregame(member):
        return Counter()
    players = Member.seen_by(member).filter(role=Role.PLAYER).values_list("id", flat=True)
    spent = _paid_from(member, Purse.PREGAME).values_list("creator", flat=True)
    return Counter(dict.fromkeys(players, PREGAME_LOGOS)) - Counter(spent)


def gm_logos(member: Member) -> int:
    """What the GM has left in this play session."""
    spent = _paid_from(member, Purse.GM).filter(established=member.campaign.session).count()
    return max(0, GM_LOGOS_A_PLAYER * len(players_present(member)) - spent)


def read_logos(member: Member) -> TableLogos:
    """The Logos that each player and the GM can spend on Facts now."""
    if not member.campaign.rules.use_logos:
        return TableLogos(False, 0, [])
    pregame = pregame_logos(member)
    players = Member.seen_by(member).filter(role=Role.PLAYER)
    purses = [PlayerLogos(player, player.logos, pregame[player.id]) for player in players]
    return TableLogos(True, gm_logos(member), purses)
