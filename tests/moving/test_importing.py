from tests.moving.imports import imported, pages
from tests.support.audit import unchanged

VAULT = {
    "People/Reeve.md": "---\ntags: [npc]\nRank: Captain\n---\nKeeps [[Harbour]]. %%He is a spy.%%",
    "Places/Harbour.md": "Ships, and [[Reeve|the captain]].",
    "Plot.md": "---\nprivate: true\n---\nThe tide turns.",
}


def test_a_preview_writes_nothing_and_says_what_the_import_does(table):
    with unchanged():
        preview = imported(table, VAULT, "preview=true")
    report = imported(table, VAULT)
    assert (preview["pages"], preview["secrets"], preview["entry"]) == (5, 1, None)
    assert report | {"entry": None, "samples": preview["samples"]} == preview
    assert set(pages(table)) == {"People", "Places", "Reeve", "Harbour", "Plot"}
    table.gm.post(f"{table.path}/history/{report['entry']}/undo/")
    assert pages(table) == {}
