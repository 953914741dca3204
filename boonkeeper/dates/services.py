"""Finding a date: the GM offers some, the players answer, and the GM confirms one."""

from datetime import datetime

from boonkeeper.dates.kinds import DateEntry
from boonkeeper.dates.models import USUAL_MINUTES, Answer, DateAnswer, DateStatus, GameDate
from boonkeeper.dates.times import stored, told
from campaign.errors import BadInput
from campaign.recording.edits import edit
from campaign.recording.recorder import Action, action
from rulebook.refusal import Refusal, RefusalCode

STANDING = (DateStatus.OFFERED, DateStatus.CONFIRMED)
ANSWERING = {Answer.YES: "can come", Answer.MAYBE: "may come", Answer.NO: "cannot come"}


@action(gm=True)
def offer_date(
    act: Action,
    *,
    starts_at: datetime,
    place: str = "",
    minutes: int = USUAL_MINUTES,
    confirmed: bool = False,
) -> GameDate:
    """Offer a date for the players to answer. With `confirmed`, it is settled at once."""
    _require_free(act, stored(starts_at), place)
    date = act.add(GameDate(starts_at=stored(starts_at), place=place, minutes=minutes))
    if confirmed:
        return _confirm(act, date)
    _log(act, date, DateEntry.DATE_OFFERED, f"{act.member.name} offers a date: {_when_and_where(date)}.")
    return date


def _require_free(act: Action, starts_at: str, place: str, but: int = 0) -> None:
    twins = GameDate.seen_by(act.member).filter(starts_at=starts_at, place=place, status__in=STANDING)
    if twins.exclude(pk=but).exists():
        raise BadInput("starts_at", "That date is on the list already.")


@action()
def answer_date(act: Action, date_id: int, *, answer: str) -> GameDate:
    """Say whether you can come. A later answer replaces your earlier one."""
    date = _not_cancelled(act.get(GameDate, date_id))
    earlier = act.first(DateAnswer.list_for(act.member, date=date.id, member_id=act.member.id))
    if earlier is None:
        act.add(DateAnswer(date=date, member=act.member, answer=answer))
    elif earlier.answer == answer:
        return date
    else:
        earlier.answer = answer
    sentence = f"{act.member.name} {ANSWERING[Answer(answer)]} on {told(date.start)}."
    _log(act, date, DateEntry.DATE_ANSWERED, sentence, answer=answer)
    return date


@action(gm=True)
def confirm_date(
    act: Action, date_id: int, *, keep_others: bool = False, instead_of: int | None = None
) -> GameDate:
    """Confirm a date. Unless `keep_others`, the rest on offer are passed over, but can be confirmed too."""
    date = act.get(GameDate, date_id)
    if date.is_confirmed:
        return date
    _require_free(act, date.starts_at, date.place, but=date.id)
    if instead_of:
        _call_off(act, act.named(GameDate, instead_of, "instead_of"))
    return _confirm(act, date, keep_others)


def _confirm(act: Action, date: GameDate, keep_others: bool = False) -> GameDate:
    if not keep_others:
        for other in act.rows(GameDate.list_for(act.member, status=DateStatus.OFFERED)):
            other.status = DateStatus.PASSED_OVER
    date.status = DateStatus.CONFIRMED
    _log(act, date, DateEntry.DATE_CONFIRMED, f"The table meets on {_when_and_where(date)}.")
    return date


@action(gm=True)
def change_date(
    act: Action,
    date_id: int,
    *,
    version: int | None = None,
    starts_at: datetime | None = None,
    **values: str | int,
) -> GameDate:
    """Change a date's time, length or place. A new time clears the answers, which were to the old one."""
    date = _not_cancelled(act.get(GameDate, date_id))
    was = date.start
    if starts_at:
        values["starts_at"] = stored(starts_at)
    changed = edit(act, date, values, version)
    if not changed:
        return date
    _require_free(act, date.starts_at, date.place, but=date.id)
    subject = "The game" if date.is_confirmed else "The date on offer"
    if "starts_at" in changed:
        for answer in act.rows(DateAnswer.list_for(act.member, date=date.id)):
            answer.gone = True
        sentence = f"{subject} moves from {told(was)} to {_when_and_where(date)}."
    else:
        sentence = f"{subject} is now {_when_and_where(date)}, until {told(date.end)}."
    _log(act, date, DateEntry.DATE_CHANGED, sentence)
    return date


@action(gm=True)
def cancel_date(act: Action, date_id: int) -> GameDate:
    """Call off a confirmed date. It stays in the calendar as cancelled, and can be confirmed again."""
    return _call_off(act, act.get(GameDate, date_id))


def _call_off(act: Action, date: GameDate) -> GameDate:
    if not _not_cancelled(date).is_confirmed:
        raise Refusal(RefusalCode.NO_CHANGE, "That date is not confirmed. Withdraw it instead.")
    date.status = DateStatus.CANCELLED
    _log(act, date, DateEntry.DATE_CANCELLED, f"The game on {told(date.start)} is called off.")
    return date


@action(gm=True)
def withdraw_date(act: Action, date_id: int) -> None:
    """Take a date off the list. A confirmed one is cancelled instead, so that calendars learn of it."""
    date = act.get(GameDate, date_id)
    if date.is_confirmed:
        raise Refusal(RefusalCode.NO_CHANGE, "That date is confirmed. Cancel it instead.")
    date.gone = True
    _log(act, date, DateEntry.DATE_WITHDRAWN, f"{act.member.name} withdraws the date {told(date.start)}.")


def _not_cancelled(date: GameDate) -> GameDate:
    if date.is_cancelled:
        raise Refusal(RefusalCode.NO_CHANGE, "That date has been called off.")
    return date


def _when_and_where(date: GameDate) -> str:
    return f"{told(date.start)} ({date.place})" if date.place else told(date.start)


def _log(act: Action, date: GameDate, kind: DateEntry, sentence: str, **more: str) -> None:
    data = {"date": date.id, "starts_at": date.starts_at, "place": date.peek("place"), **more}
    act.log(kind, sentence, data=data)
