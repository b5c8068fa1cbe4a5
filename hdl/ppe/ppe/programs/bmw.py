"""Blue Midnight Wish's compression function."""

from functools import reduce
from operator import add, sub, xor

from bmw_model import ALPHA, BETA, GAMMA, KAPPA, RHO, S, W

from ppe import Description, Word


def compression(bits: int) -> Description:
    """The chaining value and a block in, the next chaining value out."""
    description = Description(bits)
    h, m = description.inputs(16), description.inputs(16)
    q = _f0(h, m, bits)
    _f1(h, m, q, bits)
    description.output(_f2(m, q))
    return description


def _f0(h: list[Word], m: list[Word], bits: int) -> list[Word]:
    q = []
    for j, (added, subtracted) in enumerate(W):
        w = reduce(add, (m[k] ^ h[k] for k in added))
        w = reduce(sub, (m[k] ^ h[k] for k in subtracted), w)
        q.append(_s(j % 5, w, bits) + h[(j + 1) % 16])
    return q


def _f1(h: list[Word], m: list[Word], q: list[Word], bits: int) -> None:
    n = [m[k].rotl(k + 1) for k in range(16)] * 2
    unrotated: dict[int, Word] = {}
    for j in range(16):
        total = ((j + 16) * KAPPA[bits] % 2**bits + n[j] + n[j + 3] - n[j + 10]) ^ h[(j + 7) % 16]
        if j < 2:
            q.append(sum((_s((k + 1) % 4, q[j + k], bits) for k in range(16)), total))
            continue
        # Six of the seven words that are added as they are were in the sum two steps ago.
        if j - 2 in unrotated:
            unrotated[j] = unrotated[j - 2] - q[j - 2] + q[j + 12]
        else:
            unrotated[j] = reduce(add, q[j : j + 14 : 2])
        total = sum((q[j + 2 * k + 1].rotl(by) for k, by in enumerate(RHO[bits])), total)
        q.append(total + unrotated[j] + _s(4, q[j + 14], bits) + _s(5, q[j + 15], bits))


def _f2(m: list[Word], q: list[Word]) -> list[Word]:
    xl = reduce(xor, q[16:24])
    xh = reduce(xor, q[24:], xl)
    low = [
        (m[i] ^ _shift(xh, ALPHA[i]) ^ _shift(q[16 + i], BETA[i])) + (xl ^ q[24 + i] ^ q[i])
        for i in range(8)
    ]
    high = [
        (xh ^ q[24 + i] ^ m[8 + i])
        + (q[8 + i] ^ q[16 + (i + 7) % 8] ^ _shift(xl, GAMMA[i]))
        + low[(i + 4) % 8].rotl(9 + i)
        for i in range(8)
    ]
    return low + high


def _s(i: int, x: Word, bits: int) -> Word:
    if i > 3:
        return x ^ x >> (i - 3)
    right, left, u, v = S[bits][i]
    return x >> right ^ x << left ^ x.rotl(u) ^ x.rotl(v)


def _shift(x: Word, by: int) -> Word:
    return x << by if by > 0 else x >> -by
