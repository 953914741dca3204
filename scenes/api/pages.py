"""Where scenes and the wiki's pages meet."""

from rest_framework import serializers

from campaign.models import System
from campaign.web.fields import Body, Flag, Id, Reply
from campaign.web.routes import listing, post, read
from scenes.api.rolls import RollOut
from scenes.api.scenes import SceneOut
from scenes.models import Challenge, PageRole, Scene, Showing
from scenes.queries.appearances import list_appearances, list_rolls_against
from scenes.services.stage.pages import name_page, unname_page
from scenes.services.stage.showing import put_away, show_note
from wiki.api.notes import Chosen
from wiki.models import Note


class OnePage(Body):
    note = Id()


class PageInScene(OnePage):
    role = serializers.ChoiceField(PageRole.choices, required=False, help_text="For a new one, `cast`.")
    hidden = Flag(help_text="The players must not know that it is in the scene.")


class AppearanceOut(Reply):
    scene = serializers.IntegerField(source="id")
    role = serializers.SerializerMethodField(
        help_text="`place` or `cast`. Null if it only spoke or was a challenge."
    )
    challenges = serializers.PrimaryKeyRelatedField[Challenge](
        many=True, read_only=True, help_text="Those that were made from the page."
    )

    class Meta:
        model = Scene
        fields = ["scene", "title", "status", "role", "challenges"]

    def get_role(self, scene: Scene) -> str | None:
        return scene.pages[0].role if scene.pages else None


class Show(Chosen):
    picture = Id(required=False, allow_null=True, help_text="The page’s `image`, or one of its pictures.")


class ShowingOut(Reply):
    gm_only = ("audience",)
    note = serializers.SerializerMethodField(help_text="For a player, null if only a picture was shown.")

    class Meta:
        model = Showing
        fields = ["id", "note", "picture", "hidden", "audience", "on_display"]

    def get_note(self, showing: Showing) -> int | None:
        return showing.note_id if self.member.is_gm or not showing.picture_id else None


ROUTES = [
    post("notes/<int:id>/show/", show_note, on=Note, body=Show, reply=ShowingOut),
    read("showings/<int:id>/", on=Showing, reply=ShowingOut),
    post("showings/<int:id>/put-away/", put_away, on=Showing, reply=ShowingOut),
    post("scenes/<int:id>/notes/", name_page, on=Scene, body=PageInScene, reply=SceneOut),
    post("scenes/<int:id>/notes/remove/", unname_page, on=Scene, body=OnePage, reply=SceneOut),
    listing("notes/<int:id>/appearances/", list_appearances, on=Note, reply=AppearanceOut),
    listing("notes/<int:id>/rolls/", list_rolls_against, on=Note, reply=RollOut, system=System.GNOSIS),
]
