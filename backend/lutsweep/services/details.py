"""One result row, with the jobs behind it."""

from dataclasses import dataclass
from typing import get_args

from sqlalchemy import Connection, select

from lutsweep.artifacts import ArtifactStore
from lutsweep.confinement.tool_folder import LOG
from lutsweep.db import live_logs
from lutsweep.db.tables import JobRecord, PointJob, PointRecord, ResultRecord
from lutsweep.domain.jobs import Stage
from lutsweep.domain.points import Point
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

    def job(self, stage: Stage, seed: int | None = None) -> Job | None:
        return next((job for job in self.jobs if (job.stage, job.seed) == (stage, seed)), None)

    @property
    def sources(self) -> dict[str, str]:
        """What was synthesised, then what only the simulation read, under the author's names."""
        files = (file for job in reversed(self.jobs) for file in job.files.items())
        return {as_uploaded(path): digest for path, digest in files}

    @property
    def tools(self) -> dict[str, str]:
        return {tool: version for job in self.jobs for tool, version in job.tools.items()}


def measurement(connection: Connection, result_id: int) -> Measurement:
    found = connection.execute(
        select(ResultRecord.point_key, ResultRecord.position, PointRecord.definition)
        .add_columns(*_COLUMNS.values())
        .join(PointRecord)
        .where(ResultRecord.id == result_id)
    ).one_or_none()
    if found is None:
        raise NotFoundError(f"There is no result {result_id}.")
    simulations = Point.model_validate(found.definition).simulations
    simulation = simulations[found.position].job if simulations else None
    records = connection.execute(
        select(JobRecord.__table__)
        .join(PointJob)
        .where(PointJob.point_key == found.point_key)
        .where((JobRecord.stage != "simulate") | (JobRecord.key == simulation))
    )
    jobs = [
        Job.model_validate(
            {name: record[name] for name in JobView.model_fields if name in record}
            | {
                "seed": record["spec"].get("seed"),
                "tools": record["spec"]["tools"],
                "artifacts": sorted(record["artifacts"] or {}),
                "digests": record["artifacts"] or {},
            }
        )
        for record in records.mappings()
    ]
    jobs.sort(key=lambda job: (get_args(Stage).index(job.stage), job.seed or 0))
    return Measurement(ResultView(**{name: getattr(found, name) for name in _COLUMNS}), jobs)


def detail(connection: Connection, result_id: int) -> ResultDetail:
    found = measurement(connection, result_id)
    return ResultDetail(**dict(found.row), jobs=list(found.jobs), sources=list(found.sources))


def source(store: ArtifactStore, found: Measurement, path: str) -> bytes:
    if path not in found.sources:
        raise NotFoundError(f"Result {found.row.id} has no source named {path!r}.")
    return store.get(found.sources[path])


def artifact_digest(connection: Connection, job_key: str, name: str) -> str:
    artifacts = connection.scalar(select(JobRecord.artifacts).where(JobRecord.key == job_key))
    if not artifacts or name not in artifacts:
        raise NotFoundError(f"Job {job_key[:12]} has no file named {name!r}.")
    return str(artifacts[name])


def log_tail(connection: Connection, store: ArtifactStore, job_key: str) -> bytes:
    job = connection.execute(select(JobRecord.artifacts).where(JobRecord.key == job_key)).first()
    if job is None:
        raise NotFoundError(f"There is no job {job_key[:12]}.")
    if (live := live_logs.read(connection, job_key)) is not None:
        return live
    if job.artifacts and LOG in job.artifacts:
        return store.get(job.artifacts[LOG])[-live_logs.TAIL_BYTES :]
    return b""
