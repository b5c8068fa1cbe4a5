"""Runs one job in a fresh folder. Whatever goes wrong becomes a failure with a cause."""

import logging
from collections.abc import Callable
from pathlib import Path
from threading import Event

from lutsweep.artifacts import ArtifactLostError
from lutsweep.db.queue import Outcome
from lutsweep.domain.digest import digest_bytes
from lutsweep.domain.figures import Figures
from lutsweep.domain.jobs import Cause, Failure, RouteSpec, SimulateSpec, Spec, SynthesiseSpec
from lutsweep.domain.needs import bearing_on
from lutsweep.errors import DiskFullError
from lutsweep.settings import Settings
from lutsweep.storage import StorageUnavailableError
from lutsweep.toolchain import Toolchain
from lutsweep_worker.routing import route
from lutsweep_worker.simulation import simulate
from lutsweep_worker.synthesis.stage import synthesise
from lutsweep_worker.workspace import JobFailedError, JobWithdrawnError, Workspace

logger = logging.getLogger(__name__)


def execute(
    spec: Spec,
    settings: Settings,
    toolchain: Toolchain,
    withdrawn: Event,
    follow_log: Callable[[Path], None] = lambda _: None,
) -> Outcome:
    """Raises JobWithdrawnError if `withdrawn` is set in the meantime, and StorageUnavailableError
    if the store cannot be reached: neither says anything of the job.

    `follow_log` is told where the log will be, before any tool runs.
    """
    seconds = getattr(settings, f"{spec.stage}_timeout_s")
    try:
        trusted = is_trusted(spec, settings.hdl)
        _check_tools(spec, toolchain)
        with Workspace(
            settings, toolchain, seconds, trusted=trusted, withdrawn=withdrawn
        ) as workspace:
            follow_log(workspace.log)
            result: Figures | Failure
            try:
                result = _run_stage(spec, workspace)
            except Exception as error:
                result = _failure(error)
            return Outcome(result, workspace.store_kept(), workspace.tool_cpu_s)
    except Exception as error:
        return Outcome(_failure(error), {}, 0)


def is_trusted(spec: Spec, hdl: Path) -> bool:
    """Whether the job runs only the operator's own code. Its files must prove that, by content."""
    if isinstance(spec, RouteSpec):
        return True  # it reads no HDL, only a netlist that a worker wrote
    files = [*spec.design.sources, *(spec.bench if isinstance(spec, SimulateSpec) else [])]
    return spec.design.upload is None and all(
        (path := hdl / file.path).is_file() and digest_bytes(path.read_bytes()) == file.digest
        for file in files
    )


def _run_stage(spec: Spec, workspace: Workspace) -> Figures:
    if isinstance(spec, SimulateSpec):
        return simulate(spec, workspace)
    if isinstance(spec, SynthesiseSpec):
        return synthesise(spec, workspace)
    return route(spec, workspace)


def _check_tools(spec: Spec, toolchain: Toolchain) -> None:
    installed = toolchain.versions[spec.stage]
    if bearing_on(spec, spec.tools) != bearing_on(spec, installed):
        raise JobFailedError(
            Cause.TOOL_ERROR,
            f"This job was queued for {spec.tools}, but the worker has {installed}. "
            "Submit the sweep again.",
        )


def _failure(error: Exception) -> Failure:
    if isinstance(error, JobWithdrawnError | StorageUnavailableError):
        raise error
    if isinstance(error, JobFailedError):
        return error.failure
    if isinstance(error, ArtifactLostError):
        return Failure(cause=Cause.ARTIFACT_LOST, message=str(error))
    if full := DiskFullError.behind(error):
        return Failure(cause=Cause.DISK_FULL, message=str(full))
    logger.error("A job failed unexpectedly", exc_info=error)
    return Failure(cause=Cause.TOOL_ERROR, message=f"The worker failed: {error!r}")
