import pytest

from tests.secrecy.looking import WORD, latest, tellings, undo
from tests.support.audit import unaudited
from tests.wiki.cast import ids, secret
from tests.world.cast import note
from wiki.limits import MOST_SECRETS
from wiki.models import Secret


def texts(person, page):
    return [each["text"] for each in person.list(f"/notes/{page}/secrets/")]


@pytest.fixture
def page(table):
    return note(table, "Reeve", text="Keeps the toll")


@pytest.fixture
def knowers(table, page):
    """Those who find the word on the page. Their history must agree."""

    def find():
        players = {"owner": table.owner, "other": table.other}
        on_page = {name for name, player in players.items() if WORD in texts(player, page)}
        assert on_page == {name for name, player in players.items() if tellings(table, player)}
        return on_page

    return find


def test_a_secret_is_told_to_one_player_and_then_to_the_table(table, page, knowers):
    before = table.history(table.other)
    path = f"/secrets/{secret(table, page, WORD)}"
    assert knowers() == set()
    assert table.gm.post(f"{path}/reveal/", to=ids(table.owner))["known_to"] == ids(table.owner)
    assert knowers() == {"owner"}
    assert table.history(table.other) == before
    assert table.history(table.owner)[0]["text"] == f"Greta tells Olive a secret: “{WORD}”"
    assert "known_to" not in table.owner.list(f"/notes/{page}/secrets/")[0]
    table.gm.post(f"{path}/reveal/")
    assert knowers() == {"owner", "other"}


def test_telling_it_again_adds_no_entry(table, page):
    path = f"/secrets/{secret(table, page, to=[table.owner])}/reveal/"
    told = latest(table)
    table.gm.post(path, to=ids(table.owner))
    assert latest(table) == told


def test_choosing_no_player_is_not_taken_for_the_table(table, page):
    path = f"/secrets/{secret(table, page)}/reveal/"
    for to in ([], ids(table.gm), [9999]):
        assert table.gm.refused(path, to=to) == (400, "invalid")


@pytest.mark.parametrize("to_the_table", [True, False])
def test_it_is_taken_back_one_player_at_a_time_and_undo_gives_it_back(table, page, knowers, to_the_table):
    path = f"/secrets/{secret(table, page, WORD)}"
    table.gm.post(f"{path}/reveal/", **({} if to_the_table else {"to": ids(table.owner, table.other)}))
    table.gm.post(f"{path}/hide/", to=ids(table.other))
    first = latest(table)
    assert knowers() == {"owner"}
    table.gm.post(f"{path}/hide/")
    assert knowers() == set()
    undo(table)
    assert knowers() == {"owner"}
    undo(table, first)
    assert knowers() == {"owner", "other"}


def test_undoing_a_telling_takes_it_out_of_that_players_history(table, page, knowers):
    path = f"/secrets/{secret(table, page, WORD, to=[table.other])}"
    before = table.history(table.owner)
    for to in ({"to": ids(table.owner)}, {}):
        table.gm.post(f"{path}/reveal/", **to)
        undo(table)
        assert knowers() == {"other"}
        assert table.history(table.owner) == before


def test_words_that_were_taken_back_do_not_return_with_the_next_telling(table, page):
    path = f"/secrets/{secret(table, page, WORD)}"
    table.gm.post(f"{path}/reveal/")
    table.gm.post(f"{path}/hide/")
    table.gm.patch(f"{path}/", text="Something milder")
    table.gm.post(f"{path}/reveal/")
    table.gm.post(f"{path}/hide/", to=ids(table.other))
    assert tellings(table, table.owner) == []


def test_a_removed_secret_leaves_the_history_of_those_who_were_told(table, page, knowers):
    table.gm.delete(f"/secrets/{secret(table, page, WORD, to=[table.owner])}/")
    assert knowers() == set()
    undo(table)
    assert knowers() == {"owner"}


def test_telling_a_secret_of_a_hidden_page_does_not_name_the_page(table):
    lair = note(table, "Lair", hidden=True)
    told = secret(table, lair, "The [[Eel|eel]] is **awake**", to=[table.owner])
    entry = table.history(table.owner)[0]
    assert (entry["text"], entry["data"]) == (
        "Greta tells Olive a secret: “The eel is awake”",
        {"secret": told},
    )
    assert table.owner.send("GET", f"/notes/{lair}/secrets/").status_code == 404


def test_an_untold_secret_answers_as_a_missing_one(table, page):
    answers = [table.owner.send("POST", f"/secrets/{each}/reveal/") for each in (secret(table, page), 9999)]
    assert [(answer.status_code, answer.json()) for answer in answers] == [(404, answers[1].json())] * 2


def test_the_gms_comments_and_secret_callouts_move_out_of_the_text(table):
    text = "Keeps the toll. %%He skims it.%%\n\n> [!secret]\n> Owes [[The Cult]]\n\nTall."
    made = table.gm.post(f"{table.path}/notes/", title="Reeve", text=text, summary="A man %%of straw%%")
    assert (made["text"].split(), made["summary"].strip()) == (["Keeps", "the", "toll.", "Tall."], "A man")
    assert sorted(texts(table.gm, made["id"])) == ["He skims it.", "Owes [[The Cult]]", "of straw"]
    assert texts(table.owner, made["id"]) == []


def test_a_comment_alone_makes_no_public_entry_and_saved_twice_is_one_secret(table, page):
    before = table.history(table.owner)
    for _ in range(2):
        table.gm.patch(f"/notes/{page}/", text="Keeps the toll\n\n%%He skims it%%")
    assert texts(table.gm, page) == ["He skims it"]
    assert table.history(table.owner) == before


def test_a_players_comment_stays_in_their_text(table, page):
    assert table.owner.patch(f"/notes/{page}/", text="Tall %%I think%%")["text"] == "Tall %%I think%%"
    table.gm.patch(f"/notes/{page}/", text="Tall %%I think%%", title="The Reeve")
    assert texts(table.gm, page) == []


def test_a_page_holds_only_so_many_secrets(table, page):
    comments = " ".join(f"%%{number}%%" for number in range(1, MOST_SECRETS + 3))
    with unaudited():
        assert table.gm.patch(f"/notes/{page}/", text=comments)["text"] == ""
    stored = list(Secret.objects.order_by("id").values_list("text", flat=True))
    assert stored == [*map(str, range(1, 200)), "200\n\n201\n\n202"]
    assert table.gm.refused(f"/notes/{page}/", "PATCH", text="%%One more%%") == (422, "too_many")
    assert table.gm.refused(f"/notes/{page}/secrets/", text="One more") == (422, "too_many")


def test_passages_too_long_to_share_the_last_secret_are_refused(table, page):
    comments = " ".join(f"%%{number}%%" for number in range(1, MOST_SECRETS))
    text = f"{comments} %%{'a' * 98_100}%%"
    properties = [{"name": "Owes", "value": f"%%{'b' * 1_899}%%"}]
    assert table.gm.refused(f"/notes/{page}/", "PATCH", text=text, properties=properties) == (422, "too_many")

    properties = [{"name": "Owes", "value": f"%%{'b' * 1_898}%%"}]
    with unaudited():
        table.gm.patch(f"/notes/{page}/", text=text, properties=properties)
    assert len(Secret.objects.latest("id").text) == 100_000
