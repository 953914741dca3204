"""Running uvicorn on a port that is already ours."""

import os
import signal
import socket
import sys
from contextlib import suppress

import uvicorn
from uvicorn.supervisors import Multiprocess

from boonkeeper.server.protocol import BoundedHttp

OPEN_FILES = 10_000


def serve(listener: socket.socket, workers: int) -> None:
    _allow_many_connections()
    config = uvicorn.Config(
        "boonkeeper.asgi:application",
        workers=workers,
        # On Windows uvicorn would take the Proactor loop, which closes the listening socket for good when
        # one accept fails (python/cpython#93821). A phone that leaves the Wi-Fi can cause that.
        loop="asyncio:SelectorEventLoop",
        http=BoundedHttp,
        ws="none",
        lifespan="on",
        log_config=None,
        # A link's path is its secret.
        access_log=False,
        server_header=False,
        forwarded_allow_ips=os.environ.get("BOONKEEPER_PROXIES") or "127.0.0.1",
        # Longer than proxies and phones keep an idle connection, so that they never send on a closing one.
        timeout_keep_alive=75,
        timeout_graceful_shutdown=1,
        timeout_worker_healthcheck=60,
    )
    if workers > 1:
        Multiprocess(config, [listener]).run()
        return
    # uvicorn raises the signal again once it has shut down. A thread still at work must not hold up the exit,
    # and its transaction is simply never committed.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: os._exit(0))
    uvicorn.Server(config).run([listener])


def _allow_many_connections() -> None:
    """Each stream is an open file, and macOS starts with only 256."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, wanted), most))
