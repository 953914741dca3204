"""A throwaway PostgreSQL cluster on loopback. Run as a module, it wraps the command that it is given."""

import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.programs import find
from tests.support.server import free_port

# PostgreSQL will not run as root.
AS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0


class Cluster:
    def __init__(self, folder):
        self._folder, self._port, password = folder, free_port(), secrets.token_hex(16)
        self.url = f"postgres://tests:{password}@127.0.0.1:{self._port}/postgres"
        (folder / "password").write_text(password)
        if AS_ROOT:
            for path in (folder, folder / "password"):
                shutil.chown(path, "nobody")
        locale = "C.UTF-8" if sys.platform == "linux" else "en_US.UTF-8"
        access = ["--username=tests", "--pwfile=password", "--auth=scram-sha-256"]
        self._run("initdb", "--no-sync", "--encoding=UTF8", f"--locale={locale}", *access)

    def _run(self, program, *arguments, check=True):
        command = [Path(find("initdb")).resolve().with_name(program), "-D", "data", *arguments]
        user = "nobody" if AS_ROOT else None
        done = subprocess.run(command, cwd=self._folder, user=user, capture_output=True, text=True)
        assert not check or done.returncode == 0, done.stderr

    def start(self):
        # Its data need only outlive a process, never a power cut.
        settings = f"-h 127.0.0.1 -p {self._port} -F -c unix_socket_directories= -c max_connections=300"
        self._run("pg_ctl", "start", "--wait", "--log=log", "-o", settings)

    def stop(self):
        """As a crash would."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate", check=False)


@contextmanager
def running_cluster():
    with tempfile.TemporaryDirectory(prefix="boonkeeper-postgres-") as folder:
        cluster = Cluster(Path(folder))
        try:
            cluster.start()
            yield cluster
        finally:
            cluster.stop()


if __name__ == "__main__":
    if not find("initdb"):
        sys.exit("PostgreSQL is not installed.")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with running_cluster() as cluster:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"BOONKEEPER_TEST_POSTGRES": cluster.url}))
