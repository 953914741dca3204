"""A character's sheet."""

from collections.abc import Iterable
from typing import Unpack

from campaign.errors import BadInput, Forbidden
from campaign.images import CleanImage
from campaign.models import Member, System
from campaign.pictures import put_picture
from campaign.recording.edits import edit
from campaign.recording.guards import require_gm
from campaign.recording.kinds import EntryKind
from campaign.recording.recorder import Action, action
from campaign.search import fold
from frameworks.kinds import FrameworksEntry
from frameworks.models import Character
from frameworks.queries import latest_start, running_scenes
from frameworks.shapes import SheetEdit, SheetRequest
from rulebook.check_terms import DEFAULT_SCORES, MARKERS, MOST_MARKERS
from rulebook.refusal import Refusal, RefusalCode
from rulebook.wording import counted, listed
from wiki.links import with_former

FRAMEWORKS = System.FRAMEWORKS
MOST_SCORES = 60


@action(system=FRAMEWORKS)
def create_character(
    act: Action, *, name: str, owner: int | None = None, **values: Unpack[SheetRequest]
) -> Character:
    """Make a character. `scores` are merged over the defaults, and null removes one."""
    character = Character(name=name, owner=act.member, scores=[list(pair) for pair in DEFAULT_SCORES.items()])
    if owner not in (None, act.member.id):
        require_gm(act.member, "make a character for someone else")
        character.owner = act.named(Member, owner, "owner")
    for column, value in _columns(act, character, values).items():
        setattr(character, column, value)
    return _log(
        act,
        act.add(character),
        FrameworksEntry.CHARACTER_CREATED,
        f"{name} joins, played by {character.owner.name}.",
    )


@action(system=FRAMEWORKS)
def edit_character(
    act: Action, character_id: int, *, version: int | None = None, **values: Unpack[SheetEdit]
) -> Character:
    """Edit a sheet. `scores` and `markers` are merged name by name, and null removes a score."""
    character = own_character(act, character_id)
    return _change(act, character, _columns(act, character, values), version, values.get("scores", {}))


@action(system=FRAMEWORKS)
def change_score(
    act: Action, character_id: int, *, score: str = "", name: str = "", value: int = 6, remove: bool = False
) -> Character:
    """Rename a `score` to `name`, or `remove` it. Without `score`, add one with this `name` and `value`."""
    character = own_character(act, character_id)
    old = named_score(character, score, "score")[0] if score else None
    if old and remove:
        return _change(act, character, _columns(act, character, {"scores": {old: None}}))
    if not name:
        raise BadInput("name", "Give the score a name.")
    if (taken := character.find_score(name)) and taken[0] != old:
        raise BadInput("name", f"{character.name} already has a score called {taken[0]}.")
    if old is None:
        return _change(act, character, _columns(act, character, {"scores": {name: value}}))
    renamed = [[name if known == old else known, held] for known, held in character.scores]
    movement = name if character.movement == old else character.movement
    if edit(act, character, {"scores": renamed, "movement": movement}):
        _log(
            act,
            character,
            FrameworksEntry.CHARACTER_CHANGED,
            f"{character.name}'s {old} is now called {name}.",
        )
    return character


@action(system=FRAMEWORKS)
def mark_character(act: Action, character_id: int, *, marker: str, amount: int = 1) -> Character:
    """Add markers of one kind, or with a negative `amount` take some away."""
    character = own_character(act, character_id)
    held = getattr(character, marker)
    if not 0 <= held + amount <= MOST_MARKERS:
        has = counted(held, f"{marker} marker")
        raise Refusal(
            RefusalCode.OUT_OF_RANGE, f"{character.name} has {has}, and can have 0 to {MOST_MARKERS}."
        )
    return _change(act, character, {marker: held + amount})


@action(system=FRAMEWORKS)
def set_guard(act: Action, character_id: int, *, guard: bool = True) -> Character:
    """The character's turn comes, and the guard returns. With `guard` false it is spent, without a check."""
    character = own_character(act, character_id)
    return _change(act, character, _columns(act, character, {"guard": guard}))


@action(system=FRAMEWORKS)
def retire_character(act: Action, character_id: int) -> Character:
    """Retire a character. The sheet and its history stay."""
    return _change(act, own_character(act, character_id), {"retired": True})


@action(system=FRAMEWORKS)
def restore_character(act: Action, character_id: int) -> Character:
    """Bring a character out of retirement."""
    return _change(act, own_character(act, character_id), {"retired": False})


@action(system=FRAMEWORKS)
def hand_over_character(act: Action, character_id: int, *, to: int) -> Character:
    """Hand a character to another member."""
    character, player = own_character(act, character_id), act.named(Member, to, "to")
    if character.owner_id == player.id:
        raise Refusal(RefusalCode.NO_CHANGE, f"{player.name} plays {character.name} already.")
    character.owner = player
    return _log(
        act, character, FrameworksEntry.CHARACTER_HANDED_OVER, f"{player.name} now plays {character.name}."
    )


@action(gm=True, system=FRAMEWORKS)
def reveal_character_note(act: Action, character_id: int) -> Character:
    """Show the table the referee's note on a character. It moves into the history."""
    character = act.get(Character, character_id)
    if not (note := character.gm_note):
        raise Refusal(RefusalCode.NOTHING_TO_REVEAL, f"There is no referee's note on {character.name}.")
    edit(act, character, {"gm_note": ""})
    return _log(
        act,
        character,
        FrameworksEntry.CHARACTER_CHANGED,
        f"{act.member.name} reveals, of {character.name}: {note}",
    )


