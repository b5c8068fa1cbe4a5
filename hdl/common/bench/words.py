"""Word operations that the reference models share."""

from collections.abc import Iterable
from typing import Literal

ByteOrder = Literal["little", "big"]


def rotate_left(word: int, by: int, bits: int) -> int:
    by %= bits
    return (word << by | word >> (bits - by)) & ((1 << bits) - 1)


def to_words(data: bytes, size: int, order: ByteOrder = "little") -> list[int]:
    return [int.from_bytes(data[i : i + size], order) for i in range(0, len(data), size)]


def to_bytes(words: Iterable[int], size: int, order: ByteOrder = "little") -> bytes:
    return b"".join(word.to_bytes(size, order) for word in words)
