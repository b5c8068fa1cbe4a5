"""The host's share of each algorithm: padding, counters and modes around calls of a program."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from random import Random
from typing import Any

import bmw_model
import chacha_model
import pi_cipher_model
import skein_model
from driver import BadVectorError, Case, hex_field
from ppe.cases import as_text
from ppe.program import Block
from ppe_host import words_field
from words import to_bytes, to_words

Call = Callable[[Block], Block]


class Mode(ABC):
    chained = False
    """A call needs the outputs of the one before it."""

    def __init__(self, program: str, bits: int) -> None:
        self.program, self.bits, self.size = program, bits, bits // 8

    @abstractmethod
    def model(self, block: Block) -> Block:
        """What the program must compute."""

    @abstractmethod
    def inputs(self, random: Random, blocks: int) -> dict[str, Any]:
        """The input fields of a random case, of so many blocks if cases can differ in that."""

    @abstractmethod
    def answer(self, case: Case, call: Call) -> dict[str, Any]:
        """The other fields of the case, as a vector file has them."""

    def expected(self, case: Case, name: str) -> Any:
        """One of those fields from the case itself, in the same form."""
        return hex_field(case, name).hex()


class OnWords(Mode):
    """Cases are the program's own words."""

    given: dict[str, int]
    result: str

    def inputs(self, random: Random, blocks: int) -> dict[str, Any]:
        return {
            name: as_text((random.getrandbits(self.bits) for _ in range(count)), self.size)
            for name, count in self.given.items()
        }

    def answer(self, case: Case, call: Call) -> dict[str, Any]:
        fields = [words_field(case, name, self.size, count) for name, count in self.given.items()]
        return {self.result: as_text(call([w for field in fields for w in field]), self.size)}

    def expected(self, case: Case, name: str) -> Any:
        return as_text(words_field(case, name, self.size), self.size)


class Star(OnWords):
    given, result = {"x": 4, "y": 4}, "z"

    def model(self, block: Block) -> Block:
        return pi_cipher_model.star(block[:4], block[4:], self.bits)


class Permutation(OnWords):
    given, result = {"input": 16}, "output"

    def model(self, block: Block) -> Block:
        return pi_cipher_model.permutation(block, self.bits)


class PiCipher(Mode):
    chained = True

    def __init__(self, bits: int, key_bits: int) -> None:
        super().__init__(f"pi{bits}-permutation", bits)
        self._sizes = {"key": key_bits // 8, "pmn": 4 if bits == 16 else 16, "smn": bits}

    def model(self, block: Block) -> Block:
        return pi_cipher_model.permutation(block, self.bits)

    def inputs(self, random: Random, blocks: int) -> dict[str, Any]:
        text_bytes = blocks * self.bits - random.randrange(self.bits)
        return _random_fields(random, **self._sizes, ad=0, plaintext=text_bytes)

    def answer(self, case: Case, call: Call) -> dict[str, Any]:
        key, pmn, smn = (hex_field(case, name, size) for name, size in self._sizes.items())
        ad, plaintext = hex_field(case, "ad"), hex_field(case, "plaintext")
        parts = pi_cipher_model.encrypt(call, self.bits, key, pmn, smn, ad, plaintext)
        return dict(zip(("encrypted_smn", "ciphertext", "tag"), map(bytes.hex, parts), strict=True))


class Bmw(Mode):
    chained = True

    def model(self, block: Block) -> Block:
        return bmw_model.compress(block[:16], block[16:], self.bits)

    def inputs(self, random: Random, blocks: int) -> dict[str, Any]:
        padding = random.randrange(9, 16 * self.size)
        return _random_fields(random, message=blocks * 16 * self.size - padding)

    def answer(self, case: Case, call: Call) -> dict[str, Any]:
        message = hex_field(case, "message")
        return {"digest": bmw_model.digest(lambda h, m: call([*h, *m]), self.bits, message).hex()}


class ChaCha20(Mode):
    BLOCK_BYTES = 64

    def model(self, block: Block) -> Block:
        key, counter, nonce = (to_bytes(part, 4) for part in (block[:8], block[8:10], block[10:]))
        first = int.from_bytes(counter, "little")
        return to_words(chacha_model.keystream(key, nonce, first, blocks=1, rounds=20), 4)

    def inputs(self, random: Random, blocks: int) -> dict[str, Any]:
        # Only the length of the keystream says how many blocks a case has.
        return _random_fields(random, key=32, nonce=8, counter=8, keystream=blocks * 64)

    def answer(self, case: Case, call: Call) -> dict[str, Any]:
        key, nonce = hex_field(case, "key", 32), hex_field(case, "nonce", 8)
        first = int.from_bytes(hex_field(case, "counter", 8))
        blocks, rest = divmod(len(hex_field(case, "keystream")), self.BLOCK_BYTES)
        if rest or not blocks:
            raise BadVectorError(f"'keystream' is not a run of {self.BLOCK_BYTES}-byte blocks")
        inputs = (chacha_model.matrix(key, nonce, first + i)[4:] for i in range(blocks))
        return {"keystream": b"".join(to_bytes(call(block), 4) for block in inputs).hex()}


class Threefish256(Mode):
    SIZES = {"key": 32, "tweak": 16, "plaintext": 32}

    def model(self, block: Block) -> Block:
        parts = (to_bytes(part, 8) for part in (block[:4], block[4:6], block[6:]))
        return to_words(skein_model.encrypt(*parts), 8)

    def inputs(self, random: Random, blocks: int) -> dict[str, Any]:
        return _random_fields(random, **self.SIZES)

    def answer(self, case: Case, call: Call) -> dict[str, Any]:
        given = b"".join(hex_field(case, name, size) for name, size in self.SIZES.items())
        return {"ciphertext": to_bytes(call(to_words(given, 8)), 8).hex()}


def _random_fields(random: Random, **sizes: int) -> dict[str, Any]:
    return {name: random.randbytes(size).hex() for name, size in sizes.items()}


def mode_of(algorithm: str) -> Mode:
    match re.findall(r"[a-z]+|\d+", algorithm):
        case "pi", bits, "star":
            return Star(algorithm, int(bits))
        case "pi", bits, "permutation":
            return Permutation(algorithm, int(bits))
        case "pi", bits, "cipher", key_bits, "v", "1":
            return PiCipher(int(bits), int(key_bits))
        case "bmw", digest_bits:
            return Bmw(algorithm, int(digest_bits) // 8)
    return {"chacha20": ChaCha20(algorithm, 32), "threefish-256": Threefish256(algorithm, 64)}[
        algorithm
    ]
