"""Every page that a member can reach in the demo campaign, and no word of the other game on any."""

import re
from html import unescape
from urllib.parse import urljoin, urlsplit

import pytest

from boonkeeper.demo.frameworks import build_frameworks_demo
from campaign.models import Member
from tests.support.table import Person
from wiki.services.notes import write_note

GNOSIS_TERMS = re.compile(
    r"\b(?:(?i:hero(?:es)?|favor|boons?|circumstances?|logos|gnosis|high concept|pain pool|flashbacks?)"
    r"|First Aid|GM|Facts?|Props?|Quests?|Paths?|Edges?|Stress|Blood"
    r"|Trauma|Wounds|Strategy|Intent|Consequences?|xp)\b"
)
LINKS = re.compile(r'\b(?:href|data-dialog|data-live)="([^"#]+)')
SPOKEN = re.compile(r'\b(?:aria-label|title|placeholder|alt|data-(?:toast|confirm|tip|announce))="([^"]*)"')
# An account's own pages span both games.
IN_A_CAMPAIGN = re.compile(r"/(campaigns|characters|scenes|notes)/\d")


def crawl(browser, start):
    """Each page's address and HTML. Addresses that differ only in their numbers are followed a few times."""
    waiting, shapes = [start], []
    seen = set(waiting)
    while waiting:
        response = browser.get(address := waiting.pop(), follow=True)
        assert response.status_code == 200, address
        if not response["Content-Type"].startswith(("text/html", "text/markdown")):
            continue
        html = response.content.decode()
        yield address, html
        for link in {urljoin(address, unescape(found)) for found in LINKS.findall(html)} - seen:
            parts = urlsplit(link)
            shape = re.sub(r"\d+", "", parts.path + str(sorted(re.findall(r"(\w+)=", parts.query))))
            if IN_A_CAMPAIGN.match(link) and shapes.count(shape) < 3:
                seen.add(link)
                shapes.append(shape)
                waiting.append(link)


@pytest.mark.parametrize("role", ["referee", "player"])
def test_no_gnosis_term_shows_in_a_frameworks_campaign(db, role):
    people = {name: Person(name.title()) for name in ("referee", "player")}
    campaign = build_frameworks_demo(people["referee"].user, people["player"].user)
    referee = Member.objects.get(campaign=campaign, user=people["referee"].user)
    write_note(referee, title="The box", text="Heavy. See [[The key]].", gm_note="It ticks.")
    pages = dict(crawl(people[role].browser, f"/campaigns/{campaign.id}/"))
    for page in ("play", "characters", "history", "notes", "table"):
        assert f"/campaigns/{campaign.id}/{page}/" in pages
    found = set()
    for address, html in pages.items():
        words = " ".join([re.sub(r"<[^>]*>", " ", html), *SPOKEN.findall(html)])
        found |= {(urlsplit(address).path, term) for term in GNOSIS_TERMS.findall(words)}
    assert not found, sorted(found)
