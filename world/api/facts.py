from rest_framework import serializers

from campaign.models import Campaign, System
from campaign.web.fields import Body, Flag, Id, Number, Reply, ShortText, Text, Version
from campaign.web.routes import create, delete, get, listing, patch, post, read
from world.models import Fact, FactStatus
from world.queries.facts import list_facts, read_logos
from world.services import fact_books, facts


class FactOut(Reply):
    can_be_disowned = serializers.SerializerMethodField()

    class Meta:
        model = Fact
        fields = [
            "id",
            "version",
            "statement",
            "price",
            "status",
            "origin",
            "creator",
            "pricer",
            "paid_from",
            "uses",
            "unearned_uses",
            "established",
            "last_used",
            "can_be_disowned",
        ]

    def get_can_be_disowned(self, fact: Fact) -> bool:
        return not fact.why_not_disown(self.member.campaign.session)


class FactFilter(Body):
    status = serializers.ChoiceField(FactStatus.choices, required=False)
    q = ShortText(help_text="Words of the statement or Price, in any script and letter case.")


class FactIn(Body):
    statement = Text(required=True)
    creator = Id(required=False, allow_null=True, help_text="GM: the member for whom it is proposed.")
    assumed = Flag(help_text="GM: everyone has been assuming it, so it is true at once, and free.")


class FactEdit(Body):
    statement = Text(allow_blank=False)
    price = Text()
    version = Version()


class PriceIn(Body):
    price = Text(required=True)


class AcceptIn(Body):
    version = Version(help_text="The version that you read. If its words have changed, the reply is a 409.")


class UseIn(Body):
    hero = Id(required=False, allow_null=True, help_text="Who gains the Favor, if the creator has several.")


class FactCounts(Body):
    uses = Number(0, 10_000, required=False, help_text="How often it has come up.")
    age = Number(0, 10_000, required=False, help_text="How many play sessions ago it was accepted.")
    idle = Number(
        0, 10_000, required=False, allow_null=True, help_text="Play sessions since it last came up."
    )


class PaperFactIn(FactCounts):
    statement = Text(required=True)
    price = Text()
    creator = Id(required=False, allow_null=True, help_text="The member whose Fact it is.")


class FactCorrection(FactCounts):
    reason = Text()


class PlayerLogosOut(serializers.Serializer):
    member = serializers.IntegerField(source="member.id")
    logos = serializers.IntegerField()
    pregame = serializers.IntegerField(help_text="For Facts alone, until the first scene starts.")


class TableLogosOut(serializers.Serializer):
    in_use = serializers.BooleanField()
    gm = serializers.IntegerField(help_text="What the GM has left in this play session.")
    players = PlayerLogosOut(many=True)


GNOSIS = System.GNOSIS
FACTS = "campaigns/<int:id>/facts/"

ROUTES = [
    listing(FACTS, list_facts, on=Campaign, system=GNOSIS, body=FactFilter, reply=FactOut),
    create(FACTS, facts.propose_fact, on=Campaign, body=FactIn, reply=FactOut),
    create(f"{FACTS}from-paper/", fact_books.enter_fact, on=Campaign, body=PaperFactIn, reply=FactOut),
    get("campaigns/<int:id>/logos/", read_logos, on=Campaign, system=GNOSIS, reply=TableLogosOut),
    read("facts/<int:id>/", on=Fact, reply=FactOut),
    patch("facts/<int:id>/", fact_books.edit_fact, on=Fact, body=FactEdit, reply=FactOut),
    delete("facts/<int:id>/", fact_books.remove_fact, on=Fact),
    post("facts/<int:id>/price/", facts.price_fact, on=Fact, body=PriceIn, reply=FactOut),
    post("facts/<int:id>/accept/", facts.accept_fact, on=Fact, body=AcceptIn, reply=FactOut),
    post("facts/<int:id>/withdraw/", facts.withdraw_fact, on=Fact, reply=FactOut),
    post("facts/<int:id>/use/", facts.use_fact, on=Fact, body=UseIn, reply=FactOut),
    post("facts/<int:id>/disown/", facts.disown_fact, on=Fact, reply=FactOut),
    post("facts/<int:id>/adjust/", fact_books.adjust_fact, on=Fact, body=FactCorrection, reply=FactOut),
]
