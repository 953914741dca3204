"""One play session's entries as a story, scene by scene. The recap and a summary's draft both come of it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from boonkeeper.dates.kinds import DateEntry
from boonkeeper.posts.kinds import PostEntry
from boonkeeper.screens.chronicle.beats import DICE, Beat, beats_of
from boonkeeper.screens.chronicle.in_view import InView
from boonkeeper.screens.chronicle.lines import dice_of
from campaign.models import Entry
from campaign.recording.kinds import EntryKind, TableEntry
from campaign.search import fold
from heroes.kinds import HeroEntry
from scenes.kinds import RollEntry, SceneEntry
from scenes.models import ChallengeStatus, RollStatus, Scene
from wiki.kinds import NoteEntry, SecretEntry

# All that the telling reads of an entry.
COLUMNS = ("seq", "kind", "session", "scene", "heroes", "root", "actor", "actor_name", "text", "data")
# Left out even where the bookkeeping is asked for, as they are not of the game.
OFF_THE_BOOKS: set[EntryKind] = {
    *DateEntry,
    *NoteEntry,
    *PostEntry,
    *SecretEntry,
    *TableEntry,
    HeroEntry.PORTRAIT_CHANGED,
    RollEntry.HELP_OFFERED,
    RollEntry.HELP_WITHDRAWN,
    RollEntry.ROLL_NARRATED,
    RollEntry.ROLL_PLEDGE,
    RollEntry.STRATEGY_FORGOTTEN,
    RollEntry.STRATEGY_SAVED,
    SceneEntry.NARRATION,
    SceneEntry.SCENE_CHANGED,
} - {TableEntry.MEND, TableEntry.PAUSE_RAISED, TableEntry.PAUSE_LIFTED}


TAKING_PART = {*DICE, SceneEntry.NARRATION, SceneEntry.SCENE_STARTED, SceneEntry.SCENE_JOINED}


class Named(NamedTuple):
    """A name or a link, and the keys of the rows that it gives away."""

    words: str
    rows: list[str]


@dataclass
class Episode:
    """What one scene had of a play session, or a stretch outside any scene."""

    scene: Scene | None
    # It came after the play session had ended.
    afterwards: bool
    # False for a scene that goes on from earlier.
    begins: bool = False
    ends_the_evening: bool = False
    # The Heroes or characters who took part, as ("hero", 3).
    cast: list[tuple[str, int]] = field(default_factory=list)
    beats: list[Beat] = field(default_factory=list)
    place: Named | None = None
    # Who and what was there, besides the Heroes.
    appearing: list[Named] = field(default_factory=list)

    @property
    def heading(self) -> str:
        if self.scene:
            return self.scene.title if self.begins else f"{self.scene.title}, continued"
        if self.afterwards:
            return "Between play sessions"
        return "As the evening ends" if self.ends_the_evening else "Between scenes"


def tell(entries: Sequence[Entry], view: InView, *, bookkeeping: bool = False) -> list[Episode]:
    """The entries come oldest first. Scenes that ran side by side are told one after the other."""
    steps = _steps_by_first(entries, view)
    episodes: list[Episode] = []
    for entry, episode in _placed(entries, view, episodes):
        beats = list(beats_of(entry, steps.get(entry.seq, []), view)) if _has_a_beat(entry, steps) else []
        said = any(beat.text == entry.text and beat.kind != "change" for beat in beats)
        if bookkeeping and entry.kind not in OFF_THE_BOOKS and not said:
            beats.append(Beat("books", entry.text, [entry.seq]))
        episode.beats += beats
        episode.begins |= entry.kind == SceneEntry.SCENE_STARTED
        episode.ends_the_evening |= entry.kind == TableEntry.SESSION_ENDED
        if entry.kind in TAKING_PART:
            episode.cast += [("hero", hero) for hero in entry.heroes]
            episode.cast += [("character", entry.data["character"])] if entry.data.get("character") else []
    told = [episode for episode in episodes if episode.beats or (episode.begins and episode.scene)]
    for episode in told:
        if episode.scene:
            _set_the_stage(episode, episode.scene, view)
    return told


def _placed(
    entries: Sequence[Entry], view: InView, episodes: list[Episode]
) -> Iterator[tuple[Entry, Episode]]:
    """Adds each new episode to the list. An entry with no scene goes with the one that is being played."""
    by_scene: dict[int, Episode] = {}
    playing: Episode | None = None
    afterwards = False
    for entry in entries:
        scene = view.scenes.get(entry.scene or 0)
        # A post that was made outside the scenes stays outside them.
        apart = entry.kind == SceneEntry.NARRATION and not scene and playing and playing.scene
        episode = by_scene.get(scene.id) if scene else None if apart else playing
        if episode is None:
            episodes.append(episode := Episode(scene, afterwards))
            if scene:
                by_scene[scene.id] = episode
        yield entry, episode
        playing = None if entry.kind == SceneEntry.SCENE_ENDED else episode
        if entry.kind == TableEntry.SESSION_ENDED:
            by_scene, playing, afterwards = {}, None, True


def _has_a_beat(entry: Entry, steps: dict[int, list[Entry]]) -> bool:
    """A roll is told once, where it was first seen."""
    return entry.seq in steps or not dice_of(entry)


def _steps_by_first(entries: Sequence[Entry], view: InView) -> dict[int, list[Entry]]:
    """Each roll's and check's entries, by the number of the first."""
    of_dice = defaultdict(list)
    for entry in entries:
        if dice := dice_of(entry):
            of_dice[dice].append(entry)
    steps = {each[0].seq: each for each in of_dice.values() if each[0].kind in DICE}
    # A roll that was left open may have been re-rolled or settled in the next play session.
    left_open = [
        seq for seq, each in steps.items() if each[-1].data.get("card", {}).get("status") == RollStatus.OPEN
    ]
    later = Entry.seen_by(view.viewer).filter(root__in=left_open, undone=False).only(*COLUMNS)
    for step in sorted(later, key=lambda step: step.seq):
        if step.root and "card" in step.data and step.seq > steps[step.root][-1].seq:
            steps[step.root].append(step)
    return steps


def _set_the_stage(episode: Episode, scene: Scene, view: InView) -> None:
    episode.place = Named(scene.place, []) if scene.place else None
    titles = set()
    for link in view.scene_pages[scene.id]:
        if page := view.pages.get(link.note_id):
            named = Named(view.link_to(page), [link.key])
            titles.add(fold(page.title))
            if link.is_place:
                episode.place = named
            else:
                episode.appearing.append(named)
    for challenge in view.challenges_in(scene.id):
        # One that was taken off the board undecided was most likely a slip.
        stood = not challenge.gone or challenge.status != ChallengeStatus.OPEN
        if stood and fold(challenge.name) not in titles:
            titles.add(fold(challenge.name))
            episode.appearing.append(Named(challenge.name, [challenge.key]))
