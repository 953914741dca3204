"""Long polls, on the real server and behind a proxy that lets no stream through."""

import json
from urllib.parse import urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from tests.server.helpers import log_entries, process_status, reply_on, send_head
from tests.support.evening import Evening
from tests.support.tunnel import HOLDS, tunnel


@pytest.mark.parametrize("holds", HOLDS)
def test_play_and_the_pause_arrive_through_a_tunnel_that_holds_streams_back(server, screens, holds):
    evening = Evening(server)
    link = urlsplit(evening.gm.post(f"{evening.path}/display-link/")["url"]).path
    with tunnel(server, holds) as url:
        phone, tv, asked = screens.phone(evening.player, base_url=url), screens.laptop(base_url=url), []
        phone.on("request", lambda request: asked.append(request.url))
        evening.open(phone, "play")
        tv.goto(link)
        for line in ("First the rain.", "Then the wind.", "Last the bells."):
            evening.narrate(line)
        expect(phone.get_by_text("Last the bells.").first).to_be_visible()
        story = phone.locator("main").text_content()
        assert sorted(["rain.", "wind.", "bells."], key=story.index) in (
            ["rain.", "wind.", "bells."],
            ["bells.", "wind.", "rain."],
        )
        evening.roll("Over the wall")
        expect(tv.locator("main")).to_contain_text("Over the wall")

        evening.gm.post(f"{evening.path}/pause/")
        for page in (phone, tv):
            expect(page.get_by_role("heading", name="The game is paused")).to_be_visible()
        phone.get_by_role("button", name="play on").tap()
        for page in (phone, tv):
            expect(page.get_by_role("heading", name="The game is paused")).to_be_hidden()
            expect(page.get_by_text("Connection lost")).to_be_hidden()
        lines = [url for url in asked if "/live/" in url]
        assert "poll=" not in lines[0]
        assert any("poll=long" in url for url in lines)


def test_long_polls_hold_no_thread_and_are_not_ended_by_a_secret(server):
    evening = Evening(server)
    player, piece = evening.player, f"{evening.path}/history/"
    first = player.web.get(f"{evening.path}/live/", params={"piece": piece, "poll": "now"}).json()
    query = urlencode({"piece": piece, "digest": first["pieces"][piece]["digest"], "poll": "long"})
    cookie = {"Cookie": "; ".join(map("=".join, player.cookies.items()))}
    polls = [send_head(server, "GET", f"{evening.path}/live/?{query}", cookie) for _ in range(40)]
    replies = [reply_on(poll) for poll in polls]
    assert process_status(server, "Threads") < 30

    evening.gm.post(f"{evening.scene}/circumstances/", name="Pitfall", tier=1, hidden=True)
    player.web.get(f"{evening.path}/live/", params={"piece": piece, "poll": "now"})
    evening.narrate("Rain falls.")
    for poll, reply in zip(polls, replies, strict=True):
        with poll:
            html = json.load(reply)["pieces"][piece]["html"]
        assert ("Rain falls." in html, "Pitfall" in html) == (True, False)


def test_a_page_hears_of_a_write_by_another_process(server, screens):
    evening = Evening(server)
    page = evening.open(screens.phone(evening.player), "history")
    log_entries(
        server,
        int(evening.path.split("/")[-1]),
        1,
        text="Thunder rolls.",
        data={"narration": "Thunder rolls."},
    )
    expect(page.locator("#results")).to_contain_text("Thunder rolls.")
