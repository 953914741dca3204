"""What a page's columns hold."""

from typing import TypedDict

from rulebook.terms import Modifier, Risk, Scale

# The columns of a page that no player reads or sets.
GMS_ALONE = ("gm_note", "known_to", "opposition", "circumstances")


class Property(TypedDict):
    """A line of a page's box of facts. A link in its value is a relation."""

    name: str
    value: str


class Opposition(TypedDict, total=False):
    """The terms of the challenge that a page becomes in a scene. It has `pain` or `difficulty`."""

    pain: int
    difficulty: int
    scale: Scale
    risk: Risk
    wedges: int


class PlaceCircumstance(TypedDict):
    """A Circumstance that a place brings into a scene."""

    name: str
    tier: int
    modifiers: list[Modifier]
    condition: str
    hidden: bool
