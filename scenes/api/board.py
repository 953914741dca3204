"""What is in a scene: Circumstances, challenges and clocks."""

from django.db.models import prefetch_related_objects
from rest_framework import serializers

from campaign.models import Campaign, System
from campaign.web.fields import Body, Flag, Id, Name, Number, Reply, ShortText, Text
from campaign.web.routes import create, listing, patch, post, read
from heroes.api.fields import Edit, Modifiers, Tier
from rulebook.scenes import FEWEST_WEDGES, MOST_WEDGES
from rulebook.terms import Risk, Scale
from scenes.api.fields import Difficulty, Pain, Word
from scenes.models import Challenge, ChallengeStatus, Circumstance, Clock, ClockKind, Scene
from scenes.queries import board
from scenes.services.stage import challenges, circumstances, clocks, hiding


class Wedges(Number):
    def __init__(self, *, required: bool = True, allow_null: bool = False) -> None:
        super().__init__(FEWEST_WEDGES, MOST_WEDGES, required=required, allow_null=allow_null)


class CircumstanceOut(Reply):
    modifiers = Modifiers(read_only=True)
    free_use_spent = serializers.BooleanField(source="use.free_use_spent")
    activated_for = serializers.ListField(child=serializers.IntegerField(), source="use.activated_for")

    class Meta:
        model = Circumstance
        fields = [
            "id",
            "scene",
            "version",
            "name",
            "tier",
            "modifiers",
            "condition",
            "hidden",
            "finders",
            "free_use_spent",
            "activated_for",
            "used_in_session",
        ]


class ClockOut(Reply):
    # The next clock may be a secret.
    gm_only = ("runs_into",)
    lasting = serializers.BooleanField(help_text="It outlasts its scene, or will once that has started.")

    class Meta:
        model = Clock
        fields = [
            "id",
            "scene",
            "version",
            "name",
            "kind",
            "wedges",
            "filled",
            "hidden",
            "runs_into",
            "lasting",
        ]


class ChallengeOut(Reply):
    gm_only = ("note_hidden",)
    note = serializers.SerializerMethodField(help_text="Its page, if you may know of that.")
    wedges = serializers.SerializerMethodField()
    filled = serializers.SerializerMethodField()
    overcome = serializers.SerializerMethodField()
    effort = ClockOut(source="effort_clock", allow_null=True)
    countdown = ClockOut(source="countdown_clock", allow_null=True)

    class Meta:
        model = Challenge
        fields = [
            "id",
            "scene",
            "version",
            "name",
            "pain",
            "difficulty",
            "scale",
            "risk",
            "wedges",
            "filled",
            "overcome",
            "status",
            "effort",
            "countdown",
            "hidden",
            "note",
            "note_hidden",
            "image",
        ]

    def get_note(self, challenge: Challenge) -> int | None:
        page = challenge.page_for(self.member)
        return page.id if page else None

    def get_wedges(self, challenge: Challenge) -> int | None:
        return challenge.effort_clock.wedges if challenge.effort_clock else None

    def get_filled(self, challenge: Challenge) -> int:
        return challenge.effort_clock.filled if challenge.effort_clock else 0

    def get_overcome(self, challenge: Challenge) -> bool:
        return challenge.status == ChallengeStatus.OVERCOME

    def to_representation(self, challenge: Challenge) -> dict[str, object]:
        # A list has loaded the clocks already. A service's single challenge has not.
        if not hasattr(challenge, "effort_clock"):
            prefetch_related_objects([challenge], *board.challenge_loaders(self.member))
        return super().to_representation(challenge)


class CircumstanceTerms(Body):
    name = Name(required=False)
    tier = Tier(required=False)
    modifiers = Modifiers()
    condition = Text(help_text="A modifier in the GM's own words.")


class NewCircumstance(CircumstanceTerms):
    hidden = Flag()
    hero = Id(required=False, help_text="The Hero who pays 1 Favor. A player must name one.")
    line = ShortText(help_text="In place of the fields, one line: `Weak cover 2 slow burn`.")


class CircumstanceLine(Body):
    line = ShortText(required=True)


class CircumstanceLineOut(serializers.Serializer):
    name = serializers.CharField()
    tier = serializers.IntegerField()
    modifiers = Modifiers(read_only=True)
    hidden = serializers.BooleanField()


class CircumstanceEdit(Edit, CircumstanceTerms):
    pass


class Carrying(Body):
    scene = Id()


class ChallengeTerms(Body):
    pain = Pain()
    difficulty = Difficulty()
    scale = Word(Scale)
    risk = Word(Risk)
    note = Id(required=False, allow_null=True, help_text="The page that it is made from.")
    note_hidden = Flag(
        help_text="Players do not learn which page it is, or see its portrait. "
        "A new challenge is masked like this by default if its name leaves out the page's title."
    )


