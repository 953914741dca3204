from rest_framework import serializers

from campaign.api.history import EntryOut
from campaign.models import Campaign
from campaign.web.fields import Text
from campaign.web.routes import children, create, delete, patch, read
from heroes.api.boons import NewEdgeTerms
from heroes.api.fields import Edit
from heroes.api.replies import GrantOut
from heroes.models import Grant, GrantKind
from heroes.services import grants
from heroes.services.rights import GNOSIS


class NewGrant(NewEdgeTerms):
    kind = serializers.ChoiceField(
        GrantKind.choices, help_text="A Talent takes only `name` and `description`."
    )


class GrantEdit(Edit):
    description = Text()
    limit = Text(help_text="The kind of challenge that an Edge is for.")


ROUTES = [
    children("campaigns/<int:id>/grants/", Grant, on=Campaign, reply=GrantOut, system=GNOSIS),
    create("campaigns/<int:id>/grants/", grants.add_grant, on=Campaign, body=NewGrant, reply=GrantOut),
    create("campaigns/<int:id>/grants/give/", grants.give_owed_grants, on=Campaign, reply=EntryOut),
    read("grants/<int:id>/", on=Grant, reply=GrantOut),
    patch("grants/<int:id>/", grants.edit_grant, on=Grant, body=GrantEdit, reply=GrantOut),
    delete("grants/<int:id>/", grants.remove_grant, on=Grant),
]
