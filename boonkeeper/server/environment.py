"""What the operator chose, read for the settings. Nothing here writes a file."""

import os
import re
import secrets
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import platformdirs

NO_LIBPQ = (
    "DATABASE_URL needs PostgreSQL's client library, and none is on this machine. "
    "Install libpq: on Debian or Raspberry Pi OS, with sudo apt install libpq5."
)
USUAL_DAILY_BACKUPS = 5


def data_folder() -> Path:
    chosen = os.environ.get("BOONKEEPER_DATA") or platformdirs.user_data_dir("boonkeeper", False)
    return Path(chosen).expanduser().absolute()


def stored_secret(file: Path) -> str:
    """The secret in this file, or "" if it is missing or damaged."""
    try:
        text = file.read_text("ascii").strip()
    except (OSError, ValueError):
        return ""
    return text if text.isprintable() else ""


def secret(file: Path) -> str:
    """A new secret is only in memory, until `folder.prepare` keeps it."""
    return os.environ.get("BOONKEEPER_SECRET_KEY") or stored_secret(file) or secrets.token_urlsafe(48)


def address(variable: str, called: str) -> str:
    """Spelled as a browser spells an origin, then any subpath, with no slash at the end."""
    typed = os.environ.get(variable, "").strip()
    if not typed:
        return ""
    try:
        url = urlsplit(typed)
        host = (url.hostname or "").encode("idna").decode()
        usual_port = {"http": 80, "https": 443}[url.scheme]
        port = "" if url.port in (None, usual_port) else f":{url.port}"
        plain = re.fullmatch(r"[\w.:-]+(/[\w.~-]+)*/*", host + url.path, re.ASCII)
        if plain and not (url.query or url.fragment or url.username):
            return f"{url.scheme}://{f'[{host}]' if ':' in host else host}{port}{url.path.rstrip('/')}"
    except (KeyError, ValueError):
        pass
    raise SystemExit(f"{called} must look like https://example.org or http://example.org:8000/games.")


def daily_backups() -> int:
    typed = os.environ.get("BOONKEEPER_BACKUPS", "").strip().lower() or str(USUAL_DAILY_BACKUPS)
    if typed in ("off", "no", "false"):
        return 0
    if not typed.isdecimal():
        raise SystemExit("BOONKEEPER_BACKUPS must be the number of daily backups to keep, or 0 for none.")
    return int(typed)


def database(folder: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": str(folder / "boonkeeper.sqlite3"),
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                # On macOS a plain fsync leaves the write in the drive's cache. Others ignore `fullfsync`.
                "init_command": "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    try:
        chosen = dict(dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True))
    except ValueError:
        chosen = {}
    if chosen.get("ENGINE") != "django.db.backends.postgresql":
        raise SystemExit("DATABASE_URL must look like postgres://USER:PASSWORD@HOST:5432/NAME.")
    try:
        import_module("psycopg")
    except ImportError:
        raise SystemExit(NO_LIBPQ) from None
    # Without these, a database that vanishes from the network holds a thread for many minutes.
    patience = {"connect_timeout": 5, "keepalives_idle": 15, "keepalives_interval": 5, "keepalives_count": 3}
    options: Any = chosen.get("OPTIONS", {})
    return chosen | {"OPTIONS": patience | {"tcp_user_timeout": 30_000} | options}
