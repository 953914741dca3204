"""The schema as the server sends it. A process builds it when it is first asked for, and keeps it."""

import json
import threading
from functools import cache, lru_cache
from typing import Any

import yaml

from boonkeeper.api_docs.document import build
from boonkeeper.api_docs.index import Line, chapters
from boonkeeper.routes import ROUTES

# A build swaps drf-spectacular's settings for the whole process, so two must not overlap.
_building = threading.Lock()


def schema_text(as_json: bool, prefix: str) -> str:
    """As JSON or YAML, for a site whose paths begin with `prefix`."""
    with _building:
        return _text(as_json, prefix)


def index() -> dict[str, list[Line]]:
    with _building:
        return chapters(_document())


@cache
def _document() -> dict[str, Any]:
    # Through JSON, so that YAML finds only plain values, and no shared ones to write as aliases.
    return json.loads(json.dumps(build(ROUTES)))


@lru_cache(maxsize=4)
def _text(as_json: bool, prefix: str) -> str:
    document = _document()
    if prefix != "/":
        document = document | {"servers": [{"url": prefix.rstrip("/")}]}
    if as_json:
        return json.dumps(document, ensure_ascii=False)
    dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
    return yaml.dump(document, Dumper=dumper, sort_keys=False, allow_unicode=True)
