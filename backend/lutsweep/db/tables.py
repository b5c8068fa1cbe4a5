"""The schema. Change it only together with a migration."""

from datetime import datetime
from typing import Any, ClassVar

from sqlalchemy import (
    BigInteger,
    Computed,
    DateTime,
    Double,
    ForeignKey,
    Index,
    MetaData,
    Text,
    UniqueConstraint,
    func,
    text,
)
from sqlalchemy.dialects.postgresql import ARRAY, JSON, JSONB
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

Json = dict[str, Any]

SORTED_BY_INDEX = (
    *("core", "variant_rank", "algorithm", "status", "luts", "ffs", "brams", "dsps"),
    *("logic_levels", "fmax_mhz", "cycles_per_block", "latency_cycles", "throughput_mbps"),
    *("sustained_mbps", "single_stream_mbps", "one_block_mbps", "mbps_per_lut", "kge"),
    *("one_block_cycles", "estimated_fmax_mhz", "estimated_mbps", "estimated_kbps_per_ge"),
    *("block_bits", "io_cycles", "streams", "logic_percent"),
)
# The indexes of these hold the usual filters too, so that a walk along one need not read the table.
MAIN_FIGURES = ("luts", "ffs", "fmax_mhz", "throughput_mbps", "mbps_per_lut")
FILTERS = ("core", "target", "strategy", "status", "superseded", *MAIN_FIGURES)


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_name)s",
            "ix": "ix_%(table_name)s_%(column_0_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        Json: JSONB(none_as_null=True),
        datetime: DateTime(timezone=True),
        float: Double,
        int: BigInteger,
        str: Text,
    }


class JobRecord(Base):
    __tablename__ = "jobs"
    __table_args__ = (
        Index("ix_jobs_queue", text("priority DESC"), postgresql_where=text("state = 'queued'")),
        Index("ix_jobs_leases", "lease_ends_at", postgresql_where=text("state = 'running'")),
    )

    key: Mapped[str] = mapped_column(primary_key=True)
    stage: Mapped[str]
    spec: Mapped[Json]
    state: Mapped[str]
    priority: Mapped[float]
    attempt: Mapped[int] = mapped_column(server_default="0")
    lost_leases: Mapped[int] = mapped_column(server_default="0")
    lease_ends_at: Mapped[datetime | None]
    figures: Mapped[Json | None]
    cause: Mapped[str | None]
    error: Mapped[str | None]
    artifacts: Mapped[Json | None]
    tool_cpu_s: Mapped[float | None]
    started_at: Mapped[datetime | None]
    finished_at: Mapped[datetime | None]


class PointRecord(Base):
    """Shared by every sweep that asks for it, so a repeated sweep adds no rows."""

    __tablename__ = "points"

    key: Mapped[str] = mapped_column(primary_key=True)
    definition: Mapped[Json] = mapped_column(JSON)  # unlike JSONB, keeps the parameters' order


class PointJob(Base):
    __tablename__ = "point_jobs"

    point_key: Mapped[str] = mapped_column(ForeignKey("points.key"), primary_key=True)
    job_key: Mapped[str] = mapped_column(ForeignKey("jobs.key"), primary_key=True, index=True)


class SweepRecord(Base):
    __tablename__ = "sweeps"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    owner: Mapped[str]
    request: Mapped[Json] = mapped_column(JSON)
    created_at: Mapped[datetime] = mapped_column(server_default=func.now())
    cancelled_at: Mapped[datetime | None]


class SweepPoint(Base):
    __tablename__ = "sweep_points"
    __table_args__ = (
        Index("ix_sweep_points_waiting", "point_key", postgresql_where=text("waiting")),
    )

    sweep_id: Mapped[int] = mapped_column(ForeignKey("sweeps.id"), primary_key=True)
    point_key: Mapped[str] = mapped_column(ForeignKey("points.key"), primary_key=True)
    waiting: Mapped[bool]
    """Until the point has finished or the sweep is cancelled. Only awaited points are run."""


