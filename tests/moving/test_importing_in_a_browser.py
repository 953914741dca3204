from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from tests.moving.vaults import unzipped, zipped
from tests.support.browser import assert_accessible, assert_no_sideways_scroll, press

VAULT = {
    "Folk/Reeve.md": "---\ntags: [rogue]\n---\nKeeps the [[Harbour]]. %%A spy.%%",
    "Folk/Gull.md": "---\nprivate: true\n---\nA fence.",
    "Coast/Harbour.md": "Ships.",
    "Drafts/Scrap.md": "Later.",
    "rules.pdf": "%PDF",
}
DROP = """files => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
    document.querySelector("h1").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def picture(width):
    Image.new("RGB", (width, 1)).save(saved := BytesIO(), "PNG")
    return saved.getvalue()


def assert_usable(page):
    assert_accessible(page)
    assert_no_sideways_scroll(page)


def test_a_gm_moves_a_folder_in_from_a_phone_and_undoes_it(server, screens, tmp_path):
    for path, text in (VAULT | {".git/HEAD": "main"}).items():
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_text(text)
    gm, olive = map(server.account, ("Greta", "Olive"))
    campaign = server.campaign(gm, olive)
    phone, player = screens.phone(gm), screens.phone(olive)
    for screen in (phone, player):
        screen.goto(f"/campaigns/{campaign}/notes/")
    uploads = []
    phone.on("request", lambda request: uploads.extend([request] if "/uploads/" in request.url else []))

    phone.get_by_role("link", name="Import a wiki").tap()
    phone.get_by_label("Choose a folder").set_input_files(tmp_path)
    expect(phone.get_by_text("The table would see none of the pages")).to_be_visible()
    expect(phone.get_by_text("rules.pdf")).to_be_visible()
    phone.get_by_text("3 folders").tap()
    phone.get_by_label("Leave out Drafts").tap()
    phone.get_by_label("Kind of Coast").select_option(label="Place")
    phone.get_by_text("1 tag").tap()
    phone.get_by_label("Kind of #rogue").select_option(label="Faction")
    phone.get_by_label("As the source marks them").tap()
    expect(phone.get_by_text("The table would see 4 pages and no secret")).to_be_visible()
    assert_usable(phone)

    # The choices outlast a reload.
    phone.reload()
    assert gm.list(f"/campaigns/{campaign}/notes/") == []
    phone.get_by_role("button", name="Import 5 pages").tap()
    expect(phone.get_by_role("heading", name="Your wiki is here")).to_be_visible()
    assert_usable(phone)
    assert len(uploads) == 1
    kinds = {page["title"]: page["kind"] for page in olive.list(f"/campaigns/{campaign}/notes/")}
    assert (set(kinds), kinds["Reeve"], kinds["Harbour"]) == (
        {"Folk", "Reeve", "Coast", "Harbour"},
        "faction",
        "place",
    )

    expect(player.get_by_role("link", name="Reeve")).to_be_visible()
    player.get_by_text("Export", exact=True).tap()
    with player.expect_download() as download:
        player.get_by_role("link", name="Export the notes").tap()
    words = b"".join(unzipped(Path(download.value.path()).read_bytes()).values())
    assert (b"Keeps the" in words, b"A spy" in words, b"A fence" in words) == (True, False, False)

    phone.get_by_role("button", name="Undo the import").tap()
    phone.get_by_role("dialog").get_by_role("button", name="Undo").tap()
    expect(phone.get_by_role("heading", name="The import is undone")).to_be_visible()
    expect(player.get_by_text("No notes yet")).to_be_visible()


def test_progress_outlasts_a_reload_and_tells_of_a_stopped_server(start_server, screens):
    server = start_server()
    gm = server.account("Greta")
    campaign = server.campaign(gm)
    laptop = screens.laptop(gm)
    laptop.goto(f"/campaigns/{campaign}/notes/import/")
    laptop.evaluate(DROP, [["notes.zip", "PK\x03\x04 and no more"]])
    expect(laptop.get_by_role("alert")).to_contain_text("cut short")

    # Pictures are quick to preview and slow to import, so it can be caught in the middle.
    files = {f"Art/{width}.png": picture(width) for width in range(1, 501)}
    files["Art/Art.md"] = " ".join(f"![[{name}]]" for name in files)
    files |= {"Coast/Mill.md": "Eels.", "Coast/Weir.md": "Reeds."}
    vault = {"name": "vault.zip", "mimeType": "application/zip", "buffer": zipped(files)}
    laptop.get_by_label("Choose files").set_input_files(vault)
    press(laptop, "Import 4 pages")
    expect(laptop.get_by_text("You can leave this page")).to_be_visible()
    laptop.reload()
    expect(laptop.get_by_role("progressbar")).to_be_visible()
    server.kill()
    expect(laptop.get_by_text("The server does not answer")).to_be_visible()
    assert_usable(laptop)
    server.start()
    expect(laptop.get_by_role("alert")).to_contain_text("The server stopped")
    assert gm.list(f"/campaigns/{campaign}/notes/") == []

    # The files are still there.
    laptop.get_by_role("link", name="Back to the preview").click()
    laptop.get_by_text("2 folders").click()
    laptop.get_by_label("Leave out Art").press("Space")
    laptop.get_by_role("button", name="Import 3 pages").press("Enter")
    laptop.get_by_role("link", name="Choose some to reveal").click()
    expect(laptop.get_by_role("button", name="Select all 3")).to_be_visible()
