"""What holds for every route: errors, input, media types and CORS."""

import pytest
from django.test import Client

from campaign.recording.recorder import record

COUNT = "/api/v1/sample/count/"
JSON = "application/json"


def problem(response):
    assert response["Content-Type"] == JSON
    assert response.json()["detail"]
    return response.status_code, response.json()["code"]


@pytest.mark.parametrize("method", ["GET", "POST", "DELETE"])
@pytest.mark.parametrize("path", ["/api/", "/api/v2/campaigns/", "/api/v1/nothing/", "/api/v1/tokens/abc/"])
def test_an_unknown_path_is_a_json_404(db, method, path):
    assert problem(Client(enforce_csrf_checks=True).generic(method, path)) == (404, "not_found")


def test_a_missing_slash_is_named_and_not_redirected(api):
    response = api.post("/api/v1/tokens", {}, JSON)
    assert problem(response) == (404, "not_found")
    assert "slash" in response.json()["detail"]


@pytest.mark.parametrize("path", ["campaigns/{}/history/", "tokens/{}/", "campaigns/1/history/{}/undo/"])
def test_a_huge_id_in_the_path_is_a_404(table, path):
    assert problem(table.gm.send("GET", "/" + path.format(2**70))) == (404, "not_found")


def test_a_wrong_method_lists_the_right_ones(api):
    response = api.put(COUNT)
    assert problem(response) == (405, "method_not_allowed")
    assert response["Allow"] == "GET, HEAD, POST"
    assert problem(api.post("/api/v1/schema/")) == (405, "method_not_allowed")


def test_only_a_json_route_minds_the_accept_header(api, performed):
    assert problem(api.post(COUNT, {}, JSON, headers={"Accept": "text/html"})) == (406, "not_acceptable")
    assert not performed
    for accept in (JSON, "text/markdown", "image/*", "nonsense;;"):
        response = api.post("/api/v1/sample/letter/", {}, JSON, headers={"Accept": accept})
        assert response["Content-Type"].startswith("text/markdown")


def test_a_body_must_be_json_and_small(api):
    assert problem(api.post(COUNT, "name=Ash", "application/x-www-form-urlencoded")) == (
        415,
        "unsupported_media_type",
    )
    assert problem(api.post(COUNT, {"name": "Ash"})) == (415, "unsupported_media_type")
    assert problem(api.post(COUNT, {"anything": "x" * 2**20}, JSON)) == (413, "too_large")
    assert api.generic("POST", COUNT).status_code == 201


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_is_read_as_editors_and_shells_save_it(api, performed, encoding):
    api.generic("POST", COUNT, '{"name": "Åsa 🎲"}'.encode(encoding), JSON)
    assert performed == [{"name": "Åsa 🎲"}]


def test_a_fault_in_the_server_is_json_and_tells_nothing_of_its_cause(api):
    api.raise_request_exception = False
    response = api.post("/api/v1/sample/crash/", {}, JSON)
    assert problem(response) == (500, "server_error")
    assert "private" not in response.text
    assert response.exc_info[0] is ZeroDivisionError


@pytest.mark.parametrize(
    "body",
    [
        *(b"{", b"[]", b"null", b"7", b'"text"', b'{"name": "\xff"}', b'{"name": "\xed\xa0\x80"}'),
        *(b'{"tier": true}', b'{"tier": 1.5}', b'{"tier": "2"}', b'{"tier": [1]}', b'{"tier": null}'),
        *(b'{"hidden": 1}', b'{"hidden": "yes"}', b'{"name": 5}', b'{"share": true}', b'{"kind": {}}'),
        *(
            b'{"part": {"size": "1"}}',
            b'{"parts": [{"size": true}]}',
            b'{"helpers": [true]}',
            b'{"parts": 1}',
        ),
        *(b'{"scores": {"Wits": "1"}}', b'{"scores": {"\\u0000": 1}}', b'{"part": []}', b'{"parts": [[]]}'),
        *(b'{"share": NaN}', b'{"anything": [Infinity]}', b'{"anything": 1e999}', b'{"share": 1e300}'),
        *(b'{"anything": 9223372036854775808}', b'{"hero": ' + b"9" * 5000 + b"}"),
        *(b'{"anything": {"a": ["\\u0000"]}}', b'{"unknown": "\\ud800"}', b'{"\\udfff": 1}'),
        *(b'{"anything": ' + b"[" * depth + b"]" * depth + b"}" for depth in (40, 100_000)),
    ],
    ids=lambda body: body[:40].decode("latin-1"),
)
def test_malformed_json_is_a_400_that_names_a_field(api, performed, body):
    response = api.generic("POST", COUNT, body, JSON, headers={"Idempotency-Key": "k"})
    assert problem(response) == (400, "invalid")
    assert response.json()["fields"]
    assert not performed


