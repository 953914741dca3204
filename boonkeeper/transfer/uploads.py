"""From a request to a checked file. This runs before a route's handler, and outside any transaction."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest
from django.http.multipartparser import MultiPartParserError

from accounts.keys import digest
from boonkeeper.transfer.faults import BadFile
from boonkeeper.transfer.heroes import read_hero_file
from boonkeeper.transfer.importing import staged
from boonkeeper.transfer.limits import LONG_IMPORT, MOST_LONG_IMPORTS
from campaign.errors import BadInput, Problem
from campaign.models import Receipt
from campaign.web.calls import Call
from campaign.web.parsers import NamelessFile
from campaign.web.strict import body_length

_long_imports = threading.BoundedSemaphore(MOST_LONG_IMPORTS)


class Busy(Problem):
    status = 429
    code = "rate_limited"


@contextmanager
def campaign_upload(call: Call, _: object) -> Iterator[dict[str, object]]:
    size = body_length(call.request)
    repeat = bool(call.key) and Receipt.objects.filter(user=call.user, key=digest(call.key)).exists()
    with (
        _turn() if size > LONG_IMPORT else nullcontext(),
        staged(call.user, _source(call.request), max(size, 1), repeat=repeat) as file,
    ):
        yield {"file": file}


@contextmanager
def hero_upload(call: Call, _: object) -> Iterator[dict[str, object]]:
    request = call.request
    file = read_hero_file(_source(request))
    owner = request.GET.get("owner")
    if _is_form(request):
        owner = request.POST.get("owner") or owner
    yield {"file": file, "owner": owner} if owner else {"file": file}


@contextmanager
def _turn() -> Iterator[None]:
    if not _long_imports.acquire(blocking=False):
        raise Busy(
            f"This server is importing {MOST_LONG_IMPORTS} other campaigns. Try again in a minute.",
            retry_after=60,
        )
    try:
        yield
    finally:
        _long_imports.release()


def _is_form(request: HttpRequest) -> bool:
    return request.content_type == "multipart/form-data"


def _source(request: HttpRequest) -> Callable[[int], bytes]:
    """The document is the request's body, or the file that a form sends."""
    if not _is_form(request):
        return request.read
    try:
        upload = request.FILES.get("file")
    except (MultiPartParserError, ValueError, LookupError):
        raise BadFile("The form could not be read. Send it again.") from None
    except RequestDataTooBig:
        raise NamelessFile("file") from None
    if request.POST.get("file"):
        raise NamelessFile("file")
    if upload is None:
        raise BadInput("file", "Choose a file.")
    return upload.read
