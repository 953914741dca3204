"""The reference's index: every route as plain text, which Swagger UI draws only while it is in view."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Line:
    name: str
    method: str
    path: str
    summary: str
    # What else a search finds it by: its description, and the names of what it takes.
    words: str


def chapters(document: dict[str, Any]) -> dict[str, list[Line]]:
    lines: dict[str, list[Line]] = {tag["name"]: [] for tag in document["tags"]}
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            words = " ".join([operation.get("description", ""), *_inputs(operation, document)])
            short_path = path.removeprefix("/api/v1")
            line = Line(operation["operationId"], method.upper(), short_path, operation["summary"], words)
            lines[operation["tags"][0]].append(line)
    return lines


def _inputs(operation: dict[str, Any], document: dict[str, Any]) -> list[str]:
    names = [each["name"] for each in operation.get("parameters", []) if each.get("in") == "query"]
    for content in operation.get("requestBody", {}).get("content", {}).values():
        if reference := content["schema"].get("$ref"):
            names += document["components"]["schemas"][reference.rpartition("/")[2]]["properties"]
    return names
