from collections.abc import Iterator

from blake_model import BLAKE
from driver import Setup
from hash_driver import Block, HashDriver
from words import to_bytes


def create(setup: Setup) -> HashDriver:
    blake = BLAKE[setup.algorithm]
    size = blake.word_bytes

    def pad(message: bytes, salt: bytes) -> Iterator[Block]:
        for words, (low, high) in blake.blocks(message):
            side = {"in_salt": int.from_bytes(salt, "big"), "in_counter": high << 8 * size | low}
            yield Block(to_bytes(words, size, "big"), side)

    port_bytes = 16 if size == 8 and setup.parameters["G"] == 8 else 8
    return HashDriver(
        word_bytes=size if setup.parameters["IN_RAM"] else port_bytes,
        block_bytes=16 * size,
        digest_bytes=blake.digest_bytes,
        pad=pad,
        model=blake.digest,
        extra_fields={"salt": 4 * size},
    )
