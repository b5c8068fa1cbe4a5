"""Hashing passwords, and checking them no faster than a person could mistype."""

from datetime import timedelta
from functools import cache
from secrets import token_hex
from threading import BoundedSemaphore
from unicodedata import normalize

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError
from sqlalchemy import Engine, delete, func, insert, select

from lutsweep.db.accounts import LoginAttempt, UserRecord
from lutsweep.errors import LutsweepError

WINDOW = timedelta(minutes=15)
# The first is low. The others are higher, so that nobody can easily lock a colleague out.
MAX_FOR_NAME_AND_ADDRESS = 10
MAX_FOR_ADDRESS = 50
MAX_FOR_NAME = 100

_ATTEMPTS_LOCK = 0x6C6F6769
_hasher = PasswordHasher()
_hashing = BoundedSemaphore(2)  # each takes 64 MiB


class TooManyAttemptsError(LutsweepError):
    code = "too_many_attempts"
    http_status = 429


def hashed(password: str) -> str:
    with _hashing:
        return _hasher.hash(normalize("NFKC", password))


@cache
def _nobodys() -> str:
    return hashed(token_hex())


def is_right(engine: Engine, name: str, password: str, address: str) -> bool:
    """Takes as long for a name that does not exist, and so does not tell."""
    same_name, same_address = LoginAttempt.name == name, LoginAttempt.address == address
    limits = {
        same_name & same_address: MAX_FOR_NAME_AND_ADDRESS,
        same_address: MAX_FOR_ADDRESS,
        same_name: MAX_FOR_NAME,
    }
    # Recorded as a failure first, so that attempts made at once count against each other.
    with engine.begin() as connection:
        connection.execute(select(func.pg_advisory_xact_lock(_ATTEMPTS_LOCK)))
        connection.execute(delete(LoginAttempt).where(LoginAttempt.at < func.now() - WINDOW))
        counts = connection.execute(select(*map(func.count().filter, limits))).one()
        if any(count >= limit for count, limit in zip(counts, limits.values(), strict=True)):
            minutes = WINDOW // timedelta(minutes=1)
            raise TooManyAttemptsError(f"Too many wrong passwords. Try again in {minutes} minutes.")
        connection.execute(insert(LoginAttempt).values(name=name, address=address))
        active = (UserRecord.name == name) & ~UserRecord.disabled
        stored = connection.scalar(select(UserRecord.password_hash).where(active)) or _nobodys()
    try:
        with _hashing:
            _hasher.verify(stored, normalize("NFKC", password))
    except VerifyMismatchError:
        return False
    with engine.begin() as connection:
        connection.execute(delete(LoginAttempt).where(same_name, same_address))
    return True
