"""A proxy on loopback that holds each reply back until it has ended, as some tunnels do."""

import re
import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress

HOLDS = ("headers", "body")


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.server.upstream)) as upstream:
            self._relay(self.request, upstream)

    def _relay(self, browser, upstream):
        held, passes_headers = b"", self.server.holds == "body"
        while True:
            ready, _, _ = select.select([browser, upstream], [], [])
            if browser in ready:
                if not (asked := browser.recv(65536)):
                    return
                # One request a connection, so that a reply ends when the server hangs up.
                upstream.sendall(re.sub(rb"(?i)\r\nconnection: keep-alive", b"\r\nConnection: close", asked))
            if upstream in ready:
                if not (more := upstream.recv(65536)):
                    return browser.sendall(held)
                held += more
                if passes_headers and b"\r\n\r\n" in held:
                    headers, end, held = held.partition(b"\r\n\r\n")
                    browser.sendall(headers + end)
                    passes_headers = False


class _Tunnel(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64


@contextmanager
def tunnel(server, holds):
    """Gives its URL. It `holds` the "headers" and all after them, or only the "body"."""
    with _Tunnel(("127.0.0.1", 0), _Relay) as proxy:
        proxy.upstream, proxy.holds = server.port, holds
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{proxy.server_address[1]}"
        finally:
            proxy.shutdown()
