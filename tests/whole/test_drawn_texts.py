"""Every longer text is drawn for whoever is looking: a player who was told, and one who was not."""

import pytest

from boonkeeper.webhooks.messages import entry_messages
from boonkeeper.webhooks.models import Kind, Webhook
from campaign.models import Entry
from tests.secrecy.looking import WORD
from tests.support.live import display_link
from tests.support.markup import words_of
from tests.support.play import Stage
from tests.wiki.cast import ids
from tests.world.cast import accepted, note

TEXT = "See **{}** at [[Vault|the door]].\n\n![[Vault]]\n\n```pages\nshow: summary\n```"
# By screen, the texts that it draws.
SCREENS = {
    "{campaign}/play/": ["scene", "narration", "roll"],
    "{campaign}/history/": ["narration", "roll"],
    "{campaign}/feed/": ["narration", "roll"],
    "{campaign}/facts/": ["fact"],
    "{campaign}/quests/": ["quest"],
    "{hero}/": ["notes", "quest", "boon"],
}


@pytest.fixture
def stage(table):
    stage = Stage(table)
    stage.vault = note(table, "Vault", text=WORD, summary=WORD, hidden=True, known_to=ids(table.owner))
    hero = f"/heroes/{stage.ash}"
    table.gm.patch(f"{stage.path}/", description=TEXT.format("scene"), gm_note=TEXT.format("aside"))
    table.owner.patch(f"{hero}/", notes=TEXT.format("notes"))
    table.gm.post(
        f"{hero}/boons/", name="Sabre", kind="gear", tier=1, gift=True, description=TEXT.format("boon")
    )
    table.gm.post(f"{hero}/quests/", name="Dig", goal=TEXT.format("quest"), gift=True)
    accepted(table, statement=TEXT.format("fact"))
    table.gm.post(f"{stage.path}/narration/", text=TEXT.format("narration"))
    table.owner.post(f"/rolls/{stage.roll(20)['id']}/settle/", narration=TEXT.format("roll"))
    return stage


def test_each_screen_draws_its_texts_for_its_own_viewer(table, stage):
    link = f'data-note="{stage.vault}">the door</a>'
    for screen, texts in SCREENS.items():
        path = screen.format(campaign=table.path, hero=f"/heroes/{stage.ash}")
        # Those who may know look first, so that anything kept from their pages would show.
        _, told, untold = (person.browser.get(path).text for person in (table.gm, table.owner, table.other))
        for text in texts:
            assert f"<strong>{text}</strong> at <a" in untold, (path, text)
        assert (link in told, WORD in told) == (True, True), path
        assert (link in untold, WORD in untold) == (False, False), path


def test_the_dashboard_draws_the_scene_and_its_note(table, stage):
    page = table.gm.browser.get(f"{table.path}/dashboard/").text
    assert "<strong>scene</strong>" in page
    assert "<strong>aside</strong>" in page


def test_the_tv_and_the_recap_show_no_more_when_the_gm_opens_them(table, stage):
    for path in (display_link(table), f"{table.path}/display/", f"{table.path}/recap/"):
        page = table.gm.browser.get(path).text
        assert "See roll at the door" in words_of(page), path
        assert (WORD in page, "[[" in page) == (False, False), path


@pytest.mark.parametrize("kind", Kind)
def test_a_webhook_gets_a_links_words(table, kind):
    table.gm.post(f"{Stage(table).path}/narration/", text="To [[Old Mill|the mill]] and [[Inn]]")
    webhook = Webhook(campaign=table.campaign, kind=kind)
    [message] = entry_messages(webhook, Entry.objects.latest("seq"), table.owner.member)
    assert b"To the mill and Inn" in message.body
    assert b"[[" not in message.body
