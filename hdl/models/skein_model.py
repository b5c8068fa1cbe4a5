"""Threefish and unkeyed Skein, version 1.3. Tables are by the number of 64-bit words."""

from collections.abc import Iterator
from functools import reduce
from operator import xor

from words import rotate_left, to_bytes, to_words

MASK = 2**64 - 1
C240 = 0x1BD11BDAA9FC1A22
ROUNDS = {4: 72, 8: 72, 16: 80}
PERMUTATION = {
    4: (0, 3, 2, 1),
    8: (2, 1, 4, 7, 6, 5, 0, 3),
    16: (0, 9, 2, 13, 6, 11, 4, 15, 10, 7, 12, 3, 14, 5, 8, 1),
}
ROTATIONS = {
    4: ((14, 16), (52, 57), (23, 40), (5, 37), (25, 33), (46, 12), (58, 22), (32, 32)),
    8: (
        (46, 36, 19, 37),
        (33, 27, 14, 42),
        (17, 49, 36, 39),
        (44, 9, 54, 56),
        (39, 30, 34, 24),
        (13, 50, 10, 17),
        (25, 29, 39, 43),
        (8, 35, 56, 22),
    ),
    16: (
        (24, 13, 8, 47, 8, 17, 22, 37),
        (38, 19, 10, 55, 49, 18, 23, 52),
        (33, 4, 51, 13, 34, 41, 59, 17),
        (5, 20, 48, 41, 47, 28, 16, 25),
        (41, 9, 37, 31, 12, 47, 44, 30),
        (16, 34, 56, 51, 4, 53, 42, 41),
        (31, 44, 47, 46, 19, 42, 44, 25),
        (9, 48, 35, 52, 23, 31, 37, 20),
    ),
}
CONFIG, MESSAGE, OUTPUT = 4, 48, 63


def encrypt(key: bytes, tweak: bytes, plaintext: bytes) -> bytes:
    v, k, t = to_words(plaintext, 8), to_words(key, 8), to_words(tweak, 8)
    words = len(v)
    k.append(reduce(xor, k, C240))
    t.append(t[0] ^ t[1])

    def injected(v: list[int], s: int) -> list[int]:
        extra = [0] * (words - 3) + [t[s % 3], t[(s + 1) % 3], s]
        return [(v[i] + k[(s + i) % (words + 1)] + extra[i]) & MASK for i in range(words)]

    for d in range(ROUNDS[words]):
        if d % 4 == 0:
            v = injected(v, d // 4)
        for j, by in enumerate(ROTATIONS[words][d % 8]):
            v[2 * j] = (v[2 * j] + v[2 * j + 1]) & MASK
            v[2 * j + 1] = rotate_left(v[2 * j + 1], by, 64) ^ v[2 * j]
        v = [v[i] for i in PERMUTATION[words]]
    return to_bytes(injected(v, ROUNDS[words] // 4), 8)


def ubi_blocks(message: bytes, kind: int, size: int) -> Iterator[tuple[bytes, bytes]]:
    """Each block of `size` bytes that UBI compresses, with its tweak."""
    for start in range(0, max(len(message), 1), size):
        end = min(start + size, len(message))
        tweak = end | kind << 120 | (start == 0) << 126 | (end == len(message)) << 127
        yield message[start:end].ljust(size, b"\0"), tweak.to_bytes(16, "little")


def hash_blocks(message: bytes, size: int) -> list[tuple[bytes, bytes]]:
    """All that follows the configuration block: the message, then the output transform."""
    return [*ubi_blocks(message, MESSAGE, size), *ubi_blocks(bytes(8), OUTPUT, size)]


def initial_value(size: int, digest_bytes: int) -> bytes:
    config = b"SHA3\1\0\0\0" + (8 * digest_bytes).to_bytes(24, "little")
    return reduce(_compress, ubi_blocks(config, CONFIG, size), bytes(size))


def skein(message: bytes, size: int, digest_bytes: int) -> bytes:
    start = initial_value(size, digest_bytes)
    return reduce(_compress, hash_blocks(message, size), start)[:digest_bytes]


def _compress(chain: bytes, block_and_tweak: tuple[bytes, bytes]) -> bytes:
    block, tweak = block_and_tweak
    return bytes(map(xor, encrypt(chain, tweak, block), block))
