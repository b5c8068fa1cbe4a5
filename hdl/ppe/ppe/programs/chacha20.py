"""ChaCha20's block function."""

from chacha_model import COLUMNS, CONSTANTS, DIAGONALS

from ppe import Description


def block() -> Description:
    """The key, the counter and the nonce in, the keystream out."""
    description = Description(32)
    start = [*map(description.constant, CONSTANTS), *description.inputs(12)]
    x = list(start)
    for a, b, c, d in (COLUMNS + DIAGONALS) * 10:
        for first, second in ((16, 12), (8, 7)):
            x[a] += x[b]
            x[d] = (x[a] ^ x[d]).rotl(first)
            x[c] += x[d]
            x[b] = (x[c] ^ x[b]).rotl(second)
    description.output(old + new for old, new in zip(start, x, strict=True))
    return description
