from collections.abc import Mapping

from block_driver import BlockDriver
from salsa20_model import core


def create(algorithm: str, parameters: Mapping[str, int]) -> BlockDriver:
    return BlockDriver(64, {"input": "in_data"}, "output", core)
