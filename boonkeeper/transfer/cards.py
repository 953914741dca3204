"""A roll's card, a check's result, and the rest of an entry's `data` that pages read."""

from typing import Any

from boonkeeper.transfer.faults import Misfit
from boonkeeper.transfer.shapes import ID, checker, described_by
from frameworks.api.check_replies import CheckOut
from scenes.api.cards import RollCard
from scenes.cards import TAKEN_OUT

_card_shape = checker(described_by(RollCard()))
_FROM_THE_ROW = ("id", "entry", "scene", "hidden")
check_result = checker(
    {key: shape for key, shape in described_by(CheckOut()).items() if key not in _FROM_THE_ROW}
)


def check_card(card: Any) -> None:
    _card_shape(card)
    landed = card["outcome"] != TAKEN_OUT
    if (card["pain"] is None) == (card["difficulty"] is None):
        raise Misfit("must have either a Pain Pool or a difficulty")
    if len(card["pain_faces"]) != (card["pain"] or 0) * landed:
        raise Misfit("must have one face for each Pain die", "pain_faces")
    if any((card[figure] is not None) != landed for figure in ("total", "against", "margin")):
        raise Misfit("must have a total, what it was against and a margin, unless no dice landed")
    for attribute, pool in card["pools"].items():
        faces = pool["faces"]
        fits = len(faces) == (abs(pool["level"]) + 1) * landed and max(faces, default=0) <= pool["die"]
        if not fits or (landed and (pool["kept"] is None or pool["kept_at"] not in range(len(faces)))):
            raise Misfit("must have one face for each die, and keep one", "pools", attribute)


_READ_BY_PAGES = {
    "card": check_card,
    "result": check_result,
    "text": checker(str),
    "undoes": checker([ID]),
    **dict.fromkeys(("roll", "check"), checker(ID)),
}


def check_entry_data(data: Any) -> None:
    """Each kind of entry has data of its own. What no page reads is only passed on to companion tools."""
    checker(dict)(data)
    for key in data.keys() & _READ_BY_PAGES.keys():
        try:
            _READ_BY_PAGES[key](data[key])
        except Misfit as misfit:
            raise misfit.inside(key) from None
