"""Standard-cell targets, which the operator defines (docs/standard-cells.md)."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from lutsweep.catalog import read_toml
from lutsweep.catalog.targets import fpga_targets
from lutsweep.domain.digest import digest_bytes
from lutsweep.domain.targets import CellLibrary, Family, Target
from lutsweep.errors import LutsweepError

FAMILY = "liberty"
MAX_LIBERTY_MB = 500


@dataclass(frozen=True)
class Targets:
    by_name: dict[str, Target]
    files: dict[str, bytes]
    """The Liberty files, by digest."""


def load_targets(definitions: Path) -> Targets:
    """The FPGA targets, and those that this file defines if it exists."""
    targets = Targets(dict(fpga_targets()), {})
    try:
        for name, entry in read_toml(definitions).items() if definitions.exists() else ():
            _add(targets, name.lower(), entry, definitions.parent)
    except ValidationError as error:
        problems = (f"{'.'.join(map(str, p['loc']))}: {p['msg']}" for p in error.errors())
        raise LutsweepError(f"Cannot load {definitions}: {'; '.join(problems)}.") from error
    except (OSError, UnicodeDecodeError, tomllib.TOMLDecodeError, LutsweepError) as error:
        raise LutsweepError(f"Cannot load {definitions}: {error}") from error
    return targets


def _add(targets: Targets, name: str, entry: Any, folder: Path) -> None:
    if name in targets.by_name or not re.fullmatch(r"[a-z0-9][a-z0-9._-]*", name):
        raise LutsweepError(f"{name!r} is taken, or is not made of letters, digits, . _ and -.")
    if not isinstance(entry, dict) or not isinstance(entry.get("liberty"), str):
        raise LutsweepError(f"[{name}] must be a table that names its file, as liberty = PATH.")
    path = folder / Path(entry.pop("liberty")).expanduser()
    if path.stat().st_size > MAX_LIBERTY_MB * 2**20:
        raise LutsweepError(f"{path} is larger than the limit of {MAX_LIBERTY_MB} MB.")
    content, title = path.read_bytes(), entry.pop("title", name)
    library = CellLibrary.model_validate(entry | {"digest": digest_bytes(content)})
    synth = "synth -flatten -noabc"
    family = Family(name=FAMILY, title="Standard cells", synth=synth, cells=[], library=library)
    targets.by_name[name] = Target(name=name, title=title, family=family)
    targets.files[library.digest] = content
