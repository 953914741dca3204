"""schemathesis against the real server: no request gives a 500, and no reply is outside the schema.

For a longer or different run, set BOONKEEPER_FUZZ_EXAMPLES or BOONKEEPER_FUZZ_SEED.
"""

import os
import random

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.core import NOT_SET
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi import checks

from boonkeeper.server.protocol import LONGEST_HEAD
from tests.fuzzing.played import Played, picture
from tests.moving.vaults import zipped
from tests.webhooks.receiver import Receiver

EXAMPLES = int(os.environ.get("BOONKEEPER_FUZZ_EXAMPLES", 4))
SEED = int(os.environ.get("BOONKEEPER_FUZZ_SEED", 1))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
# What an id in a body or query points to, where that is not its name and an "s".
POINTS_TO = dict.fromkeys(["hero", "heroes", "helpers", "to"], "heroes")
POINTS_TO |= {"parent": "boons", "sacrifice": "props", "owner": "members", "absent": "members"}
POINTS_TO |= {"place_note": "notes", "cast_notes": "notes", "known_to": "members"}
IN_THE_WIKI = POINTS_TO | {"parent": "notes", "to": "members"}
# Deleting these leaves no entry to undo.
UNRECORDED = ("invites", "tokens", "webhooks")


def generated(operation, mode):
    cases = []

    @seed(SEED)
    @settings(
        max_examples=EXAMPLES,
        phases=[Phase.generate],
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(operation.as_strategy(mode, headers={}))
    def collect(case):
        cases.append(case)

    try:
        collect()
    except Unsatisfiable:
        assert mode == GenerationMode.NEGATIVE
    return cases


def inputs(operation, example):
    """Queries and bodies: the example for several rows, valid and invalid ones, and mixes of the two."""
    parameters = operation.definition.raw.get("parameters", [])
    asked = [one for one in parameters if one.get("in") == "query"]
    query = {one["name"]: one["schema"]["examples"][0] for one in asked if "examples" in one["schema"]}
    yield from [(query, example)] * 4
    chance = random.Random(SEED)
    for mode in GenerationMode if asked or example is not NOT_SET else ():
        for case in generated(operation, mode):
            yield case.query, case.body
            if isinstance(case.body, dict) and isinstance(example, dict) and len(case.body) > 1:
                for name in chance.sample(sorted(case.body), 2):
                    yield query, example | {name: case.body[name]}


def with_real_ids(value, ids, points_to, name=""):
    if isinstance(value, dict):
        return {key: with_real_ids(inner, ids, points_to, key) for key, inner in value.items()}
    if isinstance(value, list):
        return [with_real_ids(inner, ids, points_to, name) for inner in value]
    real = ids.get(points_to.get(name, f"{name}s"))
    return real[(value - 1) % len(real)] if real and type(value) is int and 0 < value < 2**63 else value


class Fuzzer:
    def __init__(self, server, paths, webhook_url):
        self.server, self.webhook_url = server, webhook_url
        self.play = lambda: Played(server, paths, webhook_url)
        self.game = self.play()
        self.session = requests.Session()
        self.session.trust_env = False
        self.sent, self.statuses, self.faults = set(), {}, {}

    def send(self, operation, turn, query, body):
        game, noun = self.game, operation.path.split("/")[3]
        tags = operation.definition.raw["tags"]
        system = "frameworks" if "Adventure Frameworks" in tags else "gnosis"
        ids = game.ids[system]
        if "webhooks" in operation.path and body is not NOT_SET:
            # The server would call whatever address it was given, so it gets the mock's and no other.
            if not isinstance(body, dict):
                return
            body = body | {"url": self.webhook_url}
        if 3 * len(ascii(query)) > LONGEST_HEAD:
            # Once encoded it may pass the limit on headers, which the server refuses before any route.
            return
        rows = ids.get(noun, [1])
        parts = {
            "id": rows[turn % len(rows) if turn < 4 or turn % 4 == 3 else 0],
            "seq": game.seq[system] - turn,
            "code": game.code,
            "picture": game.ids["gnosis"]["pictures"][0],
        }
        points_to = IN_THE_WIKI if "/notes/" in operation.path or noun == "secrets" else POINTS_TO
        sender = game.player if turn % 5 == 4 else game.gm
        request = ascii(
            (operation.label, sender.name, "{seq}" in operation.path and turn, parts["id"], query, body)
        )
        if request in self.sent:
            return
        self.sent.add(request)
        case = operation.Case(
            path_parameters={name: value for name, value in parts.items() if f"{{{name}}}" in operation.path},
            query=with_real_ids(query, ids, points_to),
            body=body if operation.path.endswith("/import/") else with_real_ids(body, ids, points_to),
            media_type=None if body is NOT_SET else next(iter(operation.get_request_payload_content_types())),
        )
        headers = {"Authorization": f"Bearer {sender.key}"}
        response = case.call(self.server.url, self.session, headers, allow_redirects=False, timeout=60)
        self.statuses.setdefault(operation.label, []).append(response.status_code)
        try:
            case.validate_response(response, checks=CHECKS)
        except FailureGroup as failures:
            found = "\n".join(str(failure)[:600] for failure in failures.exceptions)
            self.faults.setdefault(operation.label, f"{case.query} {case.body!a:.500}\n{found}")
        return response.status_code < 300 and operation.method != "get" and not game.rewind(system)

    def fuzz(self, operation):
        spoiled = False
        for turn, (query, body) in enumerate(inputs(operation, self.example(operation))):
            spoiled |= bool(self.send(operation, turn, query, body))
        if spoiled or (operation.method == "delete" and operation.path.split("/")[3] in UNRECORDED):
            self.game = self.play()

    def example(self, operation):
        content = operation.definition.raw.get("requestBody", {}).get("content", {})
        if operation.path.endswith(("/notes/import/", "/notes/uploads/")):
            return {"file": zipped({"People/Reeve.md": "Keeps [[Harbour]]. %%A spy.%%"})}
        if operation.path.endswith("/import/"):
            noun = "heroes" if "heroes" in operation.path else "campaigns"
            return self.game.gm.get(f"/{noun}/{self.game.ids['gnosis'][noun][0]}/export/")
        if "multipart/form-data" in content:
            return {"picture": picture()}
        return content.get("application/json", {}).get("example", NOT_SET)


@pytest.fixture
def receiver():
    receiver = Receiver()
    yield receiver
    receiver.close()


@pytest.mark.slow
def test_no_request_breaks_the_server_or_its_schema(start_server, receiver):
    server = start_server(env={"BOONKEEPER_RATE_LIMIT": "0", "BOONKEEPER_WEBHOOKS_ALLOW_PRIVATE": "1"})
    document = server.account("Reader").get("/schema/", format="json")
    fuzzer = Fuzzer(server, document["paths"], f"{receiver.url}/hook")
    # Or else most valid bodies would be unknown fields, which the server ignores.
    for name, shape in document["components"]["schemas"].items():
        if name.endswith("Request"):
            shape["additionalProperties"] = False
    for result in schemathesis.openapi.from_dict(document).get_all_operations():
        operation = result.ok()
        # A stream never ends. tests/contract reads it.
        if not operation.path.endswith("/events/"):
            fuzzer.fuzz(operation)

    assert not fuzzer.faults, "\n\n".join(f"{label}: {fault}" for label, fault in fuzzer.faults.items())
    assert "Traceback" not in server.log
    unreached = {label: set(statuses) for label, statuses in fuzzer.statuses.items() if min(statuses) >= 300}
    sent = f"{len(fuzzer.sent)} requests to {len(fuzzer.statuses)} routes"
    print(f"{sent}, of which {len(unreached)} only refused: {unreached}")
    assert len(unreached) < len(fuzzer.statuses) / 6, "Too few requests get past the refusals to prove much."
