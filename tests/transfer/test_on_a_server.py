"""Long imports and exports on the real server, beside other requests."""

import copy
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_no_sideways_scroll
from tests.support.server import wait_for
from tests.transfer.games import DICE, play_gnosis
from tests.webhooks.receiver import DISCORD, Receiver


def a_scene(server, gm):
    """A campaign's path, and a function that rolls in it."""
    path = f"/campaigns/{server.campaign(gm)}"
    hero = gm.post(f"{path}/heroes/", name="Ash", dice=DICE)["id"]
    gm.post(f"/heroes/{hero}/ready/")
    scene = gm.post(f"{path}/scenes/", title="The gate", heroes=[hero], start=True)["id"]
    body = {"hero": hero, "intent": "Slip past", "pain": 5, "risk": "safe", "settle": True}
    return path, lambda: gm.post(f"/scenes/{scene}/rolls/", **body)


def lengthened(document, rolls):
    """An export that ends in a roll, with that roll made again and again."""
    first, entry = document["roll"][-1], json.dumps(document["history"][-1])
    for step in range(1, rolls + 1):
        seq, roll = first["entry"] + step, first["id"] + step
        again = json.loads(entry.replace(f"roll:{first['id']}", f"roll:{roll}")) | {"seq": seq}
        again["data"]["roll"] = roll
        document["history"].append(again)
        document["roll"].append(copy.copy(first) | {"id": roll, "entry": seq})
    document["campaign"]["seq"] += rolls
    return json.dumps(document).encode()


def a_long_file(server, gm, rolls=3000):
    path, roll = a_scene(server, gm)
    roll()
    return lengthened(gm.get(f"{path}/export/"), rolls), roll


def send(account, file):
    return account.api.post("/campaigns/import/", content=file, timeout=300)


def is_writing(account):
    return any(running["percent"] > 15 for running in account.list("/imports/"))


def test_other_tables_roll_during_an_import_and_an_export_is_of_one_moment(server):
    gm, newcomer = server.account("Greta"), server.account("Nuria")
    file, roll = a_long_file(server, gm)
    with ThreadPoolExecutor() as pool:
        sending = pool.submit(send, newcomer, file)
        wait_for(lambda: is_writing(newcomer))
        roll()
        assert is_writing(newcomer)
        path = f"/campaigns/{sending.result().json()['id']}"
        exporting = pool.submit(newcomer.get, f"{path}/export/")
        while not exporting.done():
            newcomer.post(f"{path}/sessions/")
    document = exporting.result()
    assert len(document["history"]) == document["campaign"]["seq"] > 3000
    assert (
        len(document["playsession"]) == document["campaign"]["session"] == document["history"][-1]["session"]
    )


def test_an_import_that_is_killed_midway_leaves_nothing(start_server):
    server = start_server()
    gm = server.account("Greta")
    file, _ = a_long_file(server, gm)

    def send_in_vain():
        with suppress(httpx.HTTPError):
            send(gm, file)

    threading.Thread(target=send_in_vain).start()
    wait_for(lambda: server.python("result = Roll.objects.count() > 1"))
    server.kill()
    server.python("Import.objects.update(alive_at='2020-01-01T00:00Z')")
    assert server.python("result = Campaign.objects.count()") == 2
    server.start()
    assert len(gm.list("/campaigns/")) == 1
    wait_for(lambda: server.python("result = [Campaign.objects.count(), Roll.objects.count()]") == [1, 1])


@pytest.mark.own_database
def test_an_import_that_a_stopping_server_cuts_off_says_so_and_shows_no_progress(
    start_server, screens, tmp_path
):
    server = start_server(postgres="")
    gm = server.account("Greta")
    (tmp_path / "road.json").write_bytes(a_long_file(server, gm, rolls=12_000)[0])
    screens.tolerate("503")
    laptop = screens.laptop(gm)
    laptop.goto("/import/")
    laptop.get_by_label("Campaign file").set_input_files(tmp_path / "road.json")
    laptop.get_by_role("button", name="Import").click()
    progress = laptop.get_by_text("Checking and copying")
    expect(progress).to_be_visible(timeout=60_000)
    server.stop()
    expect(laptop.get_by_role("alert")).to_contain_text("The server was stopped")
    expect(progress).to_be_hidden()
    assert "Traceback" not in server.log
    server.start()
    assert (gm.list("/imports/"), len(gm.list("/campaigns/"))) == ([], 1)


def test_a_gm_exports_imports_and_adds_a_webhook_in_the_browser(start_server, screens):
    server = start_server(env={"BOONKEEPER_WEBHOOKS_ALLOW_PRIVATE": "1"})
    people = [server.account(name) for name in ("Greta", "Olive", "Otto")]
    path = f"/campaigns/{server.campaign(*people)}"
    play_gnosis(path, *people)
    page = screens.phone(people[0])

    def look():
        assert_accessible(page)
        assert_no_sideways_scroll(page)

    def download(name):
        with page.expect_download() as started:
            page.get_by_role("link", name=name).click()
        return started.value.path()

    page.goto(f"{path}/data/")
    look()
    campaign, hero = download("Export the campaign"), download("Export Bryn")
    page.get_by_label("Hero file").set_input_files(hero)
    page.get_by_role("button", name="Bring in").click()
    page.wait_for_url("**/heroes/*/")

    page.goto("/import/")
    page.get_by_label("Campaign file").set_input_files(hero)
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("alert")).to_contain_text("holds one Hero")
    look()
    page.get_by_label("Campaign file").set_input_files(campaign)
    page.get_by_role("button", name="Import").click()
    page.wait_for_url("**/table/")

    receiver = Receiver()
    page.goto(f"{path}/webhooks/")
    page.get_by_label("Webhook URL").fill(receiver.url + DISCORD)
    page.get_by_role("button", name="Add webhook").click()
    page.get_by_role("button", name="Send a test").click()
    expect(page.get_by_text("Working")).to_be_visible()
    look()
    receiver.close()
    assert "sesame" not in page.content() + server.log
