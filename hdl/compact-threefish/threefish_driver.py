from random import Random

import skein_model
from compact_layout import DECRYPT_BANKS, ENCRYPT_BANKS, SKEIN_BANKS, Entry, Threefish
from coprocessor_driver import CoprocessorDriver, Script
from driver import Case, Setup, hex_field
from words import to_words


class ThreefishDriver(CoprocessorDriver):
    word_bytes = 8

    def __init__(self, size: int, decrypt: bool) -> None:
        self.size, self.bank = size, (DECRYPT_BANKS if decrypt else ENCRYPT_BANKS)[size // 8]
        self.given, self.answer = ("plaintext", "ciphertext")[:: -1 if decrypt else 1]

    def case_of(self, blocks: int, random: Random) -> Case:
        key, tweak = random.randbytes(self.size), random.randbytes(16)
        texts = [random.randbytes(self.size) for _ in range(blocks)]
        return {
            "key": key.hex(),
            "tweak": tweak.hex(),
            "plaintext": b"".join(texts).hex(),
            "ciphertext": b"".join(skein_model.encrypt(key, tweak, text) for text in texts).hex(),
        }

    def script(self, case: Case) -> Script:
        """Several blocks share a key and a tweak."""
        script, size = Script(), self.size
        script.write(Threefish.KEY, to_words(hex_field(case, "key", size), 8))
        script.write(Threefish.TWEAK, to_words(hex_field(case, "tweak", 16), 8))
        length = max(len(hex_field(case, self.given)) // size, 1) * size
        given, answer = (hex_field(case, name, length) for name in (self.given, self.answer))
        for start in range(0, length, size):
            script.write(Threefish.BLOCK, to_words(given[start : start + size], 8))
            script.run()
            script.expect(Threefish.BLOCK, to_words(answer[start : start + size], 8))
        return script


class SkeinDriver(CoprocessorDriver):
    word_bytes = 8
    finishing_blocks = 1

    def __init__(self, size: int) -> None:
        self.size, self.bank = size, SKEIN_BANKS[size // 8]

    def case_of(self, blocks: int, random: Random) -> Case:
        message = random.randbytes(blocks * self.size - random.randrange(self.size))
        digest = skein_model.skein(message, self.size, self.size)
        return {"message": message.hex(), "digest": digest.hex()}

    def script(self, case: Case) -> Script:
        script = Script()
        script.run(Entry.START)
        for block, tweak in skein_model.hash_blocks(hex_field(case, "message"), self.size):
            script.write(Threefish.MESSAGE, to_words(block, 8))
            script.write(Threefish.TWEAK, to_words(tweak, 8))
            script.run()
        script.expect(Threefish.KEY, to_words(hex_field(case, "digest", self.size), 8))
        return script


def create(setup: Setup) -> CoprocessorDriver:
    name, bits, *_ = setup.algorithm.split("-")
    if name == "skein":
        return SkeinDriver(int(bits) // 8)
    return ThreefishDriver(int(bits) // 8, setup.operation == "decrypt")
