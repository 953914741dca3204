"""Who may call a service or query at all, before any row is looked at."""

from dataclasses import dataclass

from campaign.errors import Forbidden
from campaign.models import Member, System
from rulebook.refusal import Refusal, RefusalCode


@dataclass(frozen=True)
class Guard:
    gm: bool = False
    system: System | None = None

    def check(self, member: Member) -> None:
        if self.gm:
            require_gm(member)
        if self.system and member.campaign.system != self.system:
            played = System(member.campaign.system).label
            raise Refusal(
                RefusalCode.WRONG_SYSTEM, f"This campaign plays {played}, and that belongs to another game."
            )


def require_gm(member: Member, to: str = "do that") -> None:
    if not member.is_gm:
        raise Forbidden(f"Only the {'GM' if member.campaign.is_gnosis else 'referee'} can {to}.")
