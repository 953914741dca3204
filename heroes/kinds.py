"""The kinds of history entry that this app writes."""

from enum import auto

from campaign.recording.kinds import EntryKind


class HeroEntry(EntryKind):
    """Heroes"""

    HERO_CREATED = auto()
    HERO_IMPORTED = auto()
    HERO_EDITED = auto()
    HERO_READY = auto()
    HERO_ADJUSTED = auto()
    HERO_DELETED = auto()
    HERO_RETIRED = auto()
    HERO_RESTORED = auto()
    HERO_HANDED_OVER = auto()
    PORTRAIT_CHANGED = auto()
    XP_AWARDED = auto()
    XP_RESERVED = auto()
    XP_RELEASED = auto()
    GRANTS_GIVEN = auto()


class ConditionEntry(EntryKind):
    """Harm and Favor"""

    HARM_MARKED = auto()
    TAKEN_OUT = auto()
    BROUGHT_BACK = auto()
    DISADVANTAGE_PLACED = auto()
    DISADVANTAGE_LIFTED = auto()
    REST_GRANTED = auto()
    FAVOR_AWARDED = auto()
    FAVOR_CLAIMED = auto()
    PUSHED = auto()
    LOGOS_ADJUSTED = auto()


class BoonEntry(EntryKind):
    """Boons and Edges"""

    BOON_BOUGHT = auto()
    BOON_RAISED = auto()
    BOON_EDITED = auto()
    BOON_AVAILABILITY = auto()
    BOON_REMOVED = auto()
    KITH_STEPPED = auto()
    CONTACT_ALLOWED = auto()
    EDGE_BOUGHT = auto()
    EDGE_EDITED = auto()
    EDGE_REMOVED = auto()


class PropEntry(EntryKind):
    """Props"""

    PROP_ADDED = auto()
    PROP_EDITED = auto()
    PROP_GIVEN = auto()
    PROP_SACRIFICED = auto()
    PROP_CONVERTED = auto()
    PROP_DROPPED = auto()
    PROP_TAKEN = auto()
    PROP_DESTROYED = auto()
    KIT_ADDED = auto()
    KIT_EDITED = auto()
    KIT_CONVERTED = auto()
    KIT_REMOVED = auto()


class PursuitEntry(EntryKind):
    """Paths and Quests"""

    PATH_TAKEN = auto()
    PATH_EDITED = auto()
    PATH_WALKED = auto()
    PATH_LEFT = auto()
    PATH_COMPLETED = auto()
    PATH_REMOVED = auto()
    QUEST_CREATED = auto()
    QUEST_EDITED = auto()
    QUEST_PURSUED = auto()
    QUEST_DONE = auto()
    QUEST_COMPLETED = auto()
    QUEST_ABANDONED = auto()
    QUEST_REMOVED = auto()
