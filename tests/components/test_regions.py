"""When a page asks the server for news, and when it holds back."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.server import wait_for

# Streams that the test speaks for.
STAND_IN = """
window.streams = [];
window.EventSource = class extends EventTarget {
  constructor(url) {
    super();
    this.url = url;
    streams.push(this);
  }
  close() {}
};
"""


def hear(page, event, **message):
    send = "([event, data]) => streams.at(-1).dispatchEvent(new MessageEvent(event, { data }))"
    page.evaluate(send, [event, json.dumps(message)])


def streams_opened(page):
    return page.evaluate("streams.length")


@pytest.fixture
def waiting(server, screens):
    """A phone whose stream is open and has brought nothing yet, while a change waits for it."""
    gm = server.account("Greta")
    campaign, phone = f"/campaigns/{server.campaign(gm)}", screens.phone(gm)
    phone.clock.install(time=0)
    phone.clock.pause_at(60)
    phone.add_init_script(STAND_IN)
    phone.goto(f"{campaign}/session-zero/")
    phone.clock.run_for(100)
    hear(phone, "ping")
    gm.post(f"{campaign}/boundaries/", text="Drowning")
    return phone


def test_a_page_does_not_ask_again_while_the_server_works_on_its_request(waiting):
    for _ in range(12):
        waiting.clock.run_for(5_000)
        hear(waiting, "ping")
        waiting.evaluate("import('/static/js/regions.js').then(regions => void regions.refresh())")
    assert streams_opened(waiting) == 1
    hear(waiting, "message", pieces={})
    # One more request covers all that was wanted meanwhile.
    assert streams_opened(waiting) == 2


def test_a_stream_that_falls_silent_does_not_hold_the_page_up(waiting):
    waiting.clock.run_for(13_000)
    expect(waiting.locator("#boundaries li")).to_contain_text("Drowning")


def test_a_page_says_so_when_its_polls_fail_too(waiting):
    waiting.route("**/live/*", lambda route: route.abort("connectionreset"))

    def warned():
        waiting.clock.run_for(1_000)
        return waiting.get_by_text("Connection lost").is_visible()

    waiting.clock.run_for(12_000)
    wait_for(warned)
