"""Where the tools are, which versions they are, and how each is confined."""

import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import distribution, version
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from lutsweep.confinement import bubblewrap
from lutsweep.confinement.wasm import BUNDLED_ROUTER, ROUTER_VERSION, YOSYS_VERSION, WasmTool
from lutsweep.domain.digest import digest_data
from lutsweep.domain.jobs import Stage, ToolVersions
from lutsweep.errors import LutsweepError
from lutsweep.settings import Settings

CONDA_PACKAGES = ("yosys=0.69", "iverilog=13_0", "postgresql=18.6", "redis-server=8.8.0")
BUBBLEWRAP = "bubblewrap=0.11.1"
OWN_TOOLS = ("yosys", "iverilog", "vvp", BUNDLED_ROUTER)
"""What a folder of the user's own tools must have."""


@dataclass(frozen=True)
class Toolchain:
    cache: Path
    eda_bin: Path | None = None
    """A folder of the user's own native Yosys, Icarus Verilog and nextpnr."""
    own_bwrap: Path | None = None

    @classmethod
    def of(cls, settings: Settings) -> "Toolchain":
        return cls(settings.cache, settings.eda_bin, settings.bwrap)

    @property
    def prefix(self) -> Path:
        return self.cache / f"tools-{digest_data(CONDA_PACKAGES)[:8]}"

    @property
    def bubblewrap_prefix(self) -> Path:
        return self.cache / BUBBLEWRAP.replace("=", "-")

    @property
    def environment(self) -> dict[str, str]:
        """All that a tool sees of the environment: none of the service's secrets."""
        return {
            "PATH": "/usr/bin:/bin",
            "LC_ALL": "C.UTF-8",
            "YOWASP_CACHE_DIR": str(self.cache / "yowasp"),
        }

    def server(self, name: str) -> str:
        return str(self.prefix / "bin" / name)

    def command(self, tool: str) -> list[str]:
        """Unconfined, and so not for users' HDL."""
        if wasm := self._wasm(tool):
            return wasm.command
        return [str(self._native(tool))]

    def confined_command(
        self, tool: str, folder: Path, file_bytes: int, *, trusted: bool
    ) -> list[str]:
        """For a tool that starts in `folder`. Installs it if need be, or refuses to run it."""
        if self.confines:
            return self._in_bubblewrap(tool, folder, file_bytes)
        if trusted or self._wasm(tool):
            return self.command(tool)
        # Not beside the user's own nextpnr, which would then route the upload unconfined.
        if tool == "yosys" and not self.eda_bin:
            return self._prepared(tool).command
        raise LutsweepError(
            f"{tool} cannot be confined on this host, so it does not run uploads. "
            f"That needs bubblewrap, which failed: {self.bubblewrap_failure}"
        )

    @property
    def confines(self) -> bool:
        """Whether native tools can be confined here."""
        return self.bubblewrap_failure is None

    @cached_property
    def bubblewrap_failure(self) -> str | None:
        """Docker and Ubuntu 24.04 block it by default, and users' tools may need more files."""
        with TemporaryDirectory() as name:
            folder = Path(name)
            probes = [[*self._sandbox([], folder, 2**20), sys.executable, "-S", "-V"]]
            if self.eda_bin:
                probes += [[*self._in_bubblewrap(tool, folder, 2**20), "-V"] for tool in OWN_TOOLS]
            try:
                for probe in probes:
                    self._first_line(probe, {"TMPDIR": name})  # iverilog -V writes a file
            except subprocess.CalledProcessError as error:
                return str(error.stdout).strip() or f"status {error.returncode}"
            except (OSError, subprocess.TimeoutExpired) as error:
                return str(error)
        return None

    def banner(self, tool: str) -> str:
        try:
            return self._first_line([*self.command(tool), "-V"])
        except (OSError, subprocess.SubprocessError) as error:
            raise LutsweepError(f"Cannot run {tool}: {error}") from error

    @cached_property
    def versions(self) -> dict[Stage, ToolVersions]:
        """By stage, because a job's key holds only the tools that could change its result."""
        # What follows the commit in Yosys's banner describes the machine that built it.
        yosys = self.banner("yosys").split(",")[0].removesuffix(")") + ")"
        nextpnr = self.banner(BUNDLED_ROUTER) if self.eda_bin else f"YoWASP {ROUTER_VERSION}"
        synthesis = {"yosys": yosys, "nextpnr": nextpnr, "flow": _synthesis_flow()}
        if not (self.confines or self.eda_bin):
            synthesis["yosys for uploads"] = f"YoWASP {YOSYS_VERSION}"
        return {
            "simulate": {"icarus": self.banner("vvp"), "cocotb": version("cocotb")},
            "synthesise": synthesis,
            "route": {"nextpnr": nextpnr},
        }

    def _wasm(self, tool: str) -> WasmTool | None:
        return self._prepared(tool) if tool.startswith("nextpnr-") and not self.eda_bin else None

    def _prepared(self, tool: str) -> WasmTool:
        wasm = WasmTool(tool, self.cache)
        wasm.prepare(self.environment)
        return wasm

    def _native(self, tool: str) -> Path:
        if self.eda_bin and tool.startswith("nextpnr-") and tool != BUNDLED_ROUTER:
            return self._own_router(self.eda_bin, tool)
        if tool == "python":
            return Path(sys.executable)
        if tool in OWN_TOOLS:
            return self.eda_bin / tool if self.eda_bin else Path(self.server(tool))
        found = (self.eda_bin and shutil.which(tool, path=self.eda_bin)) or shutil.which(tool)
        if not found:
            raise LutsweepError(f"{tool} is not installed.")
        return Path(found).absolute()

    def _own_router(self, folder: Path, tool: str) -> Path:
        """Jobs name one version of nextpnr for every family."""
        # Built natively, one nextpnr-himbaechel serves all of its families.
        names = (tool, "-".join(tool.split("-")[:2]))
        path = next((folder / name for name in names if (folder / name).exists()), None)
        wanted = self.versions["route"]["nextpnr"].rpartition("(")[2]
        if not (path and self._first_line([str(path), "-V"]).endswith(wanted)):
            raise LutsweepError(f"{folder} has no {tool} of the same version as {BUNDLED_ROUTER}.")
        return path

    def _in_bubblewrap(self, tool: str, folder: Path, file_bytes: int) -> list[str]:
        if wasm := self._wasm(tool):
            return [*self._sandbox(wasm.readable, folder, file_bytes), *wasm.command]
        program = self._native(tool)
        ours = program.is_relative_to(self.prefix)
        readable = [self.prefix] if ours else bubblewrap.installation(program)
        return [*self._sandbox(readable, folder, file_bytes), str(program)]

    def _sandbox(self, readable: list[Path], folder: Path, file_bytes: int) -> list[str]:
        bwrap = self.own_bwrap or self.bubblewrap_prefix / "bin/bwrap"
        return bubblewrap.command(bwrap, folder, [*self._python, *readable], file_bytes)

    @cached_property
    def _python(self) -> list[Path]:
        """It runs the benches and the WebAssembly tools."""
        sites = [Path(str(distribution(name).locate_file(""))) for name in ("cocotb", "wasmtime")]
        base = Path(sys.base_prefix)
        return [
            *bubblewrap.installation(Path(sys.executable)),
            base / "bin",
            base / "lib",
            *sites,
        ]

    def _first_line(self, command: list[str], more: dict[str, str] | None = None) -> str:
        done = subprocess.run(
            command,
            env=self.environment | (more or {}),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=600,
            check=True,
        )
        return done.stdout.strip().partition("\n")[0]


def _synthesis_flow() -> str:
    """The code that writes Yosys's scripts and the harness is as much an input as Yosys is."""
    worker = find_spec("lutsweep_worker")
    assert worker and worker.origin
    files = sorted(Path(worker.origin).parent.glob("synthesis/*.py"))
    return digest_data([file.read_text(encoding="utf-8") for file in files])[:12]
