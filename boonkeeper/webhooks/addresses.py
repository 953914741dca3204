"""Which addresses a webhook may be sent to. Pure: nothing here looks a name up or connects."""

import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx

Address = IPv4Address | IPv6Address

GLOBAL_UNICAST = ip_network("2000::/3")
NAT64 = ip_network("64:ff9b::/96")
# Older Pythons count part of this block as public.
PROTOCOL_ASSIGNMENTS = ip_network("192.0.0.0/24")
LOCAL_NAMES = (".localhost", ".local", ".internal", ".home.arpa")
HOST_NAME = re.compile(r"(?:[a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}\.?")
DISCORD_PATH = re.compile(r"/api(?:/v\d+)?/webhooks/\d+/[\w-]+/?")

NOT_A_URL = "Give the whole address, starting with https:// or http://."
PRIVATE = (
    "That address is on this machine or a private network. Whoever runs the server can allow those "
    "with BOONKEEPER_WEBHOOKS_ALLOW_PRIVATE=1."
)


class BadAddress(Exception):
    """Its message is for the GM, and never quotes the URL."""


def parse_url(text: str) -> httpx.URL:
    try:
        url = httpx.URL(text)
        host, port = host_of(url), url.port
    except (httpx.InvalidURL, ValueError):
        raise BadAddress(NOT_A_URL) from None
    has_host = literal_address(host) or (len(host) < 254 and HOST_NAME.fullmatch(host))
    if url.scheme not in ("http", "https") or not has_host or not (port is None or 0 < port < 2**16):
        raise BadAddress(NOT_A_URL)
    return url


def host_of(url: httpx.URL) -> str:
    return url.raw_host.decode("ascii")


def is_discord(url: httpx.URL) -> bool:
    """By its path, as Discord has several hosts and there are proxies for it."""
    return bool(DISCORD_PATH.fullmatch(url.path))


def literal_address(host: str) -> Address | None:
    """The address that a host spells out, also in the old ways: `127.1`, `0x7f000001`."""
    try:
        return ip_address(host)
    except ValueError:
        pass
    try:
        return IPv4Address(socket.inet_aton(host.removesuffix(".")))
    except (OSError, ValueError):
        return None


def is_public(address: Address) -> bool:
    if isinstance(address, IPv4Address):
        return address.is_global and not address.is_multicast and address not in PROTOCOL_ASSIGNMENTS
    translated = IPv4Address(address.packed[-4:]) if address in NAT64 else None
    if carried := address.ipv4_mapped or address.sixtofour or translated:
        return is_public(carried)
    return address in GLOBAL_UNICAST and address.is_global and not address.teredo


def check_host(host: str, found: Iterable[Address] = (), *, allow_private: bool) -> None:
    """Refuse a host that is private by its spelling, or by any of the addresses `found` for it."""
    if allow_private:
        return
    spelt = literal_address(host)
    named_local = f".{host.removesuffix('.')}".endswith(LOCAL_NAMES)
    if named_local or not all(map(is_public, [spelt] if spelt else found)):
        raise BadAddress(PRIVATE)
