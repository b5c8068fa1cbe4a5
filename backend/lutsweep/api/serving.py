import socket

import uvicorn

from lutsweep.api.app import create_app
from lutsweep.logs import configure_logging
from lutsweep.settings import Settings

SHUTDOWN_S = 5  # a stream of events never ends by itself


def serve_api(settings: Settings, listener: socket.socket) -> None:
    configure_logging(settings)
    config = uvicorn.Config(
        create_app(),
        log_config=None,
        forwarded_allow_ips=[str(network) for network in settings.trusted_proxies],
        timeout_graceful_shutdown=SHUTDOWN_S,
    )
    uvicorn.Server(config).run([listener])
