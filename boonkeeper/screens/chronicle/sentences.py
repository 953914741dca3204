"""History entries in a storyteller's words: what was tried and how it went, without the arithmetic."""

import re

from campaign.models import Entry
from frameworks.shapes import Result
from rulebook.terms import RollKind
from rulebook.wording import listed
from scenes.cards import TAKEN_OUT
from scenes.shapes import Card

# An entry's sentence is what was done, and then a clause for each thing that followed.
_KEEPS_THE_BOOKS = re.compile(r"\b(?:Favor|Logos)\b")
_WOUNDS_OR_TRAUMA = r"\d+ (?:Wounds?|Trauma)"
_LASTING_HARM = re.compile(
    rf"(.+ takes )(?:\d+ (?:Stress|Blood) and )?({_WOUNDS_OR_TRAUMA}(?: and {_WOUNDS_OR_TRAUMA})?)"
    r"( for pushing through| for the Favor .*| \(.*\))?"
)
_FULL_CLOCK = re.compile(r"(.+) is at (\d+) of \2")
_PRICE_PAID = re.compile(r" (?:for \d+ xp(?: \(\d+ of it reserved\))?|for free|as a free pick|at no cost)$")
_PURPOSES = {
    RollKind.MANEUVER: "tries to bring about “{}”",
    RollKind.ASSESS: "looks for “{}”",
}
_WITHOUT_INTENT = {
    RollKind.PLANNING: "makes a plan",
    RollKind.RECOVERY: "tries to recover",
}


def clauses_of(entry: Entry) -> list[str]:
    return entry.text.removesuffix(".").split("; ")


def full_stop(sentence: str) -> str:
    return sentence if sentence.endswith((".", "!", "?", ".”", "!”", "?”")) else f"{sentence}."


def without_the_books(entry: Entry) -> str:
    """Its own sentence, less what it cost and the Favor and Logos that followed."""
    deed, *followed = clauses_of(entry)
    kept = [clause for clause in followed if not _KEEPS_THE_BOOKS.search(clause)]
    return full_stop("; ".join([_PRICE_PAID.sub("", deed), *kept]))


def lasting_harm(clauses: list[str]) -> list[str]:
    """`Ash takes 1 Wound.` Stress and Blood go with the scene, so they are left out."""
    return [
        f"{found[1]}{found[2]}{found[3] or ''}." for found in map(_LASTING_HARM.fullmatch, clauses) if found
    ]


def full_clocks(clauses: list[str]) -> list[str]:
    return [f"The clock “{found[1]}” fills." for found in map(_FULL_CLOCK.fullmatch, clauses) if found]


def roll_sentence(card: Card, *, against: str, creates: str) -> str:
    """The two names are blank where the table no longer sees what they name."""
    kind, helpers = RollKind(card["kind"]), listed(card["helper_names"])
    who = f"{card['hero_name']}, with {helpers}," if helpers else card["hero_name"]
    if card["intent"]:
        deed = f"tries “{card['intent']}”" + (f" against {against}" if against else "")
    elif creates and kind in _PURPOSES:
        deed = _PURPOSES[kind].format(creates)
    else:
        deed = f"takes on {against}" if against else _WITHOUT_INTENT.get(kind, "takes a chance")
    if card["outcome"] == TAKEN_OUT:
        return f"{who} {deed}, and is taken out."
    if kind in _PURPOSES and card["tier"]:
        return f"{who} {deed}: " + (
            f"“{creates}” is now in play." if card["intent"] and creates else "it works."
        )
    if kind in _PURPOSES:
        return f"{who} {deed}: nothing comes of it."
    cost = ", at a cost" if card["at_a_cost"] else ""
    return f"{who} {deed}: a {card['outcome'].replace('_', ' ')}{cost}."


def check_sentence(result: Result) -> str:
    intent = f"tries “{result['intent']}”" if result["intent"] else ""
    if other := result["against"]:
        endings = {"first": f"{result['name']} wins", "second": f"{other['name']} wins"}
        ending = endings.get(result["winner"] or "", "a draw")
        return f"{result['name']} {intent or 'contends'} against {other['name']}: {ending}."
    outcomes = ["a success" if check["success"] else "a failure" for check in [result, *result["parts"]]]
    deed = intent or (f"checks {result['score']}" if result["score"] else "makes a check")
    return f"{result['name']} {deed}: {', then '.join(outcomes)}."
