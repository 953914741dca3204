"""Many streams, and many writers."""

import json
import resource
import socket
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from bench.tables import BenchTable, bench_table
from bench.timing import Figure, Wire, process_status, timed

WRITERS, WRITES_EACH = 32, 50


class Streams:
    """Open API streams, as the GM and the players in turn."""

    def __init__(self, table: BenchTable, count: int) -> None:
        self.table, self.sockets, self.roller = table, [], Wire(table.server.port, table.players[0])
        accounts = [table.gm, *table.players]
        for number in range(count):
            stream = socket.create_connection(("127.0.0.1", table.server.port), timeout=60)
            token = f"Authorization: Bearer {accounts[number % len(accounts)].key}"
            stream.sendall(
                f"GET /api/v1{table.path}/events/ HTTP/1.1\r\nHost: localhost\r\n{token}\r\n\r\n".encode()
            )
            self._read_until(stream, b" 200 ")
            self.sockets.append(stream)

    @staticmethod
    def _read_until(stream: socket.socket, wanted: bytes) -> None:
        heard = b""
        while wanted not in heard:
            if not (more := stream.recv(65536)):
                raise RuntimeError(f"A stream ended after {heard[:200]!r}")
            heard += more

    def roll_and_hear(self) -> None:
        seq = json.loads(self.roller.api(f"{self.table.scene}/rolls/", self.table.roll))["entry"]
        for stream in self.sockets:
            self._read_until(stream, f"id: {seq}\n".encode())

    def __enter__(self) -> "Streams":
        return self

    def __exit__(self, *_: object) -> None:
        for stream in self.sockets:
            stream.close()


def writers() -> Iterator[Figure]:
    with bench_table(boons=1) as table:

        def write(_: int) -> int:
            wire, errors = Wire(table.server.port, table.players[0]), 0
            for _ in range(WRITES_EACH):
                try:
                    wire.api(f"{table.scene}/rolls/", table.roll)
                except (RuntimeError, OSError):
                    errors += 1
            return errors

        def latest() -> int:
            return int(table.gm.get(f"{table.path}/history/", limit=1)["results"][0]["seq"])

        before, start, total = latest(), time.perf_counter(), WRITERS * WRITES_EACH
        with ThreadPoolExecutor(WRITERS) as pool:
            errors = sum(pool.map(write, range(WRITERS)))
        note = f"{total} rolls, {total / (time.perf_counter() - start):.0f} a second"
        yield Figure(
            "32 writers on SQLite: errors or lost rolls", max(errors, before + total - latest()), "", 0, note
        )


def streams() -> Iterator[Figure]:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))
    with bench_table(boons=1) as table, Streams(table, 1000) as crowd:
        pid, note = table.server.process.pid, f"a roll reaches all in {timed(crowd.roll_and_hear):.0f} ms"
        yield Figure("1,000 streams: memory", process_status(pid, "VmRSS") * 1024 / 1e6, " MB", 150, note)
        yield Figure("1,000 streams: threads", process_status(pid, "Threads"), "", 24)
        yield Figure("1,000 streams: exit after SIGTERM", timed(table.server.stop) / 1000, " s", 2)
