"""One result row, with the jobs behind it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import get_args

from sqlalchemy import Connection, RowMapping, select

from lutsweep.artifacts import ArtifactStore
from lutsweep.confinement.tool_folder import LOG
from lutsweep.db import live_logs
from lutsweep.db.connection import among
from lutsweep.db.imports import ImportRecord
from lutsweep.db.tables import JobRecord, PointJob, PointRecord, ResultRecord
from lutsweep.domain.jobs import Stage
from lutsweep.domain.points import Point
from lutsweep.domain.transfer import Provenance
from lutsweep.errors import NotFoundError
from lutsweep.reading.layout import as_uploaded
from lutsweep.services.views import JobView, ResultDetail, ResultView

_COLUMNS = {name: ResultRecord.__table__.c[name] for name in ResultView.model_fields}


class Job(JobView):
    digests: dict[str, str]
    """Of its artifacts, by name."""

    @property
    def files(self) -> dict[str, str]:
        """The digests of the files that it was given, by their paths in its folder."""
        design = self.spec.get("design", {})
        others = design.get("upload", {}).get("others", [])
        files = [*design.get("sources", []), *others, *self.spec.get("bench", [])]
        return {file["path"]: file["digest"] for file in files}


@dataclass(frozen=True)
class Measurement:
    row: ResultView
    jobs: list[Job]
    variant_rank: int
    provenance: Provenance | None
    """An imported row has this in place of jobs."""

    def job(self, stage: Stage, seed: int | None = None) -> Job | None:
        return next((job for job in self.jobs if (job.stage, job.seed) == (stage, seed)), None)

    @property
    def sources(self) -> dict[str, str]:
        """What was synthesised, then what only the simulation read, under the author's names."""
        if self.provenance:
            return dict(sorted(self.provenance.sources.items()))
        files = (file for job in reversed(self.jobs) for file in job.files.items())
        return {as_uploaded(path): digest for path, digest in files}

    @property
    def tools(self) -> dict[str, str]:
        stages = self.provenance.tools.values() if self.provenance else (j.tools for j in self.jobs)
        return {tool: version for tools in stages for tool, version in tools.items()}


def measurement(connection: Connection, result_id: int) -> Measurement:
    for found in measurements(connection, [result_id]):
        return found
    raise NotFoundError(f"There is no result {result_id}.")


def measurements(connection: Connection, result_ids: Sequence[int]) -> Iterator[Measurement]:
    rows = connection.execute(
        select(ResultRecord.point_key, ResultRecord.position, ResultRecord.variant_rank)
        .add_columns(PointRecord.definition, ImportRecord.provenance, *_COLUMNS.values())
        .join(PointRecord, PointRecord.key == ResultRecord.point_key)
        .outerjoin(ImportRecord, ImportRecord.point_key == ResultRecord.point_key)
        .where(ResultRecord.id.in_(result_ids))
    ).all()
    records = connection.execute(
        select(JobRecord.__table__, PointJob.point_key)
        .join(PointJob)
        .where(among(PointJob.point_key, {row.point_key for row in rows}))
    )
    jobs_of: dict[str, list[Job]] = defaultdict(list)
    for record in records.mappings():
        jobs_of[record["point_key"]].append(_job(record))
    for row in rows:
        simulations = Point.model_validate(row.definition).simulations
        simulation = simulations[row.position].job if simulations else None
        jobs = [j for j in jobs_of[row.point_key] if j.stage != "simulate" or j.key == simulation]
        yield Measurement(
            ResultView(**{name: getattr(row, name) for name in _COLUMNS}),
            sorted(jobs, key=lambda job: (get_args(Stage).index(job.stage), job.seed or 0)),
            row.variant_rank,
            row.provenance and Provenance.model_validate(row.provenance),
        )


def _job(record: RowMapping) -> Job:
    files = record["artifacts"] or {}
    digests = {name: digest for name, digest in files.items() if digest}
    return Job.model_validate(
        {name: record[name] for name in JobView.model_fields if name in record}
        | {
            "seed": record["spec"].get("seed"),
            "tools": record["spec"]["tools"],
            "artifacts": sorted(digests),
            "deleted": sorted(files.keys() - digests),
            "digests": digests,
        }
    )


def detail(connection: Connection, result_id: int) -> ResultDetail:
    found = measurement(connection, result_id)
    return ResultDetail(
        **dict(found.row),
        jobs=list(found.jobs),
        sources=list(found.sources),
        provenance=found.provenance,
    )


def source(store: ArtifactStore, found: Measurement, path: str) -> bytes:
    if path not in found.sources:
        raise NotFoundError(f"Result {found.row.id} has no source named {path!r}.")
    if found.provenance and not store.holds(found.sources[path]):
        raise NotFoundError(f"Result {found.row.id} was imported with only the hash of {path}.")
    return store.get(found.sources[path])


def artifact_digest(connection: Connection, job_key: str, name: str) -> str:
    artifacts = connection.scalar(select(JobRecord.artifacts).where(JobRecord.key == job_key))
    if not artifacts or name not in artifacts:
        raise NotFoundError(f"Job {job_key[:12]} has no file named {name!r}.")
    if artifacts[name] is None:
        raise NotFoundError(f"A clean-up has deleted {name} of job {job_key[:12]}.")
    return str(artifacts[name])


def log_tail(connection: Connection, store: ArtifactStore, job_key: str) -> bytes:
    job = connection.execute(select(JobRecord.artifacts).where(JobRecord.key == job_key)).first()
    if job is None:
        raise NotFoundError(f"There is no job {job_key[:12]}.")
    if (live := live_logs.read(connection, job_key)) is not None:
        return live
    if job.artifacts and LOG in job.artifacts:
        return store.get(artifact_digest(connection, job_key, LOG))[-live_logs.TAIL_BYTES :]
    return b""
