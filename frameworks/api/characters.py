from functools import cached_property

from rest_framework import serializers

from campaign.models import Campaign
from campaign.pictures import picture_routes
from campaign.web.fields import Body, ClosedBody, Flag, Id, Name, Number, Reply, Text, Version
from campaign.web.routes import create, listing, patch, post, read
from frameworks.models import Character
from frameworks.queries import latest_start, list_characters
from frameworks.services import characters
from frameworks.services.characters import FRAMEWORKS, MOST_SCORES
from rulebook.check_terms import HIGHEST_SCORE, LOWEST_SCORE, MARKERS, MOST_MARKERS


class ScoreName(Name):
    """On one line, since it also names a field of the sheet's form."""

    def to_internal_value(self, data: object) -> str:
        return " ".join(super().to_internal_value(data).split())


class ScoreValue(Number):
    def __init__(self, *, allow_null: bool = False, help_text: str | None = None) -> None:
        super().__init__(
            LOWEST_SCORE, HIGHEST_SCORE, required=False, allow_null=allow_null, help_text=help_text
        )


class Scores(serializers.DictField):
    child = ScoreValue(allow_null=True)

    def to_internal_value(self, data: dict[str, object]) -> dict[str, int | None]:
        scores = super().to_internal_value(data)
        # One request may remove every score and add as many.
        if len(scores) > 2 * MOST_SCORES:
            raise serializers.ValidationError(f"A sheet holds at most {MOST_SCORES} scores.")
        return {ScoreName().run_validation(name): value for name, value in scores.items()}


class Markers(ClosedBody):
    trouble = Number(0, MOST_MARKERS, required=False)
    resolve = Number(0, MOST_MARKERS, required=False)
    destruction = Number(0, MOST_MARKERS, required=False)


class CharacterOut(Reply):
    scores = serializers.SerializerMethodField()
    markers = serializers.DictField(child=serializers.IntegerField(), read_only=True)
    conditions = serializers.ListField(child=serializers.CharField(), read_only=True)
    guard = serializers.SerializerMethodField()

    class Meta:
        model = Character
        fields = [
            "id",
            "version",
            "name",
            "owner",
            "retired",
            "description",
            "gm_note",
            "portrait",
            "scores",
            "movement",
            "markers",
            "burdened",
            "conditions",
            "guard",
        ]

    @cached_property
    def _latest_start(self) -> int:
        return latest_start(self.member)

    def get_scores(self, character: Character) -> dict[str, int]:
        return dict(character.scores)

    def get_guard(self, character: Character) -> bool:
        return character.has_guard(self._latest_start)


class Sheet(Body):
    description = Text()
    gm_note = Text(help_text="Only the referee writes and reads it.")
    scores = Scores(required=False)
    movement = ScoreName(required=False, allow_blank=True, help_text="The score that Burdened follows.")
    markers = Markers(required=False)
    burdened = Flag()
    guard = Flag()


class CharacterIn(Sheet):
    name = Name()
    owner = Id(required=False, allow_null=True, help_text="Referee: the member who plays it.")


class CharacterEdit(Sheet):
    name = Name(required=False)
    version = Version()


class ScoreChange(Body):
    score = ScoreName(required=False)
    name = ScoreName(required=False, allow_blank=True)
    value = ScoreValue()
    remove = Flag()


class MarkIn(Body):
    marker = serializers.ChoiceField(list(MARKERS))
    amount = Number(-MOST_MARKERS, MOST_MARKERS, required=False)


class GuardIn(Body):
    guard = Flag()


class NewPlayer(Body):
    to = Id(help_text="A member.")


ROUTES = [
    listing(
        "campaigns/<int:id>/characters/", list_characters, on=Campaign, system=FRAMEWORKS, reply=CharacterOut
    ),
    create(
        "campaigns/<int:id>/characters/",
        characters.create_character,
        on=Campaign,
        body=CharacterIn,
        reply=CharacterOut,
    ),
    read("characters/<int:id>/", on=Character, reply=CharacterOut),
    patch(
        "characters/<int:id>/",
        characters.edit_character,
        body=CharacterEdit,
        on=Character,
        reply=CharacterOut,
    ),
    post(
        "characters/<int:id>/scores/",
        characters.change_score,
        body=ScoreChange,
        on=Character,
        reply=CharacterOut,
    ),
    post(
        "characters/<int:id>/markers/",
        characters.mark_character,
        body=MarkIn,
        on=Character,
        reply=CharacterOut,
    ),
    post("characters/<int:id>/guard/", characters.set_guard, body=GuardIn, on=Character, reply=CharacterOut),
    post("characters/<int:id>/retire/", characters.retire_character, on=Character, reply=CharacterOut),
    post("characters/<int:id>/restore/", characters.restore_character, on=Character, reply=CharacterOut),
    post(
        "characters/<int:id>/hand-over/",
        characters.hand_over_character,
        body=NewPlayer,
        on=Character,
        reply=CharacterOut,
    ),
    post(
        "characters/<int:id>/reveal-note/", characters.reveal_character_note, on=Character, reply=CharacterOut
    ),
    *picture_routes(
        "characters/<int:id>/portrait/",
        characters.change_character_portrait,
        side=640,
        on=Character,
        reply=CharacterOut,
    ),
]
