"""Reads the fixtures of each format."""

import gzip
import json
from pathlib import Path

from boonkeeper.transfer.layout import FORMAT

FORMATS = range(1, FORMAT + 1)


def saved_path(number, name):
    return Path(__file__).parents[1] / "fixtures" / f"format-{number}" / name


def saved_bytes(number, name):
    content = saved_path(number, name).read_bytes()
    return gzip.decompress(content) if name.endswith(".gz") else content


def saved_json(number, name):
    return json.loads(saved_bytes(number, name))


def pinned_columns(number):
    """By the key of each list, the names of its columns."""
    return {key: set(names.split()) for key, names in saved_json(number, "columns.json").items()}
