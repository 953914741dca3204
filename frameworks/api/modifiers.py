from rest_framework import serializers

from campaign.web.fields import Body, Flag, Id, Name, Reply
from campaign.web.routes import children, create, post, read
from frameworks.models import SceneModifier
from frameworks.services.characters import FRAMEWORKS
from frameworks.services.modifiers import place_modifier, remove_modifier, reveal_modifier
from rulebook.check_terms import MODIFIERS, Sway
from scenes.models import Scene


class SceneModifierOut(Reply):
    class Meta:
        model = SceneModifier
        fields = ["id", "scene", "name", "kind", "modifier", "waived", "character", "hidden"]


class SceneModifierIn(Body):
    modifier = serializers.ChoiceField(list(MODIFIERS), required=False, help_text="A standard one.")
    name = Name(required=False, help_text="For one of the referee's own.")
    kind = serializers.ChoiceField(list(map(str, Sway)), required=False)
    waived = Flag(help_text="The standard modifier counts on no check in this scene.")
    character = Id(required=False, allow_null=True, help_text="Only for this character's checks.")
    hidden = Flag(help_text="It waits, unseen and without effect, until it is revealed.")


IN_SCENE = "scenes/<int:id>/modifiers/"

ROUTES = [
    children(IN_SCENE, SceneModifier, on=Scene, system=FRAMEWORKS, reply=SceneModifierOut),
    create(IN_SCENE, place_modifier, on=Scene, body=SceneModifierIn, reply=SceneModifierOut),
    read("modifiers/<int:id>/", on=SceneModifier, reply=SceneModifierOut),
    post("modifiers/<int:id>/reveal/", reveal_modifier, on=SceneModifier, reply=SceneModifierOut),
    post("modifiers/<int:id>/remove/", remove_modifier, on=SceneModifier, reply=SceneModifierOut),
]
