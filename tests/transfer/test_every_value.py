"""Random games come back from an export with every value equal but the ids."""

from collections import Counter
from random import Random
from types import SimpleNamespace

import pytest

from campaign.models import Entry
from frameworks.models import Character, Check, SceneModifier
from rulebook.check_terms import MODIFIERS
from scenes.models import Scene
from tests.frameworks.cast import Game
from tests.maps.cast import a_map, pin
from tests.support.audit import snapshot, unaudited, undeclared_keys
from tests.support.random_game import DECK, MOVES, RandomGame
from tests.transfer.files import exported, imported
from tests.transfer.huge_ids import RANGE, assert_same_but_for_ids, ids_after, ranges
from tests.transfer.test_format_1 import SAVED


@pytest.fixture
def huge_ids(db):
    with ids_after(ranges()):
        yield


def round_trip(table):
    assert not undeclared_keys(Entry.objects.all())
    original = exported(table.gm, table.path)
    for name in ("gnosis", "frameworks"):
        imported(table.other, (SAVED / f"{name}.json").read_bytes())
    others = snapshot()
    copy = exported(table.outsider, imported(table.outsider, original))
    assert_same_but_for_ids(original, copy)
    assert others.items() <= snapshot().items()
    return original


def send(table, method, path, body):
    response = getattr(table.gm.api, method)(f"/api/v1{path}", body, "application/json")
    assert response.status_code < 500
    return response.status_code < 300


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2))])
def test_a_random_game_of_gnosis(huge_ids, monkeypatch, settings, seed):
    settings.RATE_LIMIT = 0
    random = Random(seed)
    monkeypatch.setattr("scenes.services.rolls.rolling.secrets", SimpleNamespace(randbelow=random.randrange))
    with unaudited():
        game = RandomGame()
        stage, game.random = game.stage, random
        boon = stage.boon()
        stage.gm.post(f"/heroes/{stage.ash}/disadvantages/", name="Soaked")
        stage.gm.post(f"/heroes/{stage.ash}/strategies/", name="Usual", strategy={"power": {"boon": boon}})
        stage.roll(edges=[{"edge": stage.edge(1)}], max_favor=1)
    for name in random.choices(DECK, k=120):
        send(game.table, "patch" if name.startswith("edit") else "post", *MOVES[name](game))
    document = round_trip(game.table)
    assert len(document["roll"]) >= 3
    assert len({entry["kind"] for entry in document["history"]}) >= 20


def test_pins_and_their_history(huge_ids, table):
    coast = a_map(table)
    moved = pin(table, coast, title="The Mill", x=1 / 3)["id"]
    table.gm.patch(f"/pins/{moved}/", y=0, note=coast, hidden=True)
    table.gm.delete(f"/pins/{pin(table, coast, label='Well')['id']}/")
    assert [(each["x"], each["gone"]) for each in round_trip(table)["pin"]] == [(1 / 3, False), (0.25, True)]


def frameworks_move(game, random):
    def some(model):
        return random.choice(model.objects.order_by("id").values_list("id", flat=True) or [1])

    def side():
        if random.random() < 0.25:
            return {"opponent": "Guard", "value": random.randint(5, 14)}
        picked = random.sample(sorted(MODIFIERS), random.randint(0, 2))
        return {"character": some(Character), "score": random.choice(["Fight", "check"]), "modifiers": picked}

    scene = f"/scenes/{Scene.objects.latest('id').id}"
    # Scores that are named like models must not be taken for ids.
    scores = {name: random.randint(3, 15) for name in ("Fight", "check", "character", "note")}
    check = side() | {"hidden": random.random() < 0.3, "faces": [random.randint(1, 6) for _ in range(3)]}
    latest = Entry.objects.latest("seq").seq
    moves = {
        "character": (f"{game.path}/characters/", {"name": "Vex", "scores": scores}),
        "check": (f"{scene}/checks/", check),
        "contest": (f"{scene}/checks/", check | {"against": side()}),
        "furious": (f"{scene}/checks/", check | {"privileges": ["burst"], "parts": [{"score": "Fight"}]}),
        "reveal": (f"/checks/{some(Check)}/reveal/", {}),
        "modifier": (
            f"{scene}/modifiers/",
            {"name": "Smoke", "kind": "penalty", "character": some(Character)},
        ),
        "remove": (f"/modifiers/{some(SceneModifier)}/remove/", {}),
        "scene": (f"{game.path}/scenes/", {"title": "Next", "start": True}),
        "note": (f"{game.path}/notes/", {"title": f"Page {latest}", "gm_note": "See [[Vex]]."}),
        "undo": (f"{game.path}/history/{latest - random.randint(0, 3)}/undo/", {}),
    }
    name = random.choice(list(moves))
    return name, *moves[name]


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.slow)])
def test_a_random_game_of_frameworks(huge_ids, settings, seed):
    settings.RATE_LIMIT = 0
    random, accepted = Random(seed), Counter()
    with unaudited():
        game = Game()
    for _ in range(80):
        name, path, body = frameworks_move(game, random)
        accepted[name] += send(game, "post", path, body)
    assert all(accepted[name] for name in ("check", "contest", "modifier", "undo"))
    round_trip(game)


@pytest.mark.parametrize(
    ("new", "complaint"),
    [
        ({"id": RANGE + 2, "hero": RANGE + 1, "disadvantage": 0}, "Each id becomes one other"),
        ({"id": RANGE + 2, "hero": RANGE + 2, "disadvantage": 93}, "disadvantage"),
        ({"id": 2 * RANGE + 2, "hero": 2 * RANGE + 2, "disadvantage": 0}, "Each keeps its model"),
    ],
)
def test_the_comparison_sees_an_id_that_is_missed_and_a_figure_that_is_not_one(new, complaint):
    old = {"id": RANGE + 1, "hero": RANGE + 1, "disadvantage": 0}
    with pytest.raises(AssertionError, match=complaint):
        assert_same_but_for_ids(old, new)
