"""The crawl for a rare word on maps and in the web."""

import pytest

from tests.maps.cast import upload_picture
from tests.secrecy.looking import WORD
from tests.whole.test_secrets import crawl, leaks, reveal_and_undo
from tests.wiki.pictures import saved

# Where each secret pin lies, which is a secret too.
SPOT, AS_DRAWN = 0.7391, "73.91%"


def plant(gm, campaign):
    """Gives the map that the table is shown."""

    def write(title, **parts):
        return gm.post(f"{campaign}/notes/", title=title, kind="place", **parts)["id"]

    def pin(on, **values):
        return f"/pins/{gm.post(f'/notes/{on}/pins/', x=SPOT, y=SPOT, **values)['id']}"

    coast, mill = write("Coast"), write("Mill", tags=["damp"])
    lair = write(WORD, hidden=True, summary=WORD, tags=["damp"], parent=coast)
    for page in (coast, lair):
        upload_picture(gm, page, saved())
    gm.post(f"/notes/{coast}/pins/", x=0.5, y=0.5, label="Lighthouse")
    pin(coast, note=lair, label=f"{WORD} smoke")
    pin(coast, note=mill, hidden=True)
    pin(coast, title=f"{WORD} cave", hidden=True)
    pin(lair, note=mill)
    pin(lair, label=WORD)
    reveal_and_undo(gm, campaign, f"{pin(coast, label=WORD, hidden=True)}/reveal/", {})
    gm.post(f"{pin(coast, label=WORD)}/hide/")
    gm.delete(f"{pin(coast, label=WORD)}/")
    hidden_later = write(f"{WORD} ford")
    pin(coast, note=hidden_later)
    gm.post(f"/notes/{hidden_later}/hide/")

    gm.post(f"/notes/{lair}/relations/", name=WORD, target=mill)
    for target in (coast, lair):
        gm.post(f"/notes/{mill}/relations/", name=WORD, target=target, secret=True)
    gm.post(f"{campaign}/scenes/", title="Below", place_note=lair, start=True)
    gm.post(f"/notes/{coast}/show/")
    return coast


@pytest.mark.slow
def test_a_player_finds_no_secret_pin_or_relation(start_server):
    server = start_server(env={"BOONKEEPER_RATE_LIMIT": "0"})
    gm, player = map(server.account, ("Greta", "Olive"))
    campaign = server.campaign(gm, player)
    path = f"/campaigns/{campaign}"
    coast = plant(gm, path)
    [last] = gm.get(f"{path}/history/", limit=1)["results"]

    found = crawl(server, gm, player, campaign, last["seq"])
    found["the web of a tag"] = player.web.get(f"{path}/notes/web/?tag=damp").text
    assert leaks(found) == []
    telling = (str(SPOT), AS_DRAWN, "The party is here")
    assert [url for url, text in found.items() if any(each in text for each in telling)] == []
    for url in (f"/notes/{coast}/map/", "the table display", "the players' edition"):
        assert "Lighthouse" in found[url]
    for view in ("map", "web"):
        assert WORD in gm.web.get(f"/notes/{coast}/{view}/").text
