"""The page of a Kith or Location Boon. Nothing is stored: it is found as a link is, for each viewer."""

from collections.abc import Iterable

from django.db.models import QuerySet

from campaign.models import Member
from heroes.models import Boon
from rulebook.boons import KITH
from rulebook.terms import BoonKind
from wiki.finder import Finder
from wiki.links import spelled
from wiki.text.parsing import named_in

WITH_A_PAGE = (*KITH, BoonKind.LOCATION)


def page_title_of(boon: Boon) -> str:
    """“Mother Gull, a fence” is Mother Gull."""
    return boon.name.partition(",")[0].strip() or boon.name


def _candidates(boon: Boon) -> list[str]:
    """The best first. A link that opens the description is how a player chooses the page."""
    names = [spelled(boon.name), spelled(page_title_of(boon))]
    if boon.description.startswith("[["):
        return [link.target for link in named_in(boon.description).links[:1]] + names
    return names


def pages_of_boons(member: Member, boons: Iterable[Boon]) -> dict[int, int]:
    """The id of each Boon's page, by the Boon's id, where it has one that this member can see."""
    candidates = {boon.id: _candidates(boon) for boon in boons if boon.kind in WITH_A_PAGE}
    finder = Finder(member)
    finder.prepare(target for targets in candidates.values() for target in targets)
    pages = {}
    for boon_id, targets in candidates.items():
        if page := next(filter(None, map(finder.page_id, targets)), None):
            pages[boon_id] = page
    return pages


def _boons_with_pages(member: Member) -> QuerySet[Boon]:
    boons = Boon.seen_by(member).filter(kind__in=WITH_A_PAGE, hero__gone=False).select_related("hero")
    return boons.only("name", "kind", "tier", "description", "hero__name")


def boons_of_page(member: Member, note_id: int) -> list[Boon]:
    boons = list(_boons_with_pages(member))
    pages = pages_of_boons(member, boons)
    return [boon for boon in boons if pages.get(boon.id) == note_id]
