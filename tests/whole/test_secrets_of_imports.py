"""The crawl for a rare word in all that an import brings."""

import pytest

from tests.moving.vaults import zipped
from tests.secrecy.looking import WORD
from tests.whole.test_secrets import crawl, leaks
from tests.wiki.pictures import drawing, saved

ALL_OVER = f"tags: [{WORD}]\naliases: [A {WORD}]\nsummary: {WORD}\n{WORD}: '[[Reeve]]'\n---\n[[{WORD} lost]]"
PASSAGES = f"%%{WORD} ![[{WORD}.jpg]]%%\n\n> [!gm]\n> [[{WORD}]]\n\n## GM notes\n{WORD}"
FOLLOWED = {
    "Reeve.md": f"Tall. ![[face.jpg]] {PASSAGES}",
    f"{WORD}.md": f"---\nprivate: true\n{ALL_OVER}",
    "Mask.md": f"---\nprivate: true\n{ALL_OVER}",
    "face.jpg": saved(),
    f"{WORD}.jpg": saved(drawing((60, 40))),
    f"{WORD}.pdf": b"%PDF",
}


@pytest.mark.slow
def test_a_player_finds_nothing_of_an_import_but_what_was_meant_for_them(start_server):
    server = start_server(env={"BOONKEEPER_RATE_LIMIT": "0"})
    gm, player = server.account("Greta"), server.account("Olive")
    campaign = server.campaign(gm, player)
    path = f"/campaigns/{campaign}"

    def bring(name, files, **query):
        reply = gm.api.post(f"{path}/notes/import/", files={"file": (name, zipped(files))}, params=query)
        return reply.raise_for_status().json()["entry"]

    bring(f"{WORD}.zip", FOLLOWED, hidden=False)
    # The source takes its mark off a page, and the secret words with it.
    bring(f"{WORD}.zip", FOLLOWED | {"Mask.md": "Plain."}, hidden=False)
    gm.post(f"{path}/notes/reveal/", matching={})
    bring("safe.zip", {f"{WORD} hills/{WORD} mine.md": f"---\n{ALL_OVER}", "Ox.md": WORD})
    gm.post(f"{path}/history/{bring('slip.zip', {f'{WORD} slip.md': WORD}, hidden=False)}/undo/")
    gm.post(f"{path}/notes/", title="The end")
    [last] = gm.get(f"{path}/history/", limit=1)["results"]

    found = crawl(server, gm, player, campaign, last["seq"])
    assert leaks(found) == []
    assert {page["title"] for page in player.list(f"{path}/notes/")} == {"Reeve", "Mask", "The end"}
    assert not any("imports" in entry["text"] for entry in player.list(f"{path}/history/"))
    assert WORD in gm.api.get(f"{path}/notes/imports/").text
