"""Field errors are told apart by DRF's codes, so its wording does not matter."""

import pytest
from rest_framework import serializers

from campaign.pictures import PictureField
from campaign.web.complaints import complaints
from campaign.web.fields import Body, Flag, Ids, Name, Number
from campaign.web.strict import validated


class Part(Body):
    size = Number(1, 3)


class Sample(Body):
    name = Name(required=False, min_length=2)
    tier = Number(1, 3, required=False)
    hidden = Flag()
    helpers = Ids(max_length=2, allow_empty=False)
    parts = Part(many=True, required=False)
    scores = serializers.DictField(child=Number(0, 9), required=False)
    ends = serializers.DateTimeField(required=False)
    picture = PictureField(required=False)

    def validate_tier(self, tier):
        raise serializers.ValidationError("This field is required by no rule of tiers.")


def sentences(body):
    with pytest.raises(serializers.ValidationError) as refusal:
        validated(Sample(data=body))
    return [sentence for _, sentence in complaints(refusal.value.detail)]


@pytest.mark.parametrize("reworded", [False, True])
@pytest.mark.parametrize(
    ("body", "sentence"),
    [
        ({"name": ""}, "Fill in “Name”."),
        ({"name": "x"}, "“Name” needs at least 2 characters."),
        ({"name": "x" * 201}, "“Name” is too long. It holds 200 characters."),
        ({"name": 7}, "“Name” must be text."),
        ({"tier": 0}, "“Tier” must be a whole number from 1 to 3."),
        ({"tier": 1.5}, "“Tier” must be a whole number from 1 to 3."),
        ({"hidden": "yes"}, "“Hidden” must be true or false."),
        ({"helpers": []}, "Choose at least one for “Helpers”."),
        ({"helpers": [1, 2, 3]}, "“Helpers” holds no more than 2."),
        ({"helpers": {"1": "x"}}, "“Helpers” must be a list."),
        ({"parts": [3]}, "“Parts” must be an object, with named parts."),
        ({"scores": ["x"]}, "“Scores” must be an object, with named parts."),
        ({"ends": "soon"}, "“Ends” must be a date and time, such as 2030-01-31T20:00:00Z."),
    ],
)
def test_a_sentence_is_the_same_whatever_drf_would_say(monkeypatch, reworded, body, sentence):
    for kind in vars(serializers).values() if reworded else []:
        if isinstance(kind, type) and issubclass(kind, serializers.Field):
            monkeypatch.setattr(
                kind, "default_error_messages", dict.fromkeys(kind.default_error_messages, "Nein.")
            )
    assert sentences(body) == [sentence]


def test_a_sentence_that_was_written_for_its_field_is_kept():
    assert sentences({"tier": 2}) == ["This field is required by no rule of tiers."]
    assert sentences({"picture": ""}) == ["Choose a picture."]
