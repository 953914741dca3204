"""A mock of whatever receives a webhook, on loopback."""

import json
import threading
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

DISCORD = "/api/webhooks/123/sesame-42"


@dataclass
class Received:
    path: str
    headers: dict
    body: bytes
    at: float

    @property
    def json(self):
        return json.loads(self.body)


def until(condition, seconds=20):
    """Wait for something that another thread brings about, and give it."""
    end = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < end, "It never happened."
        time.sleep(0.02)
    return result


class Receiver(ThreadingHTTPServer):
    """Answers with each of `answers` in turn, and then 204: a status, `(status, headers, body)` or "drip"."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.received = []
        self.answers = []
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def server_bind(self):
        # The standard one looks its own name up.
        self.socket.bind(self.server_address)
        self.server_port = self.socket.getsockname()[1]

    def wait_for(self, count):
        until(lambda: len(self.received) >= count)
        return self.received

    @property
    def texts(self):
        return [message.json["data"]["text"] for message in self.received]

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        answer = self.server.answers.pop(0) if self.server.answers else 204
        self.server.received.append(Received(self.path, dict(self.headers), body, time.monotonic()))
        if answer == "drip":
            return self.drip()
        status, headers, content = answer if isinstance(answer, tuple) else (answer, {}, b"")
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(content)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def drip(self):
        """An answer that keeps coming and never ends."""
        try:
            self.wfile.write(b"HTTP/1.1 200 OK\r\nSlow: ")
            while not self.server.closing.wait(0.05):
                self.wfile.write(b"z")
        except OSError:
            pass

    def log_message(self, *_):
        pass
