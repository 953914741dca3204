"""Real Chromium against the real server.

    def test_a_player_sees_the_scene(server, screens):
        gm, player = server.account("Greta"), server.account("Olive")
        campaign = server.campaign(gm, player)
        phone = screens.phone(player)                  # a Playwright page, signed in; also screens.laptop()
        phone.goto(f"/campaigns/{campaign}/play/")
        expect(phone.get_by_role("heading")).to_be_visible()
        assert_accessible(phone)                       # axe-core, light and dark
        assert_no_sideways_scroll(phone)               # at 360 px

Without an account, a page is signed out: `screens.phone(server=server)`. Further options go to Playwright's
`new_context`. A script error, a console error, a CSP violation or a 5xx fails the test, unless it matches
`screens.tolerate(pattern)`. Chromium is the one on PATH, or the one that BOONKEEPER_TEST_CHROMIUM names.
"""

import re
from pathlib import Path

import pytest

from tests.support.programs import find
from tests.support.server import cannot_run

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-sync",
    "--disable-background-networking",
    "--disable-component-update",
]
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# Refusals and lost connections are part of play, though the browser and htmx log them as errors.
ORDINARY = [
    r"status of 4\d\d .*\(at (?!.*/static/)",
    r"Response Status Error Code 4\d\d",
    r"net::ERR_(INTERNET_DISCONNECTED|CONNECTION_|INCOMPLETE_CHUNKED|EMPTY_RESPONSE|NETWORK_CHANGED)",
    r"^console: htmx:(sendError|sendAbort|afterRequest|responseError)",
]


class Screens:
    def __init__(self, chromium):
        self._chromium, self._contexts, self._tolerated, self._seen = chromium, [], list(ORDINARY), []

    def phone(self, account=None, **options):
        size = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
        return self._page(account, **size | options)

    def laptop(self, account=None, **options):
        return self._page(account, **{"viewport": {"width": 1440, "height": 900}} | options)

    def tolerate(self, pattern):
        self._tolerated.append(pattern)

    def _page(self, account, server=None, **options):
        url = str(account.web.base_url) if account else server and server.url
        context = self._chromium.new_context(**{"base_url": url} | options)
        self._contexts.append(context)
        context.set_default_timeout(20_000)
        for name, value in account.cookies.items() if account else ():
            context.add_cookies([{"name": name, "value": value, "url": url, "httpOnly": True}])
        context.on("weberror", lambda event: self._seen.append(f"script: {event.error}"))
        context.on("console", self._note_console)
        context.on("response", self._note_response)
        return context.new_page()

    def _note_console(self, message):
        # Chromium reports a CSP violation here too.
        if message.type == "error":
            self._seen.append(f"console: {message.text} (at {message.location.get('url')})")

    def _note_response(self, response):
        if response.status >= 500:
            self._seen.append(f"status {response.status}: {response.url}")

    @property
    def faults(self):
        return [seen for seen in self._seen if not any(re.search(known, seen) for known in self._tolerated)]

    def close(self):
        for context in self._contexts:
            context.close()


def press(page, name, **options):
    button = page.get_by_role("button", name=name, **options)
    button.wait_for()
    # A page that has just opened draws its buttons before its scripts have run.
    button.page.wait_for_load_state("domcontentloaded")
    button.click()


# To axe, a button that has scrolled partly under something pinned is too small. WCAG does not count that.
RUN_AXE = """async options => {
    const unpinned = new CSSStyleSheet();
    unpinned.replaceSync(".passage.pinned, .many, .import-go { position: static }");
    document.adoptedStyleSheets = [unpinned];
    // A script hears of a new colour scheme only with the next frame.
    await new Promise(requestAnimationFrame);
    const { violations } = await axe.run(options);
    document.adoptedStyleSheets = [];
    return violations;
}"""


def assert_accessible(page, schemes=("light", "dark")):
    """No WCAG 2.2 AA violation that axe-core can find."""
    from axe_playwright_python.base import AXE_SCRIPT, AxeResults

    # axe is large, so a page keeps the copy that it has loaded.
    if not page.evaluate("Boolean(window.axe?.run)"):
        page.evaluate(AXE_SCRIPT)
    options = {"runOnly": {"type": "tag", "values": WCAG}, "resultTypes": ["violations"]}
    for scheme in schemes:
        # Colours that are still fading in would fail the contrast check.
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        found = page.evaluate(RUN_AXE, options)
        assert not found, f"{page.url} ({scheme}): {AxeResults({'violations': found}).generate_report()}"
    page.emulate_media(color_scheme="null", reduced_motion="null")


def assert_no_sideways_scroll(page, width=360):
    size = page.viewport_size
    page.set_viewport_size({**size, "width": width})
    overhang = page.evaluate(
        """width => document.documentElement.scrollWidth <= width ? null :
            [...document.querySelectorAll("body *")]
                .filter(node => node.getBoundingClientRect().right > width + 0.5)
                .slice(0, 5).map(node => node.outerHTML.slice(0, 120))""",
        width,
    )
    page.set_viewport_size(size)
    assert overhang is None, f"{page.url} scrolls sideways at {width} px: {overhang}"


@pytest.fixture(scope="session")
def chromium():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        program = find("chromium") or playwright.chromium.executable_path
        if not Path(program).exists():
            cannot_run("Install Chromium, or name it in BOONKEEPER_TEST_CHROMIUM.")
        browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def screens(chromium):
    screens = Screens(chromium)
    yield screens
    faults = screens.faults
    screens.close()
    assert not faults, "\n".join(faults)
