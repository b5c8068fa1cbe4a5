"""The files through which the local service and its clients find each other."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from lutsweep.local.folders import locked, write_private


@dataclass(frozen=True)
class Address:
    url: str
    token: str

    @property
    def login_link(self) -> str:
        # A fragment is never sent to the server, so the token stays out of logs.
        return f"{self.url}/#token={self.token}"


class Home:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.folder = folder
        self.logs = folder / "logs"
        self.logs.mkdir(mode=0o700, exist_ok=True)
        self.service_lock = folder / "service.lock"
        self.clients_lock = folder / "clients.lock"
        """Shared by the commands that are using the service."""
        self._client_file = folder / "client.json"

    def is_served(self) -> bool:
        try:
            with locked(self.service_lock, shared=True, wait=False):
                return False
        except BlockingIOError:
            return True

    def address(self) -> Address | None:
        """Where the service answers, once it is ready."""
        try:
            return (
                Address(**json.loads(self._client_file.read_text())) if self.is_served() else None
            )
        except FileNotFoundError:
            return None

    def withdraw_address(self) -> None:
        self._client_file.unlink(missing_ok=True)

    @contextmanager
    def published(self, address: Address) -> Iterator[None]:
        write_private(self._client_file, json.dumps(asdict(address)))
        try:
            yield
        finally:
            self.withdraw_address()

    def bar_clients(self, until: ExitStack) -> bool:
        """If no command is using the service, keep new ones waiting until `until` closes."""
        try:
            until.enter_context(locked(self.clients_lock, wait=False))
        except BlockingIOError:
            return False
        return True
