"""Tells drf-spectacular what a `Route` takes and gives."""

import inspect
import re
from typing import Any, cast

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import append_meta, get_class
from rest_framework import serializers

from boonkeeper.api_docs.errors import errors_of
from boonkeeper.api_docs.tags import tag_of
from campaign.models import System
from campaign.web.api import RouteView
from campaign.web.authentication import needs
from campaign.web.fields import LARGEST_ID, ClosedBody
from campaign.web.paging import Paging
from campaign.web.routes import Route

Schema = dict[str, Any]
JSON = "application/json"
KEY_HEADER = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "Any unique text. The same request with the same key gets the first reply, and acts once.",
    "schema": {"type": "string"},
}
RESUME_HEADER = {
    "name": "Last-Event-ID",
    "in": "header",
    "description": "Resume after this entry's `seq`. Without it, the stream starts from now.",
    "schema": {"type": "integer", "minimum": 0},
}
TOKEN_NEEDED = {
    "write": "Closed to read-only tokens.",
    "account": "Closed to tokens that are read-only or for one campaign.",
    "full": "Closed to tokens that are read-only, for one campaign or expiring.",
}
# What a column could hold, or that a reply cannot be written to, tells a reader nothing.
INPUT_ONLY = ("readOnly", "minimum", "maximum", "maxLength", "default", "title")


