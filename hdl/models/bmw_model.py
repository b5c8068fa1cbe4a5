"""Blue Midnight Wish, round-2 version. Tables are by the bits of a word: 32 for BMW-256, or 64."""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import xor

from words import rotate_left, to_bytes, to_words

Words = Sequence[int]

# s0 to s3: a right shift, a left shift and two rotations.
S = {
    32: ((1, 3, 4, 19), (1, 2, 8, 23), (2, 1, 12, 25), (2, 2, 15, 29)),
    64: ((1, 3, 4, 37), (1, 2, 13, 43), (2, 1, 19, 53), (2, 2, 28, 59)),
}
RHO = {32: (3, 7, 13, 16, 19, 23, 27), 64: (5, 11, 27, 32, 37, 43, 53)}
KAPPA = {32: 0x05555555, 64: 0x0555555555555555}
# The words that each W adds, and those that it subtracts.
W = (
    ((5, 10, 13, 14), (7,)),
    ((6, 11, 14), (8, 15)),
    ((0, 7, 9, 15), (12,)),
    ((0, 8, 13), (1, 10)),
    ((1, 2, 9), (11, 14)),
    ((3, 10, 15), (2, 12)),
    ((4, 13), (0, 3, 11)),
    ((1,), (4, 5, 12, 14)),
    ((2, 13), (5, 6, 15)),
    ((0, 6, 14), (3, 7)),
    ((8, 15), (1, 4, 7)),
    ((8, 9), (0, 2, 5)),
    ((1, 3, 10), (6, 9)),
    ((2, 4, 7, 10, 11), ()),
    ((3, 8), (5, 11, 12)),
    ((12, 13), (4, 6, 9)),
)
# f2's shifts: to the left, or if negative to the right.
ALPHA = (5, -7, -5, -1, -3, 6, -4, -11)
BETA = (-5, 8, 5, 5, 0, -6, 6, 2)
GAMMA = (8, -6, 6, 4, -3, -4, -7, -2)


def compress(h: Words, m: Words, bits: int) -> list[int]:
    mask = 2**bits - 1

    def shift(x: int, by: int) -> int:
        return x << by & mask if by > 0 else x >> -by

    def s(i: int, x: int) -> int:
        if i > 3:
            return x >> (i - 3) ^ x
        right, left, u, v = S[bits][i]
        return x >> right ^ shift(x, left) ^ rotate_left(x, u, bits) ^ rotate_left(x, v, bits)

    q = []
    for j, (added, subtracted) in enumerate(W):
        w = sum(m[k] ^ h[k] for k in added) - sum(m[k] ^ h[k] for k in subtracted)
        q.append((s(j % 5, w & mask) + h[(j + 1) % 16]) & mask)

    n = [rotate_left(m[k], k + 1, bits) for k in range(16)] * 2
    for j in range(16):
        total = (n[j] + n[j + 3] - n[j + 10] + (j + 16) * KAPPA[bits]) ^ h[(j + 7) % 16]
        if j < 2:
            total += sum(s((k + 1) % 4, q[j + k]) for k in range(16))
        else:
            for k, by in enumerate(RHO[bits]):
                total += q[j + 2 * k] + rotate_left(q[j + 2 * k + 1], by, bits)
            total += s(4, q[j + 14]) + s(5, q[j + 15])
        q.append(total & mask)

    xl, xh = reduce(xor, q[16:24]), reduce(xor, q[16:])
    low = [
        ((shift(xh, ALPHA[i]) ^ shift(q[16 + i], BETA[i]) ^ m[i]) + (xl ^ q[24 + i] ^ q[i])) & mask
        for i in range(8)
    ]
    high = [
        rotate_left(low[(i + 4) % 8], 9 + i, bits)
        + (xh ^ q[24 + i] ^ m[8 + i])
        + (shift(xl, GAMMA[i]) ^ q[16 + (i + 7) % 8] ^ q[8 + i])
        for i in range(8)
    ]
    return low + [word & mask for word in high]


def digest(compression: Callable[[Words, Words], Words], bits: int, message: bytes) -> bytes:
    """The hash over any compression function, which takes the chaining value and a block."""
    size, block_bytes = bits // 8, 2 * bits
    padded = message + b"\x80" + bytes(-(len(message) + 9) % block_bytes)
    padded += (8 * len(message)).to_bytes(8, "little")

    h: Words = to_words(bytes(range(block_bytes, 2 * block_bytes)), size, "big")
    for at in range(0, len(padded), block_bytes):
        h = compression(h, to_words(padded[at : at + block_bytes], size))
    final = [int.from_bytes(b"\xaa" * size) - 0xA + j for j in range(16)]
    return to_bytes(compression(final, h)[8:], size)
