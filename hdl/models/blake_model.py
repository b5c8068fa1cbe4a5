"""The BLAKE hash functions, in their final and their round-2 versions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from chacha_model import COLUMNS, DIAGONALS
from words import rotate_left, to_bytes, to_words

SIGMA = [
    [int(digit, 16) for digit in row]
    for row in (
        "0123456789abcdef",
        "ea489fd61c02b753",
        "b8c052fdae367194",
        "7931dcbe265a40f8",
        "905724afe1bc683d",
        "2c6a0b834d75fe19",
        "c51fed4a0763928b",
        "db7ec13950f4862a",
        "6fe9b308c2d714a5",
        "a2847615fb9e3cd0",
    )
]
_PI = bytes.fromhex(
    "243f6a8885a308d3 13198a2e03707344 a4093822299f31d0 082efa98ec4e6c89"
    "452821e638d01377 be5466cf34e90c6c c0ac29b7c97c50dd 3f84d5b5b5470917"
    "9216d5d98979fb1b d1310ba698dfb5ac 2ffd72dbd01adfb7 b8e1afed6a267e96"
    "ba7c9045f12c7f99 24a19947b3916cf7 0801f2e2858efc16 636920d871574e69"
)
_IV384 = bytes.fromhex(
    "cbbb9d5dc1059ed8 629a292a367cd507 9159015a3070dd17 152fecd8f70e5939"
    "67332667ffc00b31 8eb44a8768581511 db0c2e0d64f98fa7 47b5481dbefa4fa4"
)
_IV512 = bytes.fromhex(
    "6a09e667f3bcc908 bb67ae8584caa73b 3c6ef372fe94f82b a54ff53a5f1d36f1"
    "510e527fade682d1 9b05688c2b3e6c1f 1f83d9abfb41bd6b 5be0cd19137e2179"
)


@dataclass(frozen=True)
class Blake:
    word_bytes: int
    rounds: int
    digest_bytes: int
    iv: Sequence[int]

    @property
    def constants(self) -> list[int]:
        return to_words(_PI, self.word_bytes, "big")[:16]

    @property
    def rotations(self) -> tuple[int, ...]:
        """To the right."""
        return (16, 12, 8, 7) if self.word_bytes == 4 else (32, 25, 16, 11)

    def blocks(self, message: bytes) -> Iterator[tuple[list[int], list[int]]]:
        """The sixteen words of each padded block, with the two of its counter."""
        size, block = self.word_bytes, 16 * self.word_bytes
        padded = bytearray(message + b"\x80" + bytes((-len(message) - 1 - 2 * size) % block))
        padded[-1] |= self.digest_bytes == 8 * size
        padded += (8 * len(message)).to_bytes(2 * size, "big")
        for start in range(0, len(padded), block):
            bits = 8 * min(len(message), start + block) if start < len(message) else 0
            counter = to_words(bits.to_bytes(2 * size, "little"), size)
            yield to_words(bytes(padded[start : start + block]), size, "big"), counter

    def digest(self, message: bytes, salt: bytes) -> bytes:
        chain, salt_words = list(self.iv), to_words(salt, self.word_bytes, "big")
        for block, counter in self.blocks(message):
            chain = self._compress(chain, block, salt_words, counter)
        return to_bytes(chain, self.word_bytes, "big")[: self.digest_bytes]

    def _compress(self, h: list[int], m: list[int], s: list[int], t: list[int]) -> list[int]:
        bits, k = 8 * self.word_bytes, self.constants
        v = h + [word ^ k[i] for i, word in enumerate([*s, t[0], t[0], t[1], t[1]])]
        for number in range(self.rounds):
            sigma = SIGMA[number % 10]
            for g, (a, b, c, d) in enumerate(COLUMNS + DIAGONALS):
                for half in range(2):
                    i = 2 * g + half
                    v[a] = (v[a] + v[b] + (m[sigma[i]] ^ k[sigma[i ^ 1]])) % 2**bits
                    v[d] = rotate_left(v[d] ^ v[a], -self.rotations[2 * half], bits)
                    v[c] = (v[c] + v[d]) % 2**bits
                    v[b] = rotate_left(v[b] ^ v[c], -self.rotations[2 * half + 1], bits)
        return [h[i] ^ s[i % 4] ^ v[i] ^ v[i + 8] for i in range(8)]


BLAKE = {
    "blake-224": Blake(4, 14, 28, to_words(_IV384, 4, "big")[1::2]),
    "blake-256": Blake(4, 14, 32, to_words(_IV512, 4, "big")[0::2]),
    "blake-384": Blake(8, 16, 48, to_words(_IV384, 8, "big")),
    "blake-512": Blake(8, 16, 64, to_words(_IV512, 8, "big")),
}
BLAKE["blake-32"] = replace(BLAKE["blake-256"], rounds=10)
BLAKE["blake-64"] = replace(BLAKE["blake-512"], rounds=14)
