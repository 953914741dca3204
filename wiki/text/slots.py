"""The parts of a text that depend on who reads it. A parse leaves a slot for each, and a Reader fills it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class LinkTo:
    target: str
    words: str


@dataclass(frozen=True)
class Embed(LinkTo):
    """Another page's text, or one part of it, shown in place."""


@dataclass(frozen=True)
class PictureOf:
    name: str
    words: str = ""
    width: int | None = None
    height: int | None = None


@dataclass(frozen=True)
class LiveList:
    source: str


@dataclass(frozen=True)
class Anchor:
    """A place that a link can point to. Only the first of a name on a screen gets the id."""

    name: str


Slot = LinkTo | PictureOf | LiveList | Anchor
