from dataclasses import dataclass

from celery import Celery
from sqlalchemy import Engine

from lutsweep.artifacts import ArtifactStore
from lutsweep.db.connection import connect
from lutsweep.db.wake import celery_app
from lutsweep.settings import Settings
from lutsweep.toolchain import Toolchain


@dataclass(frozen=True)
class Context:
    """What one process of the service is connected to."""

    settings: Settings
    engine: Engine
    celery: Celery
    store: ArtifactStore
    toolchain: Toolchain

    @classmethod
    def of(cls, settings: Settings) -> "Context":
        return cls(
            settings,
            connect(settings.database_url.get_secret_value()),
            celery_app(settings.broker_url.get_secret_value()),
            ArtifactStore.of(settings),
            Toolchain.of(settings),
        )
