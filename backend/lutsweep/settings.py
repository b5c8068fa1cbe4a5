"""Every setting, read from LUTSWEEP_* environment variables."""

import os
from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_cache_path, user_data_path
from pydantic import (
    AfterValidator,
    AnyHttpUrl,
    BaseModel,
    BeforeValidator,
    Field,
    IPvAnyNetwork,
    PositiveFloat,
    PositiveInt,
    SecretStr,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from lutsweep import resources

DEFAULT_PORT = 8420

Folder = Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())]
Networks = Annotated[
    list[IPvAnyNetwork], NoDecode, BeforeValidator(lambda text: text.replace(",", " ").split())
]
LogLevel = Annotated[Literal["debug", "info", "warning", "error"], BeforeValidator(str.lower)]


def _default_cache() -> Path:
    # PostgreSQL refuses to run as root, and no other user can reach into root's home.
    return Path("/var/cache/lutsweep") if os.geteuid() == 0 else user_cache_path("lutsweep")


class S3(BaseModel, frozen=True):
    endpoint: AnyHttpUrl
    bucket: str
    access_key: str
    secret_key: SecretStr
    region: str = "us-east-1"
    prefix: str = ""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="LUTSWEEP_",
        env_ignore_empty=True,
        env_nested_delimiter="_",
        env_nested_max_split=1,
        secrets_dir=os.environ.get("LUTSWEEP_SECRETS") or None,
    )

    home: Folder = Field(default_factory=lambda: user_data_path("lutsweep"))
    cache: Folder = Field(default_factory=_default_cache)
    hdl: Folder = resources.HDL
    eda_bin: Folder | None = None
    bwrap: Folder | None = None
    atlas: bool = True
    conda_channel: str = "conda-forge"

    url: str | None = None
    token: SecretStr = SecretStr("")
    database_url: SecretStr = SecretStr("")
    broker_url: SecretStr = SecretStr("")
    artifact_folder: Folder | None = None
    s3: S3 | None = None
    trusted_proxies: Networks = Field(default=[], validate_default=False)
    log_level: LogLevel = "info"

    simulate_timeout_s: PositiveFloat = 1800
    synthesise_timeout_s: PositiveFloat = 3600
    route_timeout_s: PositiveFloat = 4 * 3600
    job_memory_mb: PositiveInt = 8192
    job_disk_mb: PositiveInt = 4096
    job_log_mb: PositiveInt = 200
    lease_s: PositiveFloat = 15

    @property
    def artifacts(self) -> Path:
        return self.artifact_folder or self.home / "artifacts"

    @property
    def cell_libraries(self) -> Path:
        return self.home / "cell-libraries.toml"

    @property
    def scratch(self) -> Path:
        return self.home / "scratch"
