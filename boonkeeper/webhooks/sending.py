"""One try at one message, within a deadline."""

import asyncio
import base64
import json
import math
import ssl
import time
from contextlib import aclosing, suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any

import httpx
from django.conf import settings

from boonkeeper.webhooks.addresses import Address, BadAddress, check_host, host_of, parse_url
from boonkeeper.webhooks.lookup import look_up
from boonkeeper.webhooks.messages import Message, signed_headers
from boonkeeper.webhooks.models import Kind, Webhook

# In seconds. The deadline covers the look-up, connecting, sending and the answer, however slowly it drips.
DEADLINE = 10.0
CONNECTING = 4.0
LONGEST_WAIT = 24 * 60 * 60
LONGEST_ANSWER = 4096


@dataclass(frozen=True)
class Answer:
    status: int | None = None
    # Why there is no status. It never quotes the URL or the receiver.
    trouble: str = ""
    # How many seconds the receiver asks us to wait.
    wait: float | None = None


async def send(webhook: Webhook, message: Message) -> Answer:
    try:
        async with asyncio.timeout(DEADLINE):
            return await _send(webhook, message)
    except BadAddress as refusal:
        return Answer(trouble=str(refusal))
    except TimeoutError:
        return Answer(trouble=f"The receiver did not answer within {DEADLINE:g} seconds.")
    except (httpx.HTTPError, OSError):
        return Answer(trouble="The receiver broke off, or its answer made no sense.")


async def _send(webhook: Webhook, message: Message) -> Answer:
    url = parse_url(webhook.url)
    host, allow_private = host_of(url), settings.WEBHOOKS_ALLOW_PRIVATE
    check_host(host, allow_private=allow_private)
    addresses = await asyncio.wrap_future(look_up(host))
    check_host(host, addresses, allow_private=allow_private)
    if not addresses:
        return Answer(trouble="The receiver's name could not be looked up.")
    # A bare transport follows no redirect, takes no proxy from the environment and logs no URL.
    async with httpx.AsyncHTTPTransport(verify=_trust()) as transport:
        for address in addresses:
            with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                response = await transport.handle_async_request(_request(webhook, message, url, address))
                async with aclosing(response):
                    return Answer(response.status_code, wait=await _asked_wait(response))
    return Answer(trouble="The receiver could not be reached, or its certificate is not valid.")


@cache
def _trust() -> ssl.SSLContext:
    return httpx.create_ssl_context()


def _request(webhook: Webhook, message: Message, url: httpx.URL, address: Address) -> httpx.Request:
    """Goes to the address that was checked, so a name that changes its answer cannot lead elsewhere."""
    headers = {"Host": url.netloc.decode(), "User-Agent": "Boonkeeper", "Content-Type": "application/json"}
    if url.userinfo:
        credentials = base64.b64encode(f"{url.username}:{url.password}".encode()).decode()
        headers["Authorization"] = f"Basic {credentials}"
    if webhook.kind == Kind.DISCORD:
        # Without it, Discord answers before it knows whether the message was saved.
        url = url.copy_set_param("wait", "true")
    else:
        headers |= signed_headers(webhook.secret, message, int(time.time()))
    return httpx.Request(
        "POST",
        url.copy_with(host=str(address)),
        headers=headers,
        content=message.body,
        extensions={"sni_hostname": host_of(url).removesuffix("."), "timeout": {"connect": CONNECTING}},
    )


async def _asked_wait(response: httpx.Response) -> float | None:
    headers = response.headers
    asked: list[Any] = []
    if headers.get("X-RateLimit-Remaining") == "0":
        asked.append(headers.get("X-RateLimit-Reset-After"))
    if response.status_code in (429, 503):
        asked.append(headers.get("Retry-After"))
    if response.status_code == 429:
        body = b""
        async for chunk in response.aiter_raw():
            body += chunk
            if len(body) > LONGEST_ANSWER:
                break
        with suppress(ValueError, LookupError, TypeError, RecursionError):
            asked.append(json.loads(body)["retry_after"])
    return max((wait for wait in map(_seconds, asked) if wait is not None), default=None)


def _seconds(asked: Any) -> float | None:
    try:
        seconds = float(asked)
    except (TypeError, ValueError, OverflowError):
        try:
            seconds = parsedate_to_datetime(str(asked)).timestamp() - time.time()
        except (ValueError, OverflowError):
            return None
    return min(max(seconds, 0), LONGEST_WAIT) if math.isfinite(seconds) else None
