"""What waits for one member, which every page shows in its header and in the tab's title."""

from dataclasses import dataclass, field

from boonkeeper.posts.calls import open_calls
from boonkeeper.posts.models import HeroCall
from boonkeeper.posts.unread import unread_posts
from campaign.models import Member

MOST_COUNTED = 99


@dataclass(frozen=True)
class ForMe:
    calls: list[HeroCall] = field(default_factory=list)
    # The numbers of the first unread posts, oldest first.
    unread: list[int] = field(default_factory=list)

    @property
    def count(self) -> str:
        return f"{MOST_COUNTED}+" if len(self.unread) > MOST_COUNTED else str(len(self.unread))

    @property
    def title(self) -> str:
        """It goes before the page's own."""
        count = f"({self.count}) " if self.unread else ""
        return count + (f"Your move, {self.calls[-1].name} · " if self.calls else "")


def waiting_for(member: Member) -> ForMe:
    unread = unread_posts(member).order_by("entry").values_list("entry", flat=True)[: MOST_COUNTED + 1]
    return ForMe([] if member.is_gm else open_calls(member), list(unread))
