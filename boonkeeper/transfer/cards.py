"""A roll's card, a check's result, and the rest of an entry's `data`."""

from boonkeeper.entry_data import EntryData
from boonkeeper.transfer.declarations import key_types, shape_of_type
from boonkeeper.transfer.faults import Misfit
from boonkeeper.transfer.layout import Record
from boonkeeper.transfer.shapes import any_json, check_at, checker, described_by, keys_of
from frameworks.api.check_replies import CheckOut
from scenes.api.cards import RollCard
from scenes.cards import TAKEN_OUT

_card_shape = checker(described_by(RollCard()))
_FROM_THE_ROW = ("id", "entry", "scene", "hidden")
check_result = checker({key: shape for key, shape in keys_of(CheckOut()).items() if key not in _FROM_THE_ROW})


def check_card(card: Record) -> None:
    _card_shape(card)
    landed = card["outcome"] != TAKEN_OUT
    if (card["pain"] is None) == (card["difficulty"] is None):
        raise Misfit("must have either a Pain Pool or a difficulty")
    pain_dice = (card["pain"] or 0) if landed else 0
    if len(card["pain_faces"]) != pain_dice:
        raise Misfit("must have one face for each Pain die", "pain_faces")
    if any((card[figure] is not None) != landed for figure in ("total", "against", "margin")):
        raise Misfit("must have a total, what it was against and a margin, unless no dice landed")
    for attribute, pool in card["pools"].items():
        faces = pool["faces"]
        dice = abs(pool["level"]) + 1 if landed else 0
        fits = len(faces) == dice and max(faces, default=0) <= pool["die"]
        if not fits or (landed and (pool["kept"] is None or pool["kept_at"] not in range(len(faces)))):
            raise Misfit("must have one face for each die, and keep one", "pools", attribute)


_DATA_CHECKS = {key: checker(shape_of_type(declared)) for key, declared in key_types(EntryData).items()}
# Pages read these, so they must also make sense.
_DATA_CHECKS |= {"card": check_card, "result": check_result}


def check_entry_data(data: Record) -> None:
    """A key that is not declared is only passed on to companion tools, just as it is."""
    checker(dict)(data)
    for key, value in data.items():
        check_at(key, _DATA_CHECKS.get(key, any_json), value)
