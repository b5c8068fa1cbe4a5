"""Runs stages on the real tools, without the service around them."""

from threading import Event

from lutsweep.artifacts import ArtifactStore
from lutsweep.confinement.tool_folder import ToolFolder
from lutsweep.domain.cores import Core
from lutsweep.domain.jobs import File
from lutsweep.domain.requests import SweepRequest
from lutsweep.services.planning import Planner
from lutsweep.settings import Settings
from lutsweep.toolchain import Toolchain
from lutsweep.uploads.inspection import inspect
from lutsweep.uploads.options import UploadOptions
from lutsweep.uploads.receiving import receive
from lutsweep.uploads.tree import Tree
from lutsweep_worker.execution import execute

TOOLCHAIN = Toolchain.of(Settings())


class Direct:
    def __init__(self, home, **settings):
        self.settings = Settings(home=home, **settings)
        self.toolchain = Toolchain.of(self.settings) if "bwrap" in settings else TOOLCHAIN
        self.store = ArtifactStore(self.settings.artifacts)

    def inspect(self, files, **options):
        sent = [
            (path, text.encode() if isinstance(text, str) else text) for path, text in files.items()
        ]
        with ToolFolder(self.settings, self.toolchain, 120) as folder:
            return inspect(Tree(receive(sent), folder, self.toolchain), UploadOptions(**options))

    def upload(self, files, **options):
        inspected = self.inspect(files, **options)
        for content in inspected.files.values():
            self.store.put(content)
        return Core("mine", inspected.manifest, inspected.files)

    def plan(self, core, params=None, target="ecp5-25k-6", **request):
        """`core` is a bundled core's name, or what `upload` gave."""
        name, find = (core, None) if isinstance(core, str) else (core.name, lambda _: core)
        request = SweepRequest(
            cores=[{"core": name, "params": params or {}}],
            targets=[target] if target else [],
            kind="measure" if target else "verify",
            **request,
        )
        plan = Planner(request, self.settings, self.toolchain.versions, find).plan()
        for content in plan.files:
            self.store.put(content)
        return plan

    def specs(self, stage, *selection, **request):
        jobs = self.plan(*selection, **request).jobs
        return [job.spec for job in jobs if job.spec.stage == stage]

    def run(self, spec):
        return execute(spec, self.settings, self.toolchain, Event())

    def simulate(self, *selection, **request):
        return self.run(self.specs("simulate", *selection, **request)[0]).result

    def synthesise(self, *selection, **request):
        return self.run(self.specs("synthesise", *selection, **request)[0]).result

    def with_source(self, spec, text, top):
        """The same job on a design of the test's own."""
        source = File(path="design.sv", digest=self.store.put(text.encode()))
        design = spec.design.model_copy(update={"sources": [source], "top": top, "parameters": {}})
        return spec.model_copy(update={"design": design})


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))
