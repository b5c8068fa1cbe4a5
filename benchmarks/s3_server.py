"""A bucket on a server of our own, which speaks S3's protocol."""

from collections.abc import Iterator
from contextlib import contextmanager

import httpx
from moto.server import ThreadedMotoServer


@contextmanager
def bucket_on(host: str) -> Iterator[dict[str, str]]:
    """Gives the fields of `lutsweep.settings.S3`."""
    server = ThreadedMotoServer(host, port=0, verbose=False)
    server.start()
    try:
        endpoint = f"http://{host}:{server.get_host_and_port()[1]}"
        httpx.put(f"{endpoint}/artifacts", trust_env=False).raise_for_status()
        yield {"endpoint": endpoint, "bucket": "artifacts", "access_key": "a", "secret_key": "b"}
    finally:
        server.stop()
