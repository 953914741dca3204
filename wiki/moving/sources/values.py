"""JSON from a file that nobody vouches for."""

import json
import re

# What no database stores, and the characters that markers are made of.
_UNFIT = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufdd0-\ufdef]")
_DECODER = json.JSONDecoder(strict=False)


class NotJson(Exception):
    """With the end of a sentence that says why."""


def json_in(text: str) -> object:
    """The value that the text begins with, whatever follows it."""
    try:
        return _DECODER.raw_decode(text.lstrip())[0]
    except json.JSONDecodeError as error:
        raise NotJson(f"is cut short or damaged, in line {error.lineno:,}") from None
    except RecursionError:
        raise NotJson("is nested too deeply") from None
    except ValueError:
        raise NotJson("has a number that is too long") from None


def storable(text: str) -> str:
    return _UNFIT.sub(" ", text.replace("\r\n", "\n").replace("\r", "\n"))


def as_words(value: object) -> str:
    """Where text belongs, a value of any other type still keeps its words."""
    words, waiting = [], [value]
    while waiting:
        match waiting.pop():
            case list() as items:
                waiting += reversed(items)
            case dict() as named:
                waiting += reversed(named.values())
            case float() as number if number.is_integer():
                words.append(f"{number:.0f}")
            case single if single is not None:
                words.append(str(single))
    return storable(" ".join(words))
