"""From the check panel's fields to a check's request. The odds and the roll both read them here."""

from django.http import QueryDict

from campaign.errors import BadInput
from campaign.web.strict import check_storable, validated
from frameworks.api.checks import CheckIn
from frameworks.models import Character
from frameworks.shapes import CheckRequest
from rulebook.check_terms import Privilege

# In place of a character's id: someone who has only a bare score.
OPPONENT = "opponent"
# In place of a further check's score. No score has such a name, as names are kept on one line.
SAME_SCORE = "the\tsame"


def claimed_in(picks: QueryDict) -> list[Privilege]:
    return [each for each in Privilege if each in picks.getlist("privileges")]


def request_of(picks: QueryDict, character: Character | None, *, with_dice: bool = True) -> CheckRequest:
    """Refuses picks that do not make a check yet, with what to do next."""
    check_storable(picks)
    body = QueryDict(mutable=True)
    for name, values in picks.lists():
        if _counts(picks, name) and (with_dice or not name.endswith("faces")):
            body.setlist(name, values)
    _name_the_sides(body, character)
    for name in list(body):
        if name.startswith("parts") and body[name] == SAME_SCORE:
            body[name] = body.get("score", OPPONENT)
        if name.endswith("range.keyword") and name.replace("keyword", "areas") not in body:
            raise BadInput("range", "How many areas away is the target?")
    return CheckRequest(**validated(CheckIn(data=body)))  # type: ignore[typeddict-item]


def _counts(picks: QueryDict, name: str) -> bool:
    """A field is left out if it is blank, or if the choice that it depends on is not made."""
    if not any(value.strip() for value in picks.getlist(name)):
        return False
    if name.endswith("range.areas") and not picks.get(name.replace("areas", "keyword")):
        return False
    if name.startswith("against"):
        return bool(picks.get("rival"))
    if name.startswith("parts"):
        return not picks.get("rival") and any(each.furious for each in claimed_in(picks))
    return True


def _name_the_sides(body: QueryDict, character: Character | None) -> None:
    if character:
        body["character"] = str(character.id)
        if "score" not in body:
            raise BadInput("score", "Pick a score.")
    elif "value" not in body:
        raise BadInput("value", "Give the opponent's score.")
    rival = body.get("rival")
    if rival and rival != OPPONENT:
        body["against.character"] = rival
    if rival and "against.score" not in body and "against.value" not in body:
        raise BadInput("against", "Give the other side's score.")
