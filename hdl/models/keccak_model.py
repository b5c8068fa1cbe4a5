"""Keccak-f, from the tabulated constants. The RTL derives its own, so each checks the other."""

from functools import reduce
from operator import xor

from words import rotate_left, to_bytes, to_words

OFFSETS = (
    (0, 1, 62, 28, 27),
    (36, 44, 6, 55, 20),
    (3, 10, 43, 25, 39),
    (41, 45, 15, 21, 8),
    (18, 2, 61, 56, 14),
)
# fmt: off
ROUND_CONSTANTS = (
    0x0000000000000001, 0x0000000000008082, 0x800000000000808A, 0x8000000080008000,
    0x000000000000808B, 0x0000000080000001, 0x8000000080008081, 0x8000000000008009,
    0x000000000000008A, 0x0000000000000088, 0x0000000080008009, 0x000000008000000A,
    0x000000008000808B, 0x800000000000008B, 0x8000000000008089, 0x8000000000008003,
    0x8000000000008002, 0x8000000000000080, 0x000000000000800A, 0x800000008000000A,
    0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008,
)
# fmt: on


def permute(state: bytes) -> bytes:
    lane_bytes = len(state) // 25
    bits = 8 * lane_bytes
    lanes = to_words(state, lane_bytes)
    for constant in ROUND_CONSTANTS[: 12 + 2 * (bits.bit_length() - 1)]:
        parity = [reduce(xor, lanes[x::5]) for x in range(5)]
        moved = {}
        for x in range(5):
            effect = parity[x - 1] ^ rotate_left(parity[(x + 1) % 5], 1, bits)
            for y in range(5):
                lane = rotate_left(lanes[x + 5 * y] ^ effect, OFFSETS[y][x], bits)
                moved[y, (2 * x + 3 * y) % 5] = lane
        lanes = [
            moved[x, y] ^ (~moved[(x + 1) % 5, y] & moved[(x + 2) % 5, y])
            for y in range(5)
            for x in range(5)
        ]
        lanes[0] ^= constant % (1 << bits)
    return to_bytes(lanes, lane_bytes)
