"""Who is asking, and what their role lets them do."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from pydantic import StringConstraints

from lutsweep.errors import LutsweepError

MIN_PASSWORD = 12
MAX_PASSWORD = 256

UserName = Annotated[
    str, StringConstraints(to_lower=True, pattern=r"^[A-Za-z0-9][A-Za-z0-9._@-]{0,63}$")
]
Password = Annotated[str, StringConstraints(min_length=MIN_PASSWORD, max_length=MAX_PASSWORD)]


class ForbiddenError(LutsweepError):
    code = "forbidden"
    http_status = 403


class Role(StrEnum):
    """Each may do all that the ones before it may."""

    VIEWER = "viewer"
    MEMBER = "member"
    ADMIN = "admin"

    def covers(self, other: "Role") -> bool:
        return list(Role).index(self) >= list(Role).index(other)


@dataclass(frozen=True)
class Caller:
    name: str
    role: Role
    session: int | None = None
    """The browser session that the request came with."""

    def require(self, role: Role) -> None:
        if not self.role.covers(role):
            raise ForbiddenError(f"This needs the role {role}, and {self.name} is a {self.role}.")

    def may_change(self, owner: str | None) -> bool:
        """What has no owner is bundled."""
        return self.role is Role.ADMIN or (self.role is Role.MEMBER and self.name == owner)

    def require_own(self, owner: str | None, what: str) -> None:
        if not self.may_change(owner):
            who = f"its owner, {owner}, or an admin" if owner else "an admin"
            raise ForbiddenError(f"Only {who} can change {what}.")


LOCAL = Caller("local", Role.ADMIN)
"""Whoever holds the service's own token."""
