"""A backup: a zip file of every table, as of one instant, and of every stored file."""

import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from alembic import command
from pydantic import BaseModel, ValidationError
from sqlalchemy import Connection, Engine, func, select, text

from lutsweep.artifacts import ArtifactLostError, ArtifactStore
from lutsweep.db import copying, migrate
from lutsweep.errors import InvalidRequestError, LutsweepError

FORMAT = 1
MANIFEST = "lutsweep-backup.json"
ARTIFACTS = "artifacts/"
PIECE_BYTES = 2**20

_FILES_OF_JOBS = text("SELECT value FROM jobs, jsonb_each_text(artifacts) WHERE value IS NOT NULL")


class _Versioned(BaseModel):
    format: int
    lutsweep: str


class Table(BaseModel):
    columns: list[str]
    rows: int


class Manifest(_Versioned):
    made_at: datetime
    database_schema: str
    tables: dict[str, Table]
    """In an order in which they can be filled."""
    sequences: dict[str, int]
    artifacts: int
    lost_artifacts: list[str]
    """Those that were damaged or missing in the store, and that are therefore left out."""

    @property
    def summary(self) -> str:
        rows = sum(table.rows for table in self.tables.values())
        return f"{rows:,} rows of {len(self.tables)} tables and {self.artifacts:,} artifacts"


def back_up(engine: Engine, store: ArtifactStore, path: Path) -> Manifest:
    """Jobs may run meanwhile: a file is stored before any row names it, so none can be missed."""
    with engine.connect() as connection, _new_archive(path) as archive:
        connection.execution_options(isolation_level="REPEATABLE READ", postgresql_readonly=True)
        connection.detach()  # closing it then frees the lock
        connection.execute(select(func.pg_advisory_lock_shared(migrate.UPKEEP_LOCK)))
        connection.commit()  # the snapshot must not be from before the wait
        made_at = datetime.now(UTC)
        if (schema := migrate.schema_of(connection)) is None:
            raise LutsweepError("This database is empty, so there is nothing to back up.")
        tables = {
            name: _save_table(connection, archive, name, columns)
            for name, columns in copying.tables(connection).items()
        }
        sequences = copying.sequences(connection)
        lost = set(connection.scalars(_FILES_OF_JOBS))
        connection.commit()

        for file in store.listing():
            try:
                archive.writestr(ARTIFACTS + file.digest, store.get(file.digest))
                lost.discard(file.digest)
            except ArtifactLostError:
                lost.add(file.digest)
        manifest = Manifest(
            format=FORMAT,
            lutsweep=version("lutsweep"),
            made_at=made_at,
            database_schema=schema,
            tables=tables,
            sequences=sequences,
            artifacts=len(_artifacts(archive)),
            lost_artifacts=sorted(lost),
        )
        archive.writestr(MANIFEST, manifest.model_dump_json(indent=2))
    return manifest


def verify(path: Path) -> Manifest:
    """Reads all of it against its checksums."""
    try:
        with ZipFile(path) as archive:
            manifest = _manifest(path, archive)
            if damaged := archive.testzip():
                raise BadZipFile(f"{damaged} fails its checksum")
            members = set(archive.namelist())
            if len(_artifacts(archive)) != manifest.artifacts or not members.issuperset(
                map(_member, manifest.tables)
            ):
                raise BadZipFile("some of its files are missing")
    # A wrong bit in a zip file's headers shows as any of these.
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        reason = "its manifest is invalid" if isinstance(error, ValidationError) else error
        raise InvalidRequestError(
            f"{path} is damaged, cut short or not a backup: {reason}. Nothing was changed."
        ) from None
    return manifest


def restore(
    engine: Engine, store: ArtifactStore, path: Path, manifest: Manifest, *, replace: bool
) -> None:
    """Takes what `verify` gave. The tables change in one transaction, and files are only added."""
    with engine.begin() as connection, ZipFile(path) as archive:
        if others := copying.other_clients(connection):
            raise LutsweepError(
                f"The database has {others} other connection{'s' * (others > 1)}. "
                "Stop the API and the workers first."
            )
        connection.execute(select(func.pg_advisory_xact_lock(migrate.UPKEEP_LOCK)))
        if not replace and (filled := copying.filled_tables(connection)):
            raise InvalidRequestError(
                f"This installation has data already, in {', '.join(filled)}. Nothing was changed. "
                "Restore into an empty one, or add --force to replace all of it."
            )
        copying.drop_tables(connection)
        command.upgrade(migrate.alembic_config(connection), manifest.database_schema)
        copying.empty_tables(connection)  # of what a migration may have put in
        for name, table in manifest.tables.items():
            with archive.open(_member(name)) as file:
                pieces = iter(partial(file.read, PIECE_BYTES), b"")
                copying.write(connection, name, table.columns, pieces)
        copying.set_sequences(connection, manifest.sequences)
        migrate.upgrade(connection)
        connection.exec_driver_sql("ANALYZE")
        for name in _artifacts(archive):
            store.put(archive.read(name))


@contextmanager
def _new_archive(path: Path) -> Iterator[ZipFile]:
    """Only its owner can ever read it, and it has its name only once it is whole."""
    with TemporaryDirectory(dir=path.parent, prefix=f"{path.name}.partial-") as folder:
        staged = Path(folder, path.name)
        staged.touch(mode=0o600)
        with staged.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                yield archive
            os.fsync(file.fileno())
        staged.replace(path)


def _save_table(connection: Connection, archive: ZipFile, name: str, columns: list[str]) -> Table:
    rows = 0
    with archive.open(_member(name), "w", force_zip64=True) as file:
        for row in copying.read(connection, name, columns):
            file.write(row)
            rows += 1
    return Table(columns=columns, rows=rows)


def _manifest(path: Path, archive: ZipFile) -> Manifest:
    if MANIFEST not in archive.namelist():
        raise BadZipFile(f"it has no {MANIFEST}")
    content = archive.read(MANIFEST)
    maker = _Versioned.model_validate_json(content)
    manifest = Manifest.model_validate_json(content) if maker.format <= FORMAT else None
    if manifest is None or manifest.database_schema not in migrate.known_schemas():
        raise InvalidRequestError(
            f"{path} was made by a newer lutsweep ({maker.lutsweep}). Nothing was changed. "
            "Upgrade lutsweep to restore it."
        )
    return manifest


def _member(table: str) -> str:
    return f"tables/{table}.tsv"


def _artifacts(archive: ZipFile) -> list[str]:
    return [name for name in archive.namelist() if name.startswith(ARTIFACTS)]
