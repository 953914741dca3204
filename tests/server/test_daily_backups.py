"""The backups that the server takes by itself."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from django.db import connection
from django.utils import timezone

from boonkeeper.operations import backups, daily
from tests.server.helpers import at_the_table
from tests.support.server import wait_for
from tests.support.table import Table


@pytest.fixture
def on_day(transactional_db, settings, tmp_path, monkeypatch):
    """Runs the chore on that day of March, and gives the days that have a backup."""
    settings.DATA_DIR, settings.DAILY_BACKUPS = tmp_path, 2

    def run(day):
        with monkeypatch.context() as then:
            then.setattr(timezone, "now", lambda: datetime(2031, 3, day, tzinfo=UTC))
            daily.back_up_if_due()
        return sorted(int(file.stem[-2:]) for file in tmp_path.glob("backups/daily-*.zip"))

    return run


def play(table):
    table.gm.post(f"{table.path}/sessions/")


def test_there_is_one_for_each_day_with_something_new_and_the_last_few_are_kept(on_day, tmp_path):
    assert on_day(1) == []
    table = Table()
    assert on_day(1) == [1]
    others = [tmp_path / "backups" / name for name in ("before-upgrade-2031-01-01-9.zip", "mine.zip")]
    draft = tmp_path / "backups" / "daily-2031-03-01.zipx7.part"
    for file in [*others, draft]:
        file.touch()
    play(table)
    assert on_day(1) == [1]
    assert on_day(2) == [1, 2]
    assert on_day(3) == [1, 2]
    play(table)
    assert on_day(9) == [2, 9]
    assert [file.exists() for file in [*others, draft]] == [True, True, False]


def test_what_is_played_while_one_is_taken_gets_into_the_next(on_day, monkeypatch):
    table, tables = Table(), backups._tables

    def play_elsewhere():
        play(table)
        connection.close()

    def after_some_play(*arguments):
        with ThreadPoolExecutor() as pool:
            pool.submit(play_elsewhere).result()
        return tables(*arguments)

    with monkeypatch.context() as meanwhile:
        meanwhile.setattr(backups, "_tables", after_some_play)
        assert on_day(1) == [1]
    assert on_day(2) == [1, 2]


def test_none_is_taken_when_they_are_off(on_day, settings):
    settings.DAILY_BACKUPS = 0
    Table()
    assert on_day(1) == []


def test_one_that_would_fill_the_disk_is_put_off_and_costs_no_earlier_one(
    on_day, settings, monkeypatch, caplog
):
    settings.DAILY_BACKUPS = 1
    table = Table()
    on_day(1)
    play(table)
    with monkeypatch.context() as full:
        full.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=256 * 2**20))
        assert on_day(2) == [1]
    assert "less than 256 MB spare" in caplog.text
    assert on_day(2) == [2]


def test_a_server_takes_one_unasked_and_it_restores(start_server):
    server = start_server("--workers", "2")
    gm, campaign = at_the_table(server)
    del server.env["BOONKEEPER_BACKUPS"]
    server.restart()
    [file] = wait_for(lambda: list(server.data.glob("backups/daily-*.zip")))
    assert file.stat().st_mode & 0o077 == 0
    new = start_server(migrated=False, started=False)
    new.manage("restore", file)
    again = new.start().account("Greta", username=gm.username)
    assert again.list(f"/campaigns/{campaign}/history/") == gm.list(f"/campaigns/{campaign}/history/")
    assert "ERROR" not in server.log
