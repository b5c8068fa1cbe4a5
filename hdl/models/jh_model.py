"""JH with 42 rounds, on lists of nibbles as its specification has it."""

from functools import cache, reduce
from operator import xor

BLOCK_BYTES = 64
SBOXES = [[int(digit, 16) for digit in box] for box in ("904bdc3f1a26758e", "3c6d5719f204bae8")]
FIRST_CONSTANT = "6a09e667f3bcc908b2fb1366ea957d3e3adec17512775099da2f590b0667322a"
# Where in the state's first quarter each nibble finds its leading bit.
GROUPING = [i // 2 + 128 * (i % 2) for i in range(256)]


def pad(message: bytes) -> bytes:
    zeros = bytes(47 + -len(message) % BLOCK_BYTES)
    return message + b"\x80" + zeros + (8 * len(message)).to_bytes(16, "big")


def jh(message: bytes, digest_bytes: int) -> bytes:
    padded = pad(message)
    blocks = [padded[at : at + BLOCK_BYTES] for at in range(0, len(padded), BLOCK_BYTES)]
    return reduce(_compress, blocks, _initial_value(digest_bytes))[-digest_bytes:]


@cache
def _initial_value(digest_bytes: int) -> bytes:
    return _compress((8 * digest_bytes).to_bytes(2, "big") + bytes(126), bytes(BLOCK_BYTES))


def _compress(chain: bytes, block: bytes) -> bytes:
    zeros = bytes(BLOCK_BYTES)
    bits = "".join(f"{byte:08b}" for byte in map(xor, chain, block + zeros))
    nibbles = [int(bits[start::256], 2) for start in GROUPING]
    for selectors in _round_constants():
        nibbles = _round(nibbles, selectors)
    state = sum(
        (nibble >> plane & 1) << (256 * plane + 255 - start)
        for start, nibble in zip(GROUPING, nibbles, strict=True)
        for plane in range(4)
    )
    return bytes(map(xor, state.to_bytes(128, "big"), zeros + block))


@cache
def _round_constants() -> list[list[int]]:
    nibbles, constants = [int(digit, 16) for digit in FIRST_CONSTANT], []
    for _ in range(42):
        constants.append([nibble >> bit & 1 for nibble in nibbles for bit in (3, 2, 1, 0)])
        nibbles = _round(nibbles, [0] * 64)
    return constants


def _round(nibbles: list[int], selectors: list[int]) -> list[int]:
    x = [SBOXES[selector][nibble] for nibble, selector in zip(nibbles, selectors, strict=True)]
    for i in range(0, len(x), 2):
        x[i + 1] ^= _double(x[i])
        x[i] ^= _double(x[i + 1])
    x[2::4], x[3::4] = x[3::4], x[2::4]
    even, odd = x[0::2], x[1::2]
    odd[0::2], odd[1::2] = odd[1::2], odd[0::2]
    return even + odd


def _double(nibble: int) -> int:
    """In GF(16), modulo x^4 + x + 1."""
    return nibble << 1 ^ (0x13 if nibble & 8 else 0)
