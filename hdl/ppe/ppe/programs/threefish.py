"""Threefish-256 encryption, with its key schedule."""

from functools import reduce
from operator import xor

from skein_model import C240, ROTATIONS, ROUNDS

from ppe import Description, Word


def encryption() -> Description:
    """The key, the tweak and the plaintext in, the ciphertext out."""
    description = Description(64)
    k, t, v = description.inputs(4), description.inputs(2), description.inputs(4)
    k.append(reduce(xor, k) ^ C240)
    t.append(t[0] ^ t[1])

    def injected(v: list[Word], s: int) -> list[Word]:
        extra: list[Word | int] = [0, t[s % 3], t[(s + 1) % 3], s]
        return [v[i] + (k[(s + i) % 5] + extra[i]) for i in range(4)]

    for d in range(ROUNDS[4]):
        if d % 4 == 0:
            v = injected(v, d // 4)
        left, right = ROTATIONS[4][d % 8]
        a, c = v[0] + v[1], v[2] + v[3]
        v = [a, c ^ v[3].rotl(right), c, a ^ v[1].rotl(left)]
    description.output(injected(v, ROUNDS[4] // 4))
    return description
