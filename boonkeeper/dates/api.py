from datetime import datetime

from django.db.models import prefetch_related_objects
from rest_framework import serializers

from boonkeeper.dates import services
from boonkeeper.dates.calendar import MEDIA, download_calendar
from boonkeeper.dates.models import FEWEST_MINUTES, MOST_MINUTES, Answer, DateAnswer, DateStatus, GameDate
from boonkeeper.dates.queries import list_dates, with_answers
from boonkeeper.dates.times import FIRST_YEAR, LAST_YEAR
from campaign.models import Campaign
from campaign.web.fields import Body, Flag, Id, Number, Reply, ShortText, Version
from campaign.web.routes import create, delete, get, listing, patch, post, read

EXAMPLE = "2027-03-26T19:00:00+01:00"


class Moment(serializers.DateTimeField):
    """A time with its offset from UTC. Without one, the server could only guess whose seven o'clock it is."""

    default_error_messages = {
        "no_offset": f"Add the offset from UTC, as in {EXAMPLE}, so that it is the same moment for everyone.",
        "far_off": f"Give a year from {FIRST_YEAR} to {LAST_YEAR}.",
    }

    def enforce_timezone(self, value: datetime) -> datetime:
        if value.tzinfo is None:
            self.fail("no_offset")
        if not FIRST_YEAR <= value.year <= LAST_YEAR:
            self.fail("far_off")
        in_utc = super().enforce_timezone(value)
        if not FIRST_YEAR <= in_utc.year <= LAST_YEAR:
            self.fail("far_off")
        return in_utc


class DateDetails(Body):
    place = ShortText(help_text="Where to meet: an address, or a link to a call.")
    minutes = Number(FEWEST_MINUTES, MOST_MINUTES, required=False, help_text="How long. At first, 180.")


class NewDate(DateDetails):
    starts_at = Moment(help_text="With its offset from UTC.")
    confirmed = Flag(help_text="Confirm it at once.")


class DateEdit(DateDetails):
    version = Version()
    starts_at = Moment(required=False, help_text="With its offset from UTC.")


class DateFilter(Body):
    status = serializers.ChoiceField(DateStatus.choices, required=False)


class AnswerIn(Body):
    answer = serializers.ChoiceField(Answer.choices)


class Confirming(Body):
    keep_others = Flag(help_text="Leave the other dates on offer, as they are for other evenings.")
    instead_of = Id(required=False, help_text="A confirmed date to call off in its favour.")


class AnswerOut(Reply):
    class Meta:
        model = DateAnswer
        fields = ["member", "answer"]


class DateOut(Reply):
    starts_at = serializers.DateTimeField(source="start", help_text="In UTC.")
    confirmed = serializers.BooleanField(source="is_confirmed")
    answers = AnswerOut(many=True, read_only=True)

    class Meta:
        model = GameDate
        fields = [
            "id",
            "campaign",
            "version",
            "starts_at",
            "minutes",
            "place",
            "status",
            "confirmed",
            "answers",
        ]

    def to_representation(self, date: GameDate) -> dict[str, object]:
        prefetch_related_objects([date], with_answers(self.member))
        return super().to_representation(date)


ROUTES = [
    listing("campaigns/<int:id>/dates/", list_dates, on=Campaign, body=DateFilter, reply=DateOut),
    create("campaigns/<int:id>/dates/", services.offer_date, on=Campaign, body=NewDate, reply=DateOut),
    read("dates/<int:id>/", on=GameDate, reply=DateOut),
    patch("dates/<int:id>/", services.change_date, on=GameDate, body=DateEdit, reply=DateOut),
    delete("dates/<int:id>/", services.withdraw_date, on=GameDate),
    post("dates/<int:id>/answer/", services.answer_date, on=GameDate, body=AnswerIn, reply=DateOut),
    post("dates/<int:id>/confirm/", services.confirm_date, on=GameDate, body=Confirming, reply=DateOut),
    post("dates/<int:id>/cancel/", services.cancel_date, on=GameDate, reply=DateOut),
    get("campaigns/<int:id>/calendar/", download_calendar, on=Campaign, media=MEDIA),
]
