"""Backup and restore, and opening what other versions left."""

import json
import os
import random
import shutil
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from threading import Event
from zipfile import ZipFile

import pytest
from alembic import command
from rich.console import Console
from service import eventually, lutsweep, processes_of
from sqlalchemy import NullPool, create_engine, make_url

from lutsweep.artifacts import ArtifactStore
from lutsweep.db import migrate
from lutsweep.errors import LutsweepError
from lutsweep.local import database, postgres, postgres_upgrade
from lutsweep.local.home import Home
from lutsweep.services import backups
from lutsweep.settings import Settings
from lutsweep.toolchain import Toolchain

QUIET = Console(quiet=True)
REPORT = "INSERT INTO reports (name, title, owner, view) VALUES (%s, %s, 'me', '{}')"
numbers = count()


def contents(engine):
    """Every row of every table, read without the backup's own code."""
    with engine.connect() as connection:
        names = connection.exec_driver_sql(
            "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
        ).scalars()
        return {
            name: sorted(connection.exec_driver_sql(f"SELECT t::text FROM {name} t").scalars())
            for name in list(names)
        }


def files(store):
    return {file.digest: store.get(file.digest) for file in store.listing()}


def sql(engine, statement, *values):
    with engine.begin() as connection:
        connection.exec_driver_sql(statement, values)


@pytest.fixture
def new_database(service):
    def make(schema=None):
        name, url = f"backup_{next(numbers)}", make_url(service.database_url())
        sql(create_engine(url, isolation_level="AUTOCOMMIT"), f"CREATE DATABASE {name}")
        engine = create_engine(url.set(database=name), poolclass=NullPool)
        if schema:
            with engine.begin() as connection:
                command.upgrade(migrate.alembic_config(connection), schema)
        return engine

    return make


@pytest.fixture
def small(new_database, tmp_path):
    """A backup of one report and one file."""
    engine, store, path = new_database("head"), ArtifactStore(tmp_path / "a"), tmp_path / "s.zip"
    sql(engine, REPORT, "saved", "Tab\t, line\n, \\N and ①")
    store.put(b"a log")
    backups.back_up(engine, store, path)
    return engine, path


def restore(engine, path, replace=False):
    store = ArtifactStore(path.with_name("restored"))
    backups.restore(engine, store, path, backups.verify(path), replace=replace)


def test_backup_then_restore_gives_identical_rows_and_artifacts(service, area_sweep, home):
    user = {"name": "backed-up", "role": "member", "password": "correct horse battery"}
    service.api.post("/users", json=user).raise_for_status()
    path = home.with_name("all.zip")
    eventually(lambda: not service.get("/sweeps", running=True)["total"])  # of earlier tests
    before = contents(create_engine(service.database_url(), poolclass=NullPool))
    done = lutsweep(service.home, "backup", path)
    assert done.returncode == 0, done.stderr
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert "exists already" in lutsweep(service.home, "backup", path).stderr
    assert "Stop it first" in lutsweep(service.home, "restore", path, "--force").stderr

    done = lutsweep(home, "restore", path)
    assert done.returncode == 0, done.stderr
    assert not processes_of(home)
    with database.opened(Settings(home=home), QUIET, alone=True) as context:
        after = contents(context.engine)
        with context.engine.begin() as connection:
            next_id = connection.exec_driver_sql("SELECT nextval('sweeps_id_seq')").scalar()
    assert next_id > service.get("/sweeps")["items"][0]["id"]
    assert after.keys() == before.keys()
    assert after["users"] and after["results"]
    before["workers"] = after["workers"] = []  # their heartbeats go on
    assert after == before
    assert files(ArtifactStore(home / "artifacts")) == files(
        ArtifactStore(service.home / "artifacts")
    )


def test_a_teams_data_is_replaced_only_when_told(small, new_database, home):
    source, path = small
    target = new_database("head")
    sql(target, REPORT, "other", "Other")
    held, url = contents(target), target.url.render_as_string(False)
    with pytest.raises(LutsweepError, match="has data already, in reports"):
        restore(target, path)
    with target.connect(), pytest.raises(LutsweepError, match="Stop the API and the workers"):
        restore(target, path, replace=True)
    assert contents(target) == held
    assert lutsweep(home, "restore", path, "--force", database_url=url).returncode == 0
    assert contents(target) == contents(source)


def test_a_backup_is_of_one_instant_and_finds_new_tables(new_database, tmp_path):
    engine, path, stop = new_database("head"), tmp_path / "b.zip", Event()
    sql(engine, "CREATE TABLE a_later (n int); CREATE TABLE z_later (n int)")

    def write():
        with engine.connect() as connection:
            while not stop.is_set():
                for table in ("a_later", "z_later"):
                    connection.exec_driver_sql(f"INSERT INTO {table} VALUES (1)")
                connection.commit()

    with ThreadPoolExecutor() as pool:
        writing = pool.submit(write)
        try:
            made = [backups.back_up(engine, ArtifactStore(tmp_path), path) for _ in range(2)]
        finally:
            stop.set()
    writing.result()
    counts = [(each.tables["a_later"].rows, each.tables["z_later"].rows) for each in made]
    assert all(first == last for first, last in counts)
    assert counts[0] < counts[1]


