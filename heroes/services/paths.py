"""Taking, walking and leaving Paths."""

from typing import Any

from campaign.recording.recorder import Action, action
from heroes.kinds import PursuitEntry
from heroes.models import Hero, Path
from heroes.services.editing import edit_and_log
from heroes.services.favor import gain_favor
from heroes.services.purchases import charge, log_removal, spend, take_back
from heroes.services.rights import GNOSIS, log_for, own_belonging, own_hero, require_ready, require_unretired
from rulebook import pursuits


@action(system=GNOSIS)
def take_path(act: Action, hero_id: int, *, name: str, gift: bool = False, **texts: str) -> Path:
    """Take a Path. A free pick is used first."""
    hero = require_unretired(own_hero(act, hero_id))
    path = Path(hero=hero, name=name, **texts)
    paid = charge(act, hero, path, lambda: spend(act, hero, path, act.rules.path_cost), gift=gift)
    act.add(path)
    log_for(act, hero, PursuitEntry.PATH_TAKEN, f"{hero.name} takes the Path “{name}” {paid}.")
    return path


@action(system=GNOSIS)
def edit_path(act: Action, path_id: int, *, version: int | None = None, **values: Any) -> Path:
    """Edit a Path."""
    path, hero = own_belonging(act, Path, path_id)
    edit_and_log(act, hero, path, values, version)
    return path


@action(system=GNOSIS)
def walk_path(act: Action, path_id: int) -> Path:
    """Walk a Path. The first three walks in a play session earn 1 Favor each."""
    path, hero = _path_in_play(act, path_id)
    earlier = pursuits.walks_in(act.session, path.walked_in_session, path.walk_count)
    path.walked_in_session, path.walk_count = act.session, earlier + 1
    if favor := pursuits.walk_favor(earlier):
        gain_favor(act, hero, favor, f"walking {path.name}")
    else:
        act.note("it has given all its Favor for this play session")
    log_for(act, hero, PursuitEntry.PATH_WALKED, f"{hero.name} walks the Path “{path.name}”.")
    return path


@action(system=GNOSIS)
def step_off_path(act: Action, path_id: int) -> Path:
    """Step off a Path for good, for 3 Favor."""
    path, hero = _path_in_play(act, path_id)
    path.gone = True
    gain_favor(act, hero, pursuits.STEP_OFF_FAVOR, f"stepping off {path.name}")
    log_for(act, hero, PursuitEntry.PATH_LEFT, f"{hero.name} steps off the Path “{path.name}”.")
    return path


@action(system=GNOSIS)
def complete_path(act: Action, path_id: int, *, name: str = "", **texts: str) -> Path:
    """Complete a Path, which grants a new one free. With `name`, that is taken at once."""
    path, hero = _path_in_play(act, path_id)
    path.gone = path.completed = True
    if name:
        act.add(Path(hero=hero, name=name, free_pick=True, **texts))
    act.note(f"{name} follows it, free" if name else "the next Path is free")
    log_for(act, hero, PursuitEntry.PATH_COMPLETED, f"{hero.name} completes the Path “{path.name}”.")
    return path


@action(system=GNOSIS)
def remove_path(act: Action, path_id: int, *, reason: str = "", refund: bool = False) -> Path:
    """Take a Path off a draft, with a full refund. After that it is the GM's to do, with a reason."""
    path, hero = own_belonging(act, Path, path_id)
    take_back(act, hero, path, reason, refund)
    log_removal(act, hero, path, PursuitEntry.PATH_REMOVED, reason)
    return path


def _path_in_play(act: Action, path_id: int) -> tuple[Path, Hero]:
    path, hero = own_belonging(act, Path, path_id)
    return path, require_ready(hero)
