"""The port that the server listens on, and where others on the network find it."""

import errno
import os
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr
from django.core.management import CommandError

# Adapters that lead to containers, virtual machines or a VPN, and not to the phones in the room.
VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "bridge", "tun", "utun", "tailscale", "wg")
VIRTUAL_WORDS = ("virtual", "vmware", "vpn")


def claim_port(host: str, port: int) -> socket.socket:
    # asyncio turns off Nagle's 40 ms delay only for a socket that names its protocol.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        # On Windows this option would let two servers share the port.
        if os.name == "posix":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        listener.bind((host, port))
        listener.listen(2048)
    except OSError as error:
        listener.close()
        reason = "is in use, perhaps by Boonkeeper" if error.errno == errno.EADDRINUSE else "is not allowed"
        raise CommandError(f"Port {port} {reason}. Choose another with --port.") from None
    return listener


def lan_address(adapters: Iterable[ifaddr.Adapter]) -> str | None:
    """The address that a phone in the same room most likely reaches."""
    ranked = []
    for adapter in adapters:
        name = adapter.nice_name.lower()
        virtual = name.startswith(VIRTUAL) or any(word in name for word in VIRTUAL_WORDS)
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                at_home = str(address).startswith("192.168.")
                ranked.append((virtual, not address.is_private, not at_home, address))
    return str(min(ranked)[-1]) if ranked else None