class ResultRecord(Base):
    """A domain Row, kept in columns so that it can be filtered and sorted."""

    __tablename__ = "results"
    __table_args__ = (
        UniqueConstraint("point_key", "position"),
        Index("ix_results_identity", "core", "variant", "target"),
        Index("ix_results_order", "target", "core", "variant_rank", "strategy"),
        Index(
            "ix_results_names", "core", "target", "algorithm", "strategy", "status", "superseded"
        ),
        Index("ix_results_param_values", "param_values", postgresql_using="gin"),
        *(
            Index(
                f"ix_results_by_{name}",
                name,
                "id",
                postgresql_where=text(f"{name} IS NOT NULL"),
                postgresql_include=[f for f in FILTERS if name in MAIN_FIGURES and f != name],
            )
            for name in SORTED_BY_INDEX
        ),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    point_key: Mapped[str] = mapped_column(ForeignKey("points.key"))
    position: Mapped[int]
    """Which of the point's simulations this is."""
    variant_rank: Mapped[int]
    last_sweep: Mapped[int] = mapped_column(server_default="0")
    """The newest sweep that asked for it. Imported rows rank by the second of their measuring."""
    superseded: Mapped[bool] = mapped_column(server_default="false")
    """A row that was asked for later, or has more seeds, measures the same thing."""
    param_values: Mapped[Json] = mapped_column(Computed("params::jsonb", persisted=True))

    core: Mapped[str]
    params: Mapped[Json] = mapped_column(JSON)
    variant: Mapped[str]
    algorithm: Mapped[str | None]
    operation: Mapped[str | None]
    target: Mapped[str | None]
    strategy: Mapped[str | None]
    strategy_version: Mapped[int | None]
    revision: Mapped[str]
    form: Mapped[str | None]
    imported_from: Mapped[str | None]
    status: Mapped[str]
    stage: Mapped[str | None]
    cause: Mapped[str | None]
    error: Mapped[str | None]
    warning: Mapped[str | None]
    verified: Mapped[bool | None]
    luts: Mapped[int | None]
    ffs: Mapped[int | None]
    brams: Mapped[float | None]
    dsps: Mapped[int | None]
    logic_levels: Mapped[int | None]
    fmax_mhz: Mapped[float | None]
    fmax_min_mhz: Mapped[float | None]
    fmax_max_mhz: Mapped[float | None]
    seeds: Mapped[int | None]
    seed_fmax_mhz: Mapped[list[float] | None] = mapped_column(ARRAY(Double))
    best_of: Mapped[int | None]
    clocks: Mapped[Json | None]
    logic_percent: Mapped[float | None]
    block_bits: Mapped[int | None]
    cycles_per_block: Mapped[float | None]
    latency_cycles: Mapped[int | None]
    io_cycles: Mapped[float | None]
    streams: Mapped[int | None]
    one_block_cycles: Mapped[int | None]
    throughput_mbps: Mapped[float | None]
    sustained_mbps: Mapped[float | None]
    single_stream_mbps: Mapped[float | None]
    one_block_mbps: Mapped[float | None]
    mbps_per_lut: Mapped[float | None]
    kge: Mapped[float | None]
    estimated_fmax_mhz: Mapped[float | None]
    estimated_mbps: Mapped[float | None]
    estimated_kbps_per_ge: Mapped[float | None]


class ReportRecord(Base):
    """A view of the explorer, saved under a name."""

    __tablename__ = "reports"

    name: Mapped[str] = mapped_column(primary_key=True)
    title: Mapped[str]
    owner: Mapped[str]
    view: Mapped[Json]
    saved_at: Mapped[datetime] = mapped_column(server_default=func.now())


class LiteratureRecord(Base):
    """The published rows of one imported file."""

    __tablename__ = "literature"

    name: Mapped[str] = mapped_column(primary_key=True)
    title: Mapped[str]
    owner: Mapped[str]
    rows: Mapped[list[Json]] = mapped_column(JSONB)
    saved_at: Mapped[datetime] = mapped_column(server_default=func.now())
