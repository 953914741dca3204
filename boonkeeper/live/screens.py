"""An open page: which pieces it shows, and which of them it has yet to be sent."""

import hashlib
import logging
import re
import threading
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import TypedDict, TypeVar

from django import db
from django.http import HttpRequest
from django.urls import get_script_prefix, set_script_prefix
from django.utils import timezone

from boonkeeper.live.moments import Kept, Moment, Result
from boonkeeper.live.pieces import Piece
from boonkeeper.live.steady import Store, keeping_rows
from campaign.models import Member

Key = TypeVar("Key")

logger = logging.getLogger(__name__)

# Long enough for a page to ask again, after a long poll or a lost connection.
KEPT_SECONDS = 60
# Minutes may pass between two rolls. A TV that is left on must not keep the rows of every past scene.
STEADY_SECONDS = 3600
# A GM's secret note raises its row's version too, so a new version alone must not be news. The older one
# serves as well, as an edit is refused only if its own field has changed since.
VERSION = re.compile(r'name="version" value="\d+"')


class Drawing(TypedDict):
    # None for a piece that is not there, or no longer there for this viewer.
    html: str | None
    digest: str


@dataclass(eq=False)
class Seat:
    """The right to watch. A screen that shows the table display by its link has no member."""

    member: Member | None
    # When the sign-in runs out, which changes no row.
    until: datetime | None = None


class Room:
    """What the screens of one campaign share, in this process."""

    def __init__(self, campaign_id: int) -> None:
        self.campaign_id = campaign_id
        self.seats: dict[str, Kept[Seat | None]] = {}
        # By the viewer and the piece's URL. A piece that all players share has no viewer.
        self.drawings: dict[tuple[str | None, str], Kept[Drawing]] = {}
        self.steady_rows: Store = {}
        self._lock = threading.Lock()
        self._moment: Moment | None = None
        self._stirred = True

    def stir(self) -> None:
        """Something may have changed."""
        self._stirred = True

    def moment(self) -> Moment:
        with self._lock:
            if self._stirred or self._moment is None:
                self._stirred, self._moment = False, None
                self._moment = Moment(self.campaign_id)
            return self._moment

    def forget_unwanted(self) -> None:
        _forget_unwanted(self.seats, KEPT_SECONDS)
        _forget_unwanted(self.drawings, KEPT_SECONDS)
        _forget_unwanted(self.steady_rows, STEADY_SECONDS)


def _forget_unwanted(store: dict[Key, Kept[Result]], seconds: float) -> None:
    for key, kept in store.copy().items():
        if time.monotonic() - kept.wanted_at > seconds:
            del store[key]


class Screen:
    def __init__(
        self,
        request: HttpRequest,
        campaign_id: int,
        viewer: str,
        find_seat: Callable[[], Seat | None],
        shown: dict[str, str],
        patient: Collection[str] = (),
    ) -> None:
        """`viewer` is the same for all pages of one sign-in. `shown` has each piece's URL and digest.

        A `patient` piece is followed only while it is in sight. It waits for a later look when there is other
        news, as that often closes it: a roll closes the panel.
        """
        self.campaign_id = campaign_id
        # The campaign's `seq` and `pulse` at the last look.
        self.reached: tuple[int, int] | None = None
        self._request, self._viewer, self._find_seat, self._shown = request, viewer, find_seat, shown
        self._pieces = [Piece(url) for url in shown if url not in patient]
        self._patient = [Piece(url) for url in shown if url in patient]
        self.has_put_off = False
        self._prefix = get_script_prefix()

    def look(self, room: Room, hurry: bool = False) -> dict[str, Drawing] | None:
        """The pieces that differ from what the page shows, or None once its right to watch has ended."""
        set_script_prefix(self._prefix)
        self.reached = None
        moment = room.moment()
        seat = room.seats.setdefault(self._viewer, Kept()).at(moment, self._find_seat)
        if seat is None or (seat.until and seat.until <= timezone.now()):
            return None
        news = self._news(self._pieces, seat, room, moment)
        self.has_put_off = bool(hurry and news and self._patient)
        if not self.has_put_off:
            news |= self._news(self._patient, seat, room, moment)
        self._shown |= {url: drawing["digest"] for url, drawing in news.items()}
        self.reached = moment.seq, moment.pulse
        return news

    def _news(self, pieces: list[Piece], seat: Seat, room: Room, moment: Moment) -> dict[str, Drawing]:
        news = {}
        for piece in pieces:
            try:
                with keeping_rows(room.steady_rows, moment):
                    drawing = self._drawing(piece, seat, room, moment)
            except db.Error:
                raise
            except Exception:
                # One broken piece must not keep the others, and the Pause, from the screen.
                logger.exception("A piece of campaign %s could not be drawn.", self.campaign_id)
                continue
            if drawing["digest"] != self._shown[piece.url]:
                news[piece.url] = drawing
        return news

    def _drawing(self, piece: Piece, seat: Seat, room: Room, moment: Moment) -> Drawing:
        member = seat.member
        draw = partial(self._draw, piece, member)
        if member and piece.is_shared and not member.is_gm:
            campaign = member.campaign.state(), member.campaign.paused
            return room.drawings.setdefault((None, piece.url), Kept()).at(moment, draw, basis=campaign)
        return room.drawings.setdefault((self._viewer, piece.url), Kept()).at(moment, draw, basis=seat)

    def _draw(self, piece: Piece, member: Member | None) -> Drawing:
        html = piece.draw(self._request, member)
        shown = VERSION.sub("", str(html))
        return {"html": html, "digest": hashlib.blake2b(shown.encode(), digest_size=8).hexdigest()}
