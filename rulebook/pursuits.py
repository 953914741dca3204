"""Paths and Quests. Time is told in play sessions, by their numbers."""

from rulebook.house_rules import HouseRules

REWARDED_WALKS = 3
STEP_OFF_FAVOR = 3
QUEST_LOGOS = 1
MOST_QUEST_XP = 10
# Where the table caps its Quests, their xp has no limit but this one, against a slip of the finger.
MOST_UNCAPPED_XP = 1000


def walks_in(session: int, last_walked: int | None, walks: int) -> int:
    """How often a Path has been walked in this play session, from its count for the last one that it was."""
    return walks if last_walked == session else 0


def walk_favor(earlier_walks: int) -> int:
    return int(earlier_walks < REWARDED_WALKS)


def abandonable_from(created: int, last_pursued: int | None) -> int:
    """The first play session in which a Quest is three old, and was not pursued in it or the one before."""
    return created + 3 if last_pursued is None else max(created + 3, last_pursued + 2)


def most_quest_xp(rules: HouseRules) -> int:
    return MOST_UNCAPPED_XP if rules.quest_cap else MOST_QUEST_XP
