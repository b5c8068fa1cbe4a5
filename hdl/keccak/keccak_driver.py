from driver import Setup
from hash_driver import HashDriver, split
from sponge_model import SPONGES


def create(setup: Setup) -> HashDriver:
    sponge = SPONGES[setup.algorithm]
    return HashDriver(
        word_bytes=8,
        block_bytes=sponge.rate_bytes,
        digest_bytes=sponge.digest_bytes,
        pad=lambda message: split(sponge.pad(message), sponge.rate_bytes),
        model=sponge.digest,
    )
