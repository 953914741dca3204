from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render

from boonkeeper.dates.calendar import download_calendar
from boonkeeper.dates.models import GameDate
from boonkeeper.dates.polls import Plans
from campaign.models import Member
from campaign.web.pages import page
from rulebook.wording import counted

LENGTHS = (60, 90, 120, 150, 180, 210, 240, 300, 360, 480)


def _form(usual: GameDate) -> dict[str, object]:
    """The form starts with this date's place and length."""
    lengths = [(minutes, _in_words(minutes)) for minutes in sorted({*LENGTHS, usual.minutes})]
    return {"usual": usual, "lengths": lengths}


def _in_words(minutes: int) -> str:
    parts = zip(divmod(minutes, 60), ("hour", "minute"), strict=True)
    return " ".join(counted(amount, unit) for amount, unit in parts if amount)


@page()
def dates(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "dates/dates.html", _form(GameDate.seen_by(member).last() or GameDate()))


@page()
def date_list(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "dates/list.html", {"plans": Plans(member)})


@page()
def next_date(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "dates/next.html", {"plans": Plans(member)})


@page(GameDate, gm=True)
def date_dialog(request: HttpRequest, member: Member, date: GameDate) -> HttpResponse:
    return render(request, "dates/change.html", _form(date) | {"date": date})


@page()
def calendar_file(request: HttpRequest, member: Member) -> HttpResponseBase:
    return download_calendar(member)
