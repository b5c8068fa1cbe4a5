"""Runs stages on the real tools, without the service around them."""

from threading import Event

from lutsweep.artifacts import ArtifactStore
from lutsweep.domain.jobs import File
from lutsweep.domain.requests import SweepRequest
from lutsweep.services.planning import Planner
from lutsweep.settings import Settings
from lutsweep.toolchain import Toolchain
from lutsweep_worker.execution import execute

TOOLCHAIN = Toolchain.of(Settings())


class Direct:
    def __init__(self, home, **settings):
        self.settings = Settings(home=home, **settings)
        self.store = ArtifactStore(self.settings.artifacts)

    def plan(self, core, params=None, target="ecp5-25k-6", **request):
        request = SweepRequest(
            cores=[{"core": core, "params": params or {}}],
            targets=[target] if target else [],
            kind="measure" if target else "verify",
            **request,
        )
        plan = Planner(request, self.settings, TOOLCHAIN.versions).plan()
        for content in plan.files:
            self.store.put(content)
        return plan

    def specs(self, stage, *selection, **request):
        jobs = self.plan(*selection, **request).jobs
        return [job.spec for job in jobs if job.spec.stage == stage]

    def run(self, spec):
        return execute(spec, self.settings, TOOLCHAIN, Event())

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
