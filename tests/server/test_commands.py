"""`play` and its neighbours, run as an operator would."""

import os
import re
import sqlite3
from contextlib import closing

import httpx
import ifaddr
import pytest

from boonkeeper.server import environment
from boonkeeper.server.network import lan_address
from tests.server.helpers import assert_one_line_refusal, at_the_table, demo_links, sign_in
from tests.support.server import wait_for


def files_of(server):
    kept = (file for file in server.data.iterdir() if not file.name.endswith((".lock", "-shm", "-wal")))
    return {file.name: file.read_bytes() for file in kept}


def is_signed_in(client, server):
    return client.get(f"{server.url}/account/", follow_redirects=False).status_code == 200


@pytest.mark.smoke
def test_the_first_run_sets_up_and_prints_a_link_that_works_once(start_server):
    server = start_server(migrated=False)
    link = re.search(r"http://\S+/first/\S+", server.log)[0]
    with closing(sign_in(link)) as first, closing(sign_in(link)) as second:
        assert (is_signed_in(first, server), is_signed_in(second, server)) == (True, False)
        server.restart()
        assert is_signed_in(first, server)
    assert server.log.count("/first/") == 1
    if os.name == "posix":
        assert [file.name for file in server.data.iterdir() if file.stat().st_mode & 0o077] == []
    assert not (server.data / "backups").exists()


def test_the_demo_is_added_once_and_its_links_sign_in(start_server):
    server = start_server("--demo")
    links = demo_links(server)
    campaigns = server.python("result = Campaign.objects.count()")
    server.restart()
    assert (demo_links(server), server.python("result = Campaign.objects.count()")) == (links * 2, campaigns)
    assert len(links) >= 2
    for link in links:
        with closing(sign_in(link)) as browser:
            assert is_signed_in(browser, server)


def test_token_makes_an_account_only_when_told_to_and_works_while_serving(server):
    assert_one_line_refusal(server.manage("token", "Zoë", check=False), "--create")
    keys = [server.manage("token", "Zoë", "--create").stdout.splitlines()[-1] for _ in range(2)]
    listed = httpx.get(
        f"{server.url}/api/v1/tokens/", headers={"Authorization": f"Bearer {keys[0]}"}, trust_env=False
    )
    assert len(listed.json()["results"]) == len(set(keys)) == 2


def test_an_operator_gets_a_locked_out_player_back_in(server):
    olive = server.account("Olive")
    assert f"{olive.username}  (Olive)" in server.manage("link").stdout
    with closing(sign_in(server.manage("link", olive.username).stdout.strip())) as phone:
        assert is_signed_in(phone, server)
        assert_one_line_refusal(
            server.manage("password", olive.username, input="abc\n", check=False), "short"
        )
        server.manage("password", olive.username, input="salt and iron\n")
        assert not is_signed_in(phone, server)
    assert server.python("result = User.objects.get(pk=id).check_password('salt and iron')", id=olive.id)


def test_a_second_play_on_a_busy_port_says_so_and_touches_nothing(server, start_server):
    second = start_server(migrated=False, started=False)
    assert_one_line_refusal(second.manage("play", "--port", server.port, check=False), "in use")
    assert list(second.data.iterdir()) == []


def spoil_a_page(file):
    with file.open("r+b") as opened:
        opened.seek(4096 * 5)
        opened.write(b"\xff" * 4096 * 3)


def from_the_future(file):
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("INSERT INTO django_migrations VALUES (NULL, 'heroes', '9999_later', '2099-01-01')")


DAMAGE = {
    "overwritten": ("boonkeeper.sqlite3", lambda file: file.write_bytes(b"a shopping list" * 999), "damaged"),
    "cut short": ("boonkeeper.sqlite3", lambda file: os.truncate(file, 50_000), "damaged"),
    "bad page": ("boonkeeper.sqlite3", spoil_a_page, "damaged"),
    "emptied": ("boonkeeper.sqlite3", lambda file: os.truncate(file, 0), "empty"),
    "deleted": ("boonkeeper.sqlite3", os.unlink, "missing"),
    "newer": ("boonkeeper.sqlite3", from_the_future, "newer"),
    "secret zeroed": ("secret.key", lambda file: file.write_bytes(b"\0" * 64), "damaged"),
    "secret deleted": ("secret.key", os.unlink, "missing"),
}


