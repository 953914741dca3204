"""Facts: what their uses earn, and when one can be disowned."""

from dataclasses import dataclass

from rulebook.wording import counted

PREGAME_LOGOS = 3
GM_LOGOS_A_PLAYER = 2
EARNING_USES = 3
DISOWNING_AGE = 3
# Neither in this play session nor in the last.
IDLE_SESSIONS = 2


@dataclass(frozen=True)
class Earnings:
    favor: int
    logos: int


def earnings(use: int) -> Earnings:
    """What a player's Fact earns as it comes up for the `use`th time."""
    return Earnings(favor=int(use <= EARNING_USES), logos=int(use == EARNING_USES))


def disownable_from(established: int, uses: int, last_used: int | None) -> int | None:
    """The first play session in which it can be disowned, unless it comes up again. None for never."""
    if uses >= EARNING_USES:
        return None
    old_enough = established + DISOWNING_AGE
    return old_enough if last_used is None else max(old_enough, last_used + IDLE_SESSIONS)


def why_not_disown(established: int, uses: int, last_used: int | None, session: int) -> str:
    """Blank if it can be disowned in this play session."""
    first = disownable_from(established, uses, last_used)
    if first is None:
        return f"It has come up {counted(uses, 'time')}, so it can no longer be disowned."
    if session < first:
        return f"It can be disowned from play session {first}, if it does not come up before then."
    return ""
