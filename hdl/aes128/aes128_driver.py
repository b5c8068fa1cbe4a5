from aes_model import encrypt
from block_driver import BlockDriver
from driver import Setup


def create(setup: Setup) -> BlockDriver:
    return BlockDriver(16, {"key": "in_key", "plaintext": "in_data"}, "ciphertext", encrypt)
