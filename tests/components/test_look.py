from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_no_sideways_scroll

TONES = "power precision possibility pain favor stress blood good bad warn secret"
OUTCOMES = "critical_failure failure tie success critical_success"
EVERY_TONE = "".join(
    f'<span class="chip {tone}">{tone}</span><span class="toned {tone}">Text</span>'
    for tone in f"{TONES} {OUTCOMES}".split()
)
SAMPLER = f"""<header class="page-head"><h1>The Salt Road 1234</h1><p>Every component.</p></header>
<div class="row">{EVERY_TONE}</div><div class="notice row">{EVERY_TONE}</div>
<section class="card stack"><h2>Slip past the gate</h2><div class="row">{EVERY_TONE}</div>
<div class="row">{{% die 12 tone="power" %}}{{% die 10 tone="precision" %}}{{% die 8 tone="possibility" %}}
{{% die 6 5 %}}{{% dice 12 faces kept=9 tone="power" %}}{{% dice 10 faces best=3 tone="pain" %}}
{{% dice 8 faces kept=4 tone="possibility" %}}{{% clock 2 6 %}}{{% pips 2 3 tone="favor" %}}</div>
{{% odds_bar odds %}}{{% odds_bar odds compact=True %}}<p>Spend {{% term "favor" %}}.</p>
<label class="field"><span>Intent</span><input placeholder="Get inside"><small>One line.</small></label>
<fieldset class="segmented"><legend>Risk</legend>
<label><input type="radio" name="risk" checked><span>Safe</span></label>
<label><input type="radio" name="risk"><span>Bloody</span></label></fieldset>
<label class="check"><input type="checkbox">Hidden</label>
{{% editable "/do/" "name" "Ash" 1 label="Name" %}}{{% copy_link "http://table/join/abc" %}}
<div class="row"><button class="btn primary">Roll</button><button class="btn">Wait</button>
<button class="btn danger">Destroy</button><button class="btn quiet small">Undo</button></div></section>
{{% empty_state "No Facts yet" "Propose the first." icon="scroll" %}}"""


def test_every_component_can_be_read_by_day_and_by_night(trial):
    page = trial(SAMPLER).page
    assert_accessible(page)
    assert_no_sideways_scroll(page)


def test_a_term_explains_itself_from_the_keyboard(trial):
    page = trial(SAMPLER).page
    page.get_by_role("button", name="Favor").press("Enter")
    expect(page.locator(".tip")).to_contain_text("re-roll")
    page.keyboard.press("Escape")
    expect(page.locator(".tip")).to_have_count(0)


def test_a_link_is_copied_without_the_clipboard_api(trial):
    page = trial(SAMPLER).page
    page.get_by_role("button", name="Copy").click()
    page.get_by_label("Intent").press("Control+v")
    expect(page.get_by_label("Intent")).to_have_value("http://table/join/abc")
