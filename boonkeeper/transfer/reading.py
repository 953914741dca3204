"""Reads a JSON object of any size, one record at a time, in any encoding that editors save.

The standard decoder does the parsing. Unlike an event parser, this bounds the memory of any one record.
"""

import codecs
import hashlib
import json
import math
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple, NoReturn

from boonkeeper.transfer.faults import BadFile
from boonkeeper.transfer.limits import LONGEST_RECORD

CHUNK = 2**18
# No number, keyword or escape is longer, so an error this near the end may only mean that more is to come.
MARGIN = 64
SPACE = re.compile(r"[ \t\r\n]*")
NOT_OURS = "That file is not a Boonkeeper export"
PACKED = {b"PK\x03\x04": "a zip archive", b"\x1f\x8b": "a gzip archive", b"SQLite format": "a database"}


def _number(text: str) -> int | float:
    """Editors write 3 as 3.0 and the other way round."""
    number = float(text)
    if not math.isfinite(number):
        raise ValueError
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


DECODER = json.JSONDecoder(parse_float=_number, parse_constant=_number)


class Item(NamedTuple):
    key: str
    value: object
    text: str


class Reader:
    def __init__(self, read: Callable[[int], bytes]) -> None:
        self.digest = hashlib.sha256()
        self.bytes_read = 0
        # The object's keys so far, and whether each holds a list.
        self.keys: dict[str, bool] = {}
        self._read = read
        self._decoder: codecs.IncrementalDecoder | None = None
        self._text, self._at, self._lines_before, self._ended = "", 0, 0, False

    def records(self) -> Iterator[Item]:
        """Each value of the object. A list is given item by item."""
        if not self._peek():
            raise BadFile("That file is empty.")
        if not self._take("{"):
            raise BadFile(f"{NOT_OURS}: it starts with “{self._nearby()}”, and not with “{{”.")
        for _ in self._until("}"):
            if self._peek() != '"':
                self._fail()
            key = str(self._value()[0])
            if key in self.keys:
                raise BadFile(f"The file is damaged: it has “{key[:40]}” twice.")
            if len(self.keys) > 200 or len(key) > 200:
                raise BadFile(f"{NOT_OURS}.")
            if not self._take(":"):
                self._fail()
            listed = self.keys[key] = self._take("[")
            if listed:
                for _ in self._until("]"):
                    yield Item(key, *self._value())
            else:
                yield Item(key, *self._value())
        if self._peek():
            raise BadFile(f"The file goes on after its end, at line {self._line()}.")

    def _until(self, closer: str) -> Iterator[None]:
        if self._take(closer):
            return
        yield
        while not self._take(closer):
            if not self._take(","):
                self._fail()
            yield

    def _take(self, mark: str) -> bool:
        found = self._peek() == mark
        if found:
            self._at += 1
        return found

    def _peek(self) -> str:
        while True:
            self._at = SPACE.match(self._text, self._at).end()  # type: ignore[union-attr]
            if self._at + MARGIN < len(self._text) or self._ended:
                return self._text[self._at : self._at + 1]
            self._more()

    def _value(self) -> tuple[object, str]:
        self._peek()
        while True:
            try:
                value, end = DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                in_text = error.msg.startswith("Unterminated")
                ran_out = in_text or error.pos + MARGIN > len(self._text)
                if self._ended or not ran_out:
                    self._at = error.pos
                    self._fail(cut_short=in_text or (ran_out and "}" not in self._text[self._at :]))
                if len(self._text) - self._at > LONGEST_RECORD:
                    raise BadFile(
                        f"The record at line {self._line()} is too large: the most is "
                        f"{LONGEST_RECORD:,} characters."
                    ) from None
                self._more()
            except RecursionError:
                raise BadFile(f"The record at line {self._line()} is nested too deeply.") from None
            except ValueError:
                raise BadFile(
                    f"The record at line {self._line()} holds NaN, or a number out of range."
                ) from None
            else:
                text, self._at = self._text[self._at : end], end
                return value, text

    def _more(self) -> None:
        # Twice as much each time, so a long record is not parsed over and over.
        held = len(self._text) - self._at
        chunk = self._read(max(CHUNK, min(held, LONGEST_RECORD - held)))
        self.digest.update(chunk)
        self.bytes_read += len(chunk)
        self._ended = not chunk
        self._decoder = self._decoder or _decoder_for(chunk)
        self._lines_before = self._line() - 1
        try:
            self._text, self._at = self._text[self._at :] + self._decoder.decode(chunk, self._ended), 0
        except UnicodeError:
            if self._ended:
                self._fail(cut_short=True)
            raise BadFile("That file is not text in UTF-8 or UTF-16. Save it as one of those.") from None

    def _line(self) -> int:
        return self._lines_before + self._text.count("\n", 0, self._at) + 1

    def _nearby(self) -> str:
        return " ".join("".join(filter(str.isprintable, self._text[self._at : self._at + 20])).split())

    def _fail(self, *, cut_short: bool = False) -> NoReturn:
        if cut_short or (self._ended and not self._text[self._at :].strip()):
            raise BadFile("The file is truncated: it ends too soon. Download or copy it again.") from None
        place = f"line {self._line()}, just before “{self._nearby()}”"
        raise BadFile(f"The file is not valid JSON: look at {place}.") from None


def _decoder_for(start: bytes) -> codecs.IncrementalDecoder:
    for signature, kind in PACKED.items():
        if start.startswith(signature):
            raise BadFile(f"{NOT_OURS}, but {kind}. An export is a .json file, and a backup needs `restore`.")
    return codecs.getincrementaldecoder(json.detect_encoding(start))()
