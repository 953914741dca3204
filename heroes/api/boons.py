from rest_framework import serializers

from campaign.models import choices
from campaign.web.fields import Body, Flag, Id, Name, Number, Text
from campaign.web.routes import children, create, patch, post, read
from heroes.api.fields import Edit, Priced, Removal, Tier
from heroes.api.replies import BoonOut, EdgeOut, ReserveOut
from heroes.models import Boon, Edge, Hero, Reserve, Serves
from heroes.services import boons, edges, xp
from rulebook.blueprints import Blueprint
from rulebook.boons import KITH
from rulebook.terms import Attribute, BoonKind, LastingHarm


class NewBoon(Priced):
    name = Name()
    kind = serializers.ChoiceField(choices(BoonKind))
    tier = Tier(required=False, allow_null=True, help_text="None for a Contact. By default, the lowest.")
    max_tier = Tier(required=False)
    parent = Id(required=False, allow_null=True)  # type: ignore[assignment]
    description = Text()


class BoonEdit(Edit):
    description = Text()
    condition = Text(help_text="A modifier in the GM's own words.")
    gm_note = Text(help_text="GM only.")
    max_tier = Tier(required=False)


class KithStep(Priced):
    to = serializers.ChoiceField(choices(KITH))


class Availability(Body):
    available = Flag(required=True)
    reason = Text()


class ContactRoll(Body):
    allowed = Flag()


class NewReserve(Body):
    amount = Number(1, 1000)
    reason = Text(required=True)
    name = Name(required=False, help_text="A Boon, present or future.")
    boon = Id(required=False, allow_null=True)


class EdgeTerms(Body):
    description = Text()
    limit = Text(help_text="The kind of challenge that it is for, which the table judges.")
    serves = serializers.ChoiceField(Serves.choices, required=False)
    favor_cost = Number(0, 100, required=False, help_text="For a custom Edge.")
    any_pool = Flag(help_text="GM only, with `edge_terms`: blueprint 9 takes any dice, after disadvantage.")
    free_with_favor = Flag(help_text="Likewise: blueprint 9 is free when other Favor is spent on the roll.")


class NewEdgeTerms(EdgeTerms):
    name = Name()
    blueprint = Number(1, len(Blueprint), required=False, allow_null=True, help_text="Null: a custom Edge.")
    attribute = serializers.ChoiceField(choices(Attribute), required=False, allow_null=True)
    harm = serializers.ChoiceField(choices(LastingHarm), required=False, allow_null=True)
    banks_reroll = Flag(help_text="With `edge_terms`, for a custom Edge: a paid re-roll banks a free one.")


class ThroughBoon(Body):
    boon = Id(required=False, allow_null=True, help_text="A Boon that must be in the Strategy.")


class NewEdge(NewEdgeTerms, ThroughBoon, Priced):
    lift_limit = Flag(help_text="GM only: blueprints 4 to 9 then need no Boon.")


class EdgeEdit(Edit, EdgeTerms, ThroughBoon):
    pass


ROUTES = [
    children("heroes/<int:id>/boons/", Boon, on=Hero, reply=BoonOut),
    create("heroes/<int:id>/boons/", boons.buy_boon, on=Hero, body=NewBoon, reply=BoonOut),
    read("boons/<int:id>/", on=Boon, reply=BoonOut),
    patch("boons/<int:id>/", boons.edit_boon, on=Boon, body=BoonEdit, reply=BoonOut),
    post("boons/<int:id>/raise/", boons.raise_boon, on=Boon, body=Priced, reply=BoonOut),
    post("boons/<int:id>/step/", boons.step_kith, on=Boon, body=KithStep, reply=BoonOut),
    post(
        "boons/<int:id>/availability/", boons.set_boon_availability, on=Boon, body=Availability, reply=BoonOut
    ),
    post("boons/<int:id>/allow-roll/", boons.allow_contact_roll, on=Boon, body=ContactRoll, reply=BoonOut),
    post("boons/<int:id>/reveal-note/", boons.reveal_boon_note, on=Boon, reply=BoonOut),
    post("boons/<int:id>/remove/", boons.remove_boon, on=Boon, body=Removal, reply=BoonOut),
    children("heroes/<int:id>/reserves/", Reserve, on=Hero, reply=ReserveOut),
    create("heroes/<int:id>/reserves/", xp.reserve_xp, on=Hero, body=NewReserve, reply=ReserveOut),
    read("reserves/<int:id>/", on=Reserve, reply=ReserveOut),
    post("reserves/<int:id>/release/", xp.release_reserve, on=Reserve, reply=ReserveOut),
    children("heroes/<int:id>/edges/", Edge, on=Hero, reply=EdgeOut),
    create("heroes/<int:id>/edges/", edges.buy_edge, on=Hero, body=NewEdge, reply=EdgeOut),
    read("edges/<int:id>/", on=Edge, reply=EdgeOut),
    patch("edges/<int:id>/", edges.edit_edge, on=Edge, body=EdgeEdit, reply=EdgeOut),
    post("edges/<int:id>/remove/", edges.remove_edge, on=Edge, body=Removal, reply=EdgeOut),
]
