from block_driver import BlockDriver
from driver import Setup
from keccak_model import permute


def create(setup: Setup) -> BlockDriver:
    return BlockDriver(setup.parameters["WIDTH"] // 8, {"input": "in_data"}, "output", permute)