class RouteSchema(AutoSchema):
    @property
    def route(self) -> Route:
        return cast(RouteView, self.view).routes[self.method]

    def get_operation_id(self) -> str:
        return self.route.name

    def get_tags(self) -> list[str]:
        return [tag_of(self.route)]

    def get_response_serializers(self) -> Any:
        return self.route.reply

    def get_auth(self) -> list[Schema]:
        return []  # The document's own applies.

    def get_summary(self) -> str:
        return self._docstring()[0].removesuffix(".") or self.route.name.replace("_", " ").capitalize()

    def get_description(self) -> str:  # type: ignore[override]
        route, notes = self.route, [self._docstring()[1]]
        if route.guard.gm:
            notes.append("Only the GM.")
        if route.guard.system:
            notes.append(f"Only in a campaign of {System(route.guard.system).label}.")
        if needs(route) != ("write" if route.writes else "any"):
            notes.append(TOKEN_NEEDED[needs(route)])
        if route.method == "POST" and not route.writes:
            notes.append("It changes nothing, so a read-only token may send it.")
        if route.writes and not route.keyed:
            notes.append("`Idempotency-Key` is ignored, and never stored.")
        return " ".join(filter(None, notes))

    def _docstring(self) -> tuple[str, str]:
        """Its first sentence, and the rest."""
        text = " ".join((inspect.getdoc(self.route.handler) or "").split())
        first, *rest = re.split(r"(?<=\.) ", text, maxsplit=1)
        return first, "".join(rest)

    def get_override_parameters(self) -> list[Any]:
        route = self.route
        parameters: list[Any] = []
        if route.body and route.method == "GET":
            parameters.append(route.body)
        if route.query:
            parameters.append(route.query)
        if route.many:
            parameters.append(Paging)
        return parameters

    def _get_parameters(self) -> list[Schema]:
        parameters = super()._get_parameters()
        for parameter in parameters:
            parameter.pop("allowEmptyValue", None)
            if parameter["in"] == "path" and parameter["name"] == "id":
                noun = self.route.on._meta.verbose_name if self.route.on else self.path.split("/")[3][:-1]
                parameter["description"] = f"The id of the {noun}."
                parameter["schema"] |= {"minimum": 1, "maximum": LARGEST_ID, "format": "int64"}
        if self.route.writes and self.route.keyed:
            parameters.append({"$ref": "#/components/parameters/IdempotencyKey"})
        if self.route.media == "text/event-stream":
            parameters.append(RESUME_HEADER)
        return parameters

    def _get_request_body(self, direction: Any = "request") -> Schema | None:
        route = self.route
        if route.method == "GET" or route.body is None:
            return None
        component = self.resolve_serializer(route.body, "request")
        media = "multipart/form-data" if route.takes_files else JSON
        if not component:
            # A body with no fields is a document, which the route checks for itself.
            about = inspect.getdoc(route.body) or ""
            return {
                "required": True,
                "content": {media: {"schema": {"type": "object", "description": about}}},
            }
        return {
            "required": bool(component.schema.get("required")),
            "content": {media: {"schema": component.ref}},
        }

    def _get_response_bodies(self, direction: Any = "response") -> Schema:
        errors = {
            str(status): {"$ref": f"#/components/responses/{name}"} for status, name in errors_of(self.route)
        }
        replies = {str(self.route.status): self._success()}
        if self.route.query and "preview" in self.route.query._declared_fields:
            replies["200"] = self._success() | {"description": "A preview."}
        return replies | errors

    def _success(self) -> Schema:
        route = self.route
        if route.status == 204:
            return {"description": "Done. The reply has no body."}
        if route.reply is None or route.media not in ("", JSON):
            media = route.media or "*/*"
            shape: Schema = {"type": "object" if media == JSON else "string"}
            binary = {"format": "binary"} if not media.startswith(("text/", JSON)) else {}
            return {"description": "The document.", "content": {media: {"schema": shape | binary}}}
        component = self.resolve_serializer(route.reply, "response")
        shape = component.ref if component else {"type": "object"}
        for name in route.shown_once:
            secret = component.schema["properties"][name]
            secret["type"] = ["string", "null"]
            secret.setdefault("description", "Shown this once.")
        if route.many:
            following = {
                "type": ["string", "null"],
                "description": "The next page's URL, or null on the last.",
            }
            properties = {"results": {"type": "array", "items": shape}, "next": following}
            shape = {"type": "object", "properties": properties, "required": ["results", "next"]}
        about = (
            "One page of the list." if route.many else "Created." if route.status == 201 else "The result."
        )
        return {"description": about, "content": {JSON: {"schema": shape}}}

    def get_serializer_name(self, serializer: Any, direction: Any) -> str:
        """`HeroOut` is `Hero`. Where two apps chose one name, the later also gets its module's."""
        kind = get_class(serializer)
        names: dict[tuple[str, str], type] = vars(self.registry).setdefault("names", {})
        name = re.sub(r"(?<=.)(Out|Body|In)$", "", kind.__name__).lstrip("_")
        parts = [part.title() for part in kind.__module__.split(".") if part not in ("api", "boonkeeper")]
        for candidate in (name, parts[0] + name, "".join(parts) + kind.__name__):
            if names.setdefault((candidate, direction), kind) is kind:
                return candidate
        return name

    def _map_serializer_field(self, field: Any, direction: Any, bypass_extensions: bool = False) -> Any:
        if isinstance(field, serializers.PrimaryKeyRelatedField):
            return append_meta({"type": "integer"}, self._get_serializer_field_meta(field, direction))
        shape = super()._map_serializer_field(field, direction, bypass_extensions)
        if shape:
            shape.pop("x-spec-enum-id", None)
            if direction == "response" and shape.get("format") == "int64":
                del shape["format"]  # It comes from the column's range, which differs between databases.
        return shape

    def _map_basic_serializer(self, serializer: Any, direction: Any) -> Schema:
        schema = super()._map_basic_serializer(serializer, direction)
        schema.pop("description", None)
        if own := type(serializer).__doc__:
            schema["description"] = inspect.cleandoc(own)
        if direction == "request":
            return schema | ({"additionalProperties": False} if isinstance(serializer, ClosedBody) else {})
        properties = schema.get("properties", {})
        gm_only = getattr(serializer, "secrets", ())
        for name, shape in properties.items():
            for key in INPUT_ONLY:
                shape.pop(key, None)
            if list(shape) == ["allOf"] and len(shape["allOf"]) == 1:
                properties[name] = shape["allOf"][0]
            if name in gm_only:
                properties[name]["description"] = (
                    f"{shape.get('description', '')} Only the GM gets it.".strip()
                )
        schema["required"] = [
            name for name in properties if name not in gm_only and _always(serializer, name)
        ]
        return schema


def _always(reply: serializers.Serializer, name: str) -> bool:
    """A column with a default is optional as input, but a reply lacks only what it declares optional."""
    from_column = isinstance(reply, serializers.ModelSerializer) and name not in reply._declared_fields
    field: Any = reply.fields[name]
    return from_column or field._kwargs.get("required", True)
