"""The crawl for a rare word in a wiki, by a player who was told and by one who was not."""

import pytest

from tests.secrecy.looking import WORD
from tests.whole.test_secrets import crawl, leaks

TOLD = "Quillwort"


def plant(gm, told, campaign):
    """`WORD` is kept from both players, and `TOLD` is for one. Gives the page that both can see."""
    seat = next(each["id"] for each in gm.list(f"{campaign}/members/") if each["name"] == "Olive")

    def write(title, by=gm, **parts):
        return by.post(f"{campaign}/notes/", title=title, **parts)["id"]

    def undo_latest():
        [entry] = gm.get(f"{campaign}/history/", limit=1)["results"]
        gm.post(f"{campaign}/history/{entry['seq']}/undo/")

    def secret(text):
        return f"/secrets/{gm.post(f'/notes/{reeve}/secrets/', text=text)['id']}"

    def all_over(word):
        lines = [{"name": word, "value": f"[[Reeve]] [[{word} unwritten]]"}]
        return {
            "summary": word,
            "tags": [word],
            "aliases": [f"Old {word}"],
            "properties": lines,
            "text": word,
        }

    lair = write(WORD, hidden=True, **all_over(WORD))
    reeve = write(
        "Reeve",
        parent=lair,
        text=f"Tall. %%{WORD}%%\n\n> [!gm]\n> [[{WORD} below]]",
        gm_note=f"[[{WORD} in the margin]]",
        circumstances=[{"name": WORD, "condition": WORD}],
    )
    write(f"{WORD} inside", parent=reeve, hidden=True)
    write(TOLD, parent=reeve, hidden=True, known_to=[seat], **all_over(TOLD))
    gm.post(f"{secret(f'[[{TOLD} again]]')}/reveal/", to=[seat])

    # Told, and then taken back in each way.
    for to in ({"to": [seat]}, {}):
        gm.post(f"{secret(WORD)}/reveal/", **to)
        undo_latest()
        hidden_again, removed = secret(WORD), secret(WORD)
        for path in (hidden_again, removed):
            gm.post(f"{path}/reveal/", **to)
        gm.post(f"{hidden_again}/hide/")
        gm.delete(f"{removed}/")
    from_one = secret(f"{TOLD} once more")
    gm.post(f"{from_one}/reveal/")
    other = next(each["id"] for each in gm.list(f"{campaign}/members/") if each["name"] == "Otto")
    gm.post(f"{from_one}/hide/", to=[other])

    # Many pages at once, with a secret one among them.
    def to_many(verb, pages, **body):
        gm.post(f"{campaign}/notes/{verb}/", ids=pages, **body)

    cellar, ferry = write(f"{WORD} cellar", hidden=True), write("Ferry")
    to_many("reveal", [cellar])
    to_many("hide", [cellar])
    to_many("tag", [cellar], add=[WORD])
    to_many("tag", [cellar, ferry], add=["damp"])
    to_many("move", [cellar, ferry], parent=lair)
    to_many("remove", [cellar, ferry])
    undo_latest()

    # Earlier wordings, and a slip that was undone.
    masked = write(f"{WORD} masked", hidden=True, **all_over(WORD))
    plain = {"summary": "", "tags": [], "aliases": [], "properties": [], "text": "Plain"}
    gm.patch(f"/notes/{masked}/", title="Rider", hidden=False, **plain)
    gm.patch(f"/notes/{reeve}/", summary=WORD)
    undo_latest()
    mill = write("Mill", by=told)
    gm.post(f"/notes/{mill}/secrets/", text=WORD)
    told.delete(f"/notes/{mill}/")
    return reeve


@pytest.mark.slow
def test_each_player_finds_only_what_they_were_told(start_server):
    server = start_server(env={"BOONKEEPER_RATE_LIMIT": "0"})
    gm, told, untold = map(server.account, ("Greta", "Olive", "Otto"))
    campaign = server.campaign(gm, told, untold)
    path = f"/campaigns/{campaign}"
    reeve = plant(gm, told, path)
    gm.post(f"{path}/notes/", title="The end")
    [last] = gm.get(f"{path}/history/", limit=1)["results"]

    def holding_told(found):
        return {url for url, text in found.items() if TOLD.lower() in text.lower()}

    found = crawl(server, gm, untold, campaign, last["seq"])
    assert (leaks(found), holding_told(found)) == ([], set())
    found = crawl(server, gm, told, campaign, last["seq"])
    assert leaks(found) == []
    assert holding_told(found) >= {
        f"/notes/{reeve}/",
        f"/api/v1/notes/{reeve}/secrets/",
        f"/api/v1{path}/relations/",
        f"/api/v1{path}/history/",
        f"/api/v1{path}/notes/export/",
        *(f"{path}/notes/{part}" for part in ("", "tags/", "lately/", "unwritten/")),
    }
    assert not holding_told(found) & {"the GM's recap", "the table display", "the players' edition"}
    assert WORD in gm.web.get(f"/notes/{reeve}/").text