@pytest.mark.own_database
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_data_folder_gets_one_line_and_stays_as_it_is(start_server, damage):
    server = start_server(postgres="", started=False)
    (server.data / "secret.key").write_text("a secret of this test's own")
    with closing(sqlite3.connect(server.data / "boonkeeper.sqlite3")) as database, database:
        database.execute("INSERT INTO django_session VALUES ('someone', 'is signed in', '2099-01-01')")
    name, spoil, words = DAMAGE[damage]
    spoil(server.data / name)
    before = files_of(server)
    assert_one_line_refusal(server.manage("play", "--port", 0, "--no-browser", check=False), words)
    assert files_of(server) == before


def test_a_data_folder_that_is_a_file_gets_one_line(server, tmp_path):
    (tmp_path / "notes").write_text("mine")
    done = server.manage("play", "--port", 0, check=False, env={"BOONKEEPER_DATA": str(tmp_path / "notes")})
    assert_one_line_refusal(done, "notes")


@pytest.mark.parametrize(
    "name", ["BOONKEEPER_RATE_LIMIT", "BOONKEEPER_LAN_URL", "BOONKEEPER_BACKUPS", "DATABASE_URL"]
)
def test_a_setting_that_makes_no_sense_gets_one_line(server, name):
    assert_one_line_refusal(server.manage("play", "--port", 0, check=False, env={name: "lots"}), name)


def test_the_server_purges_old_receipts_and_expired_sign_ins(start_server):
    server = start_server(started=False, env={"BOONKEEPER_SECRET_KEY": "this test's own"})
    server.python("""
from django.utils.timezone import now, timedelta
user = User.objects.create(username="olive")
for key, days in (("old", 8), ("fresh", 6)):
    Receipt.objects.create(user=user, key=key, reply="{}", at=now() - timedelta(days=days))
    Session.objects.create(session_key=key, expire_date=now() + timedelta(days=7 - days))
""")
    server.start()
    left = "result = [*Receipt.objects.values_list('key'), *Session.objects.values_list('pk')]"
    wait_for(lambda: server.python(left) == [["fresh"], ["fresh"]], "the purge")


@pytest.mark.own_database
def test_workers_on_sqlite_share_their_news_and_end_with_their_parent(start_server):
    server = start_server("--workers", "2", postgres="")
    gm, campaign = at_the_table(server)
    with gm.events(campaign) as events:
        for _ in range(6):
            # A new connection each time, which either worker may take.
            gm.api.post(
                f"/campaigns/{campaign}/sessions/", headers={"Connection": "close"}
            ).raise_for_status()
            assert events.until(gm.list(f"/campaigns/{campaign}/history/")[0]["seq"])
        server.process.kill()
        assert events.rest() == []


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("https://Example.org:443/", "https://example.org"),
        (" http://example.org:8080/games/boon/ ", "http://example.org:8080/games/boon"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
        ("http://[::1]:81", "http://[::1]:81"),
    ],
)
def test_a_public_url_is_spelled_as_a_browser_spells_it(monkeypatch, typed, understood):
    monkeypatch.setenv("BOONKEEPER_PUBLIC_URL", typed)
    assert environment.address("BOONKEEPER_PUBLIC_URL", "The public URL") == understood


@pytest.mark.parametrize(
    "typed", ["example.org", "ftp://example.org", "https://", "https://a:b", "http://a/?b"]
)
def test_a_public_url_that_is_no_address_is_refused(monkeypatch, typed):
    monkeypatch.setenv("BOONKEEPER_PUBLIC_URL", typed)
    with pytest.raises(SystemExit, match="must look like"):
        environment.address("BOONKEEPER_PUBLIC_URL", "The public URL")


@pytest.mark.parametrize("url", ["mysql://me:hush@127.0.0.1/db", "hush", "postgres://me:hush@127.0.0.1:x/db"])
def test_a_database_url_that_is_not_postgresql_is_refused_without_quoting_it(monkeypatch, tmp_path, url):
    monkeypatch.setenv("DATABASE_URL", url)
    with pytest.raises(SystemExit, match="must look like") as refusal:
        environment.database(tmp_path)
    assert "hush" not in str(refusal.value)


def test_the_lan_address_is_the_one_that_phones_in_the_room_can_reach():
    held = {"lo": "127.0.0.1", "en5": "169.254.3.3", "docker0": "172.17.0.1", "wlan0": "10.0.0.7"}
    held["VirtualBox Host-Only Adapter"] = "192.168.56.1"
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in held.items()]
    assert lan_address(adapters) == "10.0.0.7"
    assert lan_address(adapters[:2]) is None
