from campaign.models import Campaign, PlaySession
from campaign.services.sessions import edit_session, end_session, start_session
from campaign.web.fields import Body, Ids, Number, Reply
from campaign.web.routes import children, create, patch, post, read


class SessionOut(Reply):
    class Meta:
        model = PlaySession
        fields = ["id", "campaign", "number", "open", "absent"]


class SessionIn(Body):
    absent = Ids(help_text="The members who are not here.")
    number = Number(
        1, 100_000, required=False, help_text="For a campaign that began on paper. It only rises."
    )


ROUTES = [
    children("campaigns/<int:id>/sessions/", PlaySession, on=Campaign, reply=SessionOut),
    create("campaigns/<int:id>/sessions/", start_session, on=Campaign, body=SessionIn, reply=SessionOut),
    read("sessions/<int:id>/", on=PlaySession, reply=SessionOut),
    patch("sessions/<int:id>/", edit_session, on=PlaySession, body=SessionIn, reply=SessionOut),
    post("sessions/<int:id>/end/", end_session, on=PlaySession, reply=SessionOut),
]
