"""Where things are in the coprocessors' register files, for both the microcode and the host."""

from enum import IntEnum

BANK_WORDS = 128


class Command(IntEnum):
    WRITE = 0
    READ = 1
    RUN = 2


class Entry(IntEnum):
    """A bank's programs."""

    BLOCK = 0
    START = 1


class Blake(IntEnum):
    STATE = 0
    MESSAGE = 16
    CONSTANTS = 32
    CHAIN = 48
    SALT = 56
    COUNTER = 60
    IV = 64


class ChaCha(IntEnum):
    KEYSTREAM = 0
    MATRIX = 16
    KEY = 20
    COUNTER = 28
    ONE = 32


class Threefish(IntEnum):
    BLOCK = 0
    MESSAGE = 16
    SUBKEY_WORDS = 24
    ZERO = 27
    C240 = 28
    KEY = 32
    IV = 56
    TWEAK = 64
    COUNTERS = 96


BLAKE_BANKS = {"blake-224": 0, "blake-256": 1, "blake-384": 2, "blake-512": 3}
CHACHA_BANKS = {8: 4, 12: 5, 20: 6}
"""By rounds."""
# By 64-bit words.
ENCRYPT_BANKS = {4: 0, 8: 1, 16: 2}
DECRYPT_BANKS = {4: 4, 8: 5, 16: 6}
SKEIN_BANKS = {4: 3, 8: 7}
