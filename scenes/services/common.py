"""Checks and logging that the services of this app share."""

from typing import Any

from campaign.errors import BadInput
from campaign.models import Entry, UndoRight
from campaign.recording.kinds import EntryKind
from campaign.recording.recorder import Action
from heroes.models import FavorLine, Hero
from heroes.services.rights import require_ready
from rulebook.refusal import Refusal, RefusalCode
from scenes.models import Challenge, Roll, Scene, SceneStatus
from scenes.shapes import RollEntryData


def require_running(scene: Scene) -> Scene:
    if not scene.is_running:
        raise Refusal(
            RefusalCode.SCENE_NOT_RUNNING,
            f"“{scene.title}” has {'not started' if scene.is_prepared else 'ended'}.",
        )
    return scene


def require_not_ended(scene: Scene) -> Scene:
    return require_running(scene) if scene.status == SceneStatus.ENDED else scene


def require_revealed(challenge: Challenge) -> Challenge:
    """Only a GM can name a hidden one. The card of a roll would give it away."""
    if challenge.hidden:
        raise BadInput("challenge", f"{challenge.name} is hidden. Reveal it before anyone rolls against it.")
    return challenge


def require_present(hero: Hero, scene: Scene) -> Hero:
    if hero.scene != scene.id:
        raise Refusal(RefusalCode.NOT_IN_SCENE, f"{hero.name} is not in this scene.")
    return hero


def require_able(hero: Hero, scene: Scene | None) -> Hero:
    """The Hero is ready, here, and not taken out."""
    require_ready(hero)
    if scene:
        require_present(hero, scene)
    if hero.taken_out:
        raise Refusal(RefusalCode.TAKEN_OUT, f"{hero.name} is taken out, and can make only recovery rolls.")
    return hero


def log_in(
    act: Action, scene: Scene | None, kind: EntryKind, text: str, *, hidden: bool = False, **details: Any
) -> Entry:
    """Log under a scene. What happens in one that is only prepared is the GM's secret."""
    if scene and scene.is_prepared:
        hidden, details = True, details | {"audience": ()}
    return act.log(kind, text, scene=scene.id if scene else None, hidden=hidden, **details)


def log_roll(
    act: Action,
    roll: Roll,
    kind: EntryKind,
    text: str,
    undo_right: UndoRight = UndoRight.GM,
    last_words: str = "",
) -> Entry:
    """Log a roll, or a later step of one. The clauses noted so far also go on its card."""
    # A new card, as an earlier entry of this action may hold the old one.
    roll.card = {**roll.card, "status": str(roll.status), "notes": roll.card["notes"] + act.notes}
    if last_words:
        act.note(last_words)
    if roll.hidden:
        # Every member reads the Favor ledger. Those in the roll have the reasons in its entry.
        for line in act.added(FavorLine):
            line.reason = "a hidden roll"
    if roll.pk is None:
        act.add(roll)
    first = roll.entry == act.seq
    return act.log(
        kind,
        text,
        scene=roll.scene_id,
        heroes=roll.team,
        data=entry_data(roll),
        words=_search_words(roll) if first else "",
        hidden=roll.hidden,
        audience=roll.audience,
        root=None if first else roll.entry,
        undo_right=undo_right,
    )


def entry_data(roll: Roll) -> dict[str, object]:
    return dict(RollEntryData(roll=roll.id, card=roll.card))


def _search_words(roll: Roll) -> str:
    """What the card shows and the entry's sentence does not."""
    strategy = roll.card["strategy"].values()
    sources = [source["name"] for source in strategy]
    sources += [source["backer_name"] for source in strategy if "backer_name" in source]
    return " ".join([*sources, roll.card["challenge_name"], roll.card["narration"]])
