import pytest
from playwright.sync_api import expect

ADD = """<details><summary>New Prop</summary><form method="post" action="/do/props/" {}>
<input name="name" aria-label="Name"><button>Add</button></form></details>"""
EDIT = """<form method="post" action="/do/heroes/1/edit/"><input type="hidden" name="version" value="3">
<input name="name" aria-label="Name" value="Ash"><input name="trouble" aria-label="Trouble" value="Debts">
<button>Save</button></form>"""


def add(page, name="Rope"):
    page.get_by_text("New Prop").click()
    page.get_by_label("Name").fill(name)
    page.get_by_role("button", name="Add").click()


def test_a_form_that_succeeds_resets_and_closes(trial):
    view = trial(ADD.format('data-toast="Added."'))
    add(view.page)
    expect(view.page.get_by_text("Added.")).to_be_visible()
    expect(view.page.get_by_label("Name")).to_be_hidden()
    expect(view.page.get_by_label("Name")).to_have_value("")
    assert view.sent == [{"name": ["Rope"]}]


def test_a_refusal_is_shown_and_keeps_the_input(trial):
    view = trial(ADD.format(""))
    view.replies = [(400, {"code": "invalid", "detail": "<b>Too long.</b>", "fields": {"name": ["x"]}})]
    add(view.page)
    expect(view.page.get_by_role("alert")).to_have_text("<b>Too long.</b>")
    expect(view.page.get_by_label("Name")).to_have_value("Rope")
    expect(view.page.get_by_label("Name")).to_have_attribute("aria-invalid", "true")


def test_a_request_keeps_its_key_only_until_it_is_answered(trial):
    view = trial(ADD.format("data-keep"))
    view.replies = [None, (422, {"detail": "No."}), (422, {"detail": "Still no."})]
    add(view.page)
    for said in ("connection was lost", "No."):
        expect(view.page.get_by_role("alert")).to_contain_text(said)
        view.page.get_by_label("Name").press("Enter")
    expect(view.page.get_by_role("alert")).to_have_text("Still no.")
    assert view.keys[0] == view.keys[1] != view.keys[2]


@pytest.mark.smoke
def test_a_double_tap_sends_once(trial):
    view = trial('<button data-post="/do/favor/" data-send="amount=1" data-toast="Given.">Favor</button>')
    view.page.get_by_role("button", name="Favor").dblclick()
    expect(view.page.get_by_text("Given.")).to_be_visible()
    assert view.sent == [{"amount": ["1"]}]


def test_a_conflict_keeps_the_text_and_saving_again_wins(trial):
    view = trial(EDIT.replace("<form", '<form data-toast="Saved."'))
    stale = {"code": "stale_version", "detail": "Changed.", "version": 7, "current": {"name": "Cinder"}}
    view.replies = [(409, stale), (200, {"version": 8})]
    view.page.get_by_label("Name").fill("Ember")
    view.page.get_by_label("Name").press("Enter")
    expect(view.page.get_by_role("alert")).to_contain_text("Cinder")
    view.page.get_by_label("Name").press("Enter")
    expect(view.page.get_by_text("Saved.")).to_be_visible()
    expect(view.page.get_by_label("Name")).to_have_value("Ember")
    assert view.sent == [{"version": ["3"], "name": ["Ember"]}, {"version": ["7"], "name": ["Ember"]}]


def test_nothing_is_sent_until_it_is_confirmed(trial):
    view = trial('<button data-post="/do/x/" data-confirm="Really?" data-toast="Gone.">Destroy</button>')
    for answer in ("Cancel", "Destroy"):
        assert not view.sent
        view.page.get_by_role("main").get_by_role("button").click()
        view.page.get_by_role("dialog").get_by_role("button", name=answer).click()
        expect(view.page.locator("dialog")).to_have_count(0)
    expect(view.page.get_by_text("Gone.")).to_be_visible()
    assert len(view.sent) == 1


def test_a_reply_can_lead_to_the_next_page(trial):
    view = trial(ADD.format('data-next="/trial/{id}"'))
    view.replies = [(201, {"id": 41})]
    add(view.page)
    view.page.wait_for_url("**/trial/41")


def test_a_link_shown_once_outlasts_an_update(trial):
    body = f"""<div id="links" data-live>{ADD.format('data-show="url" data-show-label="Your link"')}</div>"""
    view = trial(body)
    view.replies = [(201, {"url": "http://table/join/abc"})]
    add(view.page)
    view.update(body.replace("</button>", "</button><div>More</div>"))
    expect(view.page.get_by_label("Your link")).to_have_value("http://table/join/abc")


def test_a_field_that_does_not_apply_is_not_sent(trial):
    view = trial(
        """<form method="post" action="/do/boons/" data-autosave data-toast="Saved.">
        <select name="kind" aria-label="Kind"><option>gear</option><option>contact</option></select>
        <label data-when="kind!=contact">Tier <input name="tier" value="1"></label></form>"""
    )
    expect(view.page.get_by_label("Tier")).to_be_visible()
    view.page.get_by_label("Kind").select_option("contact")
    expect(view.page.get_by_text("Saved.")).to_be_visible()
    expect(view.page.get_by_label("Tier")).to_be_hidden()
    assert view.sent == [{"kind": ["contact"]}]


def test_an_autosave_never_wins_a_conflict_by_itself(trial):
    view = trial(EDIT.replace("<form", '<form data-autosave data-toast="Saved."'))
    view.replies = [(409, {"code": "stale_version", "detail": "Changed.", "version": 7, "current": {}})]
    view.page.get_by_label("Name").fill("Ember")
    view.page.get_by_role("button", name="Save").click(delay=300)
    expect(view.page.get_by_role("alert")).to_contain_text("Changed.")
    view.page.get_by_label("Trouble").fill("Old feud")
    view.page.get_by_label("Trouble").blur()
    view.page.get_by_role("button", name="Save").click()
    expect(view.page.get_by_text("Saved.")).to_be_visible()
    assert [sent["version"] for sent in view.sent] == [["3"], ["7"]]


def test_skipping_blanks_keeps_the_pick_of_a_group_that_has_a_blank_choice(trial):
    view = trial("""<form method="post" action="/do/x/" data-skip-blank data-toast="Sent.">
    <input type="radio" name="reach" value="" aria-label="None" checked>
    <input type="radio" name="reach" value="close" aria-label="Close">
    <input name="why" aria-label="Why"><button>Send</button></form>""")
    view.page.get_by_label("Close").check()
    view.page.get_by_role("button", name="Send").click()
    expect(view.page.get_by_text("Sent.")).to_be_visible()
    assert view.sent == [{"reach": ["close"]}]
