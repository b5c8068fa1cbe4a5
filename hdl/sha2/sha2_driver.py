import hashlib

from driver import Setup
from hash_driver import Block, HashDriver, split


def create(setup: Setup) -> HashDriver:
    digest_bits = setup.parameters["DIGEST_BITS"]
    block_bytes, length_bytes = digest_bits // 4, digest_bits // 32

    def pad(message: bytes) -> list[Block]:
        fill = bytes((-len(message) - 1 - length_bytes) % block_bytes)
        length = (8 * len(message)).to_bytes(length_bytes, "big")
        return split(message + b"\x80" + fill + length, block_bytes)

    def model(message: bytes) -> bytes:
        return hashlib.new(f"sha{digest_bits}", message).digest()

    lean = bool(setup.parameters["LEAN"])
    word_bytes = block_bytes // 16 if lean else 8
    return HashDriver(word_bytes, block_bytes, digest_bits // 8, pad, model, buffered=not lean)
