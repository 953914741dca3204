"""The turn order, which every screen at the table works out after each roll."""

from functools import cached_property

from boonkeeper.live.steady import shared
from scenes.queries.board import Board, PastAction, recent_actions, recent_hidden_action

_shared_actions = shared(recent_actions, unless=recent_hidden_action)


class LiveBoard(Board):
    """In a live update, the scene's past actions are loaded once for the players and once for each GM."""

    @cached_property
    def _actions(self) -> list[PastAction]:
        return _shared_actions(self.member, self.scene.id)
