"""Reads a request's whole body before it gets a thread, so that a stalled upload costs none."""

import asyncio
import tempfile
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from importlib import import_module
from io import BytesIO
from typing import IO, Any

from django import db
from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.db.models import Q
from django.http import parse_cookie
from django.urls import Resolver404, resolve
from django.utils import timezone

from accounts.keys import digest
from boonkeeper.live.hub import ask
from boonkeeper.routes import ROUTES
from boonkeeper.server.outages import note
from campaign.disk import has_room, refuse_upload
from campaign.errors import Problem
from campaign.models import Token
from campaign.web.routes import Route
from campaign.web.strict import TooLarge

# Anyone may send this much, and it stays in memory. More goes to disk, and needs an account.
USUAL = Route.largest
# Bodies past SMALL that may be arriving into memory at once.
SMALL, MOST_IN_MEMORY = 64 * 1024, 64
MOST_ON_DISK_EACH = 4
# An upload has this long, and a second more for each SLOWEST bytes, but no silence longer than the first.
PATIENCE, SLOWEST = 30, 4096

# A path's routes differ in method for the API, and in name for the pages' forms.
LARGEST = {route.path: max(twin.largest for twin in ROUTES if twin.path == route.path) for route in ROUTES}
PATHS = {route.name: route.path for route in ROUTES}


class Stalled(Problem):
    status = 408
    code = "timed_out"


class SignedOut(Problem):
    status = 401
    code = "not_authenticated"


class TooMany(Problem):
    status = 429
    code = "rate_limited"


class HungUp(Exception):
    pass


class Intake:
    def __init__(self) -> None:
        # Uploads under way: by account for those on disk, and under None for those in memory.
        self._arriving: Counter[int | None] = Counter()

    @asynccontextmanager
    async def body(self, scope: Any, receive: Any) -> AsyncIterator[tuple[IO[bytes], int]]:
        """The body and its size. Raises a `Problem`, or `HungUp`."""
        headers = dict(scope["headers"])
        declared = int(headers.get(b"content-length", 0))
        body: IO[bytes] = BytesIO()
        size, allowed = 0, SMALL
        with ExitStack() as held:
            async for chunk in _chunks(receive):
                size += len(chunk)
                if (needed := max(size, declared)) > allowed:
                    body, allowed = await self._room_for(needed, scope, body, held)
                try:
                    body.write(chunk)
                    body.flush()
                except OSError as error:
                    raise refuse_upload(error) from None
            body.seek(0)
            yield body, size

    async def _room_for(
        self, size: int, scope: Any, body: IO[bytes], held: ExitStack
    ) -> tuple[IO[bytes], int]:
        """Where a body of this size goes, and how far it may grow there."""
        largest = _largest(scope["path"].removeprefix(scope["root_path"]))
        if size > largest:
            raise TooLarge(largest)
        if size <= USUAL:
            self._count(None, MOST_IN_MEMORY, held)
            return body, min(USUAL, largest)
        try:
            account = await ask(_sender, dict(scope["headers"]))
        except db.Error as error:
            raise note(error) or error from None
        if account is None:
            raise SignedOut("Sign in, or use a valid token, to send something this large.")
        self._count(account, MOST_ON_DISK_EACH, held)
        try:
            if not has_room(size):
                raise refuse_upload()
            file = held.enter_context(tempfile.TemporaryFile(dir=settings.DATA_DIR))  # noqa: SIM115
            body.seek(0)
            file.write(body.read())
        except OSError as error:
            raise refuse_upload(error) from None
        return file, largest

    def _count(self, sender: int | None, most: int, held: ExitStack) -> None:
        def leave() -> None:
            self._arriving -= Counter([sender])

        if self._arriving[sender] >= most:
            raise TooMany("Too many uploads are under way. Try again in a moment.")
        self._arriving[sender] += 1
        held.callback(leave)


async def discard(receive: Any) -> None:
    """Let a refused sender finish. Closing on unread bytes resets the connection, and our reply is lost."""
    with suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE):
            while (await receive()).get("more_body"):
                pass


async def _chunks(receive: Any) -> AsyncIterator[bytes]:
    # Nothing at first, so that a declared size is judged before the sender is asked to go on.
    yield b""
    clock = asyncio.get_running_loop().time
    deadline, more = clock() + PATIENCE, True
    while more:
        try:
            async with asyncio.timeout_at(deadline):
                message = await receive()
        except TimeoutError:
            raise Stalled("The upload stalled. Send it again.") from None
        if message["type"] == "http.disconnect":
            raise HungUp
        deadline = min(deadline + len(message["body"]) / SLOWEST, clock() + PATIENCE)
        more = message["more_body"]
        yield message["body"]


def _largest(path: str) -> int:
    try:
        return LARGEST.get(PATHS.get(resolve(path).url_name or "", ""), USUAL)
    except Resolver404:
        return USUAL


def _sender(headers: dict[bytes, bytes]) -> int | None:
    """The id of the account behind a request. The view still decides what it may do."""
    scheme, _, key = headers.get(b"authorization", b"").decode("latin1").partition(" ")
    if scheme.lower() == "bearer":
        in_date = Q(expires_at=None) | Q(expires_at__gt=timezone.now())
        tokens = Token.objects.filter(in_date, digest=digest(key.strip()))
        return tokens.values_list("user_id", flat=True).first()
    cookies = parse_cookie(headers.get(b"cookie", b"").decode("latin1"))
    key = cookies.get(settings.SESSION_COOKIE_NAME, "")
    session = import_module(settings.SESSION_ENGINE).SessionStore(key if key.isalnum() else None)
    return int(session[SESSION_KEY]) if SESSION_KEY in session else None
