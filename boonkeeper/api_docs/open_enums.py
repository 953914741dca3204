"""A reply's enums grow, so the schema must not close them: a generated client would raise on a new value."""

from typing import Any

KNOWN_VALUES = "x-extensible-enum"


def open_enums(document: dict[str, Any]) -> None:
    components = document["components"]["schemas"]
    waiting = [
        operation["responses"] for methods in document["paths"].values() for operation in methods.values()
    ]
    reached = set()
    while waiting:
        node = waiting.pop()
        if isinstance(node, list):
            waiting += node
        elif isinstance(node, dict):
            # Under `properties`, these two could be the names of fields.
            if isinstance(node.get("enum"), list):
                _open(node)
            name = str(node.get("$ref")).removeprefix("#/components/schemas/")
            if name in components and name not in reached:
                reached.add(name)
                waiting.append(components[name])
            waiting += node.values()


def _open(shape: dict[str, Any]) -> None:
    shape[KNOWN_VALUES] = shape.pop("enum")
    named = [value for value in shape[KNOWN_VALUES] if value not in (None, "")]
    shape.setdefault("examples", named[:1])
    so_far = f"Values so far: {', '.join(f'`{value}`' for value in named)}."
    shape["description"] = f"{shape.get('description', '')} {so_far}".strip()
