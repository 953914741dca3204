"""Finds the changes between two OpenAPI documents that would break a client written against the first.

A request must still accept all that it did, and a reply must still be all that it was. A reply's enum
may gain values, as docs/api.md tells clients to expect.
"""

ANY = frozenset({"null", "boolean", "integer", "number", "string", "array", "object"})
FLOORS = ("minimum", "minLength", "minItems", "minProperties")
CEILINGS = ("maximum", "maxLength", "maxItems", "maxProperties")


def breaking_changes(old, new):
    return sorted(set(Comparison(old, new).operations()))


def resolved(node, document):
    """With any `$ref` followed, and a choice between shapes merged into one."""
    if "$ref" in node:
        target = document
        for name in node["$ref"].split("/")[1:]:
            target = target[name]
        return resolved(target, document)
    options = [resolved(one, document) for key in ("allOf", "oneOf", "anyOf") for one in node.get(key, [])]
    if not options:
        return node
    merged = {key: value for option in reversed(options) for key, value in option.items()}
    return merged | {"type": sorted(set().union(*map(types, options)))}


def types(shape):
    named = shape.get("type", ANY)
    named = {named} if isinstance(named, str) else set(named)
    return named | ({"integer"} if "number" in named else set())


def listed_values(shape):
    return shape.get("enum") or shape.get("x-extensible-enum", [])


class Comparison:
    def __init__(self, old, new):
        self.old, self.new = old, new

    def operations(self):
        for path, methods in self.old["paths"].items():
            for method, was in methods.items():
                where, now = f"{method.upper()} {path}", self.new["paths"].get(path, {}).get(method)
                if now is None:
                    yield f"{where}: the route is gone"
                    continue
                if was["operationId"] != now["operationId"]:
                    yield f"{where}: the operation was renamed"
                yield from self.shapes(parameters(was, self.old), parameters(now, self.new), where, "request")
                body_was, body_now = was.get("requestBody", {}), now.get("requestBody", {})
                if body_now.get("required") and not body_was.get("required"):
                    yield f"{where}: a body is now required"
                yield from self.contents(body_was, body_now, f"{where} body", "request")
                for status, reply in was["responses"].items():
                    if status in now["responses"]:
                        replies = resolved(reply, self.old), resolved(now["responses"][status], self.new)
                        yield from self.contents(*replies, f"{where} {status}", "reply")
                    elif status.startswith("2"):
                        yield f"{where}: it no longer answers {status}"

    def contents(self, was, now, where, direction):
        for media, content in was.get("content", {}).items():
            if media in now.get("content", {}):
                yield from self.shapes(content["schema"], now["content"][media]["schema"], where, direction)
            else:
                yield f"{where}: {media} is gone"

    def shapes(self, was, now, where, direction, within=()):
        if (id(was), id(now)) in within:
            return  # A shape that holds itself.
        within = (*within, (id(was), id(now)))
        was, now = resolved(was, self.old), resolved(now, self.new)
        if lost := [value for value in listed_values(was) if value not in (listed_values(now) or [value])]:
            yield f"{where}: no longer has the value {lost[0]!r}"
        for fault in (narrower_request if direction == "request" else looser_reply)(was, now):
            yield f"{where}: {fault}"
        for name, inner in was.get("properties", {}).items():
            if name in now.get("properties", {}):
                yield from self.shapes(inner, now["properties"][name], f"{where} {name}", direction, within)
            else:
                yield f"{where}: the field {name} is gone"
        for key in ("items", "additionalProperties"):
            inner = [shape.get(key, {}) for shape in (was, now)]
            if any(inner) and all(isinstance(shape, dict) for shape in inner):
                yield from self.shapes(*inner, f"{where}[]", direction, within)


def parameters(operation, document):
    """As one object, so that they compare as a body's fields do."""
    listed = [resolved(one, document) for one in operation.get("parameters", [])]
    return {
        "properties": {one["name"]: one["schema"] for one in listed},
        "required": [one["name"] for one in listed if one.get("required")],
    }


def narrower_request(was, now):
    if lost := types(was) - types(now):
        yield f"no longer accepts {', '.join(sorted(lost))}"
    for name in set(now.get("required", [])) - set(was.get("required", [])):
        yield f"{name} is now required"
    for limit in FLOORS:
        if limit in now and now[limit] > was.get(limit, float("-inf")):
            yield f"{limit} rose"
    for limit in CEILINGS:
        if limit in now and now[limit] < was.get(limit, float("inf")):
            yield f"{limit} fell"
    if "enum" in now and "enum" not in was:
        yield "now takes only listed values"
    if now.get("pattern") not in (None, was.get("pattern")):
        yield "has a new pattern"
    if now.get("format") not in (None, "int64", "double", was.get("format")):
        yield "has a new format"
    if "default" in was and was["default"] != now.get("default"):
        yield "its default changed"
    if now.get("additionalProperties") is False and was.get("additionalProperties") is not False:
        yield "no longer ignores unknown fields"


def looser_reply(was, now):
    if gained := types(now) - types(was):
        yield f"may now be {', '.join(sorted(gained))}"
    for name in (set(was.get("required", [])) & set(now.get("properties", {}))) - set(
        now.get("required", [])
    ):
        yield f"{name} may now be missing"
    if was.get("format") not in (None, "int64", "double", now.get("format")):
        yield "has lost its format"
