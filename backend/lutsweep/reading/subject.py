from collections.abc import Mapping
from dataclasses import dataclass

from lutsweep.domain.jobs import Design
from lutsweep.domain.uploads import Dialect
from lutsweep.domain.values import Setting


@dataclass(frozen=True)
class Subject:
    """A design to read, whose files are already in the folder."""

    sources: list[str]
    top: str
    dialect: Dialect
    settings: Mapping[str, Setting]

    @classmethod
    def of(cls, design: Design) -> "Subject":
        assert design.upload
        paths = [source.path for source in design.sources]
        return cls(paths, design.top, design.upload.dialect, design.upload.settings)
