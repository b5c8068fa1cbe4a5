"""AES-128 encryption, as FIPS 197 defines it."""

from functools import reduce
from operator import xor

from words import rotate_left


def multiply(a: int, b: int) -> int:
    """In GF(256), modulo x^8 + x^4 + x^3 + x + 1."""
    product = 0
    while b:
        if b & 1:
            product ^= a
        a = a << 1 ^ (0x11B if a & 0x80 else 0)
        b >>= 1
    return product


def _substitute(byte: int) -> int:
    inverse = 1
    for _ in range(7):  # byte^254 = byte^2 * byte^4 * ... * byte^128
        byte = multiply(byte, byte)
        inverse = multiply(inverse, byte)
    return reduce(xor, (rotate_left(inverse, by, 8) for by in range(5)), 0x63)


SBOX = [_substitute(byte) for byte in range(256)]


def _next_key(key: list[int], rcon: int) -> list[int]:
    expanded = key[:]
    word = [SBOX[key[13]] ^ rcon, SBOX[key[14]], SBOX[key[15]], SBOX[key[12]]]
    for k in range(16):
        expanded[k] ^= word[k] if k < 4 else expanded[k - 4]
    return expanded


def _mix_columns(state: list[int]) -> list[int]:
    return [
        reduce(xor, (multiply(state[c + (r + i) % 4], by) for i, by in enumerate((2, 3, 1, 1))))
        for c in range(0, 16, 4)
        for r in range(4)
    ]


def encrypt(key: bytes, plaintext: bytes) -> bytes:
    round_key, rcon = list(key), 1
    state = list(map(xor, plaintext, round_key))
    for number in range(1, 11):
        round_key, rcon = _next_key(round_key, rcon), multiply(rcon, 2)
        state = [SBOX[state[4 * ((c + r) % 4) + r]] for c in range(4) for r in range(4)]
        if number < 10:
            state = _mix_columns(state)
        state = list(map(xor, state, round_key))
    return bytes(state)
