"""The values of Gnosis that a campaign's GM may change."""

from dataclasses import dataclass, field
from typing import Any

# A campaign has no more seats than this.
MOST_QUEST_CAP = 200


def _number(default: int, least: int, most: int, label: str, hint: str = "") -> Any:
    return field(default=default, metadata={"label": label, "hint": hint, "least": least, "most": most})


def _switch(default: bool, label: str, hint: str = "") -> Any:
    return field(default=default, metadata={"label": label, "hint": hint})


@dataclass(frozen=True)
class HouseRules:
    """Each field's metadata holds its label, a hint and, for a number, its range."""

    starting_xp: int = _number(25, 0, 10_000, "Starting xp")
    free_talents: int = _number(0, 0, 100, "Free tier 1 Talents, beyond the High Concept")
    free_edges: int = _number(1, 0, 100, "Free Edges")
    talent_cost: int = _number(15, 0, 1000, "xp for a tier of Talent")
    gear_cost: int = _number(10, 0, 1000, "xp for a tier of Gear")
    location_cost: int = _number(5, 0, 1000, "xp for a tier of Location")
    companion_cost: int = _number(10, 0, 1000, "xp for a tier of Companion")
    ally_cost: int = _number(5, 0, 1000, "xp for a tier of Ally")
    edge_cost: int = _number(25, 0, 1000, "xp for an Edge")
    path_cost: int = _number(5, 0, 1000, "xp for a Path")
    critical_margin: int = _number(7, 1, 30, "Margin for a critical result")
    favor_cap: int = _number(3, 1, 100, "Most Favor a Hero can hold")
    favor_every_scene: bool = _switch(False, "Gain 1 Favor at every scene start, not only at 0")
    party_activation: bool = _switch(False, "One Favor activates a source for the whole party")
    use_logos: bool = _switch(True, "Play with Logos")
    logos_cap: int = _number(3, 1, 100, "Most Logos a player can hold")
    favor_reserve_cap: int = _number(
        0,
        0,
        100,
        "Most Reserves a Hero can hold",
        "Favor earned in play goes to Reserves, which pay when the rest is spent. 0 is no Reserves.",
    )
    push_for_favor: bool = _switch(
        False, "Pushing", "A Hero with no Favor gains 1, for a Wound or Trauma when the scene ends."
    )
    equal_help: bool = _switch(
        False, "Equal help", "A helper's Boon backs one of the same tier, for one more die."
    )
    quest_cap: int = _number(
        0,
        0,
        MOST_QUEST_CAP,
        "Most open Quests",
        "At the cap, one can be abandoned at once. With a cap, a reward can pass 10 xp. 0 is no cap.",
    )
    use_facts: bool = _switch(True, "Play with Facts", "Without them, any that exist are kept out of sight.")
    trouble_talent: bool = _switch(
        False, "Drawbacks", "A Hero's Trouble is called a Drawback, and is also a free tier 1 Talent."
    )
    edge_terms: bool = _switch(
        False,
        "Wider Edges",
        "A new Edge may trade dice from any pool, come free with other Favor, or bank a re-roll.",
    )

    @property
    def trouble_name(self) -> str:
        """What a Hero's Trouble is called."""
        return "Drawback" if self.trouble_talent else "Trouble"
