from functools import partial
from random import Random

from block_driver import BlockDriver
from chacha_model import keystream
from driver import BadVectorError, Case, Exchange, Setup, hex_field
from words import to_words

BLOCK_BYTES = 64
FIELD_BYTES = {"key": 32, "nonce": 8, "counter": 8}
PORTS = {name: f"in_{name}" for name in FIELD_BYTES}


class ChaChaDriver(BlockDriver):
    """A case is a run of blocks, one transfer each. The host steps the counter."""

    def random_case(self, random: Random) -> Case:
        fields = {name: random.randbytes(size) for name, size in FIELD_BYTES.items()}
        counter = int.from_bytes(fields["counter"], "big")
        fields[self.answer] = self.model(fields["key"], fields["nonce"], counter)
        return {name: value.hex() for name, value in fields.items()}

    def exchange(self, case: Case, random: Random) -> Exchange:
        key, nonce, counter = (hex_field(case, name, size) for name, size in FIELD_BYTES.items())
        stream = hex_field(case, self.answer)
        if not stream or len(stream) % BLOCK_BYTES:
            raise BadVectorError(f"{self.answer!r} is not a run of {BLOCK_BYTES}-byte blocks")
        blocks = to_words(stream, BLOCK_BYTES)
        beats = [
            {
                "in_key": int.from_bytes(key, "little"),
                "in_nonce": int.from_bytes(nonce, "little"),
                "in_counter": (int.from_bytes(counter, "big") + number) % 2**64,
            }
            for number in range(len(blocks))
        ]
        return Exchange(beats, blocks)


def create(setup: Setup) -> ChaChaDriver:
    one_block = partial(keystream, blocks=1, rounds=setup.parameters["ROUNDS"])
    return ChaChaDriver(BLOCK_BYTES, PORTS, "keystream", one_block)
