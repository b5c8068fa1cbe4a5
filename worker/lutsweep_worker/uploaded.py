"""Puts an uploaded design into a job's folder, and elaborates it."""

from collections.abc import Iterable

from lutsweep.domain.jobs import Design, File
from lutsweep.reading import elaboration
from lutsweep.reading.layout import lay_out
from lutsweep.reading.subject import Subject
from lutsweep_worker.workspace import Workspace


def fetch(design: Design, workspace: Workspace, more: Iterable[File] = ()) -> None:
    assert design.upload
    files = [*design.sources, *design.upload.others, *more]
    lay_out(workspace, {file.path: workspace.store.get(file.digest) for file in files})


def elaborate(design: Design, workspace: Workspace, then: Iterable[str] = ()) -> None:
    for name in elaboration.WRITTEN:
        workspace.keep(name)
    elaboration.elaborate(workspace, Subject.of(design), then)
