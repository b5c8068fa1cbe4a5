from collections.abc import Mapping

from block_driver import BlockDriver
from aes_model import encrypt


def create(algorithm: str, parameters: Mapping[str, int]) -> BlockDriver:
    return BlockDriver(16, {"key": "in_key", "plaintext": "in_data"}, "ciphertext", encrypt)
