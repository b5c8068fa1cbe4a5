"""Deletes the bulky files of old jobs, and the files that nothing names."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from pydantic import Field
from sqlalchemy import Connection, Text, cast, column, func, select, table, text, update

from lutsweep.artifacts import ArtifactLostError, ArtifactStore
from lutsweep.confinement.tool_folder import LOG
from lutsweep.context import Context
from lutsweep.db.migrate import UPKEEP_LOCK
from lutsweep.db.tables import JobRecord
from lutsweep.domain.base import Model
from lutsweep.domain.jobs import ACTIVE_STATES
from lutsweep.errors import LutsweepError

# No figure, page or later job is made from these.
BULKY = (LOG, "chosen.json", "mapped.json")
COMMANDS = "commands.txt"
"""The lines of a deleted log that say how each tool was run, which a bundle needs."""
# A file is stored a little before any row names it.
GRACE = timedelta(hours=1)
BATCH = 500

_JSON_COLUMNS = text(
    "SELECT table_name, column_name FROM information_schema.columns "
    "WHERE table_schema = current_schema() AND data_type IN ('json', 'jsonb')"
)


class UpkeepRunningError(LutsweepError):
    code = "upkeep_running"
    http_status = 409


class CleanUp(Model):
    older_than_days: int = Field(default=30, ge=0, le=36_500, description="0 stands for an hour.")
    dry_run: bool = False


class Deleted(Model):
    files: int
    bytes: int


def clean_up(context: Context, request: CleanUp) -> Deleted:
    """Rows let go of their files first, so that stopping part way leaves no broken link."""
    store = context.store
    before = datetime.now(UTC) - max(timedelta(days=request.older_than_days), GRACE)
    with context.engine.begin() as guard:
        if not guard.scalar(select(func.pg_try_advisory_xact_lock(UPKEEP_LOCK))):
            raise UpkeepRunningError("A backup or another clean-up is running. Try again after it.")
        needed = set(_needed_by_jobs(context, guard, before, dry_run=request.dry_run))
        needed.update(_named_elsewhere(guard))
        sizes = [
            file.size
            for file in store.listing()
            if file.digest not in needed
            and file.written_at < before
            and (request.dry_run or store.delete(file.digest, unless_written_after=before))
        ]
    return Deleted(files=len(sizes), bytes=sum(sizes))


def _needed_by_jobs(
    context: Context, reader: Connection, before: datetime, *, dry_run: bool
) -> Iterator[str]:
    """A deleted file keeps its name in its job, with no digest, so pages can say it is gone."""
    is_old = (JobRecord.finished_at < before) & JobRecord.state.not_in(ACTIVE_STATES)
    jobs = select(JobRecord.key, JobRecord.artifacts, is_old).execution_options(yield_per=BATCH)
    for key, artifacts, old in reader.execute(jobs):
        files = dict(artifacts or {})
        if old and (bulky := [name for name in BULKY if files.get(name)]):
            if LOG in bulky and not dry_run:
                files[COMMANDS] = _keep_commands(context.store, files[LOG])
            files |= dict.fromkeys(bulky)
            if not dry_run:
                with context.engine.begin() as writer:  # unless it has been run again since
                    unchanged = update(JobRecord).where(JobRecord.key == key, is_old)
                    writer.execute(unchanged.values(artifacts=files))
        yield from filter(None, files.values())


def _keep_commands(store: ArtifactStore, log: str) -> str | None:
    try:
        return store.put(b"".join(re.findall(rb"(?m)^\$ .*\n", store.get(log))))
    except ArtifactLostError:
        return None


def _named_elsewhere(connection: Connection) -> Iterator[str]:
    """Every hash in any other JSON, so that a table added later cannot lose its files."""
    for owner, name in connection.execute(_JSON_COLUMNS).all():
        if (owner, name) != (JobRecord.__tablename__, "artifacts"):
            texts = select(cast(column(name), Text)).select_from(table(owner))
            for content in connection.scalars(texts.execution_options(yield_per=BATCH)):
                yield from re.findall(r'"([0-9a-f]{64})"', content or "")
