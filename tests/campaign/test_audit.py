"""The audit that other tests lean on notices each way in which the history could be wrong."""

import pytest
from django.db import connection

from campaign.models import Entry, Member
from campaign.recording.keys import recorded_models
from campaign.recording.recorder import record
from heroes.models import Hero
from tests.support import audit
from tests.support.audit import audited, unchanged, written_tables
from tests.support.heroes import draft, id_of


@pytest.fixture
def hero(table):
    return id_of(draft(table))


def rename(table, hero):
    with record(table.gm.member) as act:
        act.get(Hero, hero).name = "Bo"
        act.log("narration", "Ash is now Bo.")


def through_the_orm():
    Member.objects.update(logos=9)


def in_plain_sql():
    with connection.cursor() as cursor:
        cursor.execute(f"  update {Member._meta.db_table.upper()} set logos = 9")


def by_deleting():
    Hero.objects.all().delete()


@pytest.mark.parametrize("check", [audited, unchanged])
@pytest.mark.parametrize("write", [through_the_orm, in_plain_sql, by_deleting])
def test_a_write_that_goes_round_the_recorder_is_noticed(hero, check, write):
    with pytest.raises(AssertionError), check():
        write()


def test_an_honest_action_passes(table, hero):
    with audited():
        rename(table, hero)


def test_a_change_that_is_claimed_but_never_made_is_noticed(table, hero):
    def claim_too_much():
        rename(table, hero)
        entry = Entry.objects.latest("seq")
        entry.changes.append({"row": "prop:1", "before": None, "after": {"name": "Rope"}})
        entry.save()

    with pytest.raises(AssertionError), audited():
        claim_too_much()


def test_an_undo_that_changes_another_table_is_noticed(table, hero, monkeypatch):
    real_undo = audit.undo

    def careless_undo(member, seq):
        real_undo(member, seq)
        through_the_orm()

    monkeypatch.setattr(audit, "undo", careless_undo)
    with pytest.raises(AssertionError), audited():
        rename(table, hero)


def test_a_write_to_any_recorded_table_is_seen(db):
    with written_tables() as written:
        for model in recorded_models().values():
            model.objects.update(id=1)
    assert written.models == list(recorded_models().values())


@pytest.fixture
def audited_in_fixture():
    return audit.auditing.get()


def test_only_fixtures_go_unaudited(audited_in_fixture):
    assert (audited_in_fixture, audit.auditing.get()) == (False, True)
