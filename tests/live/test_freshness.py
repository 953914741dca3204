"""A screen that was kept up to date shows what one that opens now would."""

from random import Random

import pytest

from boonkeeper.live.moments import Kept, Moment
from campaign.models import Boundary
from tests.support.live import OpenPages, display_link
from tests.support.random_game import DECK, RandomGame


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_no_screen_goes_stale_in_a_random_game(db, seed):
    random, game = Random(seed), RandomGame()
    table, pages = game.table, OpenPages(game.table)
    link = display_link(table)
    screens = [
        (table.gm, f"{table.path}/dashboard/"),
        (table.owner, f"{table.path}/play/"),
        (table.other, f"{table.path}/play/"),
        (table.other, f"/heroes/{game.stage.ash}/"),
        (table.owner, f"{table.path}/facts/"),
        (None, link),
    ]
    kept = [pages.open(person, url, all_in_sight=True) for person, url in screens]
    for turn in range(1, 49):
        game.play(move := random.choice(DECK), random)
        # Now and then several changes come between two looks.
        if turn % 4 != 1:
            pages.news()
        if turn % 4 == 0:
            for page in kept:
                assert page.drawn_so_far() == page.drawn_afresh(), (turn, move, page.url)
    assert sum(game.accepted.values()) >= 12


def test_a_result_is_not_trusted_if_the_game_changed_while_it_was_worked_out(table):
    def limits_while_one_is_added():
        found = list(Boundary.objects.values_list("text", flat=True))
        if not found:
            table.owner.post(f"{table.path}/boundaries/", text="Drowning")
        return found

    kept = Kept()
    assert kept.at(Moment(table.campaign.id), limits_while_one_is_added) == []
    assert kept.at(Moment(table.campaign.id), limits_while_one_is_added) == ["Drowning"]
