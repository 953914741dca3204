from functools import cached_property
from typing import Any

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

    def to_internal_value(self, data: Any) -> str:
        return " ".join(super().to_internal_value(data).split())


class ScoreValue(Number):
    def __init__(self, **options: Any) -> None:
        super().__init__(LOWEST_SCORE, HIGHEST_SCORE, **{"required": False, **options})


class Scores(serializers.DictField):
    child = ScoreValue(allow_null=True)

    def to_internal_value(self, data: Any) -> dict[str, int | None]:
        scores = super().to_internal_value(data)
        if len(scores) > 2 * MOST_SCORES:
            raise serializers.ValidationError(f"A sheet holds at most {MOST_SCORES} scores.")
        return {ScoreName().run_validation(name): value for name, value in scores.items()}


class Markers(ClosedBody):
    trouble = Number(0, MOST_MARKERS, required=False)
    resolve = Number(0, MOST_MARKERS, required=False)
    destruction = Number(0, MOST_MARKERS, required=False)


class CharacterOut(Reply):
    gm_only = ("gm_note",)
    scores = serializers.SerializerMethodField()
    markers = serializers.DictField(child=serializers.IntegerField(), read_only=True)
    conditions = serializers.ListField(child=serializers.CharField(), read_only=True)
    guard = serializers.SerializerMethodField()

    class Meta:
        model = Character
        fields = [
            *("id", "version", "name", "owner", "retired", "description", "gm_note", "portrait"),
            *("scores", "movement", "markers", "burdened", "conditions", "guard"),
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


ALL, ONE = "campaigns/<int:id>/characters/", "characters/<int:id>/"
SHEET: dict[str, Any] = {"on": Character, "reply": CharacterOut}

ROUTES = [
    listing(ALL, list_characters, on=Campaign, system=FRAMEWORKS, reply=CharacterOut),
    create(ALL, characters.create_character, on=Campaign, body=CharacterIn, reply=CharacterOut),
    read(ONE, **SHEET),
    patch(ONE, characters.edit_character, body=CharacterEdit, **SHEET),
    post(f"{ONE}scores/", characters.change_score, body=ScoreChange, **SHEET),
    post(f"{ONE}markers/", characters.mark_character, body=MarkIn, **SHEET),
    post(f"{ONE}guard/", characters.set_guard, body=GuardIn, **SHEET),
    post(f"{ONE}retire/", characters.retire_character, **SHEET),
    post(f"{ONE}restore/", characters.restore_character, **SHEET),
    post(f"{ONE}hand-over/", characters.hand_over_character, body=NewPlayer, **SHEET),
    post(f"{ONE}reveal-note/", characters.reveal_character_note, **SHEET),
    *picture_routes(f"{ONE}portrait/", characters.change_character_portrait, side=640, **SHEET),
]
