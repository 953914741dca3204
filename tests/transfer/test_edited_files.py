"""A file with values changed at random is either refused, or gives a campaign that can be read and played."""

import copy
import os
import random
import re
import traceback
from itertools import chain, product
from pathlib import Path

import pytest
from django.urls import URLResolver, get_resolver

from boonkeeper.routes import ROUTES
from boonkeeper.transfer.columns import record_check
from boonkeeper.transfer.faults import Misfit
from boonkeeper.transfer.layout import columns, key_of, row_models
from campaign.models import Campaign, Entry, Member
from tests.support.audit import rolled_back, unaudited
from tests.support.table import Table
from tests.transfer.files import exported, upload
from tests.transfer.games import play_frameworks, play_gnosis

SEEDS = range(*map(int, os.environ.get("BOONKEEPER_TEST_EDITS", "2").split()))
ODD = [None, "", "x", 0, 1, 2, 3, 12, -1, 99, 200, 1000, 2**14, 2**30, 10**9, 2**63 - 1, 0.5, [], [1], {}]
MODELS = {key_of(model): model for model in (*row_models(), Entry)}
# Streams never end, and these would take the table away from under the rest.
SKIPPED = re.compile(r"events|live|/delete/|/leave/$|webhooks")


def places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from places(inner)


def edit_one_value(document, chance):
    """Only an edit that a record's own shape allows is kept, as it is those that reach the database."""
    key = chance.choice(
        [key for key in MODELS if document[key] and key != "picture"] + ["roll", "history"] * 3
    )
    if not document[key]:
        return
    place = chance.randrange(len(document[key]))
    record = copy.deepcopy(document[key][place])
    # Prose is the most of a file, and the least likely to break anything.
    found = list(places(record))
    weights = [
        0.1 if isinstance(at[name], str) and at[name][:1] != at[name][:1].lower() else 1 for at, name in found
    ]
    [(holder, name)] = chance.choices(found, weights)
    if name in ("id", "seq"):
        return
    choices = [
        value for field in columns(MODELS[key]) if field.name == name for value, _ in field.flatchoices
    ]
    seen = [other[name] for other, each in places(document[key]) if each == name]
    held = holder[name]
    holder[name] = (
        not held if isinstance(held, bool) else chance.choice(chance.choice([ODD, choices or seen]))
    )
    try:
        record_check(MODELS[key])(record)
    except Misfit:
        return
    document[key][place] = copy.deepcopy(record)


def page_paths(patterns, prefix="/"):
    for pattern in patterns:
        if not isinstance(pattern, URLResolver):
            yield prefix + str(pattern.pattern)
        elif not pattern.namespace:
            yield from page_paths(pattern.url_patterns, prefix + str(pattern.pattern))


def paths_in(campaign, path, model):
    if SKIPPED.search(path) or not model or re.findall("<.*?>", path) != ["<int:id>"]:
        return []
    rows = (
        [campaign]
        if model is Campaign
        else model.objects.filter(campaign=campaign).values_list("id", flat=True)
    )
    return [path.replace("<int:id>", str(row)) for row in rows]


def readings(campaign, person):
    by_prefix = {route.path.split("/")[0]: route.on for route in ROUTES if route.on}
    for page in page_paths(get_resolver().url_patterns):
        yield from map(person.browser.get, paths_in(campaign, page, by_prefix.get(page.split("/")[1])))
    for route in (route for route in ROUTES if route.method == "GET"):
        yield from map(person.api.get, paths_in(campaign, f"/api/v1/{route.path}", route.on))


def actions(campaign, gm, chance):
    """Each write that needs no more than a Hero, and then some undos."""
    heroes = MODELS["hero"].objects.filter(campaign=campaign).values_list("id", flat=True)
    for route in (route for route in ROUTES if route.method in ("POST", "DELETE")):
        needs = (
            {name for name, field in route.body().fields.items() if field.required} if route.body else set()
        )
        bodies = [{"hero": hero, "pain": 5} for hero in heroes] if needs == {"hero"} else [{}] * (not needs)
        for path, body in product(paths_in(campaign, f"/api/v1/{route.path}", route.on), bodies):
            with rolled_back():
                yield getattr(gm.api, route.method.lower())(path, body, "application/json")
    latest = Campaign.objects.get(pk=campaign).seq
    for seq in chance.sample(range(1, latest + 1), latest // 2):
        yield gm.api.post(f"/api/v1/campaigns/{campaign}/history/{seq}/undo/")


def described(response):
    _, error, trace = response.exc_info
    ours = [frame for frame in traceback.extract_tb(trace) if "site-packages" not in frame.filename]
    return f"{error!r:.100} at {' < '.join(f'{Path(at.filename).name}:{at.lineno}' for at in ours[:-4:-1])}"


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
@unaudited()
def test_no_edited_file_leads_to_a_server_error(db, settings, seed):
    settings.RATE_LIMIT = 0
    system, play = ("frameworks", play_frameworks) if seed % 4 == 1 else ("gnosis", play_gnosis)
    table, chance = Table(system), random.Random(seed)
    play(table.path, table.gm, table.owner, table.other)
    document, campaign = exported(table.gm, table.path), None
    for entry in document["history"] if seed % 2 == 0 else ():
        # Now undo cannot know what builds on an entry.
        entry["touched"] = ""
    for _ in range(25):
        edited = copy.deepcopy(document)
        for _ in range(8):
            edit_one_value(edited, chance)
        response = upload(table.outsider, edited)
        assert response.status_code in (201, 400)
        if response.status_code == 201:
            document, campaign = edited, response.json()["id"]
    Member.objects.filter(pk=Member.objects.filter(campaign=campaign).order_by("id")[1].pk).update(
        user=table.owner.user
    )
    gm, player = table.outsider, table.owner
    for client in (gm.api, gm.browser, player.api, player.browser):
        client.raise_request_exception = False
    responses = chain(
        readings(campaign, gm),
        readings(campaign, player),
        actions(campaign, gm, chance),
        readings(campaign, gm),
    )
    faults = {described(each): each.request["PATH_INFO"] for each in responses if each.status_code >= 500}
    assert not faults, "\n".join(f"{path}: {fault}" for fault, path in faults.items())
