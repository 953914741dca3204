"""Working the play screen and its roll panel."""

from playwright.sync_api import expect

IS_ON_TOP = """node => {
    const box = node.getBoundingClientRect();
    const x = box.left + box.width / 2;
    return [box.top + 3, box.bottom - 3].every(y => node.contains(document.elementFromPoint(x, y)));
}"""


def post_to_panel(person, hero, path="", **fields):
    """As htmx sends it, through the `table` fixture's clients."""
    return person.browser.post(f"/heroes/{hero}/panel/{path}", fields, headers={"HX-Request": "true"})


def play_on(page, stage):
    """The play screen, once it is listening."""
    page.goto(f"{stage.table.path}/play/")
    expect(page.locator("body")).to_have_attribute("data-connected", "")
    return page


def open_panel(phone):
    # For a moment after a roll, the bar takes a tap for the second half of a double tap.
    while not phone.locator("#roll-panel").is_visible():
        phone.locator("#open-panel").tap()


def close_pane(phone):
    phone.get_by_role("button", name="Back to the table").tap()


def source(page, name):
    return page.locator("#roll-panel .source", has_text=name)


def pick(phone, *names):
    for name in names:
        source(phone, name).tap()
        expect(source(phone, name)).to_have_attribute("aria-pressed", "true")


def type_dice(page, **faces):
    if not page.locator("#real-dice[open]").count():
        page.get_by_text("Real dice", exact=True).click()
    for pool, typed in faces.items():
        page.locator(f"#faces-{pool}").fill(typed)


def assert_in_sight(element):
    """From its top to its foot it is on the screen and nothing covers it, with no scrolling to find it."""
    expect(element).to_be_visible()
    assert element.evaluate(IS_ON_TOP), f"{element} is out of sight, at {element.bounding_box()}"


class Thumb:
    """Taps where a thing is on the screen. Playwright's own `tap` would first scroll to it."""

    def __init__(self, phone):
        self.phone, self.taps = phone, 0

    def tap(self, element):
        assert_in_sight(element)
        box = element.bounding_box()
        assert min(box["width"], box["height"]) >= 43.5, f"{element} is too small for a thumb"
        self.phone.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.taps += 1

    @property
    def room_to_scroll(self):
        """How far the page could be scrolled, in pixels."""
        return self.phone.evaluate("document.documentElement.scrollHeight - innerHeight")
