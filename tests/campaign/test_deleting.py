from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from campaign.models import Campaign, Entry, Member, Picture, Token
from campaign.services.campaigns import create_campaign, delete_campaign
from tests.support.table import DICE, Person


def row_counts():
    return {model.__name__: model._default_manager.count() for model in apps.get_models()}


def keyed(person, path, **body):
    response = person.send("POST", path, body, headers={"Idempotency-Key": f"{path} {sorted(body)}"})
    assert response.status_code < 300, response.content
    return response.json() if response.content else None


def test_deleting_a_campaign_leaves_no_row_behind_and_touches_no_other(table):
    keyed(table.owner, "/campaigns/", name="Another")
    before = row_counts()
    campaign = keyed(table.gm, "/campaigns/", name="Tides")["id"]
    path = f"/campaigns/{campaign}"
    member = keyed(table.owner, f"/invites/{keyed(table.gm, f'{path}/invites/')['code']}/accept/")
    hero = keyed(table.owner, f"{path}/heroes/", name="Ash", dice=DICE)
    keyed(table.owner, f"/heroes/{hero['id']}/boons/", name="Knots", kind="talent", tier=1)
    keyed(table.owner, f"/heroes/{hero['id']}/ready/")
    scene = keyed(table.gm, f"{path}/scenes/", title="The quay", heroes=[hero["id"]])
    keyed(table.gm, f"/scenes/{scene['id']}/start/")
    keyed(table.owner, f"/scenes/{scene['id']}/rolls/", hero=hero["id"], intent="Cast off", pain=3)
    keyed(table.owner, f"{path}/boundaries/", text="Drowning")
    keyed(table.gm, f"/members/{member['id']}/link/")
    keyed(table.gm, f"{path}/webhooks/", url="https://hooks.example/table")
    Picture.objects.create(campaign_id=campaign, width=1, height=1, content=b"x")
    Token.objects.create(user=table.owner.user, digest="narrow", name="Overlay", campaign_id=campaign)
    keyed(table.gm, f"{path}/delete/", confirm=" tides ")
    connection.check_constraints()
    assert row_counts() == before


def test_deleting_a_campaign_takes_the_same_queries_however_long_its_history(table):
    def queries(entries):
        campaign = create_campaign(table.gm.user, name="Tides")
        gm = Member.objects.get(campaign=campaign)
        Entry.objects.bulk_create(Entry(campaign=campaign, seq=2 + n, actor=gm) for n in range(entries))
        with CaptureQueriesContext(connection) as asked:
            delete_campaign(gm, confirm="Tides")
        return len(asked)

    assert queries(2000) == queries(1)


def test_deleting_needs_the_name_typed_out(table):
    assert table.gm.refused(f"{table.path}/delete/") == (400, "invalid")
    assert table.gm.refused(f"{table.path}/delete/", confirm="The Salt") == (400, "invalid")
    assert table.owner.refused("/account/delete/", confirm="otto") == (400, "invalid")


def test_deleting_an_account_retires_its_seat_and_keeps_its_history(table):
    browser = table.owner.browser
    table.owner.patch(f"/members/{table.owner.member.id}/", name="Liv")
    assert table.owner.send("POST", "/account/delete/", {"confirm": "olive"}).status_code == 204
    assert not User.objects.filter(username="olive").exists()
    assert table.owner.send("GET", "/campaigns/").status_code == 401
    assert browser.get("/").status_code == 302
    assert [member["name"] for member in table.gm.list(f"{table.path}/members/")] == ["Greta", "Otto"]
    assert [entry["text"] for entry in table.history()[:2]] == [
        "Liv leaves the table.",
        "Olive is now called Liv.",
    ]


def test_the_only_gm_of_a_table_with_players_must_hand_over_first(table):
    table.gm.post("/campaigns/", name="Mine alone")
    assert table.gm.refused("/account/delete/", confirm="greta") == (422, "last_gm")
    assert "Others still need you" in table.gm.browser.get("/account/delete/").text
    table.gm.patch(f"/members/{table.owner.member.id}/", role="gm")
    table.gm.post("/account/delete/", confirm="greta")
    assert [campaign.name for campaign in Campaign.objects.all()] == ["The Salt Road"]


def test_a_campaign_with_nobody_else_goes_with_the_account(db):
    before = row_counts()
    hermit = Person("Wren")
    campaign = keyed(hermit, "/campaigns/", name="Tides")
    Member.objects.create(campaign_id=campaign["id"], name="An imported seat")
    keyed(hermit, "/account/delete/", confirm="wren")
    assert row_counts() == before
