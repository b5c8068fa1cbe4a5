"""The Salsa20 core function, as Bernstein's specification defines it."""

from words import rotate_left, to_bytes, to_words

MASK = 2**32 - 1
COLUMNS = ((0, 4, 8, 12), (5, 9, 13, 1), (10, 14, 2, 6), (15, 3, 7, 11))
ROWS = ((0, 1, 2, 3), (5, 6, 7, 4), (10, 11, 8, 9), (15, 12, 13, 14))


def core(block: bytes) -> bytes:
    original = to_words(block, 4)
    x = original[:]
    for a, b, c, d in (COLUMNS + ROWS) * 10:
        for out, left, right, by in ((b, a, d, 7), (c, b, a, 9), (d, c, b, 13), (a, d, c, 18)):
            x[out] ^= rotate_left((x[left] + x[right]) & MASK, by, 32)
    return to_bytes(((new + old) & MASK for new, old in zip(x, original, strict=True)), 4)
