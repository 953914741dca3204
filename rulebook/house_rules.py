"""The values of Gnosis that a campaign's GM may change."""

from dataclasses import dataclass, field
from typing import Any


def _number(default: int, least: int, most: int, label: str) -> Any:
    return field(default=default, metadata={"label": label, "least": least, "most": most})


def _switch(default: bool, label: str) -> Any:
    return field(default=default, metadata={"label": label})


@dataclass(frozen=True)
class HouseRules:
    """Each field's metadata holds its label and, for a number, its range."""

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
    favor_reserve_cap: int = _number(0, 0, 100, "Most Reserves a Hero can hold")
    push_for_favor: bool = _switch(False, "Pushing: a Wound or Trauma buys 1 Favor")
    equal_help: bool = _switch(False, "Equal help: a helper's Boon backs one of its own tier")
    quest_cap: int = _number(0, 0, 200, "Most open Quests in the campaign")
    use_facts: bool = _switch(True, "Play with Facts")
    trouble_talent: bool = _switch(False, "The Trouble is a Drawback, and a free Talent")
    edge_terms: bool = _switch(False, "Edges can have wider terms")

    @property
    def trouble_name(self) -> str:
        """What a Hero's Trouble is called."""
        return "Drawback" if self.trouble_talent else "Trouble"
