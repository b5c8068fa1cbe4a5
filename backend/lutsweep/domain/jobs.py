"""The three stages of work: what each is given, and how it can fail.

A job's spec holds all of its real inputs, so its hash is the job's identity.
"""

from enum import StrEnum
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field, StringConstraints, TypeAdapter

from lutsweep.domain.base import Model
from lutsweep.domain.cores import Identifier, is_none
from lutsweep.domain.digest import digest_data
from lutsweep.domain.strategies import MappingOptions
from lutsweep.domain.targets import Family, Spacers
from lutsweep.domain.uploads import Check, Dialect
from lutsweep.domain.values import Setting

Stage = Literal["simulate", "synthesise", "route"]
ToolVersions = dict[str, str]


class JobState(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


ACTIVE_STATES = (JobState.QUEUED, JobState.RUNNING)


class Cause(StrEnum):
    WRONG_ANSWER = "wrong_answer"
    BAD_VECTORS = "bad_vectors"
    SYNTAX_ERROR = "syntax_error"
    BAD_PARAMETER = "bad_parameter"
    BAD_BENCH = "bad_bench"
    OPTIMISED_AWAY = "optimised_away"
    UNKNOWN_CELL = "unknown_cell"
    DOES_NOT_FIT = "does_not_fit"
    CANNOT_BE_TIMED = "cannot_be_timed"
    UNROUTABLE = "unroutable"
    TIMEOUT = "timeout"
    OUT_OF_MEMORY = "out_of_memory"
    DISK_FULL = "disk_full"
    ARTIFACT_LOST = "artifact_lost"
    WORKER_LOST = "worker_lost"
    TOOL_ERROR = "tool_error"


# These may say more about the machine than the design, so a later sweep tries again.
TRANSIENT_CAUSES = (
    Cause.TIMEOUT,
    Cause.OUT_OF_MEMORY,
    Cause.DISK_FULL,
    Cause.ARTIFACT_LOST,
    Cause.WORKER_LOST,
    Cause.TOOL_ERROR,
)


class Failure(Model):
    cause: Cause
    message: str


class File(Model):
    path: Annotated[str, StringConstraints(pattern=r"^([\w%][\w%.-]*/)*[\w%][\w%.-]*$")]
    """Fit for a script as it stands: an upload's own names are percent-encoded."""
    digest: str


class Reading(Model):
    """How to read an uploaded design."""

    dialect: Dialect
    others: list[File]
    """What the sources include or read."""
    settings: dict[Identifier, Setting]
    tools: ToolVersions


class Design(Model):
    sources: list[File]
    top: Identifier
    clock: Identifier | None
    """The one that a bench drives and counts."""
    parameters: dict[Identifier, int]
    upload: Reading | None = Field(default=None, exclude_if=is_none)


class _Spec(Model):
    tools: ToolVersions

    @cached_property
    def key(self) -> str:
        return digest_data(self.model_dump(mode="json"))


class SimulateSpec(_Spec):
    stage: Literal["simulate"] = "simulate"
    design: Design
    bench: list[File]
    driver: Identifier | None
    algorithm: str
    operation: str | None
    vectors: str | None
    """The digest of the known answers. A self-checking bench has neither them nor a driver."""
    check: Check | None = Field(default=None, exclude_if=is_none)


class SynthesiseSpec(_Spec):
    stage: Literal["synthesise"] = "synthesise"
    design: Design
    family: Family
    mapping: MappingOptions


class SecondTry(Model):
    """How to place and route again, if the first placement's wires are longer than this."""

    wirelength: int
    arguments: list[str]
    spacers: Spacers | None


class RouteSpec(_Spec):
    stage: Literal["route"] = "route"
    netlist: str
    """The digest of the netlist in its harness."""
    router: str
    arguments: list[str]
    seed: int
    constraints: dict[str, str] | None = Field(default=None, exclude_if=is_none)
    """The text of the pin constraints, by file name, for a router that needs pins."""
    second_try: SecondTry | None = Field(default=None, exclude_if=is_none)


Spec = SimulateSpec | SynthesiseSpec | RouteSpec
SPEC_ADAPTER: TypeAdapter[Spec] = TypeAdapter(Annotated[Spec, Field(discriminator="stage")])
