"""π-Cipher v1's operation and permutation. The cipher is a benchmark, and not safe to use."""

from collections.abc import Sequence

from pi_cipher_model import MU_ROTATIONS, NU_ROTATIONS, ROUNDS, constants

from ppe import Description, Word

Chunk = Sequence[Word]


def star(bits: int) -> Description:
    """x and y in, z out."""
    description = Description(bits)
    description.output(_star(description.inputs(4), description.inputs(4), bits))
    return description


def permutation(bits: int) -> Description:
    """The compiler finds that most chunks pass through mu or nu twice, and does it once."""
    description = Description(bits)
    chunks: list[Chunk] = [description.inputs(4) for _ in range(4)]
    fixed = [[description.constant(word) for word in chunk] for chunk in constants(bits)[2:]]
    for number in range(ROUNDS):
        left, right = fixed[2 * number : 2 * number + 2]
        for k in range(4):
            left = chunks[k] = _star(left, chunks[k], bits)
        for k in reversed(range(4)):
            right = chunks[k] = _star(chunks[k], right, bits)
    description.output(*chunks)
    return description


def _star(x: Chunk, y: Chunk, bits: int) -> list[Word]:
    k, a, b = constants(bits), MU_ROTATIONS[bits], NU_ROTATIONS[bits]
    t = [s.rotl(by) for s, by in zip(_sums(x, (3, 2, 1, 0), k[0], bits), a, strict=True)]
    u = _xors(t, (2, 3, 0, 1))
    s = [s.rotl(by) for s, by in zip(_sums(y, (1, 0, 3, 2), k[1], bits), b, strict=True)]
    v = _xors(s, (0, 1, 2, 3))
    return [u[i] + v[i] for i in (1, 2, 3, 0)]


def _sums(x: Chunk, omitted: Sequence[int], k: Sequence[int], bits: int) -> list[Word]:
    """Sum i is k[i] plus every word but x[omitted[i]].

    Four offsets on the words give the four sums their constants, since 3 has an inverse. An
    input can take its offset in the instruction that loads it.
    """
    offsets_total = sum(k) * pow(3, -1, 2**bits)
    x = [x[j] + (offsets_total - k[omitted.index(j)]) % 2**bits for j in range(4)]
    pairs = x[2] + x[3], x[0] + x[1]
    return [pairs[j // 2] + x[j ^ 1] for j in omitted]


def _xors(t: Chunk, omitted: Sequence[int]) -> list[Word]:
    """Word i is the XOR of every word but t[omitted[i]]."""
    pairs = t[2] ^ t[3], t[0] ^ t[1]
    return [pairs[j // 2] ^ t[j ^ 1] for j in omitted]
