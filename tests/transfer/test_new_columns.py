"""A later release adds columns and models, with no work in `transfer`, and opens what was saved before."""

import json
import shutil
import tomllib

import pytest

from tests.support.databases import ROOT
from tests.transfer.test_format_1 import SAVED, plays_on

# By file: a line, and what a developer adds after it.
ADDED = {
    "campaign/models/campaign.py": (
        "class Campaign(Recorded, Versioned):\n",
        '    motto = models.CharField(max_length=40, default="")\n',
    ),
    "campaign/models/history.py": (
        "    kind = models.CharField(max_length=40)\n",
        "    starred = models.BooleanField(default=False)\n",
    ),
    "heroes/models/hero.py": (
        "class Hero(OnSheet, WithGmsPart):\n",
        "    luck = models.PositiveSmallIntegerField(default=7)\n"
        '    charm = models.ForeignKey("heroes.Charm", models.SET_NULL, null=True, related_name="+")\n',
    ),
}
NEW_MODEL = """
from typing import Annotated, TypedDict

from django.db import models

from campaign.models import GameText, IdOf, Json


class Binding(TypedDict):
    to: Annotated[int, IdOf("boon")]
    boon: int


class Charm(Belonging):
    curse = GameText(blank=True, gm_only=True)
    bindings = Json(holds=list[Binding], default=list)
"""
WEAR_A_CHARM = """
from heroes.models import Boon, Charm, Hero
boon = Boon.objects.filter(hero=1, name="Light step").get()
bindings = [{"to": boon.id, "boon": boon.id}]
charm = Charm.objects.create(campaign_id=1, hero=boon.hero, curse="It rusts.", bindings=bindings)
Hero.objects.filter(pk=boon.hero_id).update(charm=charm, luck=2)
"""


@pytest.fixture
def later_release(tmp_path, start_server):
    """A server that runs a changed copy of the code, on a backup that format 1 saved."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    for package in project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]:
        shutil.copytree(ROOT / package, tmp_path / package)
    for folder in ("static", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "manage.py", tmp_path)
    for name, (line, added) in ADDED.items():
        source = (tmp_path / name).read_text("utf-8")
        assert line in source
        (tmp_path / name).write_text(source.replace(line, line + added), "utf-8")
    with (tmp_path / "heroes/models/__init__.py").open("a") as models:
        models.write(NEW_MODEL)

    server = start_server(migrated=False, started=False)
    server.command[-1] = str(tmp_path / "manage.py")
    elsewhere = {"BOONKEEPER_DATA": str(tmp_path), "DATABASE_URL": "", "BOONKEEPER_SECRET_KEY": "any"}
    server.manage("makemigrations", "--no-input", "--skip-checks", env=elsewhere)
    server.manage("restore", SAVED / "backup.zip")
    return server.start()


def send(gm, path, document):
    return gm.api.post(path, json=document)


def bring_in(gm, path, document):
    response = send(gm, path, document)
    assert response.status_code == 201, response.text
    return response.json()["id"]


@pytest.mark.slow
def test_what_was_saved_before_opens_with_the_defaults(later_release, server):
    gm, today = later_release.account("Greta", username="greta"), server.account("Greta")
    format_1 = json.loads((SAVED / "gnosis.json").read_bytes())
    todays = today.get(f"/campaigns/{bring_in(today, '/campaigns/import/', format_1)}/export/")
    # Its stored entries made Heroes before there was any luck.
    from_the_backup = gm.get("/campaigns/1/export/")

    for document in (format_1, todays, from_the_backup):
        path = f"/campaigns/{bring_in(gm, '/campaigns/import/', document)}"
        opened = gm.get(f"{path}/export/")
        assert {(hero["luck"], hero["charm_id"]) for hero in opened["hero"]} == {(7, None)}
        assert {entry["starred"] for entry in opened["history"]} == {False}
        assert (opened["campaign"]["motto"], opened["charm"]) == ("", [])
        plays_on(gm, path)

    todays_hero = today.get(f"/heroes/{todays['hero'][0]['id']}/export/")
    for document in (json.loads((SAVED / "hero.json").read_bytes()), todays_hero):
        hero = bring_in(gm, "/campaigns/1/heroes/import/", document)
        assert gm.get(f"/heroes/{hero}/export/")["hero"][0]["luck"] == 7

    # What is new travels too, with its ids. An older server says that it is too old, not that it is damaged.
    later_release.manage("shell", "--no-imports", "-c", WEAR_A_CHARM)
    charmed, hero_file = gm.get("/campaigns/1/export/"), gm.get("/heroes/1/export/")
    campaign = bring_in(gm, "/campaigns/import/", charmed)
    hero = bring_in(gm, f"/campaigns/{campaign}/heroes/import/", hero_file)
    for copy in (gm.get(f"/campaigns/{campaign}/export/"), gm.get(f"/heroes/{hero}/export/")):
        charm, boon = copy["charm"][0], next(row for row in copy["boon"] if row["name"] == "Light step")
        assert (copy["hero"][0]["luck"], copy["hero"][0]["charm_id"]) == (2, charm["id"])
        assert charm["bindings"] == [{"to": boon["id"], "boon": charmed["charm"][0]["bindings"][0]["boon"]}]
        assert charm["curse"] == "It rusts."
    player = later_release.account("Nell")
    player.post(f"/invites/{gm.post('/campaigns/1/invites/')['code']}/accept/")
    assert player.get("/heroes/1/export/")["charm"][0]["curse"] == ""
    assert "from a newer Boonkeeper" in send(today, "/campaigns/import/", charmed).json()["detail"]

    # A refused import leaves nothing behind, though Heroes and charms point to each other.
    charmed["history"][-1]["at"] = "never"
    assert "“at” must be a time" in send(gm, "/campaigns/import/", charmed).json()["detail"]
    assert later_release.python("result = Campaign.objects.count()") == len(gm.list("/campaigns/"))
