from collections.abc import Mapping

from block_driver import BlockDriver
from keccak_model import permute


def create(algorithm: str, parameters: Mapping[str, int]) -> BlockDriver:
    return BlockDriver(parameters["WIDTH"] // 8, {"input": "in_data"}, "output", permute)
