"""Moving each kind of row's numbers back by as much as an entry moved them. Each move adds its clause."""

from django.db.models import Q

from campaign.models import Entry, GameRow, Member
from campaign.models.history import Change
from campaign.recording.edits import edit
from campaign.recording.keys import model_and_id
from campaign.recording.recorder import Action
from frameworks.models import Character
from heroes.models import Hero, Reserve
from heroes.services.condition import HERO_NUMBERS, correct, most_of
from heroes.services.xp import move_xp
from rulebook.check_terms import MARKERS, MOST_MARKERS
from rulebook.harm import lasting
from rulebook.terms import Harm, LastingHarm
from rulebook.wording import counted
from scenes.kinds import SceneEntry
from scenes.models import Clock
from scenes.services.stage.clocks import is_secret, judge


def take_back(act: Action, entry: Entry) -> None:
    for change in entry.changes:
        model, row_id = model_and_id(change["row"])
        if not issubclass(model, GameRow) or (row := act.follow(model, row_id)).gone:
            continue
        moved = _moved(change)
        match row:
            case Hero():
                _mend_hero(act, row, moved, entry)
                _mend_pushing(act, row, moved, entry)
            case Member() if "logos" in moved:
                _mend_logos(act, row, moved["logos"])
            case Reserve() if change["before"] is None:
                _mend_reserve(act, row, entry)
            case Clock() if "filled" in moved:
                _mend_clock(act, row, moved["filled"], entry)
            case Character():
                _mend_markers(act, row, moved)


def _moved(change: Change) -> dict[str, int]:
    """By how much each number went up, or down."""
    before, after = change["before"] or {}, change["after"] or {}
    return {
        column: new - old
        for column, old in before.items()
        if isinstance(old, int) and isinstance(new := after[column], int)
    }


def _back(held: int, moved: int, most: int) -> int:
    """A number that is over its limit already, as after a change of the rules, may stay there."""
    return max(0, min(held - moved, max(most, held)))


def _mend_hero(act: Action, hero: Hero, moved: dict[str, int], entry: Entry) -> None:
    cleared = _has_finished_a_scene_since(hero, entry)
    for column, label in HERO_NUMBERS.items():
        if column not in moved:
            continue
        held = getattr(hero, column)
        if column in tuple(Harm) and cleared:
            # The slip went with its scene, and what is marked now was truly taken.
            continue
        value = _back(held, moved[column], most_of(act, column))
        if column in tuple(LastingHarm) and not cleared:
            # The mark must not earn First Aid when this scene ends.
            fresh = f"fresh_{column}"
            setattr(hero, fresh, _back(getattr(hero, fresh), moved.get(fresh, 0), value))
        if value != held:
            correct(act, hero, column, value - held, f"Entry {entry.seq} put right")
            act.note(f"{hero.name}'s {label} goes from {held} to {value}")


def _mend_pushing(act: Action, hero: Hero, moved: dict[str, int], entry: Entry) -> None:
    """The harm of a push is no longer due or, if it has landed, is taken off."""
    for harm in LastingHarm:
        if not (pushed := moved.get(f"pushed_{harm}")):
            continue
        owed = getattr(hero, f"pushed_{harm}")
        spared = 0 if _has_finished_a_scene_since(hero, entry) else min(pushed, owed)
        if spared:
            setattr(hero, f"pushed_{harm}", owed - spared)
            act.note(f"{hero.name} is spared {lasting(spared, harm)} when the scene ends")
        # It has also landed on a Hero who left the scene and came back.
        if landed := pushed - spared:
            _mend_hero(act, hero, {harm.value: landed, f"fresh_{harm}": landed}, entry)


def _has_finished_a_scene_since(hero: Hero, entry: Entry) -> bool:
    """A Hero who is moved to another scene has not, nor one who has come back: they keep their harm."""
    later = Entry.objects.filter(campaign=entry.campaign_id, seq__gt=entry.seq, undone=False)
    endings = later.filter(Q(kind__in=[SceneEntry.SCENE_ENDED, SceneEntry.SCENE_LEFT], heroes__has=hero.id))
    return any(scene != hero.scene for scene in endings.values_list("scene", flat=True))


def _mend_logos(act: Action, player: Member, moved: int) -> None:
    held = player.logos
    value = _back(held, moved, act.rules.logos_cap)
    if value != held:
        player.logos = value
        act.note(f"{player.name}'s Logos goes from {held} to {value}")


def _mend_reserve(act: Action, reserve: Reserve, entry: Entry) -> None:
    """What has been spent of it stays spent."""
    hero = act.follow(Hero, reserve.hero_id)
    reserve.gone = True
    move_xp(act, hero, 0, f"Entry {entry.seq} put right", reserved=-reserve.amount)
    act.note(f"{hero.name} gives back {reserve.amount} xp reserved for “{reserve.name}”")


def _mend_clock(act: Action, clock: Clock, moved: int, entry: Entry) -> None:
    held = clock.filled
    clock.filled = _back(held, moved, clock.wedges)
    if clock.filled == held:
        return
    # Wedges may have run on from a clock that the table sees into one that it does not.
    if entry.hidden or not is_secret(act, clock):
        act.note(f"{clock.name} goes from {held} to {clock.filled} of {clock.wedges}")
    judge(act, clock)


def _mend_markers(act: Action, character: Character, moved: dict[str, int]) -> None:
    for marker in MARKERS:
        if marker in moved:
            value = _back(getattr(character, marker), moved[marker], MOST_MARKERS)
            if edit(act, character, {marker: value}):
                act.note(f"{character.name} has {counted(value, f'{marker} marker')}")
