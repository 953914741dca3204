"""A hosted server: several machines on PostgreSQL, nginx with HTTPS and a subpath, and a tunnel."""

import re
import ssl
import subprocess
from contextlib import ExitStack, closing
from html import unescape
from urllib.parse import urljoin, urlsplit

import httpx
import pytest
from playwright.sync_api import expect

from tests.server.helpers import at_the_table, demo_links, next_session, sign_in
from tests.support.clients import Account
from tests.support.databases import ROOT
from tests.support.programs import find
from tests.support.server import Server, cannot_run, free_port, wait_for

pytestmark = pytest.mark.server

SECRET = {"BOONKEEPER_SECRET_KEY": "one secret for every machine of this test"}
# A listener with no polling behind it: only a notification can fill `heard`.
START_LISTENING = """
import builtins
from boonkeeper.operations import background
builtins.heard = []
builtins.listening = background.running(heard.append)
listening.__enter__()
"""


def test_news_crosses_machines_and_workers_also_after_the_database_restarts(start_server, cluster):
    here = start_server(postgres=cluster.url, env=SECRET)
    there = start_server("--workers", "2", postgres=cluster.url, started=False, env=SECRET)
    there.env["DATABASE_URL"] = here.database_url
    there.start()
    gm, campaign = at_the_table(here, "Olive")
    olive = there.account("Olive", username=here.account("Olive").username)
    there.python(START_LISTENING)

    def notified():
        there.python("heard.clear()")
        next_session(gm, campaign)
        return campaign in there.python("import time; time.sleep(0.2); result = heard")

    with ExitStack() as held:
        streams = [held.enter_context(olive.events(campaign, after=0)) for _ in range(4)]
        wait_for(notified, "a notification")
        cluster.stop()
        cluster.start()
        wait_for(notified, "a notification after the restart")
        last = next_session(gm, campaign)["seq"]
        for stream in streams:
            assert [event.id for event in stream.until(last)] == list(range(1, last + 1))
        there.stop()
        assert [stream.rest() for stream in streams] == [[]] * 4


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    """The demo at https://localhost:PORT/games, behind the very configuration that docs/hosting.md gives."""
    if not (find("nginx") and find("openssl")):
        cannot_run("Install nginx and openssl: scripts/test --postgres does, where it can.")
    folder, port = tmp_path_factory.mktemp("hosted"), free_port()
    request = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=localhost"
    openssl = [find("openssl"), *request.split(), "-addext", "subjectAltName=DNS:localhost"]
    subprocess.run(openssl, cwd=folder, check=True, capture_output=True)
    with ExitStack() as held:
        public = f"https://localhost:{port}/games"
        server = held.enter_context(closing(Server(folder, "--demo", env={"BOONKEEPER_PUBLIC_URL": public})))
        server.start()
        site = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text("utf-8"), re.DOTALL)[1]
        site = site.replace("listen 443", f"listen 127.0.0.1:{port}").replace(":8000", f":{server.port}")
        version = subprocess.run([find("nginx"), "-v"], capture_output=True, text=True).stderr
        if tuple(map(int, re.findall(r"\d+", version)[:3])) < (1, 25, 1):
            # As its comment says.
            site = site.replace("http2 on;", "")
        scratch = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        (folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {} http { access_log off;"
            + "".join(f"{kind}_temp_path {kind};" for kind in scratch)
            + site.replace("/etc/ssl/example.org", str(folder))
            + "}"
        )
        nginx = subprocess.Popen([find("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"])
        held.callback(nginx.wait)
        held.callback(nginx.kill)
        wait_for((folder / "nginx.pid").exists, "nginx")
        server.public, server.trust = public, ssl.create_default_context(cafile=folder / "fullchain.pem")
        yield server


def through_nginx(hosted, name):
    direct = hosted.account(name)
    held = {field: getattr(direct, field) for field in ("id", "key", "token_id", "cookies")}
    return closing(Account(hosted.public, name, direct.username, verify=hosted.trust, **held))


def test_check_deploy_is_clean(hosted):
    assert "no issues" in hosted.manage("check", "--deploy", "--fail-level", "WARNING").stdout


def test_invites_streams_and_paging_work_behind_nginx(hosted):
    with through_nginx(hosted, "Greta") as gm:
        campaign = hosted.campaign(gm)
        invite = gm.post(f"/campaigns/{campaign}/invites/")["url"]
        assert invite.startswith(f"{hosted.public}/join/")
        with gm.events(campaign) as events, closing(sign_in(invite, "Olive", verify=hosted.trust)) as phone:
            assert "Olive" in events.next().json()["text"]
            assert {(cookie.secure, cookie.path) for cookie in phone.cookies.jar} == {(True, "/games/")}
        following = gm.get(f"/campaigns/{campaign}/history/", limit=1)["next"]
        assert following.startswith(f"{hosted.public}/api/v1/")
        assert gm.api.get(following).json()["results"]
        assert gm.api.post("/campaigns/", content=b" " * 2**21).json()["code"] == "too_large"


def test_signing_in_leads_back_to_the_page_under_the_subpath(hosted):
    with httpx.Client(verify=hosted.trust, trust_env=False) as stranger:
        reply = stranger.get(f"{hosted.public}/account/")
    assert reply.headers["Location"] == "/games/sign-in/?next=/games/account/"
    assert "max-age" in reply.headers["Strict-Transport-Security"]


def test_no_page_points_outside_the_subpath(hosted):
    followed = r'\b(?:href|src|hx-get)="([^"#]+)'
    visited = set()
    for link in demo_links(hosted):
        with closing(sign_in(link, verify=hosted.trust)) as browser:
            waiting, kinds = [f"{hosted.public}/"], set()
            while waiting:
                url = waiting.pop()
                if (kind := re.sub(r"\d+", "", urlsplit(url).path)) in kinds:
                    continue
                kinds.add(kind)
                page = browser.get(url)
                assert page.status_code < 500, url
                assert page.status_code != 404 or "nginx" not in page.text, url
                if "text/html" in page.headers.get("Content-Type", ""):
                    assert not re.findall(r'[\w-]+="/(?!games/)[^"]+', page.text), url
                    found = (urljoin(str(page.url), unescape(to)) for to in re.findall(followed, page.text))
                    waiting += [to for to in found if to.startswith(hosted.public) and "/live/" not in to]
            visited |= kinds
    assert {"/games/campaigns//play/", "/games/campaigns//dashboard/", "/games/account/"} <= visited


def test_a_page_behind_nginx_loads_its_files_and_goes_live(hosted, screens):
    with through_nginx(hosted, "Greta") as gm:
        campaign = hosted.campaign(gm)
        page = screens.laptop(gm, ignore_https_errors=True)
        page.goto(f"{hosted.public}/campaigns/{campaign}/table/")
        expect(page.locator("body[data-connected]")).to_be_attached()
        invite = gm.post(f"/campaigns/{campaign}/invites/")["url"]
        sign_in(invite, "Perpetua", verify=hosted.trust).close()
        expect(page.get_by_text("Perpetua").first).to_be_visible()


def test_a_tunnel_that_rewrites_the_host_works_and_so_does_the_gms_own_laptop(start_server):
    public = "https://our-table.example"
    server = start_server("--public-url", f"{public}/")
    assert f"{public}/first/" in server.log
    gm, campaign = at_the_table(server)
    invite = gm.post(f"/campaigns/{campaign}/invites/")["url"]
    assert invite.startswith(f"{public}/join/")
    path = invite.removeprefix(public)

    # What the tunnel passes on to loopback.
    with httpx.Client(
        base_url=server.url, headers={"X-Forwarded-For": "127.0.0.2"}, trust_env=False
    ) as tunnel:
        page = tunnel.get(path)
        assert "Secure" in page.headers["Set-Cookie"]
        form = {"name": "Olive", "csrfmiddlewaretoken": page.cookies["csrftoken"]}
        cookie = {"Cookie": f"csrftoken={page.cookies['csrftoken']}"}
        for origin, status in (("https://elsewhere.example", 403), (public, 302)):
            assert tunnel.post(path, data=form, headers={"Origin": origin, **cookie}).status_code == status
        plain = tunnel.get("/account/", headers={"X-Forwarded-Proto": "http"})
        assert (plain.status_code, plain.headers["Location"]) == (301, f"{public}/account/")

    with closing(sign_in(server.url + path, "Otto")) as laptop:
        assert laptop.get(f"{server.url}/account/", follow_redirects=False).status_code == 200
