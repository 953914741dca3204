"""A client that openapi-python-client makes from the served schema: `scripts/test -m install`."""

import json
import subprocess
import sysconfig
import venv
from pathlib import Path

import pytest

pytestmark = pytest.mark.install

# In an environment of its own, as it needs an older httpx than the product's.
GENERATOR = "openapi-python-client==0.29.1"
COMPANION = """
import sys
from client import AuthenticatedClient
from client.api.campaigns import create_campaign
from client.api.facts_and_notes import list_notes
from client.api.history import list_history
from client.models import NewCampaignRequest

url, token, campaign = sys.argv[1:]
with AuthenticatedClient(url, token, raise_on_unexpected_status=True) as client:
    print(create_campaign.sync(client=client, body=NewCampaignRequest(name="Generated")).system)
    print(*(note.kind for note in list_notes.sync(int(campaign), client=client).results))
    print(list_history.sync(int(campaign), client=client).results[0].kind)
"""


def test_a_generated_client_reads_a_value_that_is_newer_than_its_schema(server, tmp_path):
    venv.create(tmp_path / "env", with_pip=True)
    programs = Path(sysconfig.get_path("scripts", "venv", {"base": tmp_path / "env"}))

    def run(program, *arguments):
        done = subprocess.run([programs / program, *arguments], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run("pip", "install", "--quiet", GENERATOR)
    # It knows files only by this one media type.
    as_files = dict.fromkeys(["image/webp", "application/zip"], "application/octet-stream")
    (tmp_path / "generator.json").write_text(
        json.dumps({"post_hooks": [], "content_type_overrides": as_files})
    )
    schema = f"{server.url}/api/v1/schema/?format=json"
    options = ["--meta=none", "--output-path=client", "--config=generator.json", "--fail-on-warning"]
    run("openapi-python-client", "generate", "--url", schema, *options)

    gm = server.account("Greta")
    campaign = server.campaign(gm)
    for title in ("The Inn", "The Gull"):
        page = gm.post(f"/campaigns/{campaign}/notes/", title=title, kind="place")["id"]
    # As a later release would store them.
    server.python("Note.objects.filter(pk=id).update(kind='ship')", id=page)
    server.python("Entry.objects.filter(campaign=id).update(kind='ship_launched')", id=campaign)
    printed = run("python", "-c", COMPANION, server.url, gm.key, str(campaign))
    assert sorted(printed.split()) == ["gnosis", "place", "ship", "ship_launched"]
