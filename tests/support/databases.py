"""Gives each test process and server a database of its own, copied from one that is migrated only once."""

import getpass
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path

import psycopg
from filelock import FileLock

ROOT = Path(__file__).resolve().parents[2]
# Set by `scripts/test --postgres`.
POSTGRES = os.environ.get("BOONKEEPER_TEST_POSTGRES", "")


def server_environment(data, database_url="", **more):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("BOONKEEPER_")}
    own = {"BOONKEEPER_DATA": str(data), "DATABASE_URL": database_url, "BOONKEEPER_RATE_LIMIT": "0"}
    own["BOONKEEPER_BACKUPS"] = "0"
    return inherited | own | {"DJANGO_SETTINGS_MODULE": "boonkeeper.settings"} | more


def new_database(data, postgres, migrated):
    """The DATABASE_URL of a new database: in the cluster at the URL `postgres`, or else SQLite in `data`."""
    sources = sorted([*ROOT.glob("*/migrations/0*.py"), *ROOT.glob("boonkeeper/**/migrations/0*.py")])
    schema = b"".join(file.read_bytes() for file in [*sources, ROOT / "requirements.txt"])
    template = f"template_{hashlib.sha256(schema).hexdigest()[:16]}"
    cache = Path(tempfile.gettempdir(), f"boonkeeper-tests-{getpass.getuser()}", template)
    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(cache / "lock"):
        if postgres:
            return _new_postgres(postgres, template if migrated else "template0", cache)
        if migrated:
            if not (cache / "done").exists():
                _migrate(cache, "")
                (cache / "done").touch()
            for file in cache.glob("boonkeeper.sqlite3*"):
                shutil.copy(file, data)
        return ""


def _new_postgres(url, template, scratch):
    cluster, name = url.rpartition("/")[0], f"server_{uuid.uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as admin:
        if not admin.execute("SELECT 1 FROM pg_database WHERE datname = %s", [template]).fetchone():
            admin.execute(f"CREATE DATABASE {template}")
            _migrate(scratch, f"{cluster}/{template}")
        admin.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return f"{cluster}/{name}"


def _migrate(data, url):
    command = [sys.executable, ROOT / "manage.py", "migrate", "--skip-checks", "-v0"]
    subprocess.run(command, env=server_environment(data, url), check=True)
