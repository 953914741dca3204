"""Routes that exist only in tests, so that the shared layer is tested apart from any game."""

from django.db import connection
from django.http import HttpResponse
from django.urls import include, path
from rest_framework import serializers

from boonkeeper import urls as product
from campaign.errors import BadInput
from campaign.web.api import api_urls
from campaign.web.fields import Body, Flag, Id, Ids, Name, Number, Text
from campaign.web.routes import create, get, post

performed = []


class Part(Body):
    size = Number(1, 3)


class Sample(Body):
    name = Name(required=False)
    high_concept = Text()
    tier = Number(1, 3, required=False)
    hero = Id(required=False)
    helpers = Ids()
    hidden = Flag()
    kind = serializers.ChoiceField(["talent", "gear", "ally"], required=False)
    share = serializers.FloatField(required=False)
    part = Part(required=False)
    parts = Part(many=True, required=False)
    scores = serializers.DictField(child=Number(0, 9), required=False)
    anything = serializers.JSONField(required=False)


class Upload(Body):
    file = serializers.FileField()


class Count(serializers.Serializer):
    count = serializers.IntegerField()


def count(user, **sent):
    performed.append(sent)
    return {"count": len(performed)}


def upload(user, file):
    content = file.read()
    if content == b"bad":
        raise BadInput("file", "That is no good.")
    return count(user, content=content, depth=len(connection.atomic_blocks))


def letter(user):
    count(user)
    return HttpResponse(f"# Número {len(performed)}", "text/markdown; charset=utf-8", 201)


def crash(user):
    raise ZeroDivisionError("a private matter")


ROUTES = [
    create("count/", count, body=Sample, reply=Count),
    get("count/", count, name="ask", body=Sample, reply=Count),
    post("upload/", upload, body=Upload, reply=Count, largest=2000),
    post("letter/", letter, media="text/markdown"),
    post("crash/", crash),
]
urlpatterns = [path("api/v1/sample/", include(api_urls(ROUTES))), *product.urlpatterns]
handler500 = product.handler500
