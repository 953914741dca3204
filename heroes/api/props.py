from rest_framework import serializers

from campaign.models import Campaign, System, choices
from campaign.web.fields import Body, Id, Name, Text
from campaign.web.routes import children, create, get, patch, post, read
from heroes.api.fields import Edit, Modifiers, Tier
from heroes.api.replies import KitOut, PropOut
from heroes.left_notes import list_left_notes
from heroes.models import Hero, Kit, Prop
from heroes.services import props
from rulebook.terms import Harm


class PropTerms(Body):
    modifiers = Modifiers()
    condition = Text(help_text="A modifier in the GM's own words.")
    description = Text()
    gm_note = Text(help_text="GM only.")


class NewProp(PropTerms):
    name = Name()
    tier = Tier()


class PropEdit(Edit, PropTerms):
    tier = Tier(required=False)


class PropSacrifice(Body):
    harm = serializers.ChoiceField(choices(Harm))


class Conversion(Body):
    parent = Id(  # type: ignore[assignment]
        required=False, allow_null=True, help_text="A Gear Boon, one tier lower, to build it on."
    )


class PropConversion(Conversion):
    to = serializers.ChoiceField(["gear", "kit"])
    tier = Tier(required=False, allow_null=True)


class NewKit(Body):
    name = Name()
    description = Text()


class KitEdit(Edit):
    description = Text()
    condition = Text(help_text="A modifier in the GM's own words.")
    gm_note = Text(help_text="GM only.")


class KitConversion(Conversion):
    to = serializers.ChoiceField(["gear", "prop"])
    tier = Tier(required=False)
    max_tier = Tier(required=False)


class LeftNoteFilter(Body):
    hero = Id(required=False)


class LeftNoteOut(serializers.Serializer):
    hero = serializers.IntegerField(source="hero.id")
    name = serializers.CharField()
    condition = serializers.CharField(allow_blank=True)
    gm_note = serializers.CharField()


class LeftNotesOut(serializers.Serializer):
    results = LeftNoteOut(many=True, source="*")


ROUTES = [
    children("heroes/<int:id>/props/", Prop, on=Hero, reply=PropOut),
    create("heroes/<int:id>/props/", props.add_prop, on=Hero, body=NewProp, reply=PropOut),
    read("props/<int:id>/", on=Prop, reply=PropOut),
    patch("props/<int:id>/", props.edit_prop, on=Prop, body=PropEdit, reply=PropOut),
    post("props/<int:id>/sacrifice/", props.sacrifice_prop, on=Prop, body=PropSacrifice, reply=PropOut),
    post("props/<int:id>/convert/", props.convert_prop, on=Prop, body=PropConversion, reply=PropOut),
    post("props/<int:id>/drop/", props.drop_prop, on=Prop, reply=PropOut),
    post("props/<int:id>/take/", props.take_prop, on=Prop, reply=PropOut),
    post("props/<int:id>/destroy/", props.destroy_prop, on=Prop, reply=PropOut),
    post("props/<int:id>/reveal-note/", props.reveal_prop_note, on=Prop, reply=PropOut),
    children("heroes/<int:id>/kit/", Kit, on=Hero, reply=KitOut),
    create("heroes/<int:id>/kit/", props.add_kit, on=Hero, body=NewKit, reply=KitOut),
    read("kit/<int:id>/", on=Kit, reply=KitOut),
    patch("kit/<int:id>/", props.edit_kit, on=Kit, body=KitEdit, reply=KitOut),
    post("kit/<int:id>/convert/", props.convert_kit, on=Kit, body=KitConversion, reply=KitOut),
    post("kit/<int:id>/reveal-note/", props.reveal_kit_note, on=Kit, reply=KitOut),
    get(
        "campaigns/<int:id>/left-notes/",
        list_left_notes,
        on=Campaign,
        body=LeftNoteFilter,
        reply=LeftNotesOut,
        gm=True,
        system=System.GNOSIS,
    ),
    post("kit/<int:id>/remove/", props.remove_kit, on=Kit, reply=KitOut),
]
