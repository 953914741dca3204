from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_no_sideways_scroll

WRITE = """
from campaign.models import Member
from campaign.recording.deriving import derive_missing
from wiki.models import Note
gm = Member.objects.get(campaign=id, role="gm")
Note.objects.bulk_create(
    Note(campaign_id=id, author=gm, title=title, hidden=True, private_in_source=title == "Gull 7")
    for title in ["Harbour", *(f"Gull {number}" for number in range(1, 61))]
)
derive_missing(id)
"""


def test_the_gm_reveals_tags_moves_and_removes_many_pages(server, screens):
    gm, olive = map(server.account, ("Greta", "Olive"))
    campaign = server.campaign(gm, olive)
    server.python(WRITE, id=campaign)
    screen, player = screens.phone(gm), screens.phone(olive)
    for phone in (screen, player):
        phone.goto(f"/campaigns/{campaign}/notes/")
    expect(player.get_by_role("button", name="Select")).to_have_count(0)

    def tap(name, within="body"):
        screen.locator(within).get_by_role("button", name=name, exact=True).tap()

    # All that match, but for one on the list's second page.
    tap("Select")
    screen.get_by_label("Filter the pages").fill("gull")
    tap("Select all 60")
    assert_accessible(screen)
    assert_no_sideways_scroll(screen)
    screen.get_by_role("link", name="Next").tap()
    screen.get_by_role("link", name="Gull 60").tap()
    tap("Reveal")
    expect(screen.get_by_text("Let the table read 59 pages?")).to_be_visible()
    tap("Reveal", "dialog[open]")
    expect(screen.get_by_text("Revealed 58 pages. Skipped 1 page (“Gull 7”).")).to_be_visible()
    expect(player.get_by_text("1 to 50 of 58")).to_be_visible()
    tap("Dismiss")
    screen.get_by_role("link", name="Previous").tap()

    # By touch and by keyboard. The choice outlasts someone else's edit.
    screen.get_by_role("link", name="Gull 1 (Other)").tap()
    screen.get_by_role("checkbox", name="Gull 2", exact=True).press("Space")
    olive.post(f"/campaigns/{campaign}/notes/", title="Gull 0")
    expect(screen.get_by_role("link", name="Gull 0")).to_be_visible()
    expect(screen.get_by_text("2 pages selected")).to_be_visible()
    screen.keyboard.press("Enter")
    for key in ("Tab", "Tab", "Tab", "Enter"):
        screen.keyboard.press(key)
    screen.get_by_label("Put on").fill("fence, npc")
    assert_accessible(screen)
    tap("Change the tags")
    expect(screen.get_by_text("Changed the tags of 2 pages.")).to_be_visible()
    expect(screen.get_by_role("link", name="Gull 1 (Other)")).to_be_in_viewport()
    tagged = gm.get(f"/campaigns/{campaign}/notes/?tag=npc")["results"]
    assert [page["title"] for page in tagged] == ["Gull 1", "Gull 2"]

    screen.get_by_role("checkbox", name="Gull 1", exact=True).tap()
    screen.get_by_role("checkbox", name="Gull 3", exact=True).click(modifiers=["Shift"])
    tap("Move")
    screen.get_by_role("dialog").get_by_label("Inside").press_sequentially("Harb")
    screen.get_by_role("option", name="Harbour").tap()
    tap("Move them")
    expect(screen.get_by_text("Moved 3 pages.")).to_be_visible()

    tap("Select all 61")
    tap("Remove")
    tap("Remove", "dialog[open]")
    expect(player.get_by_text("No notes yet")).to_be_visible()
    tap("Undo", "#toasts")
    screen.get_by_role("dialog").get_by_role("button", name="Undo").tap()
    expect(player.get_by_text("1 to 50 of 59")).to_be_visible()
