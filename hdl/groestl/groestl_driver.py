from driver import Setup
from groestl_model import groestl, pad
from hash_driver import HashDriver, split


def create(setup: Setup) -> HashDriver:
    digest_bytes = setup.parameters["DIGEST_BITS"] // 8
    block_bytes = 2 * digest_bytes
    return HashDriver(
        word_bytes=block_bytes // 8,
        block_bytes=block_bytes,
        digest_bytes=digest_bytes,
        pad=lambda message: split(pad(message, block_bytes), block_bytes),
        model=lambda message: groestl(message, digest_bytes),
    )
