"""Every setting, read from LUTSWEEP_* environment variables."""

import os
from pathlib import Path
from typing import Annotated

from platformdirs import user_cache_path, user_data_path
from pydantic import AfterValidator, Field, PositiveFloat, PositiveInt, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

from lutsweep import resources

Folder = Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())]


def _default_cache() -> Path:
    # PostgreSQL refuses to run as root, and no other user can reach into root's home.
    return Path("/var/cache/lutsweep") if os.geteuid() == 0 else user_cache_path("lutsweep")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="LUTSWEEP_", env_ignore_empty=True)

    home: Folder = Field(default_factory=lambda: user_data_path("lutsweep"))
    cache: Folder = Field(default_factory=_default_cache)
    hdl: Folder = resources.HDL
    eda_bin: Folder | None = None
    bwrap: Folder | None = None
    conda_channel: str = "conda-forge"

    url: str | None = None
    token: SecretStr = SecretStr("")
    database_url: SecretStr = SecretStr("")
    broker_url: SecretStr = SecretStr("")

    simulate_timeout_s: PositiveFloat = 1800
    synthesise_timeout_s: PositiveFloat = 3600
    route_timeout_s: PositiveFloat = 4 * 3600
    job_memory_mb: PositiveInt = 8192
    job_disk_mb: PositiveInt = 4096
    job_log_mb: PositiveInt = 200
    lease_s: PositiveFloat = 15

    @property
    def artifacts(self) -> Path:
        return self.home / "artifacts"

    @property
    def cell_libraries(self) -> Path:
        return self.home / "cell-libraries.toml"

    @property
    def scratch(self) -> Path:
        return self.home / "scratch"
