"""Grøstl, in its final version. Byte k of a state sits in row k mod 8 of column k div 8."""

from functools import reduce
from operator import xor

from aes_model import SBOX, multiply

ROUNDS = {64: 10, 128: 14}
SHIFTS = {
    ("P", 64): (0, 1, 2, 3, 4, 5, 6, 7),
    ("Q", 64): (1, 3, 5, 7, 0, 2, 4, 6),
    ("P", 128): (0, 1, 2, 3, 4, 5, 6, 11),
    ("Q", 128): (1, 3, 5, 11, 0, 2, 4, 6),
}
PRODUCTS = [[multiply(byte, by) for byte in range(256)] for by in (2, 2, 3, 4, 5, 3, 5, 7)]


def pad(message: bytes, block_bytes: int) -> bytes:
    padded = message + b"\x80" + bytes((-len(message) - 9) % block_bytes)
    return padded + (len(padded) // block_bytes + 1).to_bytes(8, "big")


def groestl(message: bytes, digest_bytes: int) -> bytes:
    size = 2 * digest_bytes
    padded, chain = pad(message, size), (8 * digest_bytes).to_bytes(size, "big")
    for at in range(0, len(padded), size):
        block = padded[at : at + size]
        chain = _add(chain, _add(_permute("P", _add(chain, block)), _permute("Q", block)))
    return _add(chain, _permute("P", chain))[-digest_bytes:]


def _add(a: bytes, b: bytes) -> bytes:
    return bytes(map(xor, a, b))


def _permute(name: str, state: bytes) -> bytes:
    size = len(state)
    shifts = SHIFTS[name, size]
    background, counted_row = (0x00, 0) if name == "P" else (0xFF, 7)
    for number in range(ROUNDS[size]):
        x = [byte ^ background for byte in state]
        for column in range(size // 8):
            x[8 * column + counted_row] ^= column << 4 ^ number
        x = [SBOX[x[(k + 8 * shifts[k % 8]) % size]] for k in range(size)]
        state = bytes(
            reduce(xor, (times[x[start + (row + k) % 8]] for k, times in enumerate(PRODUCTS)))
            for start in range(0, size, 8)
            for row in range(8)
        )
    return state
