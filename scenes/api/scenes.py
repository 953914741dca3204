from django.db.models import prefetch_related_objects
from rest_framework import serializers

from campaign.api.history import EntryOut
from campaign.models import Campaign, System
from campaign.pictures import picture_routes
from campaign.web.fields import Body, Flag, Id, Ids, Name, NoteText, Number, Reply, ShortText, Text, Version
from campaign.web.routes import children, create, delete, get, listing, patch, post, read
from heroes.api.replies import DisadvantageOut
from heroes.models import Hero
from scenes.api.board import ChallengeOut, CircumstanceOut
from scenes.models import Offer, Scene, SceneStatus
from scenes.queries.board import list_scenes, read_turns, scene_loaders
from scenes.services.stage import cast, flashbacks, offers, preparing, running


class SceneOut(Reply):
    gm_only = ("position", "hidden_notes")
    heroes = serializers.SerializerMethodField()
    place_note = serializers.SerializerMethodField()
    cast_notes = serializers.SerializerMethodField()
    hidden_notes = serializers.SerializerMethodField()
    circumstances = CircumstanceOut(many=True, read_only=True)
    challenges = ChallengeOut(many=True, read_only=True)

    class Meta:
        model = Scene
        fields = [
            "id",
            "campaign",
            "version",
            "title",
            "place",
            "description",
            "gm_note",
            "image",
            "status",
            "downtime",
            "position",
            "heroes",
            "place_note",
            "cast_notes",
            "hidden_notes",
            "circumstances",
            "challenges",
        ]

    def get_heroes(self, scene: Scene) -> list[int]:
        return [part.hero_id for part in scene.parts]

    def get_place_note(self, scene: Scene) -> int | None:
        return next((link.note_id for link in scene.pages if link.is_place), None)

    def get_cast_notes(self, scene: Scene) -> list[int]:
        return [link.note_id for link in scene.pages if not link.is_place]

    def get_hidden_notes(self, scene: Scene) -> list[int]:
        return [link.note_id for link in scene.pages if link.hidden]

    def to_representation(self, scene: Scene) -> dict[str, object]:
        # A list has loaded these already. A service's single scene has not.
        if not hasattr(scene, "parts"):
            prefetch_related_objects([scene], *scene_loaders(self.member))
        return super().to_representation(scene)


class SceneText(Body):
    place = ShortText()
    description = Text()
    gm_note = NoteText()
    heroes = Ids()
    downtime = Flag(help_text="It is played between games: starting it opens no play session.")
    place_note = Id(required=False, allow_null=True, help_text="Where it is. It brings its Circumstances.")
    cast_notes = Ids(help_text="The pages of who and what is there.")
    hidden_notes = Ids(help_text="Those of its pages that the players must not know to be in it.")


class NewScene(SceneText):
    title = Name()
    start = Flag()


class SceneEdit(SceneText):
    version = Version()
    title = Name(required=False)


class SceneFilter(Body):
    status = serializers.ChoiceField(SceneStatus.choices, required=False)


class SceneStart(Body):
    move = Flag()
    heroes = Ids(help_text="Heroes to add to its cast.")


class SceneEnd(Body):
    lift = Ids(help_text="Disadvantages that end with the scene.")
    carry = Ids(help_text="Circumstances that go on into the next scene to start.")


class ScenePlace(Body):
    place = Number(1, 100_000)


class OneHero(Body):
    hero = Id()


class NewOffer(OneHero):
    to = Id()


class Narration(Body):
    text = Text(required=True)


class OfferOut(Reply):
    class Meta:
        model = Offer
        fields = ["id", "scene", "hero", "to"]


class AftermathOut(serializers.Serializer):
    hero = serializers.IntegerField(source="hero.id")
    stress = serializers.IntegerField(help_text="The Stress that clears.")
    blood = serializers.IntegerField(help_text="The Blood that clears.")
    favor = serializers.IntegerField(help_text="The Favor gained.")
    first_aid = serializers.ListField(child=serializers.CharField())
    first_aid_rolls = serializers.IntegerField()
    deferred = serializers.ListField(child=serializers.CharField(), help_text="Harm that blueprint 8 adds.")


class EndingOut(serializers.Serializer):
    heroes = AftermathOut(many=True)
    open_rolls = serializers.IntegerField()
    disadvantages = DisadvantageOut(many=True)
    circumstances = CircumstanceOut(many=True)


class TurnsOut(serializers.Serializer):
    next_to_act = serializers.PrimaryKeyRelatedField[Hero](many=True, read_only=True)
    opposition_may_act = serializers.BooleanField()


ROUTES = [
    listing("campaigns/<int:id>/scenes/", list_scenes, on=Campaign, body=SceneFilter, reply=SceneOut),
    create("campaigns/<int:id>/scenes/", preparing.prepare_scene, on=Campaign, body=NewScene, reply=SceneOut),
    read("scenes/<int:id>/", on=Scene, reply=SceneOut),
    patch("scenes/<int:id>/", preparing.edit_scene, body=SceneEdit, on=Scene, reply=SceneOut),
    delete("scenes/<int:id>/", preparing.discard_scene, on=Scene),
    *picture_routes("scenes/<int:id>/image/", preparing.change_scene_image, on=Scene, reply=SceneOut),
    post("scenes/<int:id>/reveal-note/", preparing.reveal_scene_note, on=Scene, reply=SceneOut),
    post("scenes/<int:id>/reorder/", preparing.reorder_scene, body=ScenePlace, on=Scene, reply=SceneOut),
    create("scenes/<int:id>/copy/", preparing.copy_scene, on=Scene, reply=SceneOut),
    post("scenes/<int:id>/start/", running.start_scene, body=SceneStart, on=Scene, reply=SceneOut),
    get("scenes/<int:id>/end/", running.preview_ending, on=Scene, reply=EndingOut, gm=True),
    post("scenes/<int:id>/end/", running.end_scene, body=SceneEnd, on=Scene, reply=SceneOut),
    post("scenes/<int:id>/join/", cast.join_scene, body=OneHero, on=Scene, reply=SceneOut),
    post("scenes/<int:id>/move/", cast.move_to_scene, body=OneHero, on=Scene, reply=SceneOut),
    post("scenes/<int:id>/leave/", cast.leave_scene, body=OneHero, on=Scene, reply=SceneOut),
    get("scenes/<int:id>/turns/", read_turns, on=Scene, reply=TurnsOut, system=System.GNOSIS),
    children("scenes/<int:id>/offers/", Offer, on=Scene, reply=OfferOut, system=System.GNOSIS),
    create("scenes/<int:id>/offers/", offers.offer_help, on=Scene, body=NewOffer, reply=OfferOut),
    read("offers/<int:id>/", on=Offer, reply=OfferOut),
    post("offers/<int:id>/withdraw/", offers.withdraw_offer, on=Offer, reply=OfferOut),
    create("heroes/<int:id>/flashbacks/", flashbacks.call_flashback, on=Hero, body=Narration, reply=EntryOut),
    post("campaigns/<int:id>/end-job/", flashbacks.end_job, on=Campaign, reply=EntryOut),
]
