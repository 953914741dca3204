"""Looking a name up without being held by it, as the system's look-up can be neither timed nor stopped."""

import socket
import threading
from concurrent.futures import Future
from ipaddress import ip_address

from boonkeeper.webhooks.addresses import Address, literal_address

MOST_THREADS = 4

_lock = threading.Lock()
_answers: dict[str, Future[list[Address]]] = {}
_waiting: list[str] = []


def look_up(host: str) -> Future[list[Address]]:
    """The host's addresses, or none if it is unknown. Those who ask for one host share one look-up."""
    answer: Future[list[Address]] = Future()
    # So that one caller who gives up cannot cancel it for the rest.
    answer.set_running_or_notify_cancel()
    if spelt := literal_address(host):
        answer.set_result([spelt])
        return answer
    with _lock:
        if host in _answers:
            return _answers[host]
        _answers[host] = answer
        if len(_answers) <= MOST_THREADS:
            # A daemon, unlike a pool's thread, lets the process exit while a name server is silent.
            threading.Thread(target=_work, args=[host], name="webhook-lookup", daemon=True).start()
        else:
            _waiting.append(host)
    return answer


def _work(host: str) -> None:
    while host:
        addresses = _addresses_of(host)
        with _lock:
            answer = _answers.pop(host)
            host = _waiting.pop(0) if _waiting else ""
        answer.set_result(addresses)


def _addresses_of(host: str) -> list[Address]:
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
        return list(dict.fromkeys(ip_address(entry[4][0]) for entry in found))
    except (OSError, ValueError):
        return []
