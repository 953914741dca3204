"""Clients of the real server. Tests get them from `tests.support.server`."""

import json
import queue
import socket
import threading
from contextlib import suppress
from dataclasses import dataclass

import httpx

PATIENCE = 30


@dataclass
class Event:
    name: str
    id: int | None
    data: str

    def json(self):
        return json.loads(self.data)


class Events:
    """Reads server-sent events. The stream is open once this is made.

    with gm.events(campaign_id) as events:
        gm.post(...)
        assert events.next().json()["kind"] == "roll"
    """

    def __init__(self, client, url, headers=None):
        request = client.build_request("GET", url, headers=headers, timeout=httpx.Timeout(PATIENCE, read=60))
        self.response = client.send(request, stream=True)
        assert self.response.status_code == 200, (self.response.status_code, self.response.read())
        self._events = queue.Queue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        fields, rest = {}, b""
        with suppress(httpx.HTTPError):
            for chunk in self.response.iter_bytes():
                *lines, rest = (rest + chunk).split(b"\n")
                for line in lines:
                    name, _, value = line.decode().partition(":")
                    fields[name] = value.removeprefix(" ")
                    if not line:
                        if "data" in fields and fields.get("event") != "ping":
                            number = int(fields["id"]) if "id" in fields else None
                            self._events.put(Event(fields.get("event", "message"), number, fields["data"]))
                        fields = {}
        self._events.put(None)

    def next(self, timeout=PATIENCE):
        """The next event other than a ping, or None when the server has ended the stream."""
        try:
            return self._events.get(timeout=timeout)
        except queue.Empty:
            raise AssertionError(f"The stream was silent for {timeout} s.") from None

    def until(self, seq):
        """The events up to and including the one with this id."""
        events = []
        while not events or events[-1].id < seq:
            events.append(self.next())
            assert events[-1], "The stream ended."
        return events

    def rest(self):
        """Every event until the server ends the stream."""
        return list(iter(self.next, None))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self._reader.is_alive():
            with suppress(OSError, AttributeError):
                connection = self.response.extensions["network_stream"].get_extra_info("socket")
                socket.socket.shutdown(connection, socket.SHUT_RDWR)
        self._reader.join(PATIENCE)
        self.response.close()


class Account:
    """One account on a real server. `get`, `list`, `post`, `patch` and `delete` are as in `table.Person`.

    `api` is an httpx client with the token `key`, based at /api/v1. `web` is one with a signed-in session.
    """

    def __init__(self, url, name, username, *, id, key, token_id, cookies, verify=False):
        self.name, self.username, self.id = name, username, id
        self.key, self.token_id, self.cookies = key, token_id, cookies
        options = {"timeout": PATIENCE, "trust_env": False, "verify": verify}
        self.api = httpx.Client(
            base_url=f"{url}/api/v1", headers={"Authorization": f"Bearer {key}"}, **options
        )
        self.web = httpx.Client(base_url=url, cookies=cookies, **options)

    def _accepted(self, method, path, **options):
        response = self.api.request(method, path, **options)
        assert response.status_code < 300, (response.status_code, response.text)
        return response.json() if response.content else None

    def get(self, path, /, **query):
        return self._accepted("GET", path, params=query or None)

    def list(self, path, /, **query):
        return self.get(path, limit=200, **query)["results"]

    def post(self, path, /, **body):
        return self._accepted("POST", path, json=body)

    def patch(self, path, /, **body):
        return self._accepted("PATCH", path, json=body)

    def delete(self, path):
        return self._accepted("DELETE", path)

    def events(self, campaign_id, after=None):
        headers = {"Accept": "text/event-stream"} | ({} if after is None else {"Last-Event-ID": str(after)})
        return Events(self.api, f"/campaigns/{campaign_id}/events/", headers)

    def close(self):
        self.api.close()
        self.web.close()
