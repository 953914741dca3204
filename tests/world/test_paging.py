"""The Facts page, in a campaign with many."""

import html
import re

import pytest

from campaign.recording.deriving import derive_missing
from tests.support.play import Stage
from world.models import Fact, FactStatus


@pytest.fixture
def many(table):
    """45 true Facts, after one that has waited for its Price since before them all."""
    facts = [Fact(statement="Gulls are holy", status=FactStatus.PROPOSED)]
    facts += [Fact(statement=f"Law {number}.", status=FactStatus.ACCEPTED) for number in range(45)]
    for fact in facts:
        fact.campaign, fact.creator = table.campaign, table.owner.member
    Fact.objects.bulk_create(facts)
    derive_missing(table.campaign.id)
    return facts


def read(table, query=""):
    text = table.other.browser.get(f"{table.path}/facts/{query}").text
    links = {rel: html.unescape(href) for rel, href in re.findall(r'rel="(prev|next)" href="(.*?)"', text)}
    return [int(number) for number in re.findall(r"Law (\d+)\.", text)], links, text


def test_the_pages_hold_each_fact_once_and_lead_back(table, many):
    first, links, text = read(table)
    assert first == list(range(44, 24, -1))
    assert "Gulls are holy" in text
    assert "prev" not in links
    second, links, _ = read(table, links["next"])
    assert second == list(range(24, 4, -1))
    last, links, _ = read(table, links["next"])
    assert last == [4, 3, 2, 1, 0]
    assert "next" not in links
    assert read(table, links["prev"])[0] == second


def test_words_narrow_it(table, many):
    assert read(table, "?q=law+44")[0] == [44]
    assert "No Fact has those words" in read(table, "?q=quokka")[2]


def test_a_search_result_leads_to_the_page_that_holds_an_old_fact(table, many):
    found = table.other.browser.get(f"{table.path}/search/?q=gulls").text
    assert f"/facts/?start={many[0].id}#fact-{many[0].id}" in found
    for fact in many[:2]:
        assert f'id="fact-{fact.id}"' in read(table, f"?start={fact.id}")[2]


def test_the_play_screen_offers_only_the_newest(table, many):
    Stage(table)
    text = table.owner.browser.get(f"{table.path}/play/").text
    offered = re.findall(r'id="fact-in-play-(\d+)"', text)
    assert offered == [str(fact.id) for fact in many[:-11:-1]]
    assert "The others are under All Facts" in text
