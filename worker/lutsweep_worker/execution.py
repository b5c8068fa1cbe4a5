"""Runs one job in a fresh folder. Whatever goes wrong becomes a failure with a cause."""

import logging
from threading import Event

from lutsweep.artifacts import ArtifactLostError
from lutsweep.db.queue import Outcome
from lutsweep.domain.figures import Figures
from lutsweep.domain.jobs import Cause, Failure, RouteSpec, SimulateSpec, Spec, SynthesiseSpec
from lutsweep.errors import DiskFullError
from lutsweep.settings import Settings
from lutsweep.toolchain import Toolchain
from lutsweep_worker.routing import route
from lutsweep_worker.simulation import simulate
from lutsweep_worker.synthesis.stage import synthesise
from lutsweep_worker.workspace import JobFailedError, JobWithdrawnError, Workspace

logger = logging.getLogger(__name__)


def execute(spec: Spec, settings: Settings, toolchain: Toolchain, withdrawn: Event) -> Outcome:
    """Raises JobWithdrawnError if `withdrawn` is set in the meantime."""
    seconds = getattr(settings, f"{spec.stage}_timeout_s")
    # A route reads no HDL, only a netlist that the worker wrote.
    trusted = isinstance(spec, RouteSpec)
    try:
        _check_tools(spec, toolchain)
        with Workspace(
            settings, toolchain, seconds, trusted=trusted, withdrawn=withdrawn
        ) as workspace:
            result: Figures | Failure
            try:
                result = _run_stage(spec, workspace)
            except Exception as error:
                result = _failure(error)
            return Outcome(result, workspace.store_kept(), workspace.tool_cpu_s)
    except Exception as error:
        return Outcome(_failure(error), {}, 0)


def _run_stage(spec: Spec, workspace: Workspace) -> Figures:
    if isinstance(spec, SimulateSpec):
        return simulate(spec, workspace)
    if isinstance(spec, SynthesiseSpec):
        return synthesise(spec, workspace)
    return route(spec, workspace)


def _check_tools(spec: Spec, toolchain: Toolchain) -> None:
    if spec.tools != (installed := toolchain.versions[spec.stage]):
        raise JobFailedError(
            Cause.TOOL_ERROR,
            f"This job was queued for {spec.tools}, but the worker has {installed}. "
            "Submit the sweep again.",
        )


def _failure(error: Exception) -> Failure:
    if isinstance(error, JobWithdrawnError):
        raise error
    if isinstance(error, JobFailedError):
        return error.failure
    if isinstance(error, ArtifactLostError):
        return Failure(cause=Cause.ARTIFACT_LOST, message=str(error))
    if full := DiskFullError.behind(error):
        return Failure(cause=Cause.DISK_FULL, message=str(full))
    logger.error("A job failed unexpectedly", exc_info=error)
    return Failure(cause=Cause.TOOL_ERROR, message=f"The worker failed: {error!r}")
