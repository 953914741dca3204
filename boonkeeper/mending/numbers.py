"""Moving each kind of row's numbers back by as much as an entry moved them. Each move adds its clause."""

from campaign.models import Entry, GameRow, Member
from campaign.models.history import Change
from campaign.recording.edits import edit
from campaign.recording.keys import model_and_id
from campaign.recording.kinds import TableEntry
from campaign.recording.recorder import Action
from frameworks.models import Character
from heroes.kinds import PropEntry
from heroes.models import Hero, Reserve
from heroes.services.condition import HERO_NUMBERS, correct, most_of
from heroes.services.xp import move_xp
from rulebook.check_terms import MARKERS, MOST_MARKERS
from rulebook.harm import HARM_WEDGES, lasting
from rulebook.terms import Harm, LastingHarm
from rulebook.wording import counted
from scenes.models import Clock
from scenes.services.stage.clocks import is_secret, judge
from scenes.services.stage.returning import awaiting_return, endings_of


def take_back(act: Action, entry: Entry) -> None:
    for change in entry.changes:
        model, row_id = model_and_id(change["row"])
        if not issubclass(model, GameRow) or (row := act.follow(model, row_id)).gone:
            continue
        moved = _moved(change)
        match row:
            case Hero():
                _mend_hero(act, row, _unsoaked(row, moved, entry), entry)
                _mend_pushing(act, row, moved, entry)
                _mend_parting(act, row, moved, entry)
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


def _unsoaked(hero: Hero, moved: dict[str, int], entry: Entry) -> dict[str, int]:
    """Less the Wounds or Trauma that a Prop has prevented since, or an older one would go in their place."""
    left = dict(moved)
    for harm in LastingHarm:
        if (overflow := moved.get(f"soakable_{harm}", 0)) > 0:
            soaked = _soaked_of(hero, f"soakable_{harm}", overflow, entry)
            for column in (harm.value, f"fresh_{harm}"):
                left[column] -= soaked
    return left


def _soaked_of(hero: Hero, column: str, overflow: int, entry: Entry) -> int:
    """A Prop soaks the latest overflow first, and none once the Hero has rolled."""
    later = Entry.objects.filter(
        campaign=entry.campaign_id, seq__gt=entry.seq, undone=False, touched__contains=f" {hero.key} "
    )
    soaked = newer = 0
    for kind, changes in later.exclude(kind=TableEntry.UNDO).order_by("seq").values_list("kind", "changes"):
        newer += sum(_moved(change).get(column, 0) for change in changes if change["row"] == hero.key)
        if newer < 0:
            soaked += 1 if kind == PropEntry.PROP_SACRIFICED else 0
            overflow, newer = overflow + newer, 0
        if overflow <= 0:
            break
    return soaked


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


def _mend_parting(act: Action, hero: Hero, moved: dict[str, int], entry: Entry) -> None:
    """A Hero who has left the scene must not find the slip waiting when they come back."""
    ending = endings_of(hero).filter(seq__gt=entry.seq).order_by("seq").first()
    if not (ending and moved.keys() & set(Harm) and (part := awaiting_return(act, ending, hero))):
        return
    left = part.left_with or {}
    stress = _back(left.get("stress", 0), moved.get("stress", 0), HARM_WEDGES)
    blood = _back(left.get("blood", 0), moved.get("blood", 0), HARM_WEDGES)
    if (stress, blood) != (left.get("stress", 0), left.get("blood", 0)):
        part.left_with = {**left, "stress": stress, "blood": blood}
        act.note(f"{hero.name} would come back to the scene with {stress} Stress and {blood} Blood")


def _has_finished_a_scene_since(hero: Hero, entry: Entry) -> bool:
    """A Hero who is moved to another scene has not, nor one who has come back: they keep their harm."""
    endings = endings_of(hero).filter(seq__gt=entry.seq)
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
