"""Works out a core from an upload's files. Whatever reads the HDL runs confined."""

from dataclasses import dataclass

from lutsweep.confinement.tool_folder import JobFailedError
from lutsweep.domain.cores import Manifest, resolved
from lutsweep.domain.jobs import Cause
from lutsweep.domain.requests import Values, listed
from lutsweep.domain.uploads import IDENTIFIER, Upload
from lutsweep.domain.values import Value
from lutsweep.errors import InvalidRequestError
from lutsweep.uploads import benches, kinds, trial
from lutsweep.uploads.options import UploadOptions, assignments, project_of
from lutsweep.uploads.project import ParameterEntry, Project
from lutsweep.uploads.receiving import Files
from lutsweep.uploads.selection import Selected
from lutsweep.uploads.tree import Tree
from lutsweep.uploads.trial import Elaborated


@dataclass(frozen=True)
class Inspected:
    manifest: Manifest
    files: Files
    """Only those that the core needs."""
    project: Project
    notes: list[str]


def inspect(tree: Tree, options: UploadOptions) -> Inspected:
    project, notes = project_of(tree.files, options)
    selected = tree.select(project, options.prefer)
    top = selected.top
    if not IDENTIFIER.fullmatch(top):
        raise InvalidRequestError(f"The top module needs a plain name, which {top!r} is not.")
    project, design = _elaborate(tree, selected, project, assignments(options.param))

    out_bits = benches.standard_width(design)
    if out_bits and not project.bench:
        found = benches.found_in(tree.files)
        if tree.toolchain.confines:
            project = project.model_copy(update={"bench": found})
        elif found:
            notes.append("The known answers are not run: without bubblewrap, nothing is simulated.")
    workloads = [
        benches.workload(entry, tree, project, selected, design) for entry in project.bench
    ]

    def selection(values: Values) -> dict[str, list[Value]]:
        return resolved(design.parameters, listed(values), top)

    manifest = Manifest(
        title=top,
        summary=project.summary,
        paper="",
        top=top,
        clock=_clock(project, design),
        sources=selected.sources,
        parameters=design.parameters,
        workloads=workloads,
        presets={name.lower(): selection(values) for name, values in project.presets.items()},
        upload=Upload(
            dialect=design.dialect,
            others=selected.others,
            clocks=design.clocks,
            out_bits=out_bits,
            overridden=design.overridden,
            exclude=list(map(selection, project.exclude)),
        ),
    )
    paths = [*selected.sources, *selected.others]
    paths += [path for workload in workloads if workload.check for path in workload.check.paths]
    return Inspected(manifest, {p: tree.files[p] for p in paths}, project, notes + design.notes)


def _elaborate(
    tree: Tree, selected: Selected, project: Project, fallbacks: dict[str, str]
) -> tuple[Project, Elaborated]:
    """The fallbacks become defaults if the design cannot be elaborated without them."""
    try:
        return project, trial.elaborate(tree, selected, project)
    except JobFailedError as error:
        plain = {
            n: ParameterEntry(default=v) for n, v in fallbacks.items() if IDENTIFIER.fullmatch(n)
        }
        if not plain or error.failure.cause is not Cause.SYNTAX_ERROR:
            raise
        project = project.model_copy(update={"parameters": plain | project.parameters})
        return project, trial.elaborate(tree, selected, project)


def _clock(project: Project, design: Elaborated) -> str | None:
    if project.clock:
        if project.clock not in design.ports:
            raise InvalidRequestError(
                f"The top module has no port {project.clock} to be its clock."
            )
        return project.clock
    if len(design.clocks) == 1 and IDENTIFIER.fullmatch(design.clocks[0]):
        return design.clocks[0]
    if not design.clocks and "clk" in design.ports:
        return "clk"
    if project.bench:
        raise InvalidRequestError(f"Say which `clock` the bench counts, in {kinds.MANIFEST}.")
    return None