@pytest.mark.parametrize(
    "query",
    [
        "name=a%00",
        "%00=1",
        "name=%ED%A0%80",
        "x=%FF",
        "tier=1.5",
        "share=nan",
        "hero=" + "9" * 30,
        "a&" * 2000,
    ],
)
def test_a_malformed_query_is_a_400(api, query):
    assert problem(api.get(f"{COUNT}?{query}")) == (400, "invalid")


def test_a_lists_index_of_thousands_of_digits_is_a_400(api):
    assert problem(api.get(f"{COUNT}?helpers[{'9' * 5000}]=1")) == (400, "invalid")


@pytest.mark.parametrize(
    ("body", "sentence"),
    [
        ({"name": " "}, "Fill in “Name”."),
        ({"hero": None}, "Choose “Hero”."),
        ({"high_concept": "x" * 10_001}, "“High concept” is too long. It holds 10,000 characters."),
        ({"tier": 4}, "“Tier” must be a whole number from 1 to 3."),
        ({"tier": "two"}, "“Tier” must be a whole number from 1 to 3."),
        ({"kind": "spell"}, "“Kind” must be talent, gear or ally."),
        ({"hidden": "maybe"}, "“Hidden” must be true or false."),
        ({"helpers": 3}, "“Helpers” must be a list."),
        ({"helpers": [0, -1]}, "“Helpers” must be an id: a whole number, 1 or more."),
        ({"part": {}}, "Fill in “Part (size)”."),
        ({"parts": [{"size": 1}, {"size": 0}]}, "“Parts (size)” must be a whole number from 1 to 3."),
        ({"scores": {"Wits": 10}}, "“Scores (Wits)” must be a whole number from 0 to 9."),
    ],
)
def test_a_refusal_reads_as_a_sentence(api, body, sentence):
    reply = api.post(COUNT, body, JSON).json()
    assert reply == {"code": "invalid", "detail": sentence, "fields": {next(iter(body)): [sentence]}}


def test_a_pages_form_is_held_to_the_same_input(table):
    for name, sentence in (
        ("a\0", "“Name” holds a character that cannot be stored."),
        (" ", "Fill in “Name”."),
    ):
        assert table.gm.browser.post("/do/tokens/", {"name": name}).json()["detail"] == sentence


def test_paging_neither_repeats_nor_skips_while_rows_arrive(table):
    def narrate():
        with record(table.gm.member) as act:
            return act.log("narration", "Rain.").seq

    newest = [narrate() for _ in range(6)][-1]
    seen, url = [], f"/api/v1{table.path}/history/?limit=3"
    while url:
        page = table.gm.api.get(url).json()
        seen, url = seen + [entry["seq"] for entry in page["results"]], page["next"]
        narrate()
    assert seen == list(range(newest, 0, -1))
    assert problem(table.gm.send("GET", f"{table.path}/history/", {"limit": 201})) == (400, "invalid")


def test_another_origin_may_send_a_token_but_never_a_cookie(table):
    origin = {"Origin": "https://overlay.example"}
    asking = origin | {"Access-Control-Request-Method": "POST"}
    preflight = Client().options("/api/v1/tokens/", headers=asking)
    assert {"authorization", "idempotency-key", "last-event-id"} <= set(
        preflight["Access-Control-Allow-Headers"].split(", ")
    )
    with_cookie = table.gm.browser.get("/api/v1/tokens/", headers=origin)
    assert with_cookie.status_code == 401
    for response in (preflight, with_cookie, table.gm.api.get("/api/v1/tokens/", headers=origin)):
        assert response["Access-Control-Allow-Origin"] == "*"
        assert "Access-Control-Allow-Credentials" not in response
    assert "Access-Control-Allow-Origin" not in table.gm.browser.post("/do/tokens/", headers=origin)
    assert table.gm.api.post("/do/tokens/").status_code == 401
