"""Hiding a Circumstance or a clock that the table has seen."""

from django.utils import timezone

from boonkeeper.webhooks.models import Webhook
from campaign.models import Entry
from tests.secrecy.looking import WORD, latest, numbers, tellings, undo
from tests.transfer.files import exported, imported


def clock(table, name=WORD, **fields):
    return table.gm.post(f"{table.path}/clocks/", name=name, wedges=2, **fields)["id"]


def test_a_circumstance_goes_with_every_entry_about_it_and_undo_brings_them_back(table, stage):
    fog = stage.circumstance()
    path = f"/circumstances/{stage.circumstance(name=WORD)}"
    table.gm.patch(f"{path}/", tier=2)
    undo(table)
    table.gm.patch(f"{path}/", name="Renamed")
    before = table.history(table.other)
    assert len(tellings(table)) == 4

    assert table.gm.post(f"{path}/hide/")["hidden"]
    assert tellings(table) == []
    assert table.history(table.other) == before[4:]
    assert [each["id"] for each in table.other.get(f"{stage.path}/")["circumstances"]] == [fog]
    assert table.other.send("GET", f"{table.path}/history/{before[0]['seq']}/undo/").status_code == 404
    assert table.gm.refused(f"{path}/hide/") == (422, "no_change")

    undo(table)
    assert table.history(table.other) == before


def test_hiding_twice_and_undoing_it_all_gives_back_each_entry_in_turn(table):
    path = f"/clocks/{clock(table)}"
    steps = []
    for verb in ("hide", "reveal", "hide"):
        seen = numbers(table, table.other)
        table.gm.post(f"{path}/{verb}/")
        steps.append((latest(table), seen))
    for seq, seen in reversed(steps):
        undo(table, seq)
        assert numbers(table, table.other) == seen


def test_an_entry_that_names_two_clocks_stays_hidden_while_either_is(table):
    doom = clock(table)
    tide = clock(table, "Tide", runs_into=doom)
    table.gm.post(f"/clocks/{tide}/fill/", amount=3)
    both, hidings = latest(table), []
    for each in (doom, tide):
        table.gm.post(f"/clocks/{each}/hide/")
        hidings.append(latest(table))
        assert tellings(table) == []
    undo(table, hidings[0])
    assert both not in numbers(table, table.other)
    undo(table, hidings[1])
    assert both in numbers(table, table.other)


def test_hiding_what_was_carried_leaves_the_start_of_its_scene(table, stage):
    fire = stage.circumstance(name=WORD)
    table.gm.post(f"{stage.path}/end/", carry=[fire])
    stage.start("The yard")
    start = latest(table)
    table.gm.post(f"/circumstances/{fire}/hide/")
    assert tellings(table) == []
    assert start in numbers(table, table.other)


def test_a_stored_start_that_names_it_is_hidden_too(table, stage):
    fire = stage.circumstance(name=WORD)
    table.gm.post(f"{stage.path}/end/", carry=[fire])
    stage.start("The yard")
    Entry.objects.filter(seq=latest(table)).update(text=f"The scene “The yard” begins; {WORD} carries over.")
    table.gm.post(f"/circumstances/{fire}/hide/")
    assert tellings(table) == []


