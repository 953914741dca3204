"""Timing requests, and reporting a figure beside its target."""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import urlencode
from uuid import uuid4

WARM_UP = 15
CSRF = "b" * 32


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    target: float
    note: str = ""
    at_least: bool = False

    @property
    def holds(self) -> bool:
        return self.value >= self.target if self.at_least else self.value <= self.target

    def __str__(self) -> str:
        target = f"{'>=' if self.at_least else '<='} {self.target:g}{self.unit}"
        verdict = "ok" if self.holds else "MISSED"
        return f"{self.name:<52}{self.value:>8.2f}{self.unit:<4}{target:<11}{verdict:<8}{self.note}"


class Wire:
    """One kept-alive connection. A heavier client would pad the floor, and so flatter every multiple."""

    def __init__(self, port: int, account: Any) -> None:
        self.port, self.token = port, {"Authorization": f"Bearer {account.key}"}
        cookies = "; ".join(f"{name}={value}" for name, value in account.cookies.items())
        self.session = {"Cookie": f"{cookies}; csrftoken={CSRF}", "X-CSRFToken": CSRF}
        self.connection, self.used = HTTPConnection("127.0.0.1", port, timeout=600), time.monotonic()

    def send(self, method: str, path: str, body: Any = None, headers: dict[str, str] | None = None) -> bytes:
        if time.monotonic() - self.used > 2:
            self.connection.close()
        self.connection.request(method, path, body, headers or {})
        response = self.connection.getresponse()
        content = response.read()
        self.used = time.monotonic()
        if response.status >= 300:
            raise RuntimeError(f"{method} {path}: {response.status} {content[:300]!r}")
        return content

    def floor(self) -> bytes:
        return self.send("GET", "/healthz")

    def api(self, path: str, body: dict[str, Any] | None = None) -> bytes:
        if body is None:
            return self.send("GET", f"/api/v1{path}", None, self.token)
        headers = self.token | {"Content-Type": "application/json"}
        return self.send("POST", f"/api/v1{path}", json.dumps(body).encode(), headers)

    def page(self, path: str, form: dict[str, Any] | None = None) -> bytes:
        """As a browser sends it."""
        headers = self.session | {"Accept-Encoding": "gzip"}
        if form is None:
            return self.send("GET", path, None, headers)
        headers |= {"Content-Type": "application/x-www-form-urlencoded", "Idempotency-Key": uuid4().hex}
        return self.send("POST", path, urlencode(form, doseq=True).encode(), headers)

    def htmx(self, path: str, form: dict[str, Any]) -> bytes:
        """As one of the roll panel's elements sends it."""
        headers = self.session | {"Accept-Encoding": "gzip", "HX-Request": "true"}
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        return self.send("POST", path, urlencode(form).encode(), headers)


def timed(step: Callable[[], object]) -> float:
    """In milliseconds."""
    start = time.perf_counter()
    step()
    return 1000 * (time.perf_counter() - start)


def medians(
    *steps: Callable[[], object], rounds: int = 150, before: Callable[[], object] = int
) -> list[float]:
    """The steps take turns, so that a change in the machine's speed meets them all alike."""
    times = []
    for _ in range(WARM_UP + rounds):
        before()
        times.append([timed(step) for step in steps])
    return [median(column) for column in zip(*times[WARM_UP:], strict=True)]


def over_floor(name: str, target: float, wire: Wire, step: Callable[[], object], **options: Any) -> Figure:
    # The first request after other work is slower, so the floor is the second of two.
    _, floor, taken = medians(wire.floor, wire.floor, step, **options)
    return Figure(name, taken / floor, "x", target, f"{taken:.1f} ms; floor {floor:.2f} ms")


def process_status(pid: int, field: str) -> int:
    """A number from Linux's /proc. Memory is in KB."""
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return int(next(line for line in lines if line.startswith(f"{field}:")).split()[1])
