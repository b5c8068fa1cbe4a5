"""ChaCha with Bernstein's 64-bit counter and 64-bit nonce."""

from words import rotate_left, to_bytes, to_words

MASK = 2**32 - 1
CONSTANTS = to_words(b"expand 32-byte k", 4)
COLUMNS = ((0, 4, 8, 12), (1, 5, 9, 13), (2, 6, 10, 14), (3, 7, 11, 15))
DIAGONALS = ((0, 5, 10, 15), (1, 6, 11, 12), (2, 7, 8, 13), (3, 4, 9, 14))
ROTATIONS = (16, 12, 8, 7)


def matrix(key: bytes, nonce: bytes, counter: int) -> list[int]:
    return CONSTANTS + to_words(key + (counter % 2**64).to_bytes(8, "little") + nonce, 4)


def keystream(key: bytes, nonce: bytes, counter: int, blocks: int, rounds: int) -> bytes:
    return b"".join(_block(matrix(key, nonce, counter + i), rounds) for i in range(blocks))


def _block(original: list[int], rounds: int) -> bytes:
    x = original[:]
    for a, b, c, d in (COLUMNS + DIAGONALS) * (rounds // 2):
        for (total, term, mixed), by in zip([(a, b, d), (c, d, b)] * 2, ROTATIONS, strict=True):
            x[total] = (x[total] + x[term]) & MASK
            x[mixed] = rotate_left(x[mixed] ^ x[total], by, 32)
    return to_bytes(((new + old) & MASK for new, old in zip(x, original, strict=True)), 4)
