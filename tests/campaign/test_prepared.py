"""A prepared query gives just what Django's own would."""

from random import Random

from django.apps import apps
from django.forms import model_to_dict

from campaign.models import Entry, Member, Token
from campaign.prepared import matching, seen
from scenes.models import Circumstance, Clock
from tests.support.audit import snapshot
from tests.support.random_game import DECK, RandomGame
from tests.support.table import Table


def test_each_member_of_each_campaign_gets_their_own_rows(db):
    game, random = RandomGame(), Random(1)
    secret = game.stage.roll(20, kind="assess", creates="A crack", hidden=True, settle=True)["created"]["id"]
    assert [len(seen(Circumstance, p.member, pk=secret)) for p in (game.stage.owner, game.stage.other)] == [
        1,
        0,
    ]
    game.state = snapshot()
    for _ in range(60):
        game.play(random.choice(DECK), random)
    Table(prefix="Second ")
    for member in Member.objects.all():
        for model in (model for model in apps.get_models() if hasattr(model, "seen_by")):
            expected = [model_to_dict(row) for row in model.seen_by(member)]
            assert [model_to_dict(row) for row in seen(model, member)] == expected
        assert seen(Entry, member, latest=("seq", 500)) == list(Entry.seen_by(member).order_by("-seq"))


def test_any_value_can_be_asked_for(table):
    ids = sorted(Member.objects.values_list("id", flat=True))
    for wanted in ([], ids[:1], ids[1:], ids + list(range(10**6, 10**6 + 50))):
        assert [row.id for row in matching(Member, pk__in=wanted)] == [each for each in ids if each in wanted]
    assert (
        matching(Member, pk=2**40) == matching(Member, pk=10**30) == matching(Member, name="%' OR 1=1") == []
    )
    table.gm.post(f"{table.path}/clocks/", name="Tide", wedges=4)
    assert [len(matching(Clock, wedges__gt=least)) for least in (3, 4, 2**40)] == [1, 0, 0]
    (token,) = matching(Token, "user", digest=table.other.token.digest)
    assert token.user.name == "Otto"
