"""The Keccak hash functions, as submitted to the competition and as standardised in SHA-3."""

from dataclasses import dataclass
from operator import xor

from keccak_model import permute

STATE_BYTES = 200


@dataclass(frozen=True)
class Sponge:
    digest_bytes: int
    first_padding_byte: int

    @property
    def rate_bytes(self) -> int:
        return STATE_BYTES - 2 * self.digest_bytes

    def pad(self, message: bytes) -> bytes:
        padding = bytearray(self.rate_bytes - len(message) % self.rate_bytes)
        padding[0] = self.first_padding_byte
        padding[-1] |= 0x80
        return message + padding

    def digest(self, message: bytes) -> bytes:
        padded, state = self.pad(message), bytes(STATE_BYTES)
        for at in range(0, len(padded), self.rate_bytes):
            block = padded[at : at + self.rate_bytes].ljust(STATE_BYTES, b"\0")
            state = permute(bytes(map(xor, state, block)))
        return state[: self.digest_bytes]


SPONGES = {
    "keccak-256": Sponge(32, 0x01),
    "keccak-512": Sponge(64, 0x01),
    "sha3-256": Sponge(32, 0x06),
    "sha3-512": Sponge(64, 0x06),
}
