"""No order of undos breaks a rule of the sheet, and what is unrelated blocks nothing."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from campaign.errors import Problem
from campaign.models import Entry, Member
from campaign.recording.undo import undo
from heroes.models import Boon, Edge, FavorLine, Hero, Kit, Path, Prop, Quest, Reserve, XpLine
from heroes.services import boons, edges, heroes, paths, props, quests, xp
from rulebook.refusal import Refusal
from tests.heroes.cast import house, undo_path
from tests.support.audit import snapshot
from tests.support.heroes import add, draft, id_of, ready

BLOCKED = (409, "undo_blocked")


@pytest.fixture
def hero(table):
    """A draft for whom Boons are free, so that no movement of xp hides a missing reliance."""
    house(table, gear_cost=0, ally_cost=0)
    return draft(table)


@pytest.mark.parametrize("then", ["remove", "raise"])
def test_a_removed_child_cannot_return_to_a_changed_parent(table, hero, then):
    parent = add(table.owner, hero, "boons", kind="gear")
    table.owner.post(f"{add(table.owner, hero, 'boons', kind='gear', parent=id_of(parent))}/remove/")
    removal = undo_path(table)
    table.owner.post(f"{parent}/{then}/")
    assert table.owner.refused(removal) == BLOCKED


def test_an_edge_cannot_return_to_a_removed_boon(table, hero):
    old, new = (add(table.owner, hero, "boons", kind="gear") for _ in range(2))
    table.owner.patch(f"{add(table.owner, hero, 'edges', blueprint=4, boon=id_of(old))}/", boon=id_of(new))
    move = undo_path(table)
    table.owner.post(f"{old}/remove/")
    assert table.owner.refused(move) == BLOCKED


@pytest.mark.parametrize("what", ["edges", "paths", "quests"])
def test_a_refunded_free_pick_cannot_be_had_twice(table, hero, what):
    table.owner.post(f"{add(table.owner, hero, what)}/remove/")
    refund = undo_path(table)
    add(table.owner, hero, what)
    assert table.owner.refused(refund) == BLOCKED


@pytest.mark.parametrize(("what", "verb"), [("boons", "remove"), ("boons", "step"), ("kit", "remove")])
def test_undo_cannot_pass_a_limit_of_creation(table, hero, what, verb):
    first, _ = (add(table.owner, hero, what, kind="contact") for _ in range(2))
    table.owner.post(f"{first}/{verb}/", to="ally")
    making_room = undo_path(table)
    add(table.owner, hero, what, kind="contact")
    assert table.owner.refused(making_room) == BLOCKED


def test_a_completed_path_stays_so_once_its_free_successor_is_taken(table):
    hero = ready(table)
    table.owner.post(f"{add(table.owner, hero, 'paths')}/complete/")
    completion = undo_path(table)
    add(table.owner, hero, "paths")
    assert table.owner.refused(completion) == BLOCKED


def test_unrelated_actions_block_nothing(table, hero):
    additions = []
    for what in ("kit", "kit", "boons", "boons", "edges", "paths", "quests", "props"):
        add(table.owner, hero, what, **{"boons": {"kind": "contact"}, "props": {"tier": 1}}.get(what, {}))
        additions.append(undo_path(table))
    add(table.other, ready(table, table.other), "boons", kind="talent")
    for addition in additions:
        table.owner.post(addition)
    assert [model.objects.filter(hero=id_of(hero)).count() for model in (Kit, Boon, Edge, Prop)] == [0] * 4


def moves(dice, member, hero):
    def some(model):
        return dice.choice(
            list(model.objects.filter(gone=False).order_by("id").values_list("id", flat=True)) or [0]
        )

    def maybe(model):
        return dice.choice([None, some(model)])

    name, kind = dice.choice("AB"), dice.choice(["talent", "gear", "gear", "ally", "contact", "contact"])
    removal = {"reason": "Why not", "refund": dice.random() < 0.7}
    return [
        *[lambda: boons.buy_boon(member, hero, name=name, kind=kind, parent=maybe(Boon))] * 5,
        *[lambda: boons.remove_boon(member, some(Boon), **removal)] * 3,
        lambda: boons.raise_boon(member, some(Boon)),
        lambda: boons.step_kith(member, some(Boon), to=dice.choice(["contact", "ally", "companion"])),
        lambda: heroes.edit_hero(member, hero, high_concept=dice.choice(["", name])),
        lambda: xp.reserve_xp(member, hero, amount=3, reason="Study", name=name),
        lambda: edges.buy_edge(member, hero, name=name, boon=maybe(Boon)),
        lambda: edges.edit_edge(member, some(Edge), boon=maybe(Boon)),
        lambda: edges.remove_edge(member, some(Edge), **removal),
        lambda: props.add_kit(member, hero, name=name),
        lambda: props.add_prop(member, hero, name=name, tier=2),
        lambda: props.convert_prop(member, some(Prop), to=dice.choice(["gear", "kit"])),
        lambda: props.convert_kit(member, some(Kit), to=dice.choice(["gear", "prop"])),
        lambda: paths.take_path(member, hero, name=name),
        lambda: dice.choice([paths.walk_path, paths.complete_path, paths.step_off_path])(member, some(Path)),
        lambda: quests.create_quest(member, hero, name=name),
        lambda: quests.complete_quest(member, some(Quest), xp=2),
        lambda: quests.remove_quest(member, some(Quest), **removal),
    ]


def check_the_sheet(hero_id):
    hero, live = Hero.objects.get(pk=hero_id), {boon.id: boon for boon in Boon.objects.filter(gone=False)}
    assert hero.xp == sum(line.amount for line in XpLine.objects.all())
    reserves = Reserve.objects.filter(gone=False)
    assert sum(row.amount for row in reserves) == sum(line.reserved for line in XpLine.objects.all())
    assert hero.favor == sum(line.amount for line in FavorLine.objects.all()) <= 3
    assert all(member.logos <= 3 for member in Member.objects.all())
    for boon in live.values():
        assert boon.parent_id is None or live[boon.parent_id].tier == boon.tier - 1
    assert all(row.boon_id in (None, *live) for row in (*Edge.objects.filter(gone=False), *reserves))
    allowed = {Boon: 1, Edge: 1, Quest: 1, Path: 1 + Path.objects.filter(completed=True).count()}
    assert all(model.objects.filter(free_pick=True).count() <= most for model, most in allowed.items())
    if hero.is_draft:
        assert Counter(boon.kind for boon in live.values())["contact"] <= 2
        assert Kit.objects.filter(gone=False).count() <= 2
        assert [boon.name for boon in live.values() if boon.from_concept] == hero.high_concept.split()


@pytest.mark.parametrize("seed", range(6))
def test_a_random_sheet_keeps_its_rules_through_any_undo_and_rewinds_to_its_start(table, seed):
    dice, gm = random.Random(seed), table.gm.member
    free = {"gear_cost": 0, "ally_cost": 0, "talent_cost": 0} if seed % 3 else {}
    house(table, starting_xp=150, free_talents=1, **free)
    hero = id_of((ready if seed % 2 else draft)(table))
    start, first = snapshot(), Entry.objects.latest("seq").seq
    in_force = Entry.objects.filter(seq__gt=first, undone=False).exclude(kind="undo").order_by("-seq")
    for _ in range(120):
        with suppress(Problem, Refusal):
            if dice.random() < 0.3 and in_force.exists():
                undo(gm, dice.choice(list(in_force[:8])).seq)
            else:
                dice.choice(moves(dice, gm, hero))()
        check_the_sheet(hero)
    assert in_force.count() > 15
    assert Entry.objects.filter(undone=True).exists()
    for entry in in_force.all():
        undo(gm, entry.seq)
    assert snapshot() == start
