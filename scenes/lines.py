"""Reading a Circumstance from one typed line, such as `Weak cover 2 slow burn`."""

import re
from typing import Any

from campaign.errors import BadInput
from campaign.search import fold
from rulebook.terms import TOP_TIER

_LAST_TERM = re.compile(
    r"""(?P<gap> (?: [\s,;:(\[] | (?<=\s)[-–—](?=\s) )+ ) (?:
        (?P<slow_burn>slow[\s_-]?burn) | (?P<one_shot>one[\s_-]?shot) | (?P<session>session)
        | (?P<hidden>hidden|secret) | (?:tier\s*|t)?(?P<tier>\d{1,9})
    ) [\s.!)\]]* $""",
    re.IGNORECASE | re.VERBOSE,
)
# `hidden: archer` or `(secret) archer`.
_OPENING_MARK = re.compile(r"[(\[]?(?:hidden|secret)\s*[)\],:;–—-]+\s+", re.IGNORECASE)
# `Bear hide 2` and `Private room 1` are names. After the tier, such a word can only mean one thing.
_CLOSING_MARK = re.compile(
    r"(?<=\d)[\s,;(\[]+(?:hide|private|gm|concealed|unseen|invisible)[\s.!)\]]*$", re.IGNORECASE
)
# Anywhere in a line, with the commonest slips of the finger. Letters on either side make it another word.
_HINT_OF_A_SECRET = re.compile(r"(?<![^\W\d_])(?:hid+e+n+|hiddne|secret(?:ly)?|gm[\s_-]only)(?![^\W\d_])")


def read_line(line: str, *, may_hide: bool = True) -> dict[str, Any]:
    """Terms are read from the end, back to the tier, so `Jam session 2` keeps its name.

    A secret that is shown cannot be unseen, so `Hidden archer 2` is hidden too, and keeps its name. That is
    not so for a player, who cannot hide one: without `may_hide`, a name is only a name.
    """
    name, tier = line.strip(), None
    terms: set[str | None] = set()
    if may_hide and (mark := _CLOSING_MARK.search(name)):
        name = name[: mark.start()]
        terms.add("hidden")
    while tier is None and (found := _LAST_TERM.search(name)):
        name = name[: found.start()]
        if found["tier"]:
            tier = int(found["tier"])
        else:
            terms.add(found.lastgroup)
    while (found := _LAST_TERM.search(name)) and _is_term_before_tier(found, may_hide):
        name = name[: found.start()]
        terms.add(found.lastgroup)
    if may_hide and _HINT_OF_A_SECRET.search(fold(name)):
        terms.add("hidden")
        if mark := _OPENING_MARK.match(name):
            name = name[mark.end() :]
    if tier is not None and not 1 <= tier <= TOP_TIER:
        raise BadInput(
            "line", f"A tier is 1 to {TOP_TIER}. If {tier} is part of the name, add the tier after it."
        )
    if not name:
        raise BadInput("line", "Start with the Circumstance's name, as in “Weak cover 2 slow burn”.")
    modifiers = sorted(str(term) for term in terms - {"hidden"})
    return {"name": name, "tier": tier or 1, "modifiers": modifiers, "hidden": "hidden" in terms}


def _is_term_before_tier(found: re.Match[str], may_hide: bool) -> bool:
    """`Dark secret` and `Jam session` are names. `Spy, secret` and `Trapdoor hidden` are not."""
    if found.lastgroup == "hidden":
        return may_hide and (found["hidden"].lower() == "hidden" or not found["gap"].isspace())
    return found.lastgroup in ("slow_burn", "one_shot")
