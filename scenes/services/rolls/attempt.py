"""What a player asks to roll, before any row is loaded or any rule is asked."""

import json
from dataclasses import asdict, dataclass, replace
from typing import Self

from accounts.keys import digest
from rulebook.terms import RollKind
from scenes.shapes import AttemptRequest, EdgeRequest, Strategy


@dataclass(frozen=True)
class Attempt:
    """An `AttemptRequest`, with a default for all that it left out."""

    intent: str
    kind: str
    strategy: Strategy
    helpers: list[int]
    challenge: int | None
    pain: int | None
    difficulty: int | None
    scale: str
    risk: str
    own_terms: bool
    creates: str
    with_favor: bool
    harm: str
    edges: list[EdgeRequest]
    spare_levels: dict[str, int]
    disadvantage_order: list[str]
    hidden: bool

    @classmethod
    def from_request(cls, request: AttemptRequest) -> Self:
        return cls(
            intent=request.get("intent", ""),
            kind=request.get("kind", RollKind.CHALLENGE.value),
            strategy=request.get("strategy", {}),
            helpers=request.get("helpers", []),
            challenge=request.get("challenge"),
            pain=request.get("pain"),
            difficulty=request.get("difficulty"),
            scale=request.get("scale", ""),
            risk=request.get("risk", ""),
            own_terms=request.get("own_terms", False),
            creates=request.get("creates", ""),
            with_favor=request.get("with_favor", False),
            harm=request.get("harm", ""),
            edges=request.get("edges", []),
            spare_levels=request.get("spare_levels", {}),
            disadvantage_order=request.get("disadvantage_order", []),
            hidden=request.get("hidden", False),
        )

    @property
    def fingerprint(self) -> str:
        """Tells one Strategy from another, whatever words go with it. An approved draft stores it."""
        without_words = replace(self, intent="", creates="")
        return digest(json.dumps(asdict(without_words), sort_keys=True))[:16]