def test_the_preview_names_the_rolls_and_webhooks_that_stay(table, stage):
    trap = stage.circumstance(name=WORD)
    placed = latest(table)
    stage.roll(20, settle=True)
    roll = stage.roll(20, strategy={"power": {"circumstance": trap}})
    table.owner.post(f"/rolls/{roll['id']}/settle/")
    table.gm.patch(f"/circumstances/{trap}/", name="Renamed")
    renamed = latest(table)

    def webhook(**columns):
        sent = {"sent_seq": placed, "last_sent_at": timezone.now()} | columns
        return Webhook.objects.create(
            campaign=table.campaign, sponsor=table.gm.member, kind="discord", **sent
        )

    sent = webhook()
    webhook(sent_seq=placed - 1)
    webhook(visibility="gm")
    preview = table.gm.get(f"/circumstances/{trap}/hide/")
    assert [entry["seq"] for entry in preview["entries"]] == [placed, renamed]
    assert [entry["seq"] for entry in preview["staying"]] == [roll["entry"]]
    assert preview["webhooks"] == [sent.id]
    dialog = table.gm.browser.get(f"/circumstances/{trap}/hiding/").content.decode()
    assert "The card of this roll names it" in dialog
    assert "Discord" in dialog

    table.gm.post(f"/circumstances/{trap}/hide/")
    assert roll["entry"] in numbers(table, table.other)


def test_a_hidden_countdown_leaves_its_challenge_and_says_which_roll_filled_it(table, stage):
    lock = stage.challenge(difficulty=30, countdown_wedges=6, countdown_name=WORD)
    set_at = latest(table)
    roll = stage.roll(5, challenge=lock, settle=True)
    path = f"/clocks/{table.gm.get(f'/challenges/{lock}/')['countdown']['id']}/hide/"
    assert [entry["seq"] for entry in table.gm.get(path)["staying"]] == [roll["entry"]]
    table.gm.post(path)
    assert table.other.get(f"/challenges/{lock}/")["countdown"] is None
    assert set_at in numbers(table, table.other)


def test_it_leaves_a_strategy_that_a_player_is_building(table, stage):
    trap = stage.circumstance(name=WORD)
    draft = f"/heroes/{stage.ash}/draft/"
    table.owner.patch(draft, pick={"circumstance": trap})
    table.gm.post(f"/circumstances/{trap}/hide/")
    assert table.owner.get(draft)["strategy"] == {}


def test_a_repeated_request_acts_once_and_tells_nothing_that_was_hidden_since(table, stage):
    def send(path, method="POST", **body):
        return table.owner.send(method, path, body, headers={"Idempotency-Key": path})

    placing = {"path": f"{stage.path}/circumstances/", "name": WORD, "hero": stage.ash}
    leaving = {"path": f"{stage.path}/leave/", "hero": stage.ash}
    telling = {"path": f"{stage.path}/narration/", "text": "Quiet."}
    rolling = {"path": f"{stage.path}/rolls/", **stage.body(settle=True, risk="safe")}
    placed = send(**placing).json()["id"]
    drafting = {"path": f"/heroes/{stage.ash}/draft/", "method": "PATCH", "pick": {"circumstance": placed}}
    first = [send(**request).json() for request in (telling, rolling, drafting, leaving)]
    assert WORD in str(first[-1])

    table.gm.post(f"/circumstances/{placed}/hide/")
    last = latest(table)
    assert [send(**request).json() for request in (telling, rolling)] == first[:2]
    assert send(**leaving).json() == first[-1] | {"circumstances": []}
    assert (send(**placing).status_code, send(**drafting).status_code) == (404, 409)
    assert latest(table) == last


def test_nor_does_it_tell_a_page_that_was_hidden_since(table):
    def write():
        return table.owner.send(
            "POST", f"{table.path}/notes/", {"title": WORD}, headers={"Idempotency-Key": "1"}
        )

    table.gm.post(f"/notes/{write().json()['id']}/hide/")
    assert write().status_code == 404


def test_an_imported_campaign_keeps_it_hidden_and_can_undo_that(table):
    table.gm.post(f"/clocks/{clock(table)}/hide/")
    hiding = table.history()[0]
    copy = imported(table.gm, exported(table.gm, table.path))
    assert table.gm.list(f"{copy}/history/", kind="clock_started")[0]["hidden"]
    table.gm.post(f"{copy}/history/{hiding['seq']}/undo/")
    assert not table.gm.list(f"{copy}/history/", kind="clock_started")[0]["hidden"]
    assert tellings(table) == []
