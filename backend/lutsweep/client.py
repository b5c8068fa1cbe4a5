"""A client of the REST API, which is the CLI's only way to the service."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import httpx

from lutsweep.errors import LutsweepError
from lutsweep.local.home import Address

Json = dict[str, Any]

PAGE = 1000
UPLOAD_TIMEOUT_S = 900
RETRY_FOR_S = 20  # outlasts a restart of the API or of PostgreSQL


class RefusedError(LutsweepError):
    """The service answered with an error."""

    def __init__(self, response: httpx.Response) -> None:
        self.http_status = response.status_code
        self.choices: list[str] = []
        try:
            error = response.json()["error"]
            message, self.code = error["message"], error["code"]
            self.choices = error["choices"] or []
        except (ValueError, KeyError, TypeError):
            message = f"{response.url} answered {response.status_code}. Is it a lutsweep service?"
        super().__init__(message)


class Client:
    def __init__(self, address: Address, *, local: bool = False, timeout_s: float = 120) -> None:
        self.address = address
        self._http = httpx.Client(
            base_url=f"{address.url.rstrip('/')}/api/v1",
            headers={"Authorization": f"Bearer {address.token}"} if address.token else None,
            timeout=timeout_s,
            trust_env=not local,  # loopback goes through no proxy
            verify=not local,  # and has no TLS, so loading certificates would only cost time
        )

    def get(self, path: str, **query: Any) -> Json:
        return self._send("GET", path, params={k: v for k, v in query.items() if v is not None})

    def post(self, path: str, body: Json | None = None) -> Json:
        return self._send("POST", path, json=body)

    def upload(self, name: str, archive: bytes, options: Json) -> Json:
        """The service elaborates the design before it answers."""
        fields = {name: value for name, value in options.items() if value}
        files = {"files": (name, archive)}
        return self._send("POST", "/cores", data=fields, files=files, timeout=UPLOAD_TIMEOUT_S)

    def stream(self, method: str, path: str, **options: Any) -> Iterator[bytes]:
        """For a request or an answer that is not JSON. The options are httpx's."""
        with self._reaching(), self._http.stream(method, path, **options) as response:
            if not response.is_success:
                response.read()
                raise RefusedError(response)
            yield from response.iter_bytes()

    def get_patiently(self, path: str) -> Json:
        """For a long wait, which a moment's outage should not end."""
        deadline = time.monotonic() + RETRY_FOR_S
        while True:
            try:
                return self.get(path)
            except LutsweepError as error:
                if error.http_status < 500 or time.monotonic() > deadline:
                    raise
            time.sleep(0.5)

    def every(self, path: str, **query: Any) -> list[Json]:
        items: list[Json] = []
        while True:
            page = self.get(path, limit=PAGE, offset=len(items), **query)
            items += page["items"]
            if not page["items"] or len(items) >= page["total"]:
                return items

    def has_work(self) -> bool:
        return bool(self.get("/sweeps", running=True, limit=1)["total"])

    def answers(self) -> bool:
        try:
            self.get("/strategies")
        except LutsweepError:
            return False
        return True

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        try:
            yield
        except httpx.TransportError as error:
            raise LutsweepError(
                f"Cannot reach the service at {self.address.url}: {error}"
            ) from None

    def _send(self, method: str, path: str, **options: Any) -> Json:
        with self._reaching():
            response = self._http.request(method, path, **options)
        if not response.is_success or "json" not in response.headers.get("content-type", ""):
            raise RefusedError(response)
        answer: Json = response.json()
        return answer
