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


class OriginSource(TypedDict):
    """A wiki that pages were imported from. Its `identity` and `name` are digests, or empty."""

    # Tells it from the campaign's other sources.
    number: int
    format: str
    identity: str
    name: str


class Origin(TypedDict):
    """Where a page was imported from, and how the import left it. Each text here is a digest, or empty."""

    source: OriginSource
    key: str
    # Its text as the source had it, and all its words as they arrived.
    text: str
    wording: str
    # Its parent's `key`, and its main picture's file.
    parent: str
    picture: str
    private: bool
    locked: bool
    resolved: bool
    # Its version, if the import hid it and nobody had a say. Otherwise 0.
    hidden_at: int