@action(system=FRAMEWORKS)
def change_character_portrait(act: Action, character_id: int, picture: CleanImage | None = None) -> Character:
    """Give a character a portrait."""
    character = own_character(act, character_id)
    if put_picture(act, character, "portrait", picture):
        _log(
            act,
            character,
            FrameworksEntry.CHARACTER_CHANGED,
            f"{character.name} has {'a new' if picture else 'no'} portrait.",
        )
    return character


def own_character(act: Action, character_id: int) -> Character:
    return require_player(act, act.get(Character, character_id))


def require_player(act: Action, character: Character) -> Character:
    if not act.member.acts_for(character.owner_id):
        raise Forbidden(f"Only {character.name}'s player or the referee can do that.")
    return character


def named_score(character: Character, name: str, field: str) -> tuple[str, int]:
    if found := character.find_score(name):
        return found
    has = listed(known for known, _ in character.scores)
    raise BadInput(field, f"{character.name} has no score called “{name}”. The sheet has {has}.")


def _columns(act: Action, character: Character, values: SheetRequest) -> dict[str, object]:
    """From the fields of a body to the columns that they set."""
    if "gm_note" in values:
        require_gm(act.member, "write the referee's note")
    # Every other field is a column of the same name.
    columns = {name: value for name, value in values.items() if name not in ("markers", "guard", "scores")}
    columns.update(values.get("markers", {}))
    if "guard" in values and values["guard"] != character.has_guard(latest_start(act.member)):
        columns["guard_spent"] = None if values["guard"] else act.seq
    if "scores" not in values and "movement" not in values:
        return columns
    # A copy, on which to look for the score for movement among the scores as they will be.
    sheet = Character(name=character.name, scores=character.scores)
    if values.get("scores"):
        _merge_scores(sheet, values["scores"])
        columns["scores"] = sheet.scores
        if character.movement and not sheet.find_score(character.movement):
            columns.setdefault("movement", "")
    if values.get("movement"):
        columns["movement"], _ = named_score(sheet, values["movement"], "movement")
    return columns


def _merge_scores(sheet: Character, changes: dict[str, int | None]) -> None:
    for name, value in changes.items():
        # A score that is there already keeps its spelling and its place.
        found = sheet.find_score(name)
        scores = dict(sheet.scores)
        scores[found[0] if found else name] = value
        sheet.scores = [[known, held] for known, held in scores.items() if held is not None]
    if not 1 <= len(sheet.scores) <= MOST_SCORES:
        raise BadInput("scores", f"A sheet holds from 1 to {MOST_SCORES} scores.")


def _change(
    act: Action,
    character: Character,
    columns: dict[str, object],
    version: int | None = None,
    score_names: Iterable[str] = (),
) -> Character:
    """Of the scores, only those in `score_names` must be as they were at `version`."""
    edited = {fold(name) for name in score_names}

    def edited_scores(scores: list[tuple[str, int]]) -> list[tuple[str, int]]:
        return [(name, value) for name, value in scores if fold(name) in edited]

    was = Character(**character.state())
    changed = edit(act, character, columns, version, {"scores": edited_scores})
    if "name" in changed:
        character.former_names = with_former(character.former_names, was.name)
    if changed == ["gm_note"]:
        text = f"The referee's note on {character.name} is changed."
        _log(act, character, FrameworksEntry.CHARACTER_CHANGED, text, hidden=True)
    elif changed:
        # From a copy, so that wording the sentence does not count as reading the whole sheet.
        told = listed(_told(was, Character(**character.state()), changed))
        _log(act, character, _kind_of_change(changed), f"{was.name} {told}.")
    return character


def _kind_of_change(changed: list[str]) -> FrameworksEntry:
    if changed == ["guard_spent"]:
        return FrameworksEntry.GUARD_CHANGED
    if all(column in MARKERS for column in changed):
        return FrameworksEntry.MARKER_CHANGED
    return FrameworksEntry.CHARACTER_CHANGED


def _told(was: Character, now: Character, changed: list[str]) -> list[str]:
    """Each change, as words that follow the character's name."""
    by_column = {
        "name": f"is now called {now.name}",
        "description": "has a new description",
        "movement": f"moves by {now.movement}" if now.movement else "has no score for movement",
        "guard_spent": "regains the guard" if now.guard_spent is None else "spends the guard",
        "retired": "retires" if now.retired else "comes out of retirement",
    }
    for marker, count in now.markers.items():
        by_column[marker] = f"has {counted(count, f'{marker} marker')}"
    clauses = [by_column[column] for column in changed if column in by_column]

    before, after = dict(was.scores), dict(now.scores)
    new_scores = [f"{name} {value}" for name, value in after.items() if before.get(name) != value]
    if new_scores:
        clauses.append(f"has {listed(new_scores)}")
    clauses += [f"no longer has {name}" for name in before if name not in after]
    clauses += [f"is {key.title()}" for key in now.conditions if key not in was.conditions]
    clauses += [f"is no longer {key.title()}" for key in was.conditions if key not in now.conditions]
    return clauses or ["has a changed sheet"]


def _log(act: Action, character: Character, kind: EntryKind, text: str, *, hidden: bool = False) -> Character:
    scene = running_scenes(act.member).values_list("id", flat=True).first()
    act.log(kind, text, scene=scene, data={"character": character.id}, hidden=hidden)
    return character
