"""A scene's Circumstances, as its board lists them."""

from dataclasses import dataclass

from heroes.models import Hero
from rulebook.sources import Access, Source
from rulebook.terms import Modifier
from scenes.models import Circumstance
from scenes.queries.board import Board
from scenes.services.rolls.sources import source_of
from scenes.views.panel_parts import STATES


@dataclass(frozen=True)
class CircumstanceLine:
    circumstance: Circumstance
    source: Source
    # On a board that is no one Hero's: those who have activated it, while others would still pay.
    active_for: list[Hero]

    @property
    def state(self) -> str:
        """What its next use would cost, or why there is none."""
        if self.source.access != Access.BARRED:
            return STATES[self.source.access]
        return "used this session" if Modifier.SESSION in self.source.modifiers else self.source.bar


def circumstance_lines(board: Board, hero: Hero | None) -> list[CircumstanceLine]:
    campaign = board.member.campaign
    lines = []
    for circumstance in board.circumstances:
        use = circumstance.use
        source = source_of(circumstance, use, hero, campaign.rules, campaign.session)
        active_for = []
        if use.activated_for and not hero and not source.activated:
            active_for = [each for each in board.heroes if each.id in use.activated_for]
        lines.append(CircumstanceLine(circumstance, source, active_for))
    return lines
