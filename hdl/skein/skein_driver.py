from collections.abc import Iterator

from driver import Setup
from hash_driver import Block, HashDriver
from skein_model import skein

BLOCK_BYTES = 64


def pad(message: bytes) -> Iterator[Block]:
    for at in range(0, max(len(message), 1), BLOCK_BYTES):
        part = message[at : at + BLOCK_BYTES]
        yield Block(part.ljust(BLOCK_BYTES, b"\0"), {"in_bytes": len(part)})


def create(setup: Setup) -> HashDriver:
    digest_bytes = setup.parameters["DIGEST_BITS"] // 8
    return HashDriver(
        word_bytes=8,
        block_bytes=BLOCK_BYTES,
        digest_bytes=digest_bytes,
        pad=pad,
        model=lambda message: skein(message, BLOCK_BYTES, digest_bytes),
    )
