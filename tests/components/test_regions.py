"""When a live region asks the server, and when it holds back."""

import pytest
from playwright.sync_api import expect

from tests.support.server import wait_for

# A stream that the test speaks for, and a timeout that follows the test's clock as the browser's own does not.
STAND_INS = """
window.EventSource = class extends EventTarget {
  constructor() {
    super();
    window.stream = this;
    queueMicrotask(() => this.dispatchEvent(new Event("open")));
  }
  close() {}
};
AbortSignal.timeout = (delay) => {
  const timer = new AbortController();
  setTimeout(() => timer.abort(), delay);
  return timer.signal;
};
"""


def hear(page, event):
    page.evaluate("event => stream.dispatchEvent(new Event(event))", event)


@pytest.fixture
def waiting(server, screens):
    """A phone whose region has asked for a change, and the requests that the server has yet to answer."""
    gm = server.account("Greta")
    campaign, phone, asked = f"/campaigns/{server.campaign(gm)}", screens.phone(gm), []
    phone.clock.install()
    phone.add_init_script(STAND_INS)
    phone.goto(f"{campaign}/session-zero/")
    phone.route("**/session-zero/", lambda route: asked.append(route))
    gm.post(f"{campaign}/boundaries/", text="Drowning")
    hear(phone, "changed")
    wait_for(lambda: phone.title() and asked)
    return phone, asked


def test_a_region_does_not_ask_again_while_the_server_works_on_its_request(waiting):
    phone, asked = waiting
    for _ in range(12):
        phone.clock.run_for(10_000)
        hear(phone, "changed")
    assert len(asked) == 1
    asked[0].continue_()
    expect(phone.locator("#boundaries li")).to_contain_text("Drowning")
    # One more request covers all the changes that were heard of meanwhile.
    wait_for(lambda: phone.title() and len(asked) == 2)


def test_a_request_on_a_dead_connection_does_not_hold_its_region_up(waiting):
    phone, _ = waiting
    phone.route("**/session-zero/", lambda route: route.continue_())
    phone.clock.run_for(45_000)
    expect(phone.locator("#boundaries li")).to_contain_text("Drowning")
