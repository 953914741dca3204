"""`backup` and `restore`, within and between the two databases."""

import errno
import os
import re
import zipfile
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from django.core.management import CommandError

from boonkeeper.operations import backups
from tests.server.helpers import assert_one_line_refusal, at_the_table, log_entries, next_session

EVERY_ROW = """
from django.apps import apps
result = {
    model._meta.label: [
        [bytes(value) if isinstance(value, memoryview) else value for value in row]
        for row in model.objects.order_by("pk").values_list()
    ]
    for model in apps.get_models()
}
"""


@pytest.mark.parametrize(
    "move", ["sqlite to sqlite", "sqlite to postgres", "postgres to postgres", "postgres to sqlite"]
)
@pytest.mark.own_database
def test_a_restored_server_has_every_row_and_everyone_is_still_signed_in(
    request, start_server, tmp_path, move
):
    source, target = (
        request.getfixturevalue("cluster").url if kind == "postgres" else "" for kind in move.split(" to ")
    )
    old = start_server("--demo", postgres=source)
    gm, campaign = at_the_table(old, "Olive")
    log_entries(old, campaign, 2, text="שלום\n\t“🎲” \\N", data={"odds": 0.1, "hero": None, "faces": [8, 4]})
    picture = "Picture.objects.create(campaign_id=id, width=1, height=1, content=bytes(range(256)))"
    old.python(picture, id=campaign)
    deleted = old.python(f"picture = {picture}; result = picture.pk; picture.delete()", id=campaign)
    link = httpx.URL(old.manage("link", gm.username).stdout.strip()).path
    old.manage("backup", tmp_path / "table.zip")
    old.stop()

    new = start_server(postgres=target, migrated=False, started=False)
    new.manage("restore", tmp_path / "table.zip")
    assert new.python(EVERY_ROW) == old.python(EVERY_ROW)
    assert new.python(f"result = {picture}.pk", id=campaign) > deleted
    new.port = old.port
    new.start()
    assert next_session(gm, campaign)["actor_name"] == "Greta"
    assert gm.web.get("/account/").status_code == 200
    assert new.manage("link", gm.username).stdout.strip().endswith(link)


def test_a_backup_taken_during_play_is_of_one_moment(start_server, tmp_path):
    old = start_server()
    gm, campaign = at_the_table(old)
    with ThreadPoolExecutor(1) as pool:
        backup = pool.submit(old.manage, "backup", tmp_path / "table.zip")
        while not backup.done():
            gm.post(f"/campaigns/{campaign}/sessions/")
        backup.result()
    new = start_server(migrated=False, started=False)
    new.manage("restore", tmp_path / "table.zip")
    seq, entries, session, sessions = new.python(
        "it = Campaign.objects.get()\n"
        "result = it.seq, Entry.objects.count(), it.session, PlaySession.objects.count()"
    )
    assert (seq, session) == (entries, sessions)
    assert sessions > 0


@pytest.mark.slow
def test_neither_command_overwrites_anything_but_an_earlier_backup(server, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert_one_line_refusal(server.manage("backup", tmp_path / "notes.txt", check=False), "not a backup")
    assert (tmp_path / "notes.txt").read_text() == "mine"
    for _ in range(2):
        server.manage("backup", tmp_path / "table.zip")
    gm, campaign = at_the_table(server)
    assert_one_line_refusal(server.manage("restore", tmp_path / "table.zip", check=False), "not empty")
    assert gm.get(f"/campaigns/{campaign}/")["id"] == campaign


def test_a_backup_to_a_full_disk_names_its_own_file_and_keeps_the_earlier_one(
    transactional_db, tmp_path, monkeypatch
):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    file = tmp_path / "table.zip"
    backups.write(file)
    earlier = file.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(CommandError, match=re.escape(f"Cannot write {file}: No space left on device")):
        backups.write(file)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [earlier]


def test_a_damaged_backup_restores_nothing_and_a_good_one_still_can(server, start_server, tmp_path):
    at_the_table(server)
    good = tmp_path / "good.zip"
    server.manage("backup", good)
    (tmp_path / "cut.zip").write_bytes(good.read_bytes()[:-200])
    with zipfile.ZipFile(good) as whole, zipfile.ZipFile(tmp_path / "orphans.zip", "w") as part:
        for name in whole.namelist():
            part.writestr(name, b"" if "accounts_user" in name else whole.read(name))
    new = start_server(migrated=False, started=False)
    for name, words in (("cut.zip", "damaged"), ("orphans.zip", "damaged"), ("absent.zip", "No such file")):
        assert_one_line_refusal(new.manage("restore", tmp_path / name, check=False), words)
    assert_one_line_refusal(new.manage("backup", good, check=False), "nothing to back up")
    new.manage("restore", good)


def test_play_backs_up_before_it_migrates_and_that_backup_opens(start_server):
    old = start_server(migrated=False, started=False)
    old.manage("migrate", "accounts")
    old.python("User.objects.create(username='olive', name='Olive')")
    old.start()
    new = start_server(migrated=False, started=False)
    new.manage("restore", re.search(r"before that is (.+)", old.log)[1].strip())
    tables = new.python("from django.db import connection; result = connection.introspection.table_names()")
    assert ("accounts_user" in tables, "campaign_entry" in tables) == (True, False)
    assert new.start().account("Olive", username="olive").id == 1
