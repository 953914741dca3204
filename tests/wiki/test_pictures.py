from contextlib import ExitStack
from io import BytesIO

from PIL import Image

from campaign import pictures
from campaign.models import Picture
from tests.support.audit import audited
from tests.wiki.pictures import drawing, saved, upload
from tests.world.cast import note


def send(person, note_id, content=None):
    with audited():
        return person.api.post(f"/api/v1/notes/{note_id}/image/", {"picture": upload(content)})


def status(person, picture):
    return person.browser.get(f"/pictures/{picture}/").status_code


def test_an_upload_is_served_re_encoded(table):
    page = note(table)
    picture = send(table.owner, page).json()["image"]
    for response in (
        table.other.browser.get(f"/pictures/{picture}/"),
        table.other.send("GET", f"/notes/{page}/image/"),
    ):
        assert response["Content-Type"] == "image/webp"
        assert Image.open(BytesIO(response.content)).size == (120, 80)


def test_a_picture_is_seen_only_while_a_visible_row_points_to_it(table):
    page = note(table)
    first = send(table.gm, page).json()["image"]
    kept = {"If-None-Match": table.owner.browser.get(f"/pictures/{first}/")["ETag"]}
    assert table.owner.browser.get(f"/pictures/{first}/", headers=kept).status_code == 304
    table.gm.post(f"/notes/{page}/hide/")
    assert table.owner.browser.get(f"/pictures/{first}/", headers=kept).status_code == 404
    second = send(table.gm, page, saved(drawing((9, 9)))).json()["image"]
    assert (status(table.gm, first), status(table.gm, second)) == (404, 200)
    table.gm.post(f"{table.path}/history/{table.history()[0]['seq']}/undo/")
    assert (status(table.gm, first), status(table.gm, second)) == (200, 404)
    table.gm.delete(f"/notes/{page}/image/")
    assert status(table.gm, first) == 404


def test_the_same_file_twice_is_one_change(table):
    page = note(table)
    send(table.gm, page)
    entries = len(table.history())
    assert send(table.gm, page).status_code == 200
    assert (len(table.history()), Picture.objects.count()) == (entries, 1)


def test_ten_megabytes_pass_and_a_byte_more_does_not(table):
    page, largest = note(table), saved().ljust(10 * 2**20, b"\0")
    assert send(table.gm, page, largest + b"\0").status_code == 413
    assert send(table.gm, page, largest).status_code == 200


def test_a_bad_upload_names_the_cause_and_stores_nothing(table):
    page = note(table)
    response = send(table.gm, page, b"%PDF-1.7")
    assert response.status_code == 400
    assert "not a JPEG" in response.json()["fields"]["picture"][0]
    assert table.gm.refused(f"/notes/{page}/image/", picture="photo.jpg") == (400, "invalid")
    assert not Picture.objects.exists()


def test_one_picture_too_many_at_a_time_is_asked_to_come_again(table):
    page = note(table)
    assert send(table.gm, page, b"no picture").status_code == 400
    with ExitStack() as others:
        for _ in range(pictures.MOST_UPLOADS):
            assert pictures._uploads.acquire(blocking=False)
            others.callback(pictures._uploads.release)
        refusal = send(table.gm, page)
    assert (refusal.status_code, refusal["Retry-After"]) == (429, "5")
    assert "6 pictures at a time" in refusal.json()["detail"]
    assert send(table.gm, page).status_code == 200
