"""Changing a campaign's name, session zero and house rules. It lives here as a cap can touch Heroes."""

from dataclasses import fields
from typing import Any

from campaign.models import Campaign, Member, System
from campaign.recording.edits import edit
from campaign.recording.guards import Guard
from campaign.recording.kinds import TableEntry
from campaign.recording.recorder import Action, action
from heroes.models import Hero
from heroes.services.favor import move_favor
from heroes.services.logos import welcome_late
from rulebook.house_rules import HouseRules
from rulebook.wording import listed

BY_THE_BOOK = HouseRules()


@action(gm=True)
def edit_campaign(
    act: Action, *, version: int | None = None, house_rules: dict[str, Any] | None = None, **values: Any
) -> Campaign:
    """Change a campaign. House rules are merged key by key, and never alter past rolls or purchases."""
    was = act.campaign.rules
    if house_rules or values.get("table_rules"):
        Guard(system=System.GNOSIS).check(act.member)
    changed = edit(act, act.campaign, values, version)
    if house_rules:
        changed += set_rules(act, house_rules)
    if changed:
        of_the_rules = {"house_rules", "table_rules"}.intersection(changed)
        kind = TableEntry.HOUSE_RULES_CHANGED if of_the_rules else TableEntry.CAMPAIGN_EDITED
        act.log(kind, f"{act.member.name} {listed(_in_words(act.campaign, changed, was))}.")
    return act.campaign


def set_rules(act: Action, house_rules: dict[str, Any]) -> list[str]:
    """Merge these into the campaign's, and take away what a lower cap no longer allows. The caller logs."""
    campaign, was = act.campaign, act.campaign.rules
    merged = campaign.house_rules | house_rules
    own = {name: value for name, value in merged.items() if value not in (None, getattr(BY_THE_BOOK, name))}
    rules = HouseRules(**own)
    if rules == was:
        return []
    if rules.favor_cap < was.favor_cap:
        _trim_favor(act, rules.favor_cap)
    if rules.favor_reserve_cap < was.favor_reserve_cap:
        _trim_reserves(act, rules.favor_reserve_cap)
    if rules.logos_cap < was.logos_cap:
        _trim_logos(act, rules.logos_cap)
    # With no version: two GMs who change different rules do not conflict.
    changed = edit(act, campaign, {"house_rules": own})
    if rules.use_logos and not was.use_logos:
        welcome_late(act)
    return changed


def _in_words(campaign: Campaign, changed: list[str], was: HouseRules) -> list[str]:
    clauses = []
    if "name" in changed:
        clauses.append(f"renames the campaign “{campaign.name}”")
    if agreed := [label for name, label in campaign.agreements.items() if name in changed]:
        clauses.append(f"sets the campaign's {listed(agreed)}")
    if "approve_rolls" in changed:
        clauses.append("will approve each roll" if campaign.approve_rolls else "stops approving each roll")
    if "table_rules" in changed:
        clauses.append("rewrites the table's own rules")
    if changes := differences(was, campaign.rules):
        clauses.append(f"changes the house rules: {listed(changes)}")
    return clauses


def differences(was: HouseRules, rules: HouseRules) -> list[str]:
    return [
        f"“{rule.metadata['label']}” from {_shown(before)} to {_shown(after)}"
        for rule in fields(HouseRules)
        if (before := getattr(was, rule.name)) != (after := getattr(rules, rule.name))
    ]


def _shown(value: int) -> str:
    return ("off", "on")[value] if isinstance(value, bool) else str(value)


# These rely on every row, trimmed or not: undoing an earlier spend could otherwise pass the new cap.


def _trim_favor(act: Action, cap: int) -> None:
    for hero in map(act.rely, Hero.seen_by(act.member, even_gone=True)):
        if (over := hero.favor - cap) > 0:
            move_favor(act, hero, -over, "a lower cap on Favor")
            act.note(f"{hero.name} loses {over} Favor")


def _trim_reserves(act: Action, cap: int) -> None:
    for hero in map(act.rely, Hero.seen_by(act.member, even_gone=True)):
        if (over := hero.favor_reserve - cap) > 0:
            move_favor(act, hero, 0, "a lower cap on Reserves", reserve=-over)
            act.note(f"{hero.name} loses {over} Favor from Reserves")


def _trim_logos(act: Action, cap: int) -> None:
    for member in map(act.rely, Member.seen_by(act.member, even_gone=True)):
        if (over := member.logos - cap) > 0:
            member.logos = cap
            act.note(f"{member.name} loses {over} Logos")
