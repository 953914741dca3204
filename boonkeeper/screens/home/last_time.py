"""The answer to "where were we?"."""

from dataclasses import dataclass

from boonkeeper.screens.chronicle.beats import Beat
from boonkeeper.screens.chronicle.telling import Episode
from boonkeeper.screens.sessions.chapters import LONGEST_OPENING, opening_of
from boonkeeper.screens.sessions.draft import draft_of
from boonkeeper.screens.sessions.queries import dated_sessions
from campaign.models import Member, PlaySession
from campaign.services.sessions import is_idle
from campaign.summaries import summary_of
from scenes.models import Scene


@dataclass(frozen=True)
class LastTime:
    session: PlaySession
    # Each is one line of Markdown.
    opening: str
    last_words: str
    speaker: str
    # The scene that was played last.
    episode: Episode | None
    # The latest downtime scene, if it came after that.
    downtime: Scene | None


def last_time_of(member: Member) -> LastTime | None:
    latest = list(dated_sessions(member).reverse()[:2])
    if not latest:
        return None
    # One that is being played is not yet the last time. One that the GM forgot to end is.
    is_tonight = latest[0].open and not is_idle(member)
    session = latest[-1] if is_tonight else latest[0]
    draft = draft_of(session)
    summary = summary_of(session) or "\n".join(line.text for line in draft.lead)
    played = [episode for episode in draft.episodes if episode.scene]
    episode = max(played, key=_latest_entry, default=None)
    speaker, words = _last_words(episode) if episode else ("", "")
    opening = opening_of(summary)
    downtime = _downtime_after(member, episode) if episode else None
    return LastTime(session, opening, "" if words in opening else words, speaker, episode, downtime)


def _downtime_after(member: Member, episode: Episode) -> Scene | None:
    later = Scene.seen_by(member).filter(downtime=True, started__gt=_latest_entry(episode))
    return later.only("title").order_by("started").last()


def _latest_entry(episode: Episode) -> int:
    started = episode.scene.started if episode.scene else None
    return max([started or 0, *(beat.entries[0] for beat in episode.beats)])


def _last_words(episode: Episode) -> tuple[str, str]:
    """Who said what last. If nobody did, the last that the dice decided, or else the scene as it was set."""
    for beat in reversed(episode.beats):
        if words := _said(beat):
            # Of a long speech, the end is what was left hanging.
            ending = words if len(words) <= LONGEST_OPENING else words.strip().rpartition("\n\n")[2]
            return "" if beat.by_narrator else beat.speaker, opening_of(ending)
    rolls = [beat.text for beat in episode.beats if beat.kind == "roll"]
    return "", opening_of(rolls[-1] if rolls else episode.scene.description if episode.scene else "")


def _said(beat: Beat) -> str:
    return beat.text if beat.kind == "speech" else beat.quoted
