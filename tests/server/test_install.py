"""The package, installed into an empty environment away from the checkout: `scripts/test -m install`."""

import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.server.helpers import demo_links
from tests.support.databases import ROOT
from tests.support.panel import open_panel

pytestmark = pytest.mark.install


def from_a_wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def from_git(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [from_a_wheel, from_git])
def test_an_installed_boonkeeper_serves_a_playable_demo(source, tmp_path, start_server, screens):

    venv.create(tmp_path / "env", with_pip=True)
    programs = Path(sysconfig.get_path("scripts", "venv", {"base": tmp_path / "env"}))
    subprocess.run([programs / "pip", "install", "--quiet", source(tmp_path)], cwd=tmp_path, check=True)
    server = start_server("--demo", migrated=False, started=False, env={"PYTHONPATH": ""})
    server.command = [programs / "boonkeeper"]
    server.start()

    # A file that is missing from the package is a 404, which `screens` counts as a fault.
    phone = screens.phone(server=server)
    phone.goto(demo_links(server)[1])
    phone.locator("main form button").first.click()
    phone.get_by_role("link", name="The Drowned Bell").first.click()
    expect(phone.locator("body[data-connected]")).to_be_attached()
    assert phone.evaluate("document.querySelector('link[rel=stylesheet]').sheet.cssRules.length") > 0
    open_panel(phone)
    phone.get_by_label("Intent").first.fill("Ring the bell from a wheel")
    phone.locator("#roll").click()
    expect(phone.locator("#story")).to_contain_text("Ring the bell from a wheel")
    assert phone.request.get("/api/v1/docs/").ok
