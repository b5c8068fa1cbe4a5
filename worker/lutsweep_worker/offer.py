"""What this host can run."""

from contextlib import suppress
from pathlib import Path

from lutsweep.catalog.targets import fpga_targets
from lutsweep.domain.needs import CONFINEMENT, named
from lutsweep.errors import LutsweepError
from lutsweep.reading import elaboration
from lutsweep.toolchain import Toolchain


def tools_on_offer(toolchain: Toolchain) -> list[str]:
    tools = {name for versions in toolchain.versions.values() for name in named(versions)}
    tools.update(named(elaboration.tools("yosys", toolchain)))
    tools.update(named({"monitor": elaboration.code_digest(Path(__file__).with_name("own_bench"))}))
    with suppress(LutsweepError):
        tools.update(named(elaboration.tools("ghdl", toolchain)))
    for router in filter(None, {target.family.router for target in fpga_targets().values()}):
        with suppress(LutsweepError):
            if toolchain.eda_bin:  # the bundled ones are fetched when a job first needs them
                toolchain.command(router)
            tools.add(router)
    if toolchain.confines:
        tools.add(CONFINEMENT)
    return sorted(tools)
