"""Reading a Circumstance from one typed line, such as `Weak cover 2 slow burn`."""

import re
from typing import Any

from campaign.errors import BadInput
from rulebook.terms import TOP_TIER

_LAST_TERM = re.compile(
    r"""[\s,;:(]+ (?:
        (?P<slow_burn>slow[\s_-]?burn) | (?P<one_shot>one[\s_-]?shot) | (?P<session>session)
        | (?P<hidden>hidden|secret) | (?:tier\s*|t)?(?P<tier>\d{1,9})
    ) [\s.)]* $""",
    re.IGNORECASE | re.VERBOSE,
)


def read_line(line: str) -> dict[str, Any]:
    """Terms are read from the end, back to the tier, so `Jam session 2` keeps its name."""
    name, tier, terms = line.strip(), None, set()
    while tier is None and (found := _LAST_TERM.search(name)):
        name = name[: found.start()]
        if found["tier"]:
            tier = int(found["tier"])
        else:
            terms.add(found.lastgroup)
    # Before the tier, only the two-word modifiers cannot be part of a name.
    while (found := _LAST_TERM.search(name)) and found.lastgroup in ("slow_burn", "one_shot"):
        name = name[: found.start()]
        terms.add(found.lastgroup)
    if tier is not None and not 1 <= tier <= TOP_TIER:
        raise BadInput(
            "line", f"A tier is 1 to {TOP_TIER}. If {tier} is part of the name, add the tier after it."
        )
    if not name:
        raise BadInput("line", "Start with the Circumstance's name, as in “Weak cover 2 slow burn”.")
    modifiers = sorted(str(term) for term in terms - {"hidden"})
    return {"name": name, "tier": tier or 1, "modifiers": modifiers, "hidden": "hidden" in terms}
