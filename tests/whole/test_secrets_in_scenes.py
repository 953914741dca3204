"""The crawl for secrets, where scenes meet the wiki: one player is shown a page, and one is not."""

from tests.secrecy.looking import WORD
from tests.support.heroes import id_of
from tests.support.play import staged
from tests.whole.test_secrets import crawl, leaks
from tests.wiki.pictures import saved

# In the page that is shown to one player. `WORD` is in what nobody is shown.
SHOWN = "Quagga"


def plant(stage):
    """Gives the id of the page that only `stage.other` is shown."""
    gm, campaign = stage.gm, stage.table.path

    def page(title, **fields):
        made = gm.post(f"{campaign}/notes/", title=title, summary=title, text=title, hidden=True, **fields)
        gm.post(f"/notes/{made['id']}/secrets/", text=WORD)
        return made["id"]

    lair = page(WORD, kind="place", circumstances=[{"name": WORD, "tier": 1, "hidden": True}])
    villain = page(f"{WORD} himself", opposition={"difficulty": 30, "wedges": 4, "risk": "safe"})
    friend = page(SHOWN, gm_note=WORD)
    gm.patch(f"{stage.path}/", place_note=lair, cast_notes=[villain, friend], gm_note=WORD)

    picture = gm.api.post(f"/notes/{villain}/image/", files={"picture": (f"{WORD}.jpg", saved())}).json()[
        "image"
    ]
    gm.post(f"{stage.path}/challenges/", note=villain, hidden=True)
    for masked in (True, False):
        stage.roll(challenge=stage.challenge("A rider", note=villain, note_hidden=masked), settle=True)
    gm.post(f"/challenges/{stage.challenge(WORD, pain=4, wedges=2)}/hide/")
    stage.next_scene()

    gm.patch(f"{stage.path}/", place_note=lair, cast_notes=[villain, friend])
    gm.post(f"/notes/{lair}/show/")
    gm.post(f"/notes/{lair}/hide/")
    gm.post(f"/notes/{villain}/show/", picture=picture)
    seat = next(each["id"] for each in gm.list(f"{campaign}/members/") if each["name"] == "Otto")
    gm.post(f"/notes/{friend}/show/", to=[seat])
    return friend


def test_each_player_finds_what_they_were_shown_and_no_more(start_server):
    server = start_server(env={"BOONKEEPER_RATE_LIMIT": "0"})
    stage = staged(server)
    friend, campaign = plant(stage), id_of(stage.table.path)
    last = stage.gm.post(f"{stage.path}/narration/", text="The end.")["seq"]
    untold, told = (crawl(server, stage.gm, player, campaign, last) for player in (stage.owner, stage.other))

    assert leaks(untold) == leaks(told) == []
    assert [url for url, text in untold.items() if SHOWN in text] == []
    for url in (f"/notes/{friend}/", f"{stage.path}/", f"{stage.table.path}/play/"):
        assert SHOWN in told[url]
    assert SHOWN not in told["the table display"] + told["the GM's recap"]