def test_an_older_backup_is_migrated(new_database, tmp_path):
    old, new, path = new_database("0004"), new_database(), tmp_path / "old.zip"
    sql(old, REPORT, "old", "Old")
    backups.back_up(old, ArtifactStore(tmp_path), path)
    restore(new, path)
    assert contents(new)["reports"] == contents(old)["reports"]
    with new.connect() as connection:
        migrate.require_current(connection)


def test_damage_is_refused_or_harmless(small):
    _, path = small

    def members():
        with ZipFile(path) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    whole, expected, chance, refused = path.read_bytes(), members(), random.Random(1), 0
    for at in chance.sample(range(len(whole)), 60):
        flipped = whole[:at] + bytes([whole[at] ^ 1 << chance.randrange(8)]) + whole[at + 1 :]
        for content in (flipped, whole[:at]):
            path.write_bytes(content)
            try:
                backups.verify(path)
            except LutsweepError as error:
                assert "damaged" in str(error)
                refused += 1
            else:
                assert members() == expected
    assert refused > 80


@pytest.mark.parametrize("change", [{"format": 2, "tables": None}, {"database_schema": "9999"}])
def test_a_newer_backup_is_refused(small, change):
    newer = small[1].with_name("newer.zip")
    with ZipFile(small[1]) as archive, ZipFile(newer, "w") as copy:
        manifest = json.loads(archive.read(backups.MANIFEST)) | change
        copy.writestr(backups.MANIFEST, json.dumps(manifest))
    with pytest.raises(LutsweepError, match="made by a newer lutsweep"):
        backups.verify(newer)


def test_lost_artifacts_are_named_and_left_out(new_database, tmp_path):
    store = ArtifactStore(tmp_path / "a")
    digest = store.put(b"a netlist")
    next(tmp_path.rglob("*.gz")).write_bytes(b"rot")
    engine = new_database("0001")
    job = "INSERT INTO jobs (key, stage, spec, state, priority, artifacts)"
    sql(engine, f"{job} VALUES ('k', 'route', '{{}}', 'done', 0, %s)", '{"log.txt": "missing"}')
    manifest = backups.back_up(engine, store, tmp_path / "b.zip")
    assert (manifest.artifacts, manifest.lost_artifacts) == (0, [digest, "missing"])


def test_up_refuses_a_newer_schema_and_changes_nothing(home):
    settings = Settings(home=home)
    with database.opened(settings, QUIET, alone=True) as context:
        sql(context.engine, "CREATE TABLE alembic_version AS SELECT '9999'::text AS version_num")
    done = lutsweep(home, "up", "--port", 0)
    assert (done.returncode, "last used by a newer lutsweep" in done.stderr) == (1, True)
    with database.opened(settings, QUIET, alone=True) as context:
        assert contents(context.engine) == {"alembic_version": ["(9999)"]}

    (home / "postgres/PG_VERSION").write_text("99\n")
    with pytest.raises(LutsweepError, match="newer lutsweep: it has PostgreSQL 99"):
        postgres_upgrade.upgrade_data_folder(settings, Home(home), QUIET)


@contextmanager
def old_server(home, toolchain):
    folder = Home(home)
    postgres.create(home / "postgres", toolchain)
    program = [toolchain.server("postgres")]
    server, url = postgres.start_server(program, home / "postgres", folder.logs, toolchain)
    try:
        server.wait_until(lambda: postgres.answers(url, toolchain))
        yield create_engine(url, poolclass=NullPool)
    finally:
        server.stop()


def test_a_folder_of_an_older_postgresql_opens_whole(small, home, monkeypatch):
    """OLD_POSTGRESQL, a prefix with an older major version, makes this download that one too."""
    settings = Settings(home=home)
    toolchain = Toolchain.of(settings)
    with monkeypatch.context() as patch:
        if prefix := os.environ.get("OLD_POSTGRESQL"):
            patch.setattr(Toolchain, "server", lambda _, name: f"{prefix}/bin/{name}")
        with old_server(home, toolchain) as engine:
            restore(engine, small[1])
    major = int((home / "postgres/PG_VERSION").read_text())
    with monkeypatch.context() as patch:
        if not prefix:
            patch.setattr(postgres_upgrade, "MAJOR", major + 1)
            patch.setattr(
                postgres_upgrade, "_install_server", lambda *_: toolchain.server("postgres")
            )
        postgres_upgrade.upgrade_data_folder(settings, Home(home), QUIET)
    assert (home / f"postgres-{major}").is_dir()

    shutil.move(home / "postgres", home / "postgres.upgraded")  # as if killed before the last step
    with database.opened(settings, QUIET, alone=True) as context:
        assert contents(context.engine) == contents(small[0])
