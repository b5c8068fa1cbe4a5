from random import Random

import chacha_model
from blake_model import BLAKE
from compact_layout import BLAKE_BANKS, CHACHA_BANKS, Blake, ChaCha, Entry
from coprocessor_driver import CoprocessorDriver, Script
from driver import BadVectorError, Case, Setup, hex_field
from words import to_words


class BlakeDriver(CoprocessorDriver):
    def __init__(self, algorithm: str, word_bytes: int) -> None:
        self.blake = BLAKE[algorithm]
        self.word_bytes, self.bank = word_bytes, BLAKE_BANKS[algorithm]
        self.lanes = word_bytes // self.blake.word_bytes

    def case_of(self, blocks: int, random: Random) -> Case:
        size = self.blake.word_bytes
        longest = 16 * size * blocks - 2 * size - 1
        message = random.randbytes(random.randint(max(0, longest - 16 * size + 1), longest))
        salt = random.randbytes(4 * size)
        digest = self.blake.digest(message, salt)
        return {"message": message.hex(), "salt": salt.hex(), "digest": digest.hex()}

    def script(self, case: Case) -> Script:
        size, script = self.blake.word_bytes, Script()
        script.write(Blake.SALT, to_words(hex_field(case, "salt", 4 * size), size, "big"))
        script.run(Entry.START)
        for block, counter in self.blake.blocks(hex_field(case, "message")):
            script.write(Blake.MESSAGE, block)
            script.write(Blake.COUNTER, counter)
            script.run()
        digest = hex_field(case, "digest", self.blake.digest_bytes)
        script.expect(Blake.CHAIN, to_words(digest, size, "big"))
        return script


class ChaChaDriver(CoprocessorDriver):
    def __init__(self, algorithm: str, word_bytes: int) -> None:
        self.rounds = int(algorithm.removeprefix("chacha"))
        self.word_bytes, self.bank = word_bytes, CHACHA_BANKS[self.rounds]
        self.lanes = word_bytes // 4

    def case_of(self, blocks: int, random: Random) -> Case:
        key, nonce = random.randbytes(32), random.randbytes(8)
        counter = random.getrandbits(64) | random.choice((0, 2**32 - 1))  # half of them carry
        keystream = chacha_model.keystream(key, nonce, counter, blocks, self.rounds)
        fields = {
            "key": key,
            "nonce": nonce,
            "counter": counter.to_bytes(8),
            "keystream": keystream,
        }
        return {name: value.hex() for name, value in fields.items()}

    def script(self, case: Case) -> Script:
        key, nonce, script = hex_field(case, "key", 32), hex_field(case, "nonce", 8), Script()
        counter = int.from_bytes(hex_field(case, "counter", 8), "big")
        keystream = hex_field(case, "keystream")
        if not keystream or len(keystream) % 64:
            raise BadVectorError("'keystream' is not a whole number of 64-byte blocks")
        script.write(ChaCha.KEY, chacha_model.matrix(key, nonce, counter)[4:])
        for start in range(0, len(keystream), 64):
            script.run()
            script.expect(ChaCha.KEYSTREAM, to_words(keystream[start : start + 64], 4))
        return script


def create(setup: Setup) -> CoprocessorDriver:
    kind = BlakeDriver if setup.algorithm in BLAKE_BANKS else ChaChaDriver
    return kind(setup.algorithm, 8 if setup.parameters["BLAKE64"] else 4)
