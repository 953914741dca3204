"""TiddlyWiki's filters, as far as a live list can follow them."""

import re
from typing import NamedTuple

from wiki.live_lists import MOST_TERMS
from wiki.moving.sources.tiddlywiki.store import titles_in

LONGEST_FILTER = 2_000
_STEP = re.compile(r"(!?)([\w:-]*+)(?:\[([^\]]*+)\]|(<currentTiddler>|\{!!title\}))")
_RUN = re.compile(rf"\s*+([-+]?)\[((?:{_STEP.pattern})++)\]\s*+")
_ONLY_TITLES = re.compile(r"(?:\s*+(?:\[\[[^\[\]]++\]\]|[^\s\[\]+=~:-][^\s\[\]]*+))++\s*+")
# A live list has its own order, and has only pages to choose from.
_ORDERS = {"sort", "sortan", "sortcs", "nsort", "nsortcs", "reverse"}
_ALWAYS_SO = {"!is[system]", "!is[draft]", "!is[shadow]", "!has[draft.of]", "is[tiddler]", "all[tiddlers]"}
_ALWAYS_SO |= {"all[shadows+tiddlers]", "all[tiddlers+shadows]"}


class Choice(NamedTuple):
    tags: list[str]
    without: list[str]

    def takes(self, tags: frozenset[str]) -> bool:
        return tags.issuperset(self.tags) and tags.isdisjoint(self.without)


def titles_of(typed: str) -> list[str]:
    """Those of a filter that only names tiddlers."""
    return titles_in(typed) if _ONLY_TITLES.fullmatch(typed) else []


def choice_of(typed: str, current: str) -> Choice | None:
    """None unless the filter chooses pages by their tags alone."""
    terms = _terms(typed, current) if 0 < len(typed.strip()) <= LONGEST_FILTER else None
    if terms is None or len(terms) > MOST_TERMS or any("," in tag or not tag.strip() for _, tag in terms):
        return None
    return Choice(*([tag for key, tag in terms if key == wanted] for wanted in ("tag", "without")))


def _terms(typed: str, current: str) -> list[tuple[str, str]] | None:
    terms: list[tuple[str, str]] = []
    position = 0
    while position < len(typed):
        run = _RUN.match(typed, position)
        # A later run without a sign adds pages, and a live list can only narrow.
        if run is None or bool(run[1]) != bool(position) or (found := _terms_of_run(run[2], current)) is None:
            return None
        if run[1] == "-" and [key for key, _ in found] != ["tag"]:
            return None
        terms += [("without", found[0][1])] if run[1] == "-" else found
        position = run.end()
    return terms


def _terms_of_run(run: str, current: str) -> list[tuple[str, str]] | None:
    terms = []
    # A tiddler that the next step must ask about, as in [[Harbour]tagging[]].
    named = None
    for step in _STEP.finditer(run):
        negated, operator, operand = step[1], step[2], current if step[4] else step[3]
        if named is not None and step[0] == "tagging[]":
            terms.append(("tag", named))
            named = None
        elif named is not None:
            return None
        elif step[0] in ("all[current]", "is[current]"):
            named = current
        elif operator in ("", "title") and not negated:
            named = operand
        elif operator == "tag":
            terms.append(("without" if negated else "tag", operand))
        elif operator not in _ORDERS and step[0] not in _ALWAYS_SO:
            return None
    return terms if named is None else None
