"""One try at one message, within a deadline."""

import asyncio
import base64
import json
import math
import re
import ssl
import time
from contextlib import aclosing, suppress
from dataclasses import dataclass, replace
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any

import httpx
from django.conf import settings

from boonkeeper.webhooks import discord
from boonkeeper.webhooks.addresses import Address, BadAddress, check_host, host_of, parse_url
from boonkeeper.webhooks.lookup import look_up
from boonkeeper.webhooks.messages import Message, as_forum_post, signed_headers
from boonkeeper.webhooks.models import Kind, Webhook

# In seconds. The deadline covers the look-up, connecting, sending and the answer, however slowly it drips.
# Standard Webhooks recommends 15 to 30.
DEADLINE = 20.0
CONNECTING = 4.0
LONGEST_WAIT = 24 * 60 * 60
# Discord answers with the whole message that it has saved.
LONGEST_ANSWER = 64 * 1024


@dataclass(frozen=True)
class Answer:
    status: int | None = None
    # Why there is no status. It never quotes the URL or the receiver.
    trouble: str = ""
    # How many seconds the receiver asks us to wait.
    wait: float | None = None
    # Discord's number for its refusal.
    code: int = 0
    # Where Discord has put the message, and the same if that is a thread which the message has started.
    channel_id: str = ""
    thread_id: str = ""


async def send(webhook: Webhook, message: Message) -> Answer:
    try:
        async with asyncio.timeout(DEADLINE):
            answer = await _send(webhook, message)
            if answer.code != discord.FORUM_NEEDS_THREAD or "thread_id" in _url(webhook).params:
                return answer
            answer = await _send(webhook, as_forum_post(webhook, message))
            return replace(answer, thread_id=answer.channel_id)
    except BadAddress as refusal:
        return Answer(trouble=str(refusal))
    except TimeoutError:
        return Answer(trouble=f"The receiver did not answer within {DEADLINE:g} seconds.")
    except (httpx.HTTPError, OSError):
        return Answer(trouble="The receiver broke off, or its answer made no sense.")


def _url(webhook: Webhook) -> httpx.URL:
    url = parse_url(webhook.url)
    if webhook.kind != Kind.DISCORD:
        return url
    if webhook.thread_id:
        url = url.copy_set_param("thread_id", webhook.thread_id)
    # Without it, Discord answers before it knows whether the message was saved.
    return url.copy_set_param("wait", "true")


async def _send(webhook: Webhook, message: Message) -> Answer:
    url = _url(webhook)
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
                    return await _answer(webhook, response)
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
        headers["User-Agent"] = discord.user_agent()
    else:
        headers |= signed_headers(webhook.secret, message, int(time.time()))
    return httpx.Request(
        "POST",
        url.copy_with(host=str(address)),
        headers=headers,
        content=message.body,
        extensions={"sni_hostname": host_of(url).removesuffix("."), "timeout": {"connect": CONNECTING}},
    )


async def _answer(webhook: Webhook, response: httpx.Response) -> Answer:
    status, from_discord = response.status_code, webhook.kind == Kind.DISCORD
    said = await _json_of(response) if from_discord or status == 429 else {}
    answer = Answer(status, wait=_asked_wait(response, said))
    if not from_discord:
        return answer
    code, channel_id = said.get("code"), str(said.get("channel_id"))
    return replace(
        answer,
        code=code if isinstance(code, int) and 0 < code < 10**7 else 0,
        channel_id=channel_id if re.fullmatch("[0-9]{1,20}", channel_id) else "",
    )


async def _json_of(response: httpx.Response) -> dict[str, object]:
    """Empty for any body but a short JSON object."""
    body = b""
    async for chunk in response.aiter_raw():
        body += chunk
        if len(body) > LONGEST_ANSWER:
            break
    with suppress(ValueError, RecursionError):
        if isinstance(said := json.loads(body), dict):
            return said
    return {}


def _asked_wait(response: httpx.Response, said: dict[str, object]) -> float | None:
    headers = response.headers
    asked = [said.get("retry_after")]
    if headers.get("X-RateLimit-Remaining") == "0":
        asked.append(headers.get("X-RateLimit-Reset-After"))
    if response.status_code in (429, 503):
        asked.append(headers.get("Retry-After"))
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
