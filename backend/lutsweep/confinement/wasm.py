"""YoWASP's WebAssembly tools, each installed and compiled when it is first needed."""

import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from importlib.metadata import distribution, version
from pathlib import Path

from lutsweep.domain.digest import digest_data
from lutsweep.errors import LutsweepError
from lutsweep.local.folders import locked, require_space

MAIN = Path(__file__).with_name("wasm_main.py")
BUNDLED_ROUTER = "nextpnr-ecp5"
"""It comes with the package. The other routers are the same version."""
ROUTER_VERSION = version(f"yowasp-{BUNDLED_ROUTER}")
YOSYS_VERSION = "0.69.0.0.post1233"
INSTALL_MB = 500
STEP_TIMEOUT_S = 1800


@dataclass(frozen=True)
class WasmTool:
    name: str
    cache: Path

    @property
    def version(self) -> str:
        return YOSYS_VERSION if self.name == "yosys" else ROUTER_VERSION

    @property
    def readable(self) -> list[Path]:
        return [MAIN, self._site, self.cache / "yowasp" / self._package]

    @property
    def command(self) -> list[str]:
        return [sys.executable, "-P", str(MAIN), str(self._site), self._package, self.name]

    @property
    def ready(self) -> bool:
        return self._compiled.exists()

    def prepare(self, environment: dict[str, str]) -> None:
        """YoWASP does not write what it compiles atomically, so the others wait for the first."""
        if self.ready:
            return
        with locked(self.cache / f"{self.name}.lock"):
            if not self._site.exists():
                self._download()
            if not self.ready:
                self._step("compile", [*self.command, "-V"], environment)
                self._compiled.touch()

    @property
    def _package(self) -> str:
        return f"yowasp_{self.name.replace('-', '_')}"

    @property
    def _site(self) -> Path:
        if self.name == BUNDLED_ROUTER:
            return Path(str(distribution(self._package).locate_file("")))
        return self.cache / f"{self.name}-{self.version}"

    @property
    def _compiled(self) -> Path:
        return self.cache / f"compiled-{self.name}-{self.version}-{_compiler()}"

    def _download(self) -> None:
        require_space(self.cache, INSTALL_MB, f"Installing {self.name}")
        staged = self._site.with_name(f"{self._site.name}.new")
        shutil.rmtree(staged, ignore_errors=True)  # what an interrupted attempt left
        pip = [sys.executable, "-P", "-m", "pip", "--disable-pip-version-check", "install"]
        options = ["--quiet", "--no-deps", "--no-user", "--only-binary", ":all:"]
        wheel = f"{self._package}=={self.version}"
        # With our own environment, which has the user's index and proxy.
        self._step("download", [*pip, *options, "--target", str(staged), wheel], None)
        staged.rename(self._site)

    def _step(self, verb: str, command: list[str], environment: dict[str, str] | None) -> None:
        try:
            subprocess.run(
                command,
                env=environment,
                cwd=self.cache,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                timeout=STEP_TIMEOUT_S,
                check=True,
            )
        except subprocess.TimeoutExpired as error:
            raise LutsweepError(f"Could not {verb} {self.name} in {STEP_TIMEOUT_S} s.") from error
        except subprocess.CalledProcessError as error:
            reason = error.stderr.strip().rpartition("\n")[2] or f"status {error.returncode}"
            raise LutsweepError(f"Could not {verb} {self.name}: {reason}") from error


@cache
def _compiler() -> str:
    """Compiled code suits one Wasmtime on one kind of CPU, and a confined tool cannot renew it."""
    with Path("/proc/cpuinfo").open() as lines:
        flags = next((line for line in lines if re.match(r"flags\s", line)), "")
    return digest_data([version("wasmtime"), flags])[:8]
