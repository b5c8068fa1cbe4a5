"""π-Cipher v1 on words of 16, 32 or 64 bits. It is a benchmark, and not safe to use."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import cycle, islice
from operator import xor

from words import rotate_left, to_bytes, to_words

Words = Sequence[int]

ROUNDS = 4
MU_ROTATIONS = {16: (1, 4, 9, 11), 32: (5, 11, 17, 23), 64: (7, 19, 31, 53)}
NU_ROTATIONS = {16: (2, 5, 7, 13), 32: (3, 10, 19, 29), 64: (11, 23, 37, 59)}
# The words that go into each sum, and then the sums that go into each XOR.
MU = ((0, 1, 2), (0, 1, 3), (0, 2, 3), (1, 2, 3)), ((0, 1, 3), (0, 1, 2), (1, 2, 3), (0, 2, 3))
NU = ((0, 2, 3), (1, 2, 3), (0, 1, 2), (0, 1, 3)), ((1, 2, 3), (0, 2, 3), (0, 1, 3), (0, 1, 2))


@cache
def constants(bits: int) -> list[Words]:
    """Chunks of four words: mu's, nu's, and then two for each round."""
    balanced = (byte for byte in reversed(range(256)) if byte.bit_count() == 4)
    words = to_words(bytes(islice(cycle(balanced), 5 * bits)), bits // 8, "big")
    return [words[at : at + 4] for at in range(0, len(words), 4)]


def star(x: Words, y: Words, bits: int) -> list[int]:
    def mixed(chunk: Words, picks: Sequence[Sequence[Words]], k: Words, by: Words) -> list[int]:
        sums = [(k[i] + sum(chunk[j] for j in picks[0][i])) % 2**bits for i in range(4)]
        t = [rotate_left(sums[i], by[i], bits) for i in range(4)]
        return [t[a] ^ t[b] ^ t[c] for a, b, c in picks[1]]

    u = mixed(x, MU, constants(bits)[0], MU_ROTATIONS[bits])
    v = mixed(y, NU, constants(bits)[1], NU_ROTATIONS[bits])
    return [(u[i] + v[i]) % 2**bits for i in (1, 2, 3, 0)]


def permutation(state: Words, bits: int) -> list[int]:
    chunks = [state[at : at + 4] for at in range(0, 16, 4)]
    for number in range(ROUNDS):
        left, right = constants(bits)[2 + 2 * number : 4 + 2 * number]
        for k in range(4):
            left = chunks[k] = star(left, chunks[k], bits)
        for k in reversed(range(4)):
            right = chunks[k] = star(chunks[k], right, bits)
    return [word for chunk in chunks for word in chunk]


def encrypt(
    permute: Callable[[Words], Words],
    bits: int,
    key: bytes,
    pmn: bytes,
    smn: bytes,
    ad: bytes,
    plaintext: bytes,
) -> tuple[bytes, bytes, bytes]:
    """The mode over any permutation: the encrypted SMN, the ciphertext and the tag."""
    size, block_bytes, chunk_bytes = bits // 8, bits, bits // 2

    def permuted(state: bytes) -> bytes:
        return to_bytes(permute(to_words(state, size)), size)

    def rate(state: bytes) -> bytes:
        return state[:chunk_bytes] + state[2 * chunk_bytes : 3 * chunk_bytes]

    def xored(state: bytes, at: int, data: bytes) -> bytes:
        return bytes(map(xor, state, (bytes(at) + data).ljust(len(state), b"\0")))

    def absorbed(state: bytes, data: bytes) -> bytes:
        return xored(xored(state, 0, data[:chunk_bytes]), 2 * chunk_bytes, data[chunk_bytes:])

    common = permuted((key + pmn + b"\1").ljust(16 * size, b"\0"))
    counter = int.from_bytes(to_bytes(to_words(common[chunk_bytes:][:8], size), size, "big"))
    tag = [0] * 8

    def step(block: bytes) -> tuple[bytes, bytes]:
        nonlocal counter, tag
        counter = (counter + 1) % 2**64
        counted = to_bytes(to_words(counter.to_bytes(8), size, "big"), size)
        state = absorbed(permuted(xored(common, 0, counted)), block)
        output = rate(state)[: len(block)]
        # v1 pads at this byte of the whole state, which is not always in the rate.
        state = permuted(xored(state, len(block), b"\1") if len(block) < block_bytes else state)
        tag = [(t + r) % 2**bits for t, r in zip(tag, to_words(rate(state), size), strict=True)]
        return output, state

    def steps(data: bytes) -> bytes:
        return b"".join(step(data[at:][:block_bytes])[0] for at in range(0, len(data), block_bytes))

    steps(ad)
    common = permuted(absorbed(common, to_bytes(tag, size)))
    encrypted_smn, common = step(smn)
    return encrypted_smn, steps(plaintext), to_bytes(tag, size)
