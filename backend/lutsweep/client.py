"""A client of the REST API, for scripts and notebooks. It is the CLI's way to the service too."""

import time
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from math import inf
from typing import Any
from uuid import uuid4

import httpx
from rich.console import Console

from lutsweep.domain.requests import SweepRequest
from lutsweep.errors import InvalidRequestError, LutsweepError
from lutsweep.local.home import Address
from lutsweep.services.views import SweepView

Json = dict[str, Any]

PAGE = 1000
UPLOAD_TIMEOUT_S = 900
RETRY_FOR_S = 20  # outlasts a restart of the API or of PostgreSQL
RETRY_EVERY_S = 0.5
PASSING = (500, 502, 503, 504)
SILENCE_S = 60  # a stream of events says something every 15 s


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


class _Patience:
    """Lets a moment's outage pass."""

    def __init__(self) -> None:
        self._deadline: float | None = None

    def renew(self) -> None:
        self._deadline = None

    @contextmanager
    def attempt(self) -> Iterator[None]:
        try:
            yield
        except LutsweepError as error:
            self._deadline = self._deadline or time.monotonic() + RETRY_FOR_S
            if error.http_status not in PASSING or time.monotonic() > self._deadline:
                raise
            time.sleep(RETRY_EVERY_S)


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

    def close(self) -> None:
        self._http.close()

    def run(self, request: SweepRequest | Mapping[str, Any]) -> list[Json]:
        """Submits a sweep, waits for it and gives its rows."""
        return self.rows(self.wait(self.submit(request).id).id)

    def submit(self, request: SweepRequest | Mapping[str, Any], key: str = "") -> SweepView:
        """The same `key` gives the same sweep again. Even without one, a retry makes no second."""
        body = request.model_dump(mode="json") if isinstance(request, SweepRequest) else request
        if not (key.isascii() and key.isprintable() and key == key.strip()):
            raise InvalidRequestError(f"A key is printable ASCII with no outer space, not {key!r}.")
        headers, patience = {"Idempotency-Key": key or str(uuid4())}, _Patience()
        while True:
            with patience.attempt():
                answer = self.send("POST", "/sweeps", json=dict(body), headers=headers)
                return SweepView.model_validate(answer, extra="ignore")

    def wait(self, sweep: int, timeout_s: float = inf) -> SweepView:
        """Until it has finished or is cancelled. After a TimeoutError it runs on."""
        return deque(self.follow(sweep, timeout_s), maxlen=1).pop()

    def follow(self, sweep: int, timeout_s: float = inf) -> Iterator[SweepView]:
        """The sweep now, and after each change until its end."""
        deadline, patience = time.monotonic() + timeout_s, _Patience()

        def silence_allowed_s() -> float:
            if (left := deadline - time.monotonic()) <= 0:
                raise TimeoutError(f"Sweep {sweep} is still running after {timeout_s:g} s.")
            return min(left, SILENCE_S)

        while True:
            path, timeout = f"/sweeps/{sweep}/events", silence_allowed_s()
            with patience.attempt(), self._streaming("GET", path, timeout=timeout) as response:
                for line in response.iter_lines():
                    patience.renew()
                    if line.startswith("data:"):
                        data = line.removeprefix("data:")
                        yield (view := SweepView.model_validate_json(data, extra="ignore"))
                        if view.state != "running":
                            return
                    silence_allowed_s()
                raise LutsweepError(f"The events of sweep {sweep} stopped before its end.")

    def rows(self, sweep: int | None = None, **filters: Any) -> list[Json]:
        """For `pandas.DataFrame`: each parameter is a field too, such as `param.arch`.

        The filters are those of GET /results.
        """
        return [
            row | {f"param.{name}": value for name, value in row["params"].items()}
            for row in self.every("/results", sweep=sweep, **filters)
        ]

    def get(self, path: str, **query: Any) -> Json:
        return self.send("GET", path, params={k: v for k, v in query.items() if v is not None})

    def post(self, path: str, body: Json | None = None) -> Json:
        return self.send("POST", path, json=body)

    def send(self, method: str, path: str, **options: Any) -> Json:
        with self._reaching():
            response = self._http.request(method, path, **options)
        if not response.is_success or "json" not in response.headers.get("content-type", ""):
            raise RefusedError(response)
        answer: Json = response.json()
        return answer

    def upload(self, name: str, archive: bytes, options: Json) -> Json:
        """The service elaborates the design before it answers."""
        fields = {name: value for name, value in options.items() if value}
        files = {"files": (name, archive)}
        return self.send("POST", "/cores", data=fields, files=files, timeout=UPLOAD_TIMEOUT_S)

    def stream(self, method: str, path: str, **options: Any) -> Iterator[bytes]:
        """For a request or an answer that is not JSON. The options are httpx's."""
        with self._streaming(method, path, **options) as response:
            yield from response.iter_bytes()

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

    @contextmanager
    def _streaming(self, method: str, path: str, **options: Any) -> Iterator[httpx.Response]:
        with self._reaching(), self._http.stream(method, path, **options) as response:
            if not response.is_success:
                response.read()
                raise RefusedError(response)
            yield response


@contextmanager
def connect(url: str | None = None, token: str = "") -> Iterator[Client]:
    """Without a URL, as the CLI does: to LUTSWEEP_URL, or to the local service, which it starts."""
    from lutsweep.local.on_demand import connected  # it imports this module

    opened = closing(Client(Address(url, token))) if url else connected(Console(stderr=True))
    with opened as client:
        yield client
