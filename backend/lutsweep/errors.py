"""Errors whose message is meant for the user."""

import errno
from collections.abc import Iterable
from difflib import get_close_matches


class LutsweepError(Exception):
    code = "error"
    http_status = 500


class InvalidRequestError(LutsweepError):
    code = "invalid_request"
    http_status = 422


class NotFoundError(LutsweepError):
    code = "not_found"
    http_status = 404


class UnauthorisedError(LutsweepError):
    code = "unauthorised"
    http_status = 401


class DiskFullError(LutsweepError):
    code = "disk_full"
    http_status = 507

    @classmethod
    def behind(cls, error: Exception) -> "DiskFullError | None":
        full = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
        return cls("The disk with the data folder is full.") if full else None


class UnknownChoiceError(InvalidRequestError):
    code = "unknown_choice"

    def __init__(self, what: str, given: str, choices: Iterable[str]) -> None:
        self.choices = list(choices)
        spelt = {choice.lower(): choice for choice in self.choices}
        near = get_close_matches(given.lower(), spelt, n=1, cutoff=0.75)
        hint = f" Did you mean {spelt[near[0]]}?" if near else ""
        valid = ", ".join(self.choices) or "none"
        super().__init__(f"Unknown {what}: {given!r}.{hint} Valid choices: {valid}.")
