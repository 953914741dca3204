from random import Random
from types import SimpleNamespace

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from campaign.models import Entry
from tests.support.audit import rolled_back
from tests.support.random_between import WEEK_DECK, RandomWeek
from tests.support.random_frameworks import FRAMEWORKS_DECK, RandomFrameworksGame
from tests.support.random_game import DECK, RandomGame
from tests.support.random_superheroes import SUPERHERO_DECK, RandomSuperheroGame
from tests.transfer.files import exported, imported


@pytest.fixture
def dice(monkeypatch):
    """The server's dice, seeded."""
    random = Random(0)
    monkeypatch.setattr("scenes.services.rolls.rolling.secrets", SimpleNamespace(randbelow=random.randrange))
    return random


@pytest.mark.slow
def test_any_actions_hold_the_invariants(db, dice):
    class Evening(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            dice.seed(0)
            self.savepoint = transaction.savepoint()
            self.game = RandomGame()

        @rule(move=st.sampled_from(DECK), seed=st.integers(0, 2**32))
        def act(self, move, seed):
            self.game.play(move, Random(seed))

        @invariant()
        def the_books_are_right(self):
            self.game.check()

        def teardown(self):
            transaction.savepoint_rollback(self.savepoint)

    seeded = settings(
        derandomize=True,
        database=None,
        deadline=None,
        max_examples=12,
        stateful_step_count=50,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Evening, settings=seeded)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_a_long_game_with_undos_out_of_order_rewinds_to_its_start(db, dice, seed):
    dice.seed(seed)
    random, game = Random(seed), RandomGame()
    for _ in range(250):
        game.play(random.choice(DECK), random)
        game.check()
    assert game.accepted["roll"] >= 3
    assert game.accepted["undo"] >= 3
    assert len(+game.accepted) >= 20
    with rolled_back():
        # Import's checks must never turn down an honest campaign.
        copy = imported(game.table.gm, exported(game.table.gm, game.table.path))
        assert Entry.objects.filter(campaign__name=game.table.campaign.name).count() == 2 * game.seq, copy
    game.rewind()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10, 13))
def test_a_game_rewinds_in_any_order_that_is_allowed_and_keeps_its_rules_on_the_way(db, dice, seed):
    dice.seed(seed)
    random, game = Random(seed), RandomGame()
    moves = [move for move in DECK if not move.startswith("undo")]
    for _ in range(160):
        game.play(random.choice(moves), random)
    assert game.rewind_out_of_order(random) >= 15


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1))
def test_so_does_a_game_of_superheroes(db, dice, seed):
    dice.seed(seed)
    random, game = Random(seed), RandomSuperheroGame()
    # Whatever the deck deals later, the game holds each of these.
    for move in ("push", "backed roll", "edit house rule"):
        for _ in range(30):
            if not game.accepted[move]:
                game.play(move, random)
        assert game.accepted[move], move
    for _ in range(160):
        game.play(random.choice(SUPERHERO_DECK), random)
        game.check()
    with rolled_back():
        imported(game.table.gm, exported(game.table.gm, game.table.path))
        assert Entry.objects.filter(campaign__name=game.table.campaign.name).count() == 2 * game.seq
    assert game.rewind_out_of_order(random) >= 10


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_so_does_a_game_of_adventure_frameworks(db, dice, seed):
    dice.seed(seed)
    random, game = Random(seed), RandomFrameworksGame()
    for _ in range(120):
        game.play(random.choice(FRAMEWORKS_DECK), random)
        game.check()
    assert game.accepted["check"] >= 3
    assert len(+game.accepted) >= 14
    assert game.rewind_out_of_order(random) >= 10


@pytest.mark.slow
def test_so_does_a_week_between_games_and_it_keeps_its_secrets(db, dice):
    random, game = Random(0), RandomWeek()
    for _ in range(120):
        game.play(random.choice(WEEK_DECK), random)
        game.check()
    assert len(+game.accepted) >= 14
    with rolled_back():
        imported(game.table.gm, exported(game.table.gm, game.table.path))
    assert game.rewind_out_of_order(random) >= 10
