from boonkeeper.demo.frameworks import build_frameworks_demo
from tests.support.table import Person


def test_the_demo_plays_on_after_an_export_and_import(db):
    referee = Person("Greta")
    campaign = build_frameworks_demo(referee.user, Person("Olive").user)
    exported = b"".join(referee.send("GET", f"/campaigns/{campaign.id}/export/"))
    response = referee.api.post("/api/v1/campaigns/import/", exported, "application/json")
    assert response.status_code == 201, response.content
    path = f"/campaigns/{response.json()['id']}"
    wren, bram = referee.list(f"{path}/characters/")
    checks = f"/scenes/{referee.list(f'{path}/scenes/', status='running')[0]['id']}/checks/"
    assert [check["character"] for check in referee.list(checks)] == [wren["id"], bram["id"], wren["id"]]
    assert referee.post(checks, character=bram["id"], score="Move")["penalties"] == 3
    assert "The watchman" in referee.browser.get(f"{path}/history/").content.decode()
