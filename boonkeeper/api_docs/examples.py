"""Examples for the schema: a sample for each well-known field, and from those a body for each request."""

from typing import Any

Schema = dict[str, Any]

# The first sample that fits a field's type and range is used.
SAMPLES: dict[str, list[Any]] = {
    "name": ["Ash"],
    "title": ["The toll bridge"],
    "intent": ["Cross before the lantern comes round"],
    "text": ["The rope holds, barely."],
    "narration": ["The rope holds, barely."],
    "reason": ["Agreed at the table"],
    "statement": ["The ferrymen owe my family a debt."],
    "price": ["They will ask for a favour in return."],
    "goal": ["Find who burned the mill."],
    "high_concept": ["Smuggler with a conscience"],
    "place": ["A river crossing, at dusk"],
    "description": ["Older than it looks"],
    "confirm": ["The Salt Road"],
    "trouble": ["Owes everyone money"],
    "url": ["https://example.com/boonkeeper"],
    "score": ["Fight"],
    "power": [12],
    "precision": [10],
    "possibility": [8],
    "tier": [2],
    "pain": [5],
    "amount": [1],
    "seq": [41],
    "q": ["bridge"],
    "dice": [[12, 10, 8]],
    "levels": [[2, 1, 1]],
}
_ROLL = {
    "hero": 1,
    "intent": SAMPLES["intent"][0],
    "strategy": {"power": {"boon": 1}, "precision": {"circumstance": 1}},
    "pain": 5,
    "max_favor": 1,
}
_CHECK = {"character": 1, "score": "Fight", "modifiers": ["cover", "style"]}
# Where the required fields alone would show too little.
BODIES: dict[str, Schema] = {
    "post /campaigns/": {"name": "The Salt Road", "system": "gnosis"},
    "patch /campaigns/{id}/": {"house_rules": {"starting_xp": 60}},
    "post /campaigns/{id}/heroes/": {"name": "Ash", "dice": {"power": 12, "precision": 10, "possibility": 8}},
    "patch /heroes/{id}/": {"trouble": SAMPLES["trouble"][0], "version": 7},
    "post /heroes/{id}/adjust/": {"reason": "Missed last week's award", "xp": 5},
    "post /heroes/{id}/boons/": {"name": "Knife work", "kind": "talent", "tier": 1},
    "post /heroes/{id}/props/": {"name": "Coil of rope", "tier": 1, "modifiers": ["one_shot"]},
    "post /campaigns/{id}/scenes/": {"title": SAMPLES["title"][0], "heroes": [1, 2]},
    "post /scenes/{id}/circumstances/": {"name": "River fog", "tier": 2, "modifiers": ["slow_burn"]},
    "post /scenes/{id}/challenges/": {"name": "The toll keeper", "pain": 5, "risk": "stressful", "wedges": 4},
    "post /scenes/{id}/rolls/": _ROLL,
    "post /scenes/{id}/rolls/preview/": _ROLL,
    "post /props/{id}/convert/": {"to": "gear", "tier": 1},
    "post /heroes/{id}/harm/": {"kind": "blood", "amount": 2},
    "post /heroes/{id}/disadvantages/": {"name": "Soaked to the skin"},
    "post /heroes/{id}/reserves/": {"name": "Longbow", "amount": 5, "reason": "The archer's lessons"},
    "post /heroes/{id}/edges/": {"name": "Second wind", "blueprint": 1},
    "post /heroes/{id}/kit/": {"name": "Lantern"},
    "post /heroes/{id}/paths/": {"name": "Mercy"},
    "post /heroes/{id}/quests/": {"name": "Ashes of the mill", "goal": SAMPLES["goal"][0]},
    "post /quests/{id}/complete/": {"heroes": [1, 2], "xp": 5},
    "post /scenes/{id}/join/": {"hero": 3},
    "post /scenes/{id}/offers/": {"hero": 1, "to": 2},
    "post /props/{id}/give/": {"to": 2},
    "post /rolls/{id}/reroll/": {"faces": {"power": [9]}},
    "post /rolls/{id}/settle/": {"sacrifice": [1], "narration": SAMPLES["narration"][0]},
    "post /campaigns/{id}/clocks/": {"name": "The alarm", "wedges": 6, "hidden": True},
    "post /heroes/{id}/strategies/": {"name": "The usual", "strategy": {"power": {"boon": 1}}},
    "post /scenes/{id}/checks/": _CHECK,
    "post /scenes/{id}/checks/preview/": _CHECK,
    "post /campaigns/{id}/checks/": _CHECK,
    "post /tokens/": {"name": "Stream overlay", "read_only": True, "campaign": 1, "days": 30},
}


def add_examples(document: Schema) -> None:
    components = document["components"]["schemas"]
    for component in components.values():
        for name, shape in component.get("properties", {}).items():
            _add_sample(name, shape)
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            for parameter in operation.get("parameters", []):
                if parameter.get("required") or parameter.get("name") == "pain":
                    _add_sample(parameter["name"], parameter["schema"])
            body = operation.get("requestBody", {}).get("content", {}).get("application/json")
            # An import's body is a whole export, which no example could stand for.
            if body and "$ref" in body["schema"]:
                written = BODIES.get(f"{method} {path.removeprefix('/api/v1')}")
                body["example"] = written or _least(body["schema"], components)


def _add_sample(name: str, shape: Schema) -> None:
    if fitting := [sample for sample in SAMPLES.get(name, []) if _fits(sample, shape)]:
        shape["examples"] = fitting[:1]


def _fits(sample: Any, shape: Schema) -> bool:
    if isinstance(sample, list):
        return "items" in shape and all(_fits(one, shape["items"]) for one in sample)
    if sample not in shape.get("enum", [sample]):
        return False
    if isinstance(sample, str):
        return "string" in shape.get("type", "") and len(sample) <= shape.get("maxLength", len(sample))
    return "integer" in shape.get("type", "") and shape.get("minimum", 0) <= sample <= shape.get(
        "maximum", sample
    )


def _least(shape: Schema, components: Schema) -> Any:
    """A small value of this shape: an object's required fields, or else its first."""
    if "$ref" in shape:
        return _least(components[shape["$ref"].rpartition("/")[2]], components)
    if given := shape.get("examples") or shape.get("enum"):
        return given[0]
    if options := shape.get("allOf") or shape.get("oneOf"):
        return _least(options[0], components)
    kind = shape.get("type", "object")
    match kind if isinstance(kind, str) else kind[0]:
        case "object":
            fields = shape.get("properties", {})
            names = shape.get("required") or [name for name in fields if name != "version"][:1]
            return {name: _least(fields[name], components) for name in names}
        case "array":
            return [_least(shape["items"], components)] * max(shape.get("minItems", 1), 1)
        case "boolean":
            return True
        case "string":
            return "2030-01-31T20:00:00Z" if shape.get("format") == "date-time" else "Some words"
    return min(max(shape.get("minimum", 1), 1), shape.get("maximum", 1))
