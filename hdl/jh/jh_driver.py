from driver import Setup
from hash_driver import HashDriver, split
from jh_model import BLOCK_BYTES, jh, pad


def create(setup: Setup) -> HashDriver:
    digest_bytes = setup.parameters["DIGEST_BITS"] // 8
    return HashDriver(
        word_bytes=8,
        block_bytes=BLOCK_BYTES,
        digest_bytes=digest_bytes,
        pad=lambda message: split(pad(message), BLOCK_BYTES),
        model=lambda message: jh(message, digest_bytes),
    )
