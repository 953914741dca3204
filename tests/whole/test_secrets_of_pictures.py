"""The crawl for the names of secret pictures, and for what search and quick find give away."""

import pytest

from tests.secrecy.looking import WORD
from tests.whole.test_secrets import crawl, leaks
from tests.wiki.pictures import saved

TOLD = "Quillwort"


@pytest.mark.slow
def test_each_player_finds_only_the_pictures_that_they_were_told_of(start_server):
    server = start_server(env={"BOONKEEPER_RATE_LIMIT": "0"})
    gm, told, untold = map(server.account, ("Greta", "Olive", "Otto"))
    campaign = server.campaign(gm, told, untold)
    path = f"/campaigns/{campaign}"
    seat = next(each["id"] for each in gm.list(f"{path}/members/") if each["name"] == "Olive")

    def add(where, name):
        return gm.api.post(f"{where}/pictures/", files={"picture": (f"{name}.png", saved())}).json()["id"]

    reeve = f"/notes/{gm.post(f'{path}/notes/', title='Reeve', gm_note=f'![[{WORD}.png]]')['id']}"
    kept, unplaced, shared = add(reeve, WORD), add(path, f"{WORD} unplaced"), add(reeve, TOLD)
    secret = gm.post(f"{reeve}/secrets/", text=f"![[{TOLD}.png]]")["id"]
    gm.post(f"/secrets/{secret}/reveal/", to=[seat])
    gm.post(f"{path}/notes/", title="Lair", aliases=[WORD], tags=[WORD], hidden=True)
    gm.post(f"{path}/scenes/", title=WORD)
    gm.post(f"{path}/notes/", title="The end")
    [last] = gm.get(f"{path}/history/", limit=1)["results"]

    for player, knows in ((told, True), (untold, False)):
        found = crawl(server, gm, player, campaign, last["seq"])
        assert {f"{path}/find/", f"{path}/find/links/", f"{reeve}/over/"} <= found.keys()
        assert leaks(found) == []
        assert any(TOLD in text for text in found.values()) == knows
        served = [player.web.get(f"/pictures/{each}/").is_success for each in (kept, unplaced, shared)]
        assert served == [False, False, knows]
    assert WORD in gm.web.get(f"{path}/find/", params={"q": WORD[:4]}).text
