"""A variant as the jobs are given it."""

from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

from lutsweep.domain.cores import Core, Variant
from lutsweep.domain.jobs import Design, File, Reading
from lutsweep.reading import elaboration
from lutsweep.reading.layout import placed
from lutsweep.toolchain import Toolchain

_MONITORS = Path(str(files("lutsweep_worker") / "own_bench"))


def files_of(core: Core, paths: Iterable[str]) -> list[File]:
    return [File(path=placed(p) if core.uploaded else p, digest=core.digests[p]) for p in paths]


def design_of(variant: Variant, form_paths: list[str], toolchain: Toolchain, yosys: str) -> Design:
    core, upload = variant.core, variant.core.manifest.upload
    return Design(
        sources=files_of(core, form_paths + core.manifest.sources),
        top=core.manifest.top,
        clock=core.manifest.clock,
        parameters=variant.hdl_parameters,
        upload=upload
        and Reading(
            dialect=upload.dialect,
            others=files_of(core, upload.others),
            settings=variant.settings,
            tools=elaboration.tools(upload.dialect.reader, toolchain)
            | {"yosys": yosys, "monitor": elaboration.code_digest(_MONITORS)},
        ),
    )