class NewChallenge(ChallengeTerms):
    name = Name(required=False, help_text="Required, unless there is a `note`.")
    hidden = Flag()
    wedges = Wedges(required=False, allow_null=True)
    clock = Id(required=False, allow_null=True, help_text="A running effort clock, in place of `wedges`.")
    countdown_wedges = Wedges(required=False, allow_null=True)
    countdown_name = ShortText()
    countdown_hidden = Flag()


class ChallengeEdit(Edit, ChallengeTerms):
    status = serializers.ChoiceField(ChallengeStatus.choices, required=False)


class NewClock(Body):
    name = Name()
    wedges = Wedges()
    kind = serializers.ChoiceField(ClockKind.choices, required=False)
    scene = Id(required=False, allow_null=True)
    lasting = Flag(help_text="It lasts for the campaign. In a prepared `scene`, from when that starts.")
    hidden = Flag()
    runs_into = Id(required=False, allow_null=True, help_text="The clock that takes what does not fit on it.")


class ClockEdit(Edit):
    wedges = Wedges(required=False)
    runs_into = Id(required=False, allow_null=True)
    lasting = Flag()


class ClockFill(Body):
    amount = Number(-MOST_WEDGES, MOST_WEDGES, required=False, help_text="By default 1.")


class ClockFilter(Body):
    scene = Id(required=False)


ROUTES = [
    listing(
        "scenes/<int:id>/circumstances/",
        board.list_circumstances,
        system=System.GNOSIS,
        on=Scene,
        reply=CircumstanceOut,
    ),
    create(
        "scenes/<int:id>/circumstances/",
        circumstances.place_circumstance,
        body=NewCircumstance,
        on=Scene,
        reply=CircumstanceOut,
    ),
    post(
        "scenes/<int:id>/circumstances/preview/",
        circumstances.preview_circumstance,
        on=Scene,
        body=CircumstanceLine,
        reply=CircumstanceLineOut,
        writes=False,
        gm=True,
        system=System.GNOSIS,
    ),
    read("circumstances/<int:id>/", on=Circumstance, reply=CircumstanceOut),
    patch(
        "circumstances/<int:id>/",
        circumstances.edit_circumstance,
        body=CircumstanceEdit,
        on=Circumstance,
        reply=CircumstanceOut,
    ),
    post(
        "circumstances/<int:id>/reveal/",
        circumstances.reveal_circumstance,
        on=Circumstance,
        reply=CircumstanceOut,
    ),
    post("circumstances/<int:id>/hide/", hiding.hide_circumstance, on=Circumstance, reply=CircumstanceOut),
    post(
        "circumstances/<int:id>/remove/",
        circumstances.remove_circumstance,
        on=Circumstance,
        reply=CircumstanceOut,
    ),
    post(
        "circumstances/<int:id>/share/",
        circumstances.share_circumstance,
        on=Circumstance,
        reply=CircumstanceOut,
    ),
    post(
        "circumstances/<int:id>/carry/",
        circumstances.carry_circumstance,
        body=Carrying,
        on=Circumstance,
        reply=CircumstanceOut,
    ),
    listing(
        "scenes/<int:id>/challenges/",
        board.list_challenges,
        system=System.GNOSIS,
        on=Scene,
        reply=ChallengeOut,
    ),
    create(
        "scenes/<int:id>/challenges/",
        challenges.set_challenge,
        body=NewChallenge,
        on=Scene,
        reply=ChallengeOut,
    ),
    read("challenges/<int:id>/", on=Challenge, reply=ChallengeOut),
    patch(
        "challenges/<int:id>/",
        challenges.edit_challenge,
        body=ChallengeEdit,
        on=Challenge,
        reply=ChallengeOut,
    ),
    post("challenges/<int:id>/reveal/", challenges.reveal_challenge, on=Challenge, reply=ChallengeOut),
    post("challenges/<int:id>/hide/", hiding.hide_challenge, on=Challenge, reply=ChallengeOut),
    post("challenges/<int:id>/remove/", challenges.remove_challenge, on=Challenge, reply=ChallengeOut),
    listing("campaigns/<int:id>/clocks/", board.list_clocks, on=Campaign, body=ClockFilter, reply=ClockOut),
    create("campaigns/<int:id>/clocks/", clocks.create_clock, on=Campaign, body=NewClock, reply=ClockOut),
    read("clocks/<int:id>/", on=Clock, reply=ClockOut),
    patch("clocks/<int:id>/", clocks.edit_clock, body=ClockEdit, on=Clock, reply=ClockOut),
    post("clocks/<int:id>/fill/", clocks.fill_clock_by_hand, body=ClockFill, on=Clock, reply=ClockOut),
    post("clocks/<int:id>/reveal/", clocks.reveal_clock, on=Clock, reply=ClockOut),
    post("clocks/<int:id>/hide/", hiding.hide_clock, on=Clock, reply=ClockOut),
    post("clocks/<int:id>/remove/", clocks.remove_clock, on=Clock, reply=ClockOut),
]
