"""A backup is one zip file: the server's secret, and each table as lines of JSON.

Tables are read and written as their migrations describe them, not as today's models do. So a backup can be
taken before an upgrade, restored by any later release, and moved between SQLite and PostgreSQL.
"""

import base64
import json
import os
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.db import DataError, IntegrityError, connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from campaign.recording.transactions import give_way, snapshot

FORMAT = 1
MANIFEST = "boonkeeper-backup.json"
DRAFT = ".part"
UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, TypeError, ValueError, ValidationError)


def sqlite_file() -> Path | None:
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def own_folder() -> Path:
    """Where the server keeps those that it takes by itself."""
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(0o700, exist_ok=True)
    return folder


def write_through(handle: int) -> None:
    """Put a file on the disk itself. On macOS, `fsync` leaves it in the drive's cache."""
    os.fsync(handle)
    if sys.platform == "darwin":
        import fcntl

        # A network share refuses it.
        with suppress(OSError):
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)


def known_migrations(loader: MigrationLoader, applied: Iterable[Any], what: str) -> list[Any]:
    keys = sorted(map(tuple, applied))
    if any(key not in loader.graph.nodes for key in keys):
        raise CommandError(f"{what} is from a newer Boonkeeper. Upgrade, and try again. Nothing was changed.")
    return keys


def write(file: Path) -> None:
    """The file appears whole or not at all. It replaces an earlier backup, and nothing else."""
    if file.exists() and not (file.is_file() and (file.stat().st_size == 0 or _is_backup(file))):
        raise CommandError(f"{file} exists and is not a backup. Choose another name.")
    if not file.parent.is_dir():
        raise CommandError(f"There is no folder {file.parent}.")
    try:
        _write_aside_and_move(file)
    except OSError as error:
        raise CommandError(f"Cannot write {file}: {error.strerror}. No backup was made.") from None


def _write_aside_and_move(file: Path) -> None:
    handle, draft = tempfile.mkstemp(DRAFT, file.name[:50], file.parent)
    try:
        with open(handle, "wb") as out:
            with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive, snapshot():
                _write_tables(archive)
            out.flush()
            write_through(handle)
        os.replace(draft, file)
    finally:
        Path(draft).unlink(missing_ok=True)


def restore(file: Path) -> str:
    """Fill an empty database, all or nothing, and give the secret that goes with it."""
    try:
        with zipfile.ZipFile(file) as archive:
            manifest = json.loads(archive.read(MANIFEST))
            if manifest["format"] != FORMAT:
                raise CommandError(f"{file} is from a newer Boonkeeper. Upgrade, and try again.")
            secret = str(manifest["secret"])
            with _all_or_nothing():
                _read_tables(archive, manifest)
            return secret
    except (*UNREADABLE, DataError, IntegrityError):
        raise CommandError(
            f"{file} is damaged, or is not a Boonkeeper backup. Nothing was changed."
        ) from None


def is_current(file: Path, model: type[models.Model]) -> bool:
    """Whether no row of this model has been made or deleted since that backup."""
    try:
        with zipfile.ZipFile(file) as archive:
            about = json.loads(archive.read(MANIFEST))["tables"][model._meta.db_table]
        # PostgreSQL's sequences ignore a snapshot, so the last id may be of a row that the backup lacks.
        return about["last_id"] == _last_id(model) and about["rows"] == model._base_manager.count()
    except UNREADABLE:
        return False


def _is_backup(file: Path) -> bool:
    return zipfile.is_zipfile(file) and zipfile.Path(file, MANIFEST).exists()


@contextmanager
def _all_or_nothing() -> Iterator[None]:
    file = sqlite_file()
    if file is None:
        with transaction.atomic():
            yield
        return
    # SQLite cannot migrate inside a transaction, so the file is built aside and then moved in.
    with tempfile.TemporaryDirectory(dir=file.parent) as aside:
        connection.close()
        connection.settings_dict["NAME"] = draft = os.path.join(aside, file.name)
        try:
            yield
        finally:
            connection.close()
            connection.settings_dict["NAME"] = str(file)
        os.replace(draft, file)


def _tables(loader: MigrationLoader, migrations: list[Any]) -> dict[str, Any]:
    every = loader.project_state(migrations).apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in every if model._meta.managed and not model._meta.proxy}


def _batch_size(model: Any) -> int:
    return 10 if any(isinstance(field, models.BinaryField) for field in model._meta.fields) else 500


def _plain(value: Any) -> str:
    """What a field's `to_python` reads back."""
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _write_tables(archive: zipfile.ZipFile) -> None:
    loader = MigrationLoader(connection)
    migrations = known_migrations(loader, loader.applied_migrations, "This database")
    encode = json.JSONEncoder(default=_plain, separators=(",", ":")).encode
    tables = {}
    for table, model in _tables(loader, migrations).items():
        columns = [field.attname for field in model._meta.local_concrete_fields]
        rows = 0
        with archive.open(f"tables/{table}.jsonl", "w", force_zip64=True) as out:
            for row in model._base_manager.order_by().values_list(*columns).iterator(_batch_size(model)):
                out.write(f"{encode(row)}\n".encode())
                rows += 1
                give_way()
        tables[table] = {"columns": columns, "rows": rows, "last_id": _last_id(model)}
    manifest = {"format": FORMAT, "secret": settings.SECRET_KEY, "migrations": migrations, "tables": tables}
    archive.writestr(MANIFEST, json.dumps(manifest, indent=1))


def _read_tables(archive: zipfile.ZipFile, manifest: dict[str, Any]) -> None:
    executor = MigrationExecutor(connection)
    migrations = known_migrations(executor.loader, manifest["migrations"], "That backup")
    every_step = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    executor.migrate(
        migrations, [step for step in every_step if (step[0].app_label, step[0].name) in migrations]
    )
    tables, quote = _tables(executor.loader, migrations), connection.ops.quote_name
    # Foreign keys are checked at the commit, so the order of tables does not matter.
    with transaction.atomic(), connection.cursor() as cursor:
        if not sqlite_file():
            # The migrations, in this same transaction, have made some of them immediate.
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")
        for table, model in tables.items():
            about = manifest["tables"][table]
            by_name = {field.attname: field for field in model._meta.local_concrete_fields}
            fields = [by_name[column] for column in about["columns"]]
            names, blanks = (
                ", ".join(quote(field.column) for field in fields),
                ", ".join(["%s"] * len(fields)),
            )
            cursor.execute(f"DELETE FROM {quote(table)}")
            with archive.open(f"tables/{table}.jsonl") as lines:
                while batch := list(islice(lines, _batch_size(model))):
                    rows = [list(map(_stored, fields, json.loads(line))) for line in batch]
                    cursor.executemany(f"INSERT INTO {quote(table)} ({names}) VALUES ({blanks})", rows)
            if about["last_id"]:
                _set_last_id(model, about["last_id"])


def _stored(field: Any, value: Any) -> Any:
    # A column that cannot be NULL can still hold JSON's null.
    if value is None and field.null:
        return None
    return field.get_db_prep_value(field.to_python(value), connection)


def _last_id(model: Any) -> int | None:
    """It may be past every row. The history still names rows that undo deleted, so no id may come again."""
    if not model._meta.auto_field:
        return None
    with connection.cursor() as cursor:
        if sqlite_file():
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
        else:
            column = [model._meta.db_table, model._meta.pk.column]
            cursor.execute("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", column)
        return cursor.fetchone()[0]


def _set_last_id(model: Any, last_id: int) -> None:
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if sqlite_file():
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last_id])
        else:
            values = [table, model._meta.pk.column, last_id]
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", values)
